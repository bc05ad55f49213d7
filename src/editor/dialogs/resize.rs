//! The Resize dialog.

use bevy_egui::egui::Ui;

use super::{
    Next,
    form::{finish, number, section},
};
use crate::{editor::panels::Editor, grid::GridSize, map::Margins};

pub(super) fn show(ui: &mut Ui, margins: &mut Margins, editor: &mut Editor) -> Next {
    section(ui, "Cells to add on each side; a negative number crops", |ui| {
        let most = GridSize::MAX_SIDE as i32;
        let Margins { left, top, right, bottom } = margins;
        for (name, margin) in [("Left", left), ("Top", top), ("Right", right), ("Bottom", bottom)] {
            number(ui, name, margin, -most..=most);
        }
    });
    let size = margins.applied_to(editor.map.size());
    if let Ok(size) = size {
        ui.label(format!("{} becomes {size}.", editor.map.size()));
    }
    finish(ui, "Apply", size, |_| {
        if let Some(resized) = editor.notices.check(editor.map.resized(*margins)) {
            editor.edit(resized);
        }
    })
}
