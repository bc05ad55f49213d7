//! Turns and checked commands over units, occupancy and fog.

mod act;
mod command;
mod view;

use std::sync::{Arc, Mutex};

pub use command::{BattleCommand, BattleEvent, CommandError, Outcome};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
pub use view::TeamView;

use super::{
    Fog, Occupancy, Pathfinder, RuleError, Team, Unit, UnitId, UnitKind, Watcher,
    sight::check_range,
};
use crate::{
    grid::{HexCoord, Region},
    map::{Changes, Map},
};

/// What the cells beside an enemy do to movement.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Zones {
    /// Nothing.
    #[default]
    Off,
    /// Each step from one costs this much more.
    Slow(u8),
    /// Entering one ends a unit's movement for the turn.
    Stop,
}

/// The options of a battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct BattleSettings {
    /// Decides every roll.
    pub seed: u64,
    /// Whether enemies out of sight are hidden.
    pub fog_of_war: bool,
    /// Zones of control.
    pub zones: Zones,
    /// After this round the team with the most health wins.
    pub last_round: Option<u32>,
    /// Where the fight is expected, known to all; `None` is the whole map. It confines nobody, but
    /// tells a camera where to look and the computer where to scout.
    pub field: Option<Region>,
}

impl Default for BattleSettings {
    fn default() -> Self {
        Self { seed: 0, fog_of_war: true, zones: Zones::Off, last_round: None, field: None }
    }
}

/// The whole state of a battle but its map, which it reads and never changes.
///
/// It knows every unit. Show a player only what their [`view`](Self::view) gives.
///
/// ```
/// use hexfield::grid::HexCoord;
/// use hexfield::map::Map;
/// use hexfield::rules::{Battle, BattleCommand, BattleSettings, Team, UnitKind};
///
/// let map = Map::default();
/// let mut battle = Battle::new(BattleSettings::default());
/// let unit = battle.add_unit(&map, Team(0), UnitKind::new("Scout"), HexCoord::new(2, 2))?;
/// let target = battle.add_unit(&map, Team(1), UnitKind::new("Guard"), HexCoord::new(5, 2))?;
///
/// assert_eq!(battle.view(&map, Team(0)).shot(unit, target)?.chance, 80);
/// for event in battle.execute(&map, BattleCommand::Attack { unit, target })? {
///     println!("{event:?}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Battle {
    settings: BattleSettings,
    /// By id. Those with no health are gone.
    units: Vec<Unit>,
    occupancy: Occupancy<UnitId>,
    fog: Fog<UnitId>,
    team: Team,
    round: u32,
    outcome: Option<Outcome>,
    dice: Xoshiro256PlusPlus,
    history: Vec<BattleCommand>,
    /// Only scratch memory, behind a lock so that previews need no mutable battle.
    pathfinder: Arc<Mutex<Pathfinder>>,
}

impl Battle {
    /// A battle with no units yet.
    pub fn new(settings: BattleSettings) -> Self {
        Self {
            settings,
            units: Vec::new(),
            occupancy: Occupancy::default(),
            fog: Fog::default(),
            team: Team::default(),
            round: 1,
            outcome: None,
            dice: Xoshiro256PlusPlus::seed_from_u64(settings.seed),
            history: Vec::new(),
            pathfinder: Arc::default(),
        }
    }

    /// Puts a fresh unit, with at least 1 health, on any free cell at any time. The lowest team
    /// has the first turn.
    pub fn add_unit(
        &mut self,
        map: &Map,
        team: Team,
        kind: impl Into<Arc<UnitKind>>,
        cell: HexCoord,
    ) -> Result<UnitId, CommandError> {
        let (id, kind) = (UnitId(self.units.len() as u32), kind.into());
        map.check(cell).map_err(RuleError::from)?;
        check_range(kind.sight)?;
        self.occupancy.place(id, cell)?;
        if self.units.is_empty() || (self.history.is_empty() && team < self.team) {
            self.team = team;
        }
        let (health, movement) = (kind.health.max(1), kind.movement);
        let (has_attacked, is_exposed) = (false, false);
        self.units.push(Unit { id, team, kind, cell, health, movement, has_attacked, is_exposed });
        self.look_from(map, id)?;
        Ok(id)
    }

    /// Takes a unit out as if it had been destroyed, which may end the battle.
    pub fn remove_unit(&mut self, map: &Map, id: UnitId) -> Vec<BattleEvent> {
        if self.unit(id).is_none() {
            return Vec::new();
        }
        self.unit_mut(id).health = 0;
        self.occupancy.remove(id);
        self.fog.remove(id);
        self.fog.update(map);

        let mut events = vec![BattleEvent::Destroyed { unit: id }];
        let first = self.units().next().map(|unit| unit.team);
        if self.outcome.is_none() && self.units().all(|unit| Some(unit.team) == first) {
            events.push(self.end(first.map_or(Outcome::Draw, Outcome::Victory)));
        }
        events
    }

    /// Brings the fog up to date after the map has been edited. Commands do so themselves.
    pub fn follow(&mut self, map: &Map) {
        self.fog.update(map);
    }

    /// What one team knows, and its previews.
    pub const fn view<'a>(&'a self, map: &'a Map, team: Team) -> TeamView<'a> {
        TeamView { battle: self, map, team }
    }

    /// The options that it began with.
    pub const fn settings(&self) -> &BattleSettings {
        &self.settings
    }

    /// Whose turn it is.
    pub const fn active_team(&self) -> Team {
        self.team
    }

    /// The round, counted from 1. Every team has one turn in each.
    pub const fn round(&self) -> u32 {
        self.round
    }

    /// How it ended, once it has.
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Every command carried out. On the same map, settings and units they replay the battle.
    pub fn history(&self) -> &[BattleCommand] {
        &self.history
    }

    /// Every unit still standing, hidden or not.
    pub fn units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(|unit| unit.health > 0)
    }

    /// A unit that is still standing, hidden or not.
    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.units.get(id.0 as usize).filter(|unit| unit.health > 0)
    }

    /// Who stands where, hidden or not.
    pub const fn occupancy(&self) -> &Occupancy<UnitId> {
        &self.occupancy
    }

    /// As [`Fog::take_changes`].
    pub fn take_fog_changes(&mut self, team: Team) -> Changes {
        self.fog.take_changes(team)
    }

    fn unit_mut(&mut self, id: UnitId) -> &mut Unit {
        &mut self.units[id.0 as usize]
    }

    fn look_from(&mut self, map: &Map, id: UnitId) -> Result<(), RuleError> {
        let unit = &self.units[id.0 as usize];
        self.fog.set(id, Watcher { team: unit.team, eye: unit.eye(), range: unit.kind.sight })?;
        self.fog.update(map);
        Ok(())
    }

    fn end(&mut self, outcome: Outcome) -> BattleEvent {
        self.outcome = Some(outcome);
        BattleEvent::Ended(outcome)
    }
}
