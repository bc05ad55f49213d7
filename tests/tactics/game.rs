//! A headless app with a battle, whose frames last a tenth of a second.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use hexfield::{
    prelude::*,
    rules::{BattleCommand, Team, Unit, UnitKind},
    tactics::{BattlePlugin, Concealed, Order, Recruit, WorldBattle},
};

pub const BLUE: Team = Team(0);
pub const RED: Team = Team(1);

pub const fn at(col: i32, row: i32) -> HexCoord {
    HexCoord::new(col, row)
}

pub fn paint(app: &mut App, cell: HexCoord, terrain: Terrain) {
    let mut map = app.world_mut().resource_mut::<WorldMap>();
    let edit = map.paint([cell], terrain);
    map.apply(edit).unwrap();
    app.update();
}

#[derive(Deref, DerefMut)]
pub struct Game(App);

impl Game {
    pub fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, BattlePlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
            .init_resource::<WorldBattle>();
        Self(app)
    }

    pub fn spawn(&mut self, team: Team, cell: HexCoord) -> Entity {
        let entity = self.world_mut().spawn(Recruit::new(team, UnitKind::new("Guard"), cell)).id();
        self.update();
        entity
    }

    pub fn battle(&self) -> &WorldBattle {
        self.world().resource()
    }

    pub fn unit(&self, entity: Entity) -> &Unit {
        self.world().get(entity).unwrap()
    }

    pub fn units(&mut self) -> Vec<(Entity, Unit)> {
        let mut units = self.world_mut().query::<(Entity, &Unit)>();
        units.iter(self.world()).map(|(entity, unit)| (entity, unit.clone())).collect()
    }

    pub fn is_concealed(&self, entity: Entity) -> bool {
        self.world().entity(entity).contains::<Concealed>()
    }

    /// Gives an order and runs one frame.
    pub fn order(&mut self, team: Team, command: BattleCommand) {
        self.world_mut().write_message(Order { team, command });
        self.update();
    }

    pub fn walk(&mut self, entity: Entity, to: HexCoord) {
        let Unit { id, team, .. } = *self.unit(entity);
        self.order(team, BattleCommand::Move { unit: id, to });
    }

    /// Takes the messages of the last two frames.
    pub fn take<M: Message>(&mut self) -> Vec<M> {
        self.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }
}
