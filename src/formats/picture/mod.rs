//! The whole map as a PNG or SVG picture.
