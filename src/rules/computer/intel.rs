//! What the computer remembers, and where that sends a unit that has nothing to shoot.

use std::collections::{BTreeMap, HashSet};

use crate::{
    grid::{Axial, HexCoord, Region},
    rules::{FogState, Reachable, Shot, TeamView, Unit, UnitId},
};

/// The cost within which a goal is looked for: near first, since that is usually enough.
const HORIZONS: [u32; 2] = [20, 80];

#[derive(Debug, Clone, Default)]
pub(super) struct Intel {
    /// Enemies as they were last seen.
    leads: BTreeMap<UnitId, Unit>,
    /// Where the enemy is most likely to be when there is no lead.
    hunch: Option<HexCoord>,
    /// The cells looked at since the last lead was lost.
    searched: HashSet<HexCoord>,
    last_contact: u32,
}

impl Intel {
    pub(super) fn observe(&mut self, view: TeamView) {
        self.leads.retain(|_, lead| view.fog(lead.cell) != FogState::InSight);
        for enemy in view.enemies() {
            self.leads.insert(enemy.id, enemy.clone());
            self.hunch = Some(enemy.cell);
        }
        if view.own_units().any(|unit| unit.has_attacked) {
            self.last_contact = view.round();
        }
        // A lead that has led to no fight for a while is cold.
        if self.quiet_rounds(view) > 3 {
            self.leads.retain(|&id, _| view.unit(id).is_some());
        }
        if self.leads.is_empty() {
            self.searched.extend(view.watched());
        } else {
            self.searched.clear();
        }
    }

    pub(super) fn forget(&mut self, enemy: UnitId) {
        self.leads.remove(&enemy);
    }

    pub(super) fn leads(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.leads.values()
    }

    /// The rounds since the team last attacked.
    pub(super) fn quiet_rounds(&self, view: TeamView) -> u32 {
        view.round().saturating_sub(self.last_contact)
    }

    /// The nearest cell with a shot at a lead, or else the most promising one not yet searched.
    pub(super) fn goal(&mut self, view: TeamView, unit: &Unit) -> Option<Reachable> {
        let (map, layout) = (view.map(), view.map().layout());
        let field = view.settings().field.unwrap_or(map.size().region());
        let hunch = *self.hunch.get_or_insert_with(|| far_side(view, field, unit.cell));
        let mut within = Vec::new();
        for horizon in HORIZONS {
            within = view.pathfinder().reach_with(map, &unit.kind.rule, unit.cell, horizon).ok()?;
            let mut free = within.iter().filter(|place| view.unit_at(place.cell).is_none());
            let goal = if self.leads.is_empty() {
                let unsearched = free.filter(|place| !self.searched.contains(&place.cell));
                unsearched.min_by_key(|place| {
                    let astray = if field.contains(place.cell) { 0 } else { 8 };
                    place.cost + 3 * layout.steps(place.cell, hunch) + astray
                })
            } else {
                free.find(|place| {
                    let there = unit.at(place.cell);
                    self.leads().any(|lead| Shot::between(map, &there, lead).is_ok())
                })
            };
            if goal.is_some() {
                return goal.copied();
            }
        }
        self.searched.clear();
        within.into_iter().min_by_key(|place| layout.steps(place.cell, hunch))
    }
}

/// The cell across the field from `cell`, where an enemy would have started.
fn far_side(view: TeamView, field: Region, cell: HexCoord) -> HexCoord {
    let sum = Axial::new(field.first.col + field.last.col, field.first.row + field.last.row);
    let last = view.map().size().region().last;
    HexCoord::new((sum.x - cell.col).clamp(0, last.col), (sum.y - cell.row).clamp(0, last.row))
}
