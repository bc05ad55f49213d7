//! Reading and writing maps and pictures.

pub mod picture;
