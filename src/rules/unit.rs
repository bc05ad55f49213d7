//! Teams, kinds of unit, and units.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Eye, MoveRule, TerrainCosts};
use crate::grid::HexCoord;

/// A side. Teams take their turns in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Team(pub u8);

/// Names a unit for the whole of one battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UnitId(pub(super) u32);

/// What a unit attacks with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Weapon {
    /// The most steps to a target.
    pub range: u32,
    /// The health that a hit takes.
    pub damage: u32,
    /// The percentage chance to hit a neighbour in the open.
    pub accuracy: u8,
    /// The percentage points lost for each further step.
    pub falloff: u8,
}

/// What all units of one kind share.
#[derive(Clone)]
pub struct UnitKind {
    /// What players call it.
    pub name: String,
    /// Its health when unhurt.
    pub health: u32,
    /// What it may spend on steps each turn.
    pub movement: u32,
    /// What its steps cost. A battle adds blocking units and zones of control.
    pub rule: Arc<dyn MoveRule + Send + Sync>,
    /// How many steps far it sees.
    pub sight: u32,
    /// How far above the ground it looks and shoots from.
    pub eye_height: u8,
    /// Whether cover protects it.
    pub takes_cover: bool,
    /// `None` for one that cannot attack.
    pub weapon: Option<Weapon>,
}

impl UnitKind {
    /// An ordinary foot soldier that moves by the terrain's costs, to change as needed.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            health: 8,
            movement: 4,
            rule: Arc::new(TerrainCosts),
            sight: 7,
            eye_height: 0,
            takes_cover: true,
            weapon: Some(Weapon { range: 4, damage: 3, accuracy: 90, falloff: 5 }),
        }
    }
}

impl fmt::Debug for UnitKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UnitKind").field("name", &self.name).finish_non_exhaustive()
    }
}

/// One unit as it stands in a battle.
#[derive(Debug, Clone)]
pub struct Unit {
    /// Its name in commands and events.
    pub id: UnitId,
    /// Its side.
    pub team: Team,
    /// What it is.
    pub kind: Arc<UnitKind>,
    /// Where it is.
    pub cell: HexCoord,
    /// The health it has left.
    pub health: u32,
    /// The movement points it has left this turn.
    pub movement: u32,
    /// Whether it has attacked since its team's turn last began.
    pub has_attacked: bool,
    /// Whether it has attacked or been walked into since then, which gives it away to everyone.
    pub is_exposed: bool,
}

impl Unit {
    /// Where it looks from.
    pub fn eye(&self) -> Eye {
        Eye { cell: self.cell, height: self.kind.eye_height }
    }

    /// The same unit on another cell, for asking "what if".
    pub fn at(&self, cell: HexCoord) -> Self {
        Self { cell, ..self.clone() }
    }
}
