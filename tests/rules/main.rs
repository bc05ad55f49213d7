//! Sight, paths and movement range.

mod maps;
mod paths;
mod sight;
