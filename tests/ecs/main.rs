//! The systems that need no window, in a headless `App`.
#![cfg(feature = "ecs")]

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings},
    prelude::*,
};
use hexfield::{
    ecs::{
        Ends, Generation, Lookout, Measurement, Mode, ModesPlugin, PathAnswer, PathQuery,
        Selection, Visibility,
    },
    map::Margins,
    prelude::*,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

const fn at(col: i32, row: i32) -> HexCoord {
    HexCoord::new(col, row)
}

fn engine() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, ModesPlugin, EnginePlugins, MapPlugin));
    let strict = ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() };
    app.edit_schedule(Update, |schedule| _ = schedule.set_build_settings(strict.clone()));
    app.update();
    app
}

fn map(app: &mut App) -> Mut<'_, WorldMap> {
    app.world_mut().resource_mut()
}

fn edit(app: &mut App, make: impl FnOnce(&Map) -> hexfield::map::Edit) {
    let edit = make(&map(app));
    map(app).apply(edit).unwrap();
    app.update();
}

fn entity(app: &App, cell: HexCoord) -> Entity {
    app.world().resource::<CellEntities>().get(cell).unwrap()
}

fn assert_entities_agree(app: &mut App) {
    let mut cells = app.world_mut().query::<(Entity, &HexCoord, &Terrain, &Visibility)>();
    let (map, lookout) = (app.world().resource::<WorldMap>(), app.world().resource::<Lookout>());
    assert_eq!(cells.iter(app.world()).count(), map.size().area());
    for (found, &cell, &terrain, &visibility) in cells.iter(app.world()) {
        assert_eq!((found, Some(terrain)), (entity(app, cell), map.terrain(cell)));
        let expected = match lookout.eye {
            Some(eye) if map.layout().steps(eye.cell, cell) <= lookout.range => {
                let clear = line_of_sight(map, eye, cell) == Ok(Sight::Clear);
                if clear { Visibility::Seen } else { Visibility::Hidden }
            }
            _ => Visibility::OutOfRange,
        };
        assert_eq!(visibility, expected, "{cell}");
    }
}

#[test]
fn entities_and_the_map_agree_after_random_edits() {
    let (mut app, dice) = (engine(), &mut Xoshiro256PlusPlus::seed_from_u64(1));
    for _ in 0..600 {
        // Several changes may fall between two frames.
        for _ in 0..dice.random_range(1..4) {
            let now = Map::clone(&map(&mut app));
            let cell = now.size().cell(dice.random_range(0..now.size().area()));
            let terrain = now.kinds().terrains().choose(dice).unwrap();
            match dice.random_range(0..9) {
                0 => map(&mut app).apply(now.block([cell], true)).unwrap(),
                1 => _ = map(&mut app).undo(),
                2 => _ = map(&mut app).redo(),
                3 => app.world_mut().resource_mut::<Lookout>().eye = Some(cell.into()),
                4 => {
                    let [left, top, right, bottom] = [(); 4].map(|()| dice.random_range(-2..=2));
                    if let Ok(resized) = now.resized(Margins { left, top, right, bottom }) {
                        map(&mut app).apply(resized).unwrap();
                    }
                }
                5 => {
                    let size = GridSize::new(dice.random_range(1..16), 12).unwrap();
                    let recipe = Recipe { size, seed: dice.random(), ..default() };
                    app.world_mut().write_message(Generate::new(recipe));
                }
                6 => {
                    if let Some(entity) = app.world().resource::<CellEntities>().get(cell) {
                        app.world_mut().entity_mut(entity).insert(terrain);
                    }
                }
                _ => map(&mut app).apply(now.paint(now.brush(cell, cell, 1), terrain)).unwrap(),
            }
        }
        app.update();
        assert_entities_agree(&mut app);
    }
}

#[test]
fn inserting_terrain_on_a_cell_edits_the_map() {
    let mut app = engine();
    let cell = entity(&app, at(3, 4));
    app.world_mut().entity_mut(cell).insert(Terrain::FOREST);
    assert_eq!(map(&mut app).terrain(at(3, 4)), Some(Terrain::FOREST));

    let foreign = Map::default().kinds().clone().define(TerrainKind::new("lava")).unwrap();
    app.world_mut().entity_mut(cell).insert(foreign);
    app.update();
    assert_eq!(app.world().get::<Terrain>(cell), Some(&Terrain::FOREST));

    map(&mut app).undo();
    app.update();
    assert_eq!(app.world().get::<Terrain>(cell), Some(&Terrain::GROUND));
}

