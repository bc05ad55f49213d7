//! Sight, paths, movement range and battles, in exact arithmetic and without Bevy.
//!
//! [`Occupancy`] and [`Fog`] work alone. A [`Battle`] joins them with turns and commands, a
//! [`Computer`] plays one, and [`skirmish`] is a ready-made game.
//!
//! ```
//! use hexfield::grid::HexCoord;
//! use hexfield::map::{Map, Terrain};
//! use hexfield::rules::{Pathfinder, Sight, line_of_sight};
//!
//! let mut map = Map::default();
//! let [from, hill, to] = [0, 2, 4].map(|col| HexCoord::new(col, 2));
//! map.apply(map.paint([hill], Terrain::HILL))?;
//!
//! assert_eq!(line_of_sight(&map, from, to)?, Sight::Blocked(hill));
//! assert_eq!(Pathfinder::default().path(&map, from, to)?.cost, 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod battle;
mod computer;
mod fog;
mod movement;
mod occupancy;
mod path;
mod shot;
mod sight;
pub mod skirmish;
mod unit;

pub use battle::{
    Battle, BattleCommand, BattleEvent, BattleSettings, CommandError, Outcome, TeamView, Zones,
};
pub use computer::Computer;
pub use fog::{Fog, FogState, Watcher};
pub use movement::{MoveRule, TerrainCosts, WithBlockers, WithZones, ZoneEffect};
pub use occupancy::{Occupancy, Occupied};
pub use path::{NoPath, Path, Pathfinder, Reachable};
pub use shot::{NoShot, Shot};
pub use sight::{Eye, MAX_SIGHT_RANGE, Sight, Viewer, field_of_view, line_of_sight};
pub use unit::{Team, Unit, UnitId, UnitKind, Weapon};

use crate::map::MapError;

/// Why a question about a map was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum RuleError {
    /// A cell is off the map.
    #[error(transparent)]
    OffMap(#[from] MapError),
    /// A sight range is past the limit.
    #[error("a sight range of {0} is too long; the limit is {MAX_SIGHT_RANGE}")]
    Range(u32),
}
