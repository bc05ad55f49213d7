//! The longest frame that each action causes in the editor, without the GPU's part.

use bevy::prelude::*;
use hexfield::{
    ecs::{Generation, Mode},
    editor::{Action, Brush, Ink, Tool},
    formats::tileset,
    grid::Preset,
    prelude::*,
    view::Awake,
};

use crate::{Row, best_of, harness::Editor, time};

fn longest_frame(editor: &mut Editor, action: impl FnOnce(&mut Editor)) -> f64 {
    action(editor);
    let mut longest: f64 = 0.0;
    for frame in 0..300 {
        longest = longest.max(time(|| editor.app.update()));
        while editor.get::<Generation>().is_busy() {
            std::thread::sleep(std::time::Duration::from_millis(10));
            longest = longest.max(time(|| editor.app.update()));
        }
        if frame > 2 && editor.get::<Awake>().is_settled() {
            break;
        }
    }
    longest
}

fn ask(action: Action) -> impl FnOnce(&mut Editor) {
    |editor| _ = editor.app.world_mut().write_message(action)
}

pub fn rows(recipe: &Recipe) -> Vec<Row> {
    let storage = tempfile::TempDir::new().unwrap();
    let editor = &mut Editor::start(Some(recipe.generate()), Some(storage.path()));
    let middle = editor.map().cell_at(editor.map().bounds().centre()).unwrap();
    editor.look_at(middle, 1.0);
    let mut rows = Vec::new();
    let mut note =
        |work: &str, milliseconds| rows.push(Row { work: format!("frame: {work}"), milliseconds });
    let drag = |from: HexCoord, to: HexCoord| {
        move |editor: &mut Editor| editor.drag(editor.place_of(from), editor.place_of(to))
    };
    let (left, right) = (middle.offset(-4, -2), middle.offset(4, 1));

    note("idle", best_of(5, || time(|| editor.app.update())));
    let modes = [Mode::Measure, Mode::Terrain, Mode::Build, Mode::Path, Mode::Sight, Mode::Paint];
    let entries = modes.map(|mode| longest_frame(editor, ask(Action::Mode(mode))));
    note("first entry into a mode, the slowest", entries.into_iter().fold(0.0, f64::max));

    editor.app.insert_resource(Brush {
        ink: Ink::Terrain(Terrain::FOREST),
        radius: 2,
        tool: Tool::Brush,
    });
    let strokes = [(); 3].map(|()| {
        [longest_frame(editor, drag(left, right)), longest_frame(editor, ask(Action::Undo))]
    });
    for (part, work) in ["a stroke, with autosave", "its undo"].into_iter().enumerate() {
        note(work, strokes.iter().map(|stroke| stroke[part]).fold(f64::INFINITY, f64::min));
    }

    editor.act(Action::Mode(Mode::Sight));
    editor.act(Action::Range(20));
    editor.click(left);
    note("dragging the observer, range 20", longest_frame(editor, drag(left, right)));
    editor.act(Action::ClearMarks);
    editor.act(Action::Mode(Mode::Path));
    editor.click(left);
    note("the first path", longest_frame(editor, drag(right, right)));
    editor.act(Action::ClearMarks);
    note("starting a skirmish", longest_frame(editor, ask(Action::Mode(Mode::Play))));
    editor.act(Action::Mode(Mode::Terrain));
    note("zooming out to the whole map", longest_frame(editor, ask(Action::Fit)));
    note(
        "a new island, as from a slider",
        longest_frame(editor, ask(Action::Generate(Generator::Island))),
    );
    note("undoing that", longest_frame(editor, ask(Action::Undo)));

    let sea = Map::filled(recipe.size, recipe.geometry, Terrain::WATER);
    editor.app.world_mut().resource_mut::<WorldMap>().apply(sea).unwrap();
    editor.act(Action::Mode(Mode::Build));
    for (work, row) in [("placing a tile", -2), ("placing an autotiled sprite", 2)] {
        editor.look_at(middle, 1.0);
        let mut cells = (0..).map(|col| middle.offset(col, row));
        note(
            work,
            best_of(3, || cells.next().map_or(0.0, |cell| longest_frame(editor, drag(cell, cell)))),
        );
        let sprites = editor.map().use_tileset(tileset::built_in(Preset::PointyHex)).unwrap();
        editor.app.world_mut().resource_mut::<WorldMap>().apply(sprites).unwrap();
        editor.settle();
    }
    rows
}
