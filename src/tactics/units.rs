//! One entity for each unit, kept in step with the battle.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
    sync::Arc,
};

use bevy::{
    ecs::component::{Immutable, StorageType},
    prelude::*,
};

use super::WorldBattle;
use crate::{
    grid::HexCoord,
    rules::{Battle, BattleEvent, Team, TeamView, Unit, UnitId, UnitKind},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(note_leaver).add_observer(disband);
}

/// The unit as far as its events have been played. Despawning the entity takes it out of the battle.
impl Component for Unit {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Immutable;
}

/// Spawn one, at any time, to add a unit to the battle. It turns into a [`Unit`] component. If its
/// cell is taken or off the map, the entity is despawned with a warning.
#[derive(Component, Debug, Clone)]
pub struct Recruit {
    /// Its side.
    pub team: Team,
    /// What it is.
    pub kind: Arc<UnitKind>,
    /// Where it starts.
    pub cell: HexCoord,
}

impl Recruit {
    /// A unit of a kind, for a team, on a cell.
    pub fn new(team: Team, kind: impl Into<Arc<UnitKind>>, cell: HexCoord) -> Self {
        Self { team, kind: kind.into(), cell }
    }
}

/// Marks a unit that the [`Audience`](super::Audience) must not be shown.
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct Concealed;

/// The units' entities, and what their components hold.
#[derive(Debug, Default)]
pub(super) struct Roll {
    members: BTreeMap<UnitId, Member>,
    /// Every team that has had a unit, since a beaten one still learns how the battle ends.
    pub(super) teams: BTreeSet<Team>,
    /// The units whose entities a game has despawned.
    pub(super) leavers: Vec<UnitId>,
    /// The destroyed units whose entities are to go.
    fallen: Vec<UnitId>,
}

#[derive(Debug)]
struct Member {
    entity: Entity,
    unit: Unit,
    known: bool,
}

impl Member {
    fn write(&mut self, commands: &mut Commands, unit: Unit) {
        let state = |unit: &Unit| {
            (unit.cell, unit.health, unit.movement, unit.has_attacked, unit.is_exposed)
        };
        if state(&unit) != state(&self.unit) {
            commands.entity(self.entity).try_insert(unit.clone());
            self.unit = unit;
        }
    }

    fn set_known(&mut self, commands: &mut Commands, known: bool) {
        match (mem::replace(&mut self.known, known), known) {
            (false, true) => _ = commands.entity(self.entity).try_remove::<Concealed>(),
            (true, false) => _ = commands.entity(self.entity).try_insert(Concealed),
            _ => {}
        }
    }
}

impl Roll {
    pub(super) fn entity(&self, unit: UnitId) -> Option<Entity> {
        self.members.get(&unit).map(|member| member.entity)
    }

    pub(super) const fn has_losses(&self) -> bool {
        !self.leavers.is_empty() || !self.fallen.is_empty()
    }

    /// Makes an entity stand for a unit. It is concealed until the next [`sync`](Self::sync).
    pub(super) fn enrol(&mut self, commands: &mut Commands, entity: Entity, unit: &Unit) {
        commands.entity(entity).try_remove::<Recruit>().try_insert((unit.clone(), Concealed));
        self.members.insert(unit.id, Member { entity, unit: unit.clone(), known: false });
        self.teams.insert(unit.team);
    }

    /// Gives an entity to each unit that has none.
    pub(super) fn muster(&mut self, commands: &mut Commands, battle: &Battle) {
        for unit in battle.units() {
            if !self.members.contains_key(&unit.id) {
                let entity = commands.spawn_empty().id();
                self.enrol(commands, entity, unit);
            }
        }
    }

    /// Shows what an event that is beginning does to the units.
    pub(super) fn follow(&mut self, commands: &mut Commands, event: BattleEvent, noticed: bool) {
        let (id, cell) = match event {
            BattleEvent::Stepped { unit, to, .. } => (unit, Some(to)),
            BattleEvent::Attacked { unit, .. } | BattleEvent::Spotted { enemy: unit, .. }
                if noticed =>
            {
                (unit, None)
            }
            _ => return,
        };
        if let Some(member) = self.members.get_mut(&id) {
            member.set_known(commands, noticed);
            member.write(commands, member.unit.at(cell.unwrap_or(member.unit.cell)));
        }
    }

    /// Brings every entity level with the battle, writing only what differs.
    pub(super) fn sync(&mut self, commands: &mut Commands, battle: &Battle, audience: TeamView) {
        for (&id, member) in &mut self.members {
            member.set_known(commands, audience.unit(id).is_some());
            match battle.unit(id) {
                Some(unit) => member.write(commands, unit.clone()),
                None => self.fallen.push(id),
            }
        }
    }

    pub(super) fn bury(&mut self, commands: &mut Commands) {
        for member in self.fallen.drain(..).filter_map(|id| self.members.remove(&id)) {
            commands.entity(member.entity).try_despawn();
        }
    }
}

fn note_leaver(
    removed: On<Remove, Unit>,
    units: Query<&Unit>,
    battle: Option<ResMut<WorldBattle>>,
) {
    if let (Ok(unit), Some(mut battle)) = (units.get(removed.entity), battle)
        && battle.entity(unit.id) == Some(removed.entity)
    {
        battle.roll.leavers.push(unit.id);
    }
}

fn disband(_: On<Discard, WorldBattle>, mut commands: Commands, units: Query<Entity, With<Unit>>) {
    for entity in &units {
        commands.entity(entity).try_despawn();
    }
}
