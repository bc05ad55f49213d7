//! Frogs against herons. Click a frog, then a lit cell or a heron; Enter ends the turn.

use std::sync::Arc;

use bevy::prelude::*;
use hexfield::prelude::*;
use hexfield::rules::{BattleCommand, Team, Unit, UnitId, UnitKind};
use hexfield::tactics::{
    ComputerPlayer, ComputerPlugin, FogVeil, Order, Recruit, TacticsViewPlugin, WorldBattle,
};

const FROGS: Team = Team(0);
const HERONS: Team = Team(1);

/// The chosen frog. Its entity also holds the tint that shows where that frog can go.
#[derive(Component, Default)]
#[require(TintLayer)]
struct Chosen(Option<UnitId>);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, TacticsViewPlugin, ComputerPlugin))
        .init_resource::<WorldBattle>()
        .add_systems(Startup, set_up)
        .add_systems(Update, give_orders.in_set(HexfieldSystems::Edit))
        .add_systems(Update, (show_range, show_turn).in_set(HexfieldSystems::Present))
        .add_observer(draw_unit)
        .run();
}

fn set_up(mut commands: Commands, mut map: ResMut<WorldMap>) -> Result {
    let size = GridSize::new(16, 11)?;
    let mut pond = Map::filled(size, Geometry::regular(Layout::OddR), Terrain::LAND);

    // A terrain kind of our own: slow to wade through, and tall enough to hide in.
    let mut details = pond.details().clone();
    let reeds = TerrainKind::new("reeds").with_cost(3).with_cover(Cover::Height(1));
    let reeds = details.kinds.define(reeds.with_colour(Colour::hex(0x6b_8f_3a)))?;
    pond.apply(details.into())?;
    for middle in [HexCoord::new(6, 3), HexCoord::new(9, 8)] {
        pond.apply(pond.paint(pond.brush(middle, middle, 2), reeds))?;
        pond.apply(pond.paint(pond.brush(middle, middle, 1), Terrain::WATER))?;
    }
    *map = WorldMap::new(pond);

    // A movement rule of our own: frogs are quick wherever it is wet, and slow on dry land.
    let swim = move |map: &Map, _from, to| {
        let terrain = map.terrain(to)?;
        if terrain == reeds || terrain == Terrain::WATER {
            Some(1)
        } else {
            map.cost(to).and(Some(2))
        }
    };
    let frog = UnitKind { movement: 6, rule: Arc::new(swim), ..UnitKind::new("Frog") };
    let heron = UnitKind { health: 6, eye_height: 1, ..UnitKind::new("Heron") };
    for row in [3, 5, 7] {
        commands.spawn(Recruit::new(FROGS, frog.clone(), HexCoord::new(1, row)));
        commands.spawn(Recruit::new(HERONS, heron.clone(), HexCoord::new(14, row)));
    }

    commands.spawn(MapCamera);
    commands.spawn(FogVeil::default());
    commands.spawn(Chosen::default());
    commands.spawn(ComputerPlayer::new(HERONS));
    Ok(())
}

/// The battle checks every order, so a click that breaks a rule does no harm.
fn give_orders(
    mut pointer: MessageReader<CellPointer>,
    mut orders: MessageWriter<Order>,
    mut chosen: Single<&mut Chosen>,
    keys: Res<ButtonInput<KeyCode>>,
    battle: Res<WorldBattle>,
    map: Res<WorldMap>,
) {
    let mut order = |command| _ = orders.write(Order { team: FROGS, command });
    for &message in pointer.read().filter(|_| battle.awaits(FROGS)) {
        let CellPointer::Click(cell) = message else { continue };
        match (battle.view(&map, FROGS).unit_at(cell), chosen.0) {
            (Some(frog), _) if frog.team == FROGS => chosen.0 = Some(frog.id),
            (Some(heron), Some(unit)) => order(BattleCommand::Attack { unit, target: heron.id }),
            (None, Some(unit)) => order(BattleCommand::Move { unit, to: cell }),
            (_, None) => {}
        }
    }
    if keys.just_pressed(KeyCode::Enter) {
        order(BattleCommand::EndTurn);
    }
}

/// A team's view answers as if hidden units were not there, so the range gives none away.
fn show_range(
    mut range: Single<(&Chosen, &mut TintLayer)>,
    battle: Res<WorldBattle>,
    map: Res<WorldMap>,
) {
    let (Chosen(unit), tint) = &mut *range;
    let unit = unit.filter(|_| battle.awaits(FROGS));
    let places = unit.and_then(|unit| battle.view(&map, FROGS).reach(unit).ok());
    tint.show(places.iter().flatten().map(|place| place.cell), Colour::WHITE.with_alpha(45));
}

fn show_turn(mut window: Single<&mut Window>, battle: Res<WorldBattle>) {
    window.title = match battle.outcome() {
        Some(outcome) if outcome.winner() == Some(FROGS) => "The frogs win".into(),
        Some(_) => "The herons win".into(),
        None => format!("Round {}: click a frog; Enter ends the turn", battle.round()),
    };
}

/// Runs when a unit appears or changes. The plugin walks it about, and hides it in the fog.
fn draw_unit(inserted: On<Insert, Unit>, units: Query<&Unit>, mut commands: Commands) -> Result {
    let unit = units.get(inserted.entity)?;
    let colour = Colour::hex(if unit.team == FROGS { 0x1d_6b_3a } else { 0xa8_3a_33 });
    let mut token = Figure::default();
    token.disc(Vec2::ZERO, 23.0, Colour::WHITE).disc(Vec2::ZERO, 21.0, colour);
    token.text(&unit.health.to_string(), Vec2::ZERO, 26.0, Colour::WHITE);
    commands.entity(inserted.entity).insert(token);
    Ok(())
}
