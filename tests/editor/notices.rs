//! When messages come and go.

use hexfield::{
    editor::{Action, Notices},
    formats::hexmap,
    prelude::*,
};

use crate::harness::{Editor, at, blank};

#[test]
fn generating_over_edits_points_to_undo() {
    let mut editor = Editor::on(blank(12, 10));
    editor.act(Action::Generate(Generator::Island));
    editor.press("Terrain");
    editor.act(Action::Generate(Generator::Space));
    assert!(!editor.shows("Undo brings it back"));

    editor.press("Paint");
    editor.click(at(4, 4));
    editor.act(Action::Generate(Generator::Island));
    assert!(editor.shows("Undo brings it back"));
}

#[test]
fn failures_go_with_the_next_attempt_and_all_notices_with_their_map() {
    let mut editor = Editor::on(blank(12, 10));
    let mut notices = editor.app.world_mut().resource_mut::<Notices>();
    notices.fail("an old failure");
    notices.inform("an old note");
    editor.act(Action::Export);
    assert!(!editor.shows("an old failure") && editor.shows("an old note"));

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, hexmap::write(&blank(3, 4))).unwrap();
    editor.drop_file(file.path());
    editor.until("it opens", |editor| **editor.map() == blank(3, 4));
    assert_eq!(editor.get::<Notices>().0, []);
}
