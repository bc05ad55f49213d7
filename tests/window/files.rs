//! Keeping work: saving, exporting, and coming back after a kill.

use hexfield::{
    formats::hexmap,
    grid::HexCoord,
    map::{Map, Terrain},
};

use crate::{
    desktop::{Desktop, wait_for},
    harness::Editor,
};

const CELL: HexCoord = HexCoord::new(6, 3);

fn small<'a>(desktop: &'a Desktop, arguments: &str) -> Editor<'a> {
    let editor = Editor::start(desktop, arguments);
    editor.resize(760, 600);
    editor
}

fn paint(editor: &Editor, kind: &str) {
    editor.press("Paint");
    editor.press(kind);
    editor.click(CELL);
}

fn saved(desktop: &Desktop, name: &str) -> Map {
    hexmap::read(std::fs::read(desktop.path(name)).unwrap()).unwrap()
}

#[test]
#[ignore = "needs a virtual display"]
fn edits_and_settings_come_back_after_a_kill() {
    let desktop = Desktop::new();
    let editor = small(&desktop, "--generate blank --size 12x10");
    paint(&editor, "mountain");
    editor.key("bracketright");
    assert_eq!(editor.report().title, "* Untitled - Hexfield");
    drop(editor);

    let editor = Editor::start(&desktop, "");
    let report = editor.expect("Your unsaved map is back");
    assert_eq!((report.size.as_str(), report.title.as_str()), ("12x10", "* Untitled - Hexfield"));
    assert!(report.shows("Range 6"));
    assert!(editor.hover(CELL).shows("6,3 mountain"));
}

#[test]
#[ignore = "needs a virtual display"]
fn labelling_saving_exporting_and_closing() {
    let desktop = Desktop::new();
    let mut editor = small(&desktop, "--generate blank --size 12x10");
    paint(&editor, "forest");
    editor.press("Label");
    editor.click(CELL);
    editor.type_text("Old Wood");
    editor.key("Return");
    editor.key("ctrl+s");
    assert!(editor.expect("Type the file's path").widget("Path box").unwrap().value.is_some());
    editor.type_text("wood");
    editor.key("Return");
    assert_eq!(editor.expect("Saved wood.hexmap").title, "wood.hexmap - Hexfield");
    let map = saved(&desktop, "wood.hexmap");
    assert_eq!(
        (map.terrain(CELL), map.labels()[&CELL].as_str()),
        (Some(Terrain::FOREST), "Old Wood")
    );

    editor.key("ctrl+e");
    editor.expect("693x496 pixels");
    editor.key("Return");
    editor.expect("Type the file's path");
    editor.press("Save");
    editor.expect("Exported");
    assert_eq!(image::image_dimensions(desktop.path("wood.png")).unwrap(), (693, 496));
    editor.key("ctrl+shift+s");
    editor.expect("That file exists");
    assert!(editor.key("Return").shows("That file exists"));
    editor.press("Cancel");

    paint(&editor, "water");
    editor.send("key alt+F4");
    editor.expect("has changes that are not saved");
    let save = editor.report().widget("Save").unwrap().centre();
    editor.send(&format!("{} click 1", Editor::moving_to(save)));
    let status = wait_for("the editor to close", || editor.process.0.try_wait().unwrap());
    assert!(status.success());
    assert_eq!(saved(&desktop, "wood.hexmap").terrain(CELL), Some(Terrain::WATER));
    assert_eq!(Editor::start(&desktop, "").report().title, "Untitled - Hexfield");
}
