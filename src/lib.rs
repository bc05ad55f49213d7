//! A hex-map engine: terrain, exact line of sight, cheapest paths, and a base for tactical games.

pub mod art;
#[cfg(feature = "cli")]
pub mod cli;
pub mod formats;
pub mod generate;
pub mod grid;
pub mod map;
pub mod rules;
