//! Thousands of random inputs, with the editor's invariants checked after each frame.

use bevy::{
    input::{keyboard::Key, mouse::MouseScrollUnit, touch::TouchPhase},
    prelude::*,
};
use hexfield::{
    ecs::{Lookout, Mode, PathAnswer, PathQuery},
    editor::Action,
    formats::hexmap,
    map::{Margins, Revision},
    prelude::*,
    view::Controls,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::harness::{Editor, blank};

/// These would open the system's file dialog, or another map that cannot be undone.
const LEFT_ALONE: [&str; 7] =
    ["Open...", "Save", "Save As...", "Export...", "Load a tileset...", "Discard", "Create"];

fn any_input(editor: &mut Editor, dice: &mut Xoshiro256PlusPlus) {
    let size = editor.viewport().size();
    let [here, there] = [(); 2].map(|()| Vec2::new(dice.random(), dice.random()) * size);
    let on_map = !editor.get::<Controls>().covered.iter().any(|rect| rect.contains(here));
    let widgets = editor.widgets();
    let is_risky = |at: Vec2| {
        widgets.iter().any(|(name, rect)| {
            LEFT_ALONE.contains(&name.as_str()) && rect.inflate(8.0).contains(at)
        })
    };
    match dice.random_range(0..40) {
        0..12 => {
            if let Some((_, rect)) =
                widgets.choose(dice).filter(|(_, rect)| !is_risky(rect.center()))
            {
                editor.drag(rect.center(), rect.center());
                editor.app.update();
                editor.app.update();
            }
        }
        12..19 if on_map => editor.drag(here, here),
        19..22 if on_map => editor.drag(here, there),
        22..25 => editor.move_to(here),
        25..27 if on_map => {
            editor.move_to(here);
            editor.button(
                *[MouseButton::Left, MouseButton::Right].choose(dice).unwrap(),
                dice.random(),
            );
        }
        27..30 if on_map => {
            let phases =
                [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended, TouchPhase::Canceled];
            editor.touch(dice.random_range(0..3), *phases.choose(dice).unwrap(), here);
        }
        30 => editor.wheel(MouseScrollUnit::Line, dice.random_range(-30.0..30.0)),
        31..34 => {
            let keys: Vec<_> = "1234567p0[],.vgt+-".chars().collect();
            editor.tap(
                KeyCode::Space,
                &Key::Character(keys.choose(dice).unwrap().to_string().into()),
            );
        }
        34 => editor.tap(KeyCode::Escape, &Key::Escape),
        35 | 36 => {
            let step = if dice.random() { Action::Undo } else { Action::Redo };
            editor.app.world_mut().write_message(step);
        }
        37 => {
            let sizes =
                [[0.0, 0.0], [30.0, 500.0], [360.0, 640.0], [1280.0, 720.0], [900.0, 700.0]];
            let &[width, height] = sizes.choose(dice).unwrap();
            editor.resize(width, height);
        }
        38 => {
            let [left, top, right, bottom] = [(); 4].map(|()| dice.random_range(-4..=4));
            if let Ok(resized) = editor.map().resized(Margins { left, top, right, bottom }) {
                editor.app.world_mut().resource_mut::<WorldMap>().apply(resized).unwrap();
            }
        }
        _ => {}
    }
}

fn check(editor: &mut Editor, checked: &mut Revision) {
    let (viewport, map) = (editor.viewport(), editor.map());
    assert!(viewport.zoom > 0.0 && viewport.zoom <= Viewport::MAX_ZOOM);
    assert!(
        viewport.centre.is_finite() && viewport.bounds().overlaps(map.bounds()),
        "{viewport:?}"
    );
    let (eye, ends) = (editor.get::<Lookout>().eye, editor.get::<PathQuery>().ends);
    let marks = [eye.map(|eye| eye.cell), ends.from, ends.to];
    assert!(marks.into_iter().flatten().all(|cell| map.size().contains(cell)));
    let cost = ends
        .from
        .zip(ends.to)
        .map(|(from, to)| Pathfinder::default().path(map, from, to).map(|path| path.cost));
    let shown = editor.get::<PathAnswer>().0.clone().map(|answer| answer.map(|path| path.cost));
    assert_eq!(shown, cost);
    if std::mem::replace(checked, map.revision()) != map.revision() {
        for cell in map.size().cells() {
            let entity = editor.get::<CellEntities>().get(cell).unwrap();
            assert_eq!(editor.app.world().get::<Terrain>(entity).copied(), map.terrain(cell));
        }
    }
}

#[test]
fn random_input_breaks_nothing_and_can_all_be_undone() {
    let seeds = std::env::var("HEXFIELD_RANDOM_SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let dice = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let first = if seed % 2 == 0 { blank(16, 12) } else { blank(1, 1) };
        let (mut editor, mut checked) = (Editor::on(first.clone()), Revision::default());
        for _ in 0..2000 {
            any_input(&mut editor, dice);
            let edited = editor.map().revision();
            editor.app.update();
            // A panel's edit, late in one frame, is followed up in the next.
            if editor.map().revision() == edited {
                check(&mut editor, &mut checked);
            }
        }
        assert_eq!(hexmap::read(hexmap::write(editor.map())).as_ref(), Ok(&**editor.map()));
        editor.app.world_mut().write_message(Action::Mode(Mode::View));
        editor.app.update();
        let mut map = editor.app.world_mut().resource_mut::<WorldMap>();
        assert!(map.history().can_undo() || map.history().can_redo(), "seed {seed} edited nothing");
        while map.undo() {}
        assert_eq!(**map, first, "seed {seed}");
    }
}
