//! A ready-made game: two equal squads on any map.
//!
//! ```
//! use hexfield::grid::HexCoord;
//! use hexfield::map::Map;
//! use hexfield::rules::{Computer, skirmish};
//!
//! let map = Map::default();
//! let mut battle = skirmish::deploy(&map, HexCoord::new(20, 15), 7)?;
//! let mut players = [Computer::default(), Computer::default()];
//! while battle.outcome().is_none() {
//!     let team = battle.active_team();
//!     let command = players[usize::from(team.0)].next_command(battle.view(&map, team));
//!     battle.execute(&map, command)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod deploy;
mod roster;

pub use deploy::{NoRoom, TEAMS, deploy};
pub use roster::{Role, SQUAD};
