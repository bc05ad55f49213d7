//! Taps and previews, with no window. A pointer with no position is a finger.

use bevy::prelude::*;

use super::{
    orders::{self, Choice},
    preview::{self, Aim, Preview},
    session::Session,
};
use crate::{
    ecs::{CellPointer, HexfieldSystems},
    grid::HexCoord,
    rules::{Team, UnitKind},
    tactics::{BattlePlugin, Recruit, WorldBattle},
    view::Pointer,
};

/// A scout at 2,2 that walks further than it sees, and enemies in its row.
fn scout_against(columns: &[i32]) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, BattlePlugin))
        .init_resource::<WorldBattle>()
        .init_resource::<Session>()
        .init_resource::<Choice>()
        .init_resource::<Preview>()
        .init_resource::<Pointer>()
        .add_systems(Update, orders::click.in_set(HexfieldSystems::Edit))
        .add_systems(
            Update,
            (orders::keep_selection, preview::update).chain().in_set(HexfieldSystems::Present),
        );
    let kind = UnitKind { sight: 2, movement: 6, ..UnitKind::new("Scout") };
    for (team, &col) in [(0, &2)].into_iter().chain(columns.iter().map(|col| (1, col))) {
        app.world_mut().spawn(Recruit::new(Team(team), kind.clone(), HexCoord::new(col, 2)));
    }
    app.update();
    app
}

/// Returns how many commands have been carried out.
fn tap(app: &mut App, col: i32, row: i32) -> usize {
    app.world_mut().write_message(CellPointer::Click(HexCoord::new(col, row)));
    app.update();
    app.world().resource::<WorldBattle>().history().len()
}

fn preview(app: &App) -> &Preview {
    app.world().resource()
}

#[test]
fn the_first_tap_previews_and_the_second_on_the_same_cell_acts() {
    let mut app = scout_against(&[4]);
    assert_eq!([tap(&mut app, 2, 4), tap(&mut app, 3, 2)], [0, 0]);
    assert!(matches!(&preview(&app).aim, Some((_, Aim::Move(path))) if path.cost == 1));
    assert_eq!([tap(&mut app, 3, 2), tap(&mut app, 4, 2)], [1, 1]);
    assert!(matches!(preview(&app).aim, Some((_, Aim::Enemy(_, Some(Ok(_)))))));
    assert_eq!(tap(&mut app, 4, 2), 2);
}

#[test]
fn a_hidden_enemy_changes_no_preview() {
    let mut apps = [scout_against(&[0, 5]), scout_against(&[0, 30])];
    for col in 3..10 {
        let [near, far] = apps.each_mut().map(|app| {
            tap(app, col, 2);
            format!("{:?}", preview(app))
        });
        assert_eq!(near, far);
    }
    assert!(preview(&apps[0]).reach.contains(&HexCoord::new(5, 2)));
}
