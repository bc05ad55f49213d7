//! Occupancy and fog, each with no other plugin.

use bevy::prelude::*;
use hexfield::{
    map::Changes,
    prelude::*,
    rules::{FogState, Watcher},
    tactics::{FogOfWar, FogPlugin, OccupancyPlugin, Occupants, OnCell},
};

use crate::game::{BLUE, RED, at, paint};

#[test]
fn a_cell_holds_one_entity_and_a_refused_move_changes_nothing() {
    let mut app = App::new();
    let world = app.add_plugins(OccupancyPlugin).world_mut();
    let [first, second, late] = [1, 2, 1].map(|col| world.spawn(OnCell(at(col, 0))).id());
    world.entity_mut(second).insert(OnCell(at(1, 0)));
    world.flush();
    assert_eq!(world.get(second), Some(&OnCell(at(2, 0))));
    assert_eq!(world.get::<OnCell>(late), None);
    assert_eq!(world.resource::<Occupants>().occupant(at(1, 0)), Some(first));

    world.despawn(first);
    world.entity_mut(second).insert(OnCell(at(1, 0)));
    let occupants = world.resource::<Occupants>();
    assert_eq!([1, 2].map(|col| occupants.occupant(at(col, 0))), [Some(second), None]);
}

#[test]
fn fog_follows_watchers_and_the_ground() {
    use FogState::{InSight, NeverSeen, Remembered};
    let mut app = App::new();
    app.add_plugins(FogPlugin);
    let watcher = |team, col| Watcher { team, eye: at(col, 2).into(), range: 3 };
    let fog = |app: &App, team| {
        [4, 12].map(|col| app.world().resource::<FogOfWar>().state(team, at(col, 2)))
    };
    let scout = app.world_mut().spawn(watcher(BLUE, 2)).id();
    app.world_mut().spawn(watcher(RED, 14));
    app.update();
    assert_eq!([fog(&app, BLUE), fog(&app, RED)], [[InSight, NeverSeen], [NeverSeen, InSight]]);

    app.world_mut().resource_mut::<FogOfWar>().take_changes(RED);
    app.world_mut().entity_mut(scout).insert(watcher(BLUE, 10));
    app.update();
    assert_eq!(fog(&app, BLUE), [Remembered, InSight]);
    assert_eq!(
        app.world_mut().resource_mut::<FogOfWar>().take_changes(RED),
        Changes::Cells(vec![])
    );

    paint(&mut app, at(13, 2), Terrain::HILL);
    assert_eq!(fog(&app, RED), [NeverSeen, Remembered]);
    app.world_mut().despawn(scout);
    app.update();
    assert_eq!(fog(&app, BLUE), [Remembered, Remembered]);

    let last_change = |app: &App| app.world().resource_ref::<FogOfWar>().last_changed();
    let settled = last_change(&app);
    app.update();
    assert_eq!(last_change(&app), settled);
}
