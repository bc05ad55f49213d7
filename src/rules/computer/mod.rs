//! The computer player.

mod intel;
mod tactics;

use std::{cmp::Reverse, collections::BTreeSet};

use self::intel::Intel;
use super::{BattleCommand, TeamView, UnitId};

/// Plays one team of one battle. It is given only that team's view, and answers with commands.
///
/// It scouts until it finds the enemy, remembers where it last saw them, prefers cells with cover
/// and a good shot, and gangs up on the target that is nearest to falling.
#[derive(Debug, Clone, Default)]
pub struct Computer {
    intel: Intel,
    round: u32,
    /// The units that have nothing more to do this round.
    finished: BTreeSet<UnitId>,
}

impl Computer {
    /// The next command. Carry it out before asking again; the last of a turn is `EndTurn`.
    pub fn next_command(&mut self, view: TeamView) -> BattleCommand {
        if self.round != view.round() {
            self.round = view.round();
            self.finished.clear();
        }
        self.intel.observe(view);

        // Those who see furthest go first, so that the others know what is out there.
        let mut units: Vec<_> = view.own_units().filter(|unit| !unit.has_attacked).collect();
        units.sort_by_key(|unit| Reverse(unit.kind.sight));
        for &unit in &units {
            if self.finished.contains(&unit.id) {
                continue;
            }
            let to = tactics::best_cell(view, &mut self.intel, unit);
            if to != unit.cell {
                return BattleCommand::Move { unit: unit.id, to };
            }
            self.finished.insert(unit.id);
            if let Some(target) = tactics::best_target(view, unit) {
                return self.attack(unit.id, target);
            }
        }
        // A later move may have found a target for a unit that had none.
        let late = units.iter().find_map(|unit| Some((unit.id, tactics::best_target(view, unit)?)));
        late.map_or(BattleCommand::EndTurn, |(unit, target)| self.attack(unit, target))
    }

    fn attack(&mut self, unit: UnitId, target: UnitId) -> BattleCommand {
        // It may fall where nobody is watching. If it does not, it is still known.
        self.intel.forget(target);
        BattleCommand::Attack { unit, target }
    }
}
