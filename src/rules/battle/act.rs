//! Carrying out commands.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;

use super::{Battle, BattleCommand, BattleEvent, CommandError, Outcome, Zones};
use crate::{
    grid::HexCoord,
    map::Map,
    rules::{Shot, Team, UnitId},
};

/// A command that has passed its checks.
pub(super) enum Action {
    Move { unit: UnitId, steps: Vec<Step> },
    Attack { unit: UnitId, target: UnitId, shot: Shot },
    EndTurn,
}

pub(super) struct Step {
    pub(super) to: HexCoord,
    pub(super) cost: u32,
}

impl Battle {
    /// Checks a command from the team whose turn it is, carries it out, and tells what happened.
    /// A refused command changes nothing.
    pub fn execute(
        &mut self,
        map: &Map,
        command: BattleCommand,
    ) -> Result<Vec<BattleEvent>, CommandError> {
        self.follow(map);
        let events = match self.view(map, self.team).plan(command)? {
            Action::Move { unit, steps } => self.walk(map, unit, &steps)?,
            Action::Attack { unit, target, shot } => self.attack(map, unit, target, shot),
            Action::EndTurn => vec![self.end_turn()],
        };
        self.history.push(command);
        Ok(events)
    }

    fn walk(
        &mut self,
        map: &Map,
        unit: UnitId,
        steps: &[Step],
    ) -> Result<Vec<BattleEvent>, CommandError> {
        let known: BTreeSet<_> =
            self.view(map, self.team).enemies().map(|enemy| enemy.id).collect();
        let mut events = Vec::new();
        let mut taken = 0;
        for &Step { to, cost } in steps {
            if let Some(enemy) = self.occupancy.occupant(to) {
                self.unit_mut(enemy).is_exposed = true;
                events.push(BattleEvent::Spotted { unit, enemy });
                break;
            }
            self.occupancy.place(unit, to)?;
            taken += 1;
            let mover = self.unit_mut(unit);
            events.push(BattleEvent::Stepped { unit, from: mover.cell, to });
            mover.cell = to;
            mover.movement -= cost;
            self.look_from(map, unit)?;

            let view = self.view(map, self.team);
            let found = view.enemies().filter(|enemy| !known.contains(&enemy.id));
            events.extend(found.map(|enemy| BattleEvent::Spotted { unit, enemy: enemy.id }));
            if self.settings.zones == Zones::Stop && map.neighbours(to).any(|c| view.is_hostile(c))
            {
                self.unit_mut(unit).movement = 0;
            }
            if matches!(events.last(), Some(BattleEvent::Spotted { .. })) {
                break;
            }
        }
        events.extend((taken < steps.len()).then_some(BattleEvent::Halted { unit }));
        Ok(events)
    }

    fn attack(&mut self, map: &Map, unit: UnitId, target: UnitId, shot: Shot) -> Vec<BattleEvent> {
        let attacker = self.unit_mut(unit);
        (attacker.has_attacked, attacker.is_exposed, attacker.movement) = (true, true, 0);
        let hit = self.dice.random_range(0..100_u32) < shot.chance.into();
        let health = &mut self.unit_mut(target).health;
        let damage = hit.then_some(shot.damage.min(*health));
        let mut events = vec![BattleEvent::Attacked { unit, target, damage }];
        if damage == Some(*health) {
            events.extend(self.remove_unit(map, target));
        } else {
            *health -= damage.unwrap_or(0);
        }
        events
    }

    fn end_turn(&mut self) -> BattleEvent {
        let teams = self.units().map(|unit| unit.team);
        let (first, next) = (teams.clone().min(), teams.filter(|&team| team > self.team).min());
        if next.is_none() {
            if self.settings.last_round.is_some_and(|last| self.round >= last) {
                return self.end(self.on_points());
            }
            self.round += 1;
        }
        self.team = next.or(first).unwrap_or(self.team);
        for unit in self.units.iter_mut().filter(|unit| unit.team == self.team) {
            (unit.has_attacked, unit.is_exposed, unit.movement) =
                (false, false, unit.kind.movement);
        }
        BattleEvent::TurnBegan { team: self.team, round: self.round }
    }

    fn on_points(&self) -> Outcome {
        let mut health = BTreeMap::<Team, u64>::new();
        for unit in self.units() {
            *health.entry(unit.team).or_default() += u64::from(unit.health);
        }
        let most = health.values().max();
        let mut leaders = health.iter().filter(|&(_, total)| Some(total) == most);
        match (leaders.next(), leaders.next()) {
            (Some((&team, _)), None) => Outcome::OnPoints(team),
            _ => Outcome::Draw,
        }
    }
}
