//! A battle as one team knows it.

use std::sync::{MutexGuard, PoisonError};

use super::{
    Battle, BattleCommand, BattleEvent, BattleSettings, CommandError, Zones,
    act::{Action, Step},
};
use crate::{
    grid::HexCoord,
    map::Map,
    rules::{
        FogState, MoveRule, Occupied, Path, Pathfinder, Reachable, Shot, Team, Unit, UnitId,
        ZoneEffect,
    },
};

/// What one team may know of a battle. No answer depends on a unit that is hidden from it.
///
/// The ground is no secret: only units are hidden.
#[derive(Debug, Clone, Copy)]
pub struct TeamView<'a> {
    pub(super) battle: &'a Battle,
    pub(super) map: &'a Map,
    pub(super) team: Team,
}

impl<'a> TeamView<'a> {
    /// The map.
    pub const fn map(self) -> &'a Map {
        self.map
    }

    /// The round, counted from 1.
    pub const fn round(self) -> u32 {
        self.battle.round
    }

    pub(in crate::rules) const fn settings(self) -> &'a BattleSettings {
        &self.battle.settings
    }

    /// What the team knows of a cell. Without fog of war, every cell is in sight.
    pub fn fog(self, cell: HexCoord) -> FogState {
        if self.settings().fog_of_war {
            self.battle.fog.state(self.team, cell)
        } else {
            FogState::InSight
        }
    }

    /// The cells that the team has ever seen; `None` without fog of war, when it sees them all.
    pub fn explored(self) -> Option<impl Iterator<Item = HexCoord> + 'a> {
        self.settings().fog_of_war.then(|| self.battle.fog.explored(self.team))
    }

    /// The cells that each of the team's units sees, so with repeats.
    pub(in crate::rules) fn watched(self) -> impl Iterator<Item = HexCoord> + 'a {
        self.own_units().flat_map(move |unit| self.battle.fog.seen_by(unit.id))
    }

    fn knows(self, unit: &Unit) -> bool {
        unit.team == self.team || unit.is_exposed || self.fog(unit.cell) == FogState::InSight
    }

    /// The team's units, and the enemies that are in sight or exposed.
    pub fn units(self) -> impl Iterator<Item = &'a Unit> + Clone {
        self.battle.units().filter(move |unit| self.knows(unit))
    }

    /// The team's units.
    pub fn own_units(self) -> impl Iterator<Item = &'a Unit> + Clone {
        self.battle.units().filter(move |unit| unit.team == self.team)
    }

    /// The enemies that are in sight or exposed.
    pub fn enemies(self) -> impl Iterator<Item = &'a Unit> + Clone {
        self.units().filter(move |unit| unit.team != self.team)
    }

    /// A unit, unless it is hidden or gone.
    pub fn unit(self, id: UnitId) -> Option<&'a Unit> {
        self.battle.unit(id).filter(|unit| self.knows(unit))
    }

    /// The unit on a cell, unless it is hidden.
    pub fn unit_at(self, cell: HexCoord) -> Option<&'a Unit> {
        self.unit(self.battle.occupancy.occupant(cell)?)
    }

    pub(super) fn is_hostile(self, cell: HexCoord) -> bool {
        self.unit_at(cell).is_some_and(|unit| unit.team != self.team)
    }

    /// Whether the team may be shown an event. Ask before the next command is carried out.
    pub fn notices(self, event: &BattleEvent) -> bool {
        let record = |id: UnitId| self.battle.units.get(id.0 as usize);
        let owns = |id| record(id).is_some_and(|unit| unit.team == self.team);
        let knows = |id| record(id).is_some_and(|unit| self.knows(unit));
        match *event {
            BattleEvent::Stepped { unit, from, to } => {
                owns(unit) || [from, to].iter().all(|&cell| self.fog(cell) == FogState::InSight)
            }
            BattleEvent::Spotted { unit, .. } | BattleEvent::Halted { unit } => owns(unit),
            BattleEvent::Attacked { unit, target, .. } => owns(unit) || knows(target),
            BattleEvent::Destroyed { unit } => {
                // The attack that did it is the last command, if an attack did.
                let last = self.battle.history.last();
                knows(unit)
                    || matches!(last, Some(&BattleCommand::Attack { unit: by, target })
                        if target == unit && owns(by))
            }
            BattleEvent::TurnBegan { .. } | BattleEvent::Ended(_) => true,
        }
    }

    /// The cells that one of the team's units can still move to this turn, its own first.
    pub fn reach(self, unit: UnitId) -> Result<Vec<Reachable>, CommandError> {
        let unit = self.own(unit)?;
        Ok(self.with_rule(unit, |rule| {
            self.pathfinder().reach_with(self.map, rule, unit.cell, unit.movement)
        })?)
    }

    /// The path that one of the team's units would take to a cell, however many points it costs.
    pub fn path(self, unit: UnitId, to: HexCoord) -> Result<Path, CommandError> {
        let unit = self.own(unit)?;
        if self.unit_at(to).is_some() {
            return Err(Occupied(to).into());
        }
        Ok(self
            .with_rule(unit, |rule| self.pathfinder().path_with(self.map, rule, unit.cell, to))?)
    }

    /// The shot that one of the team's units has at an enemy, or what prevents it.
    pub fn shot(self, unit: UnitId, target: UnitId) -> Result<Shot, CommandError> {
        let (unit, target) = (self.own(unit)?, self.unit(target).ok_or(CommandError::NoSuchUnit)?);
        if target.team == self.team {
            return Err(CommandError::OwnTeam);
        } else if unit.has_attacked {
            return Err(CommandError::AlreadyAttacked);
        }
        Ok(Shot::between(self.map, unit, target)?)
    }

    /// Whether [`Battle::execute`] would take a command from this team now, and if not, why.
    pub fn check(self, command: BattleCommand) -> Result<(), CommandError> {
        self.plan(command).map(drop)
    }

    pub(super) fn plan(self, command: BattleCommand) -> Result<Action, CommandError> {
        if self.battle.outcome.is_some() {
            return Err(CommandError::Over);
        } else if self.battle.team != self.team {
            return Err(CommandError::NotItsTurn);
        }
        match command {
            BattleCommand::Move { unit, to } => {
                let (Path { cells, cost }, mover) = (self.path(unit, to)?, self.own(unit)?);
                if mover.has_attacked {
                    return Err(CommandError::AlreadyAttacked);
                } else if cost > mover.movement {
                    return Err(CommandError::TooFar { cost, left: mover.movement });
                }
                let steps = self.with_rule(mover, |rule| {
                    let price = |from, to| rule.cost(self.map, from, to).unwrap_or(1).max(1).into();
                    let step =
                        |pair: &[HexCoord]| Step { to: pair[1], cost: price(pair[0], pair[1]) };
                    cells.windows(2).map(step).collect()
                });
                Ok(Action::Move { unit, steps })
            }
            BattleCommand::Attack { unit, target } => {
                Ok(Action::Attack { unit, target, shot: self.shot(unit, target)? })
            }
            BattleCommand::EndTurn => Ok(Action::EndTurn),
        }
    }

    fn own(self, id: UnitId) -> Result<&'a Unit, CommandError> {
        let unit = self.unit(id).ok_or(CommandError::NoSuchUnit)?;
        if unit.team == self.team { Ok(unit) } else { Err(CommandError::NotItsTurn) }
    }

    pub(in crate::rules) fn pathfinder(self) -> MutexGuard<'a, Pathfinder> {
        self.battle.pathfinder.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `job` with a unit's own rule, plus the units and zones that the team knows of.
    fn with_rule<T>(self, unit: &Unit, job: impl FnOnce(&dyn MoveRule) -> T) -> T {
        let rule = unit.kind.rule.clone().with_blockers(|cell| self.unit_at(cell).is_some());
        let effect = match self.settings().zones {
            Zones::Off => return job(&rule),
            Zones::Slow(extra) => ZoneEffect::Slow(extra),
            Zones::Stop => ZoneEffect::Stop { start: unit.cell },
        };
        job(&rule.with_zones(effect, |cell| self.is_hostile(cell)))
    }
}
