//! Sight, paths and movement range.

mod cases;
mod maps;
mod paths;
mod sight;
