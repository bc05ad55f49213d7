//! The chance to hit.

use super::{RuleError, Sight, Unit, line_of_sight};
use crate::{
    grid::HexCoord,
    map::{Map, Top},
};

/// Percentage points off for a target among trees or houses.
const IN_COVER: i32 = 25;
/// Percentage points off for a target beside something that stands towards the attacker.
const BEHIND_COVER: i32 = 15;
/// Percentage points for shooting from higher ground, and off for shooting from lower.
const HIGH_GROUND: i32 = 15;

/// An attack that can be made, and what goes into its chance, in percentage points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shot {
    /// The weapon's accuracy plus the three terms below, kept within 5 to 95.
    pub chance: u8,
    /// The health that a hit takes.
    pub damage: u32,
    /// What the distance adds: 0 or less.
    pub distance: i32,
    /// What the target's cover adds: 0 or less.
    pub cover: i32,
    /// What the difference in ground height adds.
    pub height: i32,
}

/// Why one unit cannot attack another.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum NoShot {
    /// The attacker has no weapon.
    #[error("this unit has no weapon")]
    Unarmed,
    /// The target is too far away.
    #[error("the target is {steps} steps away, and the weapon's range is {range}")]
    OutOfRange {
        /// The steps to the target.
        steps: u32,
        /// The weapon's range.
        range: u32,
    },
    /// This cell is in the way.
    #[error("cell {0} blocks the shot")]
    Blocked(HexCoord),
    /// One of the two is off the map.
    #[error(transparent)]
    OffMap(#[from] RuleError),
}

impl Shot {
    /// The shot from one unit at another, whoever's turn it is. Units do not block shots.
    pub fn between(map: &Map, attacker: &Unit, target: &Unit) -> Result<Self, NoShot> {
        let weapon = attacker.kind.weapon.ok_or(NoShot::Unarmed)?;
        for unit in [attacker, target] {
            map.check(unit.cell).map_err(RuleError::from)?;
        }
        let steps = map.layout().steps(attacker.cell, target.cell);
        if steps > weapon.range {
            return Err(NoShot::OutOfRange { steps, range: weapon.range });
        }
        if let Sight::Blocked(cell) = line_of_sight(map, attacker.eye(), target.eye())? {
            return Err(NoShot::Blocked(cell));
        }
        let distance = -i32::from(weapon.falloff) * steps.saturating_sub(1) as i32;
        let cover = -cover(map, target, attacker.cell);
        let height = HIGH_GROUND * map.height(attacker.cell).cmp(&map.height(target.cell)) as i32;
        let chance = (i32::from(weapon.accuracy) + distance + cover + height).clamp(5, 95) as u8;
        Ok(Self { chance, damage: weapon.damage, distance, cover, height })
    }
}

/// The percentage points that its surroundings take off a shot at a unit from a cell.
pub(super) fn cover(map: &Map, unit: &Unit, from: HexCoord) -> i32 {
    let stands = |cell| map.top(cell) > Top::At(map.height(unit.cell).into());
    let nearer = |cell| map.layout().steps(from, cell) < map.layout().steps(from, unit.cell);
    if !unit.kind.takes_cover {
        0
    } else if stands(unit.cell) {
        IN_COVER
    } else if map.neighbours(unit.cell).any(|cell| cell != from && nearer(cell) && stands(cell)) {
        BEHIND_COVER
    } else {
        0
    }
}