#[test]
fn a_cell_keeps_its_entity_and_a_games_components() {
    #[derive(Component)]
    struct Treasure;

    let mut app = engine();
    let cell = entity(&app, at(3, 4));
    app.world_mut().entity_mut(cell).insert(Treasure);
    app.world_mut().write_message(Generate::new(Recipe::default()));
    app.update();
    edit(&mut app, |map| map.resized(Margins { left: 2, top: 1, ..default() }).unwrap().into());
    assert_eq!(entity(&app, at(5, 5)), cell);
    assert!(app.world().get::<Treasure>(cell).is_some());

    edit(&mut app, |map| map.resized(Margins { left: -6, ..default() }).unwrap().into());
    assert!(app.world().get_entity(cell).is_err());
}

#[test]
fn an_edit_rewrites_only_the_cells_that_differ() {
    #[derive(Resource, Default)]
    struct Rewritten(usize, usize);

    let mut app = engine();
    app.init_resource::<Rewritten>().add_systems(
        Last,
        |terrain: Query<(), Changed<Terrain>>,
         sight: Query<(), Changed<Visibility>>,
         mut counts: ResMut<Rewritten>| {
            *counts = Rewritten(terrain.count(), sight.count());
        },
    );
    app.insert_resource(Lookout { eye: Some(at(10, 10).into()), range: 2 }).update();
    edit(&mut app, |map| map.paint([at(11, 10)], Terrain::HILL));
    let &Rewritten(terrain, sight) = app.world().resource();
    assert_eq!((terrain, sight), (1, 1));
}

fn click(app: &mut App, mode: Mode, cells: &[HexCoord]) {
    app.world_mut().resource_mut::<NextState<Mode>>().set(mode);
    app.world_mut().write_message_batch(cells.iter().copied().map(CellPointer::Click));
    app.update();
}

#[test]
fn clicks_mean_what_the_mode_says_and_results_stay_live() {
    let mut app = engine();
    click(&mut app, Mode::View, &[at(1, 1)]);
    click(&mut app, Mode::Measure, &[at(0, 0), at(0, 1), at(2, 2), at(3, 3)]);
    click(&mut app, Mode::Sight, &[at(4, 4)]);
    click(&mut app, Mode::Path, &[at(2, 0), at(6, 0)]);
    assert_eq!(app.world().resource::<Selection>().0, Some(at(1, 1)));
    assert_eq!(app.world().resource::<Measurement>().0, Ends::new(at(2, 2), at(3, 3)));
    assert_eq!(app.world().get(entity(&app, at(6, 4))), Some(&Visibility::Seen));

    let cost =
        |app: &App| Some(app.world().resource::<PathAnswer>().0.as_ref()?.as_ref().ok()?.cost);
    assert_eq!(cost(&app), Some(4));
    edit(&mut app, |map| map.block([at(4, 0), at(5, 4)], true));
    assert_eq!(cost(&app), Some(5));
    assert_eq!(app.world().get(entity(&app, at(6, 4))), Some(&Visibility::Hidden));

    edit(&mut app, |map| map.resized(Margins { left: -2, ..default() }).unwrap().into());
    assert_eq!(app.world().resource::<PathQuery>().ends, Ends::new(at(0, 0), at(4, 0)));
    assert_eq!(app.world().resource::<Selection>().0, None);
}

#[test]
fn a_large_map_arrives_later_and_keeps_the_terrain_kinds() {
    let mut app = engine();
    let mut details = map(&mut app).details().clone();
    let lava = details.kinds.define(TerrainKind::new("lava")).unwrap();
    map(&mut app).apply(details).unwrap();
    let recipe = Recipe { size: GridSize::new(210, 200).unwrap(), ..default() };
    app.world_mut().write_message(Generate::new(recipe.clone()));
    app.update();
    assert_eq!(map(&mut app).size(), GridSize::default());
    while app.world().resource::<Generation>().is_busy() {
        app.update();
    }
    assert_eq!(map(&mut app).cells(), recipe.generate().cells());
    assert_eq!(map(&mut app).kinds().find("Lava"), Some(lava));
}
