//! A base for tactical games: the [`rules`](crate::rules) as plugins, each usable without the rest.
//!
//! | Plugin | Gives |
//! |---|---|
//! | [`OccupancyPlugin`] | at most one [`OnCell`] entity on each cell, with no turns |
//! | [`FogPlugin`] | each team's [`FogOfWar`] from any number of [`Watcher`](crate::rules::Watcher)s, with no turns |
//! | [`BattlePlugin`] | units, turns and checked [`Order`]s, with their own occupancy and fog |
//! | [`ComputerPlugin`] | a [`ComputerPlayer`] for any team of a battle |
//! | `TacticsViewPlugin` | walking units and drawn fog (feature `view`) |
//!
//! ```
//! use bevy::prelude::*;
//! use hexfield::prelude::*;
//! use hexfield::rules::{BattleCommand, Team, Unit, UnitKind};
//! use hexfield::tactics::{BattlePlugin, Order, Recruit, WorldBattle};
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, BattlePlugin)).init_resource::<WorldBattle>();
//! let scout = Recruit::new(Team(0), UnitKind::new("Scout"), HexCoord::new(2, 2));
//! let scout = app.world_mut().spawn(scout).id();
//! app.update();
//!
//! let (unit, to) = (app.world().get::<Unit>(scout).unwrap().id, HexCoord::new(5, 2));
//! let command = BattleCommand::Move { unit, to };
//! app.world_mut().write_message(Order { team: Team(0), command });
//! app.update();
//! assert_eq!(app.world().get::<Unit>(scout).unwrap().cell, to);
//! ```

mod battle;
mod computer;
mod conduct;
mod fog;
mod occupancy;
mod units;
#[cfg(feature = "view")]
mod view;

pub use battle::{Audience, BattlePlugin, Order, Pace, Playing, Refused, Report, WorldBattle};
pub use computer::{ComputerPlayer, ComputerPlugin};
pub use fog::{FogOfWar, FogPlugin};
pub use occupancy::{OccupancyPlugin, Occupants, OnCell};
pub use units::{Concealed, Recruit};
#[cfg(feature = "view")]
pub use view::{FogVeil, TacticsViewPlugin};
