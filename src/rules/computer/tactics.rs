//! Weighing cells and targets. Scores are in hundredths of a point of health.

use std::collections::HashMap;

use super::intel::Intel;
use crate::{
    grid::HexCoord,
    map::Map,
    rules::{MoveRule, Shot, TeamView, Unit, UnitId, shot::cover},
};

/// Any shot is worth more than any amount of walking.
const HAS_SHOT: i64 = 1 << 40;
/// What it is worth to be one movement point nearer to the goal.
const PROGRESS: i64 = 60;

/// The enemy most worth attacking from where a unit stands.
pub(super) fn best_target(view: TeamView, unit: &Unit) -> Option<UnitId> {
    best_shot(view.map(), unit, view.enemies()).map(|(_, target)| target)
}

/// Worth follows the share of a target's remaining health that a shot takes, and the harm that the
/// target does. So fire gathers on the wounded.
fn best_shot<'a>(
    map: &Map,
    unit: &Unit,
    enemies: impl Iterator<Item = &'a Unit>,
) -> Option<(i64, UnitId)> {
    let shots = enemies.filter_map(|enemy| {
        let shot = Shot::between(map, unit, enemy).ok()?;
        let hits_to_fell = enemy.health.div_ceil(shot.damage.max(1));
        let menace = 6 + enemy.kind.weapon.map_or(0, |weapon| i64::from(weapon.damage));
        Some((i64::from(shot.chance) * menace / i64::from(hits_to_fell), enemy.id))
    });
    shots.max()
}

/// The harm to be expected on a cell: from shots that enemies have already, and less from those
/// that they would have to move for.
fn danger(map: &Map, unit: &Unit, intel: &Intel) -> i64 {
    let harm = intel.leads().filter_map(|enemy| {
        let weapon = enemy.kind.weapon?;
        let steps = map.layout().steps(enemy.cell, unit.cell);
        let chance = match Shot::between(map, enemy, unit) {
            Ok(shot) => i32::from(shot.chance),
            Err(_) if steps > weapon.range.saturating_add(enemy.kind.movement) => return None,
            Err(_) => (i32::from(weapon.accuracy) - 2 * cover(map, unit, enemy.cell)).max(0) / 2,
        };
        Some(i64::from(chance) * i64::from(weapon.damage))
    });
    harm.sum()
}

/// Where a unit should stand at the end of its move; its own cell if it should stay.
pub(super) fn best_cell(view: TeamView, intel: &mut Intel, unit: &Unit) -> HexCoord {
    let (map, places) = (view.map(), view.reach(unit.id).unwrap_or_default());
    if places.len() < 2 {
        return unit.cell;
    }
    let enemies: Vec<_> = view.enemies().collect();
    let shot_from = |cell| best_shot(map, &unit.at(cell), enemies.iter().copied());
    let shots: Vec<_> = places.iter().map(|place| shot_from(place.cell)).collect();
    let to_go =
        if shots.iter().any(Option::is_some) { None } else { costs_to_goal(view, intel, unit) };
    // Caution wears off while nothing happens, so two careful sides cannot wait each other out.
    let boldness = 3 + i64::from(intel.quiet_rounds(view)).pow(2);

    let scored = places.iter().zip(shots).map(|(place, shot)| {
        let there = unit.at(place.cell);
        let gain = match (shot, &to_go) {
            (Some((worth, _)), _) => HAS_SHOT + worth,
            (None, Some(to_go)) => {
                to_go.get(&place.cell).map_or(-HAS_SHOT, |&cost| -PROGRESS * cost)
            }
            (None, None) => 0,
        };
        let shelter = i64::from(cover(map, &there, place.cell));
        (gain + shelter - danger(map, &there, intel) / boldness, place.cell)
    });
    // Of equals, the first is the cheapest to reach.
    scored.min_by_key(|&(score, _)| -score).map_or(unit.cell, |(_, cell)| cell)
}

/// What it costs a unit to reach its goal from each cell that it might stand on.
fn costs_to_goal(view: TeamView, intel: &mut Intel, unit: &Unit) -> Option<HashMap<HexCoord, i64>> {
    let goal = intel.goal(view, unit)?;
    let backwards = |map: &Map, from, to| unit.kind.rule.cost(map, to, from);
    let around =
        view.pathfinder().reach_with(view.map(), &backwards, goal.cell, goal.cost + 2).ok()?;
    let is_near = |cell| view.map().layout().steps(unit.cell, cell) <= unit.movement;
    let near = around.into_iter().filter(|place| is_near(place.cell));
    Some(near.map(|place| (place.cell, place.cost.into())).collect())
}
