//! The short dialogs: help, a label's text, and the question before work is lost.

use std::path::Path;

use bevy_egui::egui::{Grid, Key, KeyboardShortcut, Label, Modifiers, RichText, TextEdit, Ui};

use super::{
    Next,
    form::{buttons, finish},
};
use crate::{
    editor::{Action, Replacement, panels::Editor, shortcuts::HELP},
    grid::HexCoord,
    map::{Edit, Map, MapError},
    ui::Button,
};

pub(super) fn help(ui: &mut Ui) -> Next {
    Grid::new("shortcuts").num_columns(2).min_row_height(20.0).spacing([20.0, 4.0]).show(
        ui,
        |ui| {
            for [keys, meaning] in HELP {
                ui.label(keys);
                ui.add(Label::new(RichText::new(meaning).weak()).wrap());
                ui.end_row();
            }
        },
    );
    buttons(ui, |ui| Button::new("Close").chosen(true).clicked(ui))
}

pub(super) fn label(ui: &mut Ui, at: HexCoord, text: &mut String, editor: &mut Editor) -> Next {
    let place = editor.map.details().place(at);
    ui.weak(format!("The text on {place}. Shift+Enter starts a line; no text removes the label."));
    let new_line = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);
    let edit = TextEdit::multiline(text).desired_rows(2).desired_width(f32::INFINITY);
    let edit = ui.add(edit.return_key(new_line));
    if ui.memory(|memory| memory.focused().is_none()) {
        edit.request_focus();
    }
    let fits = text.chars().count() <= Map::MAX_LABEL_CHARS;
    finish(ui, "Apply", fits.then_some(()).ok_or(MapError::LabelTooLong(at)), |()| {
        editor.edit(Edit::Label { at, text: text.clone() });
    })
}

pub(super) fn unsaved(ui: &mut Ui, next: &Replacement, editor: &mut Editor) -> Next {
    ui.label(format!("{} has changes that are not saved.", editor.document.name()));
    buttons(ui, |ui| {
        if Button::new("Save").chosen(true).clicked(ui) {
            editor.act(Action::SaveThen(next.clone()));
            return true;
        }
        if Button::new("Discard").clicked(ui) {
            editor.act(Action::Discard(next.clone()));
            return true;
        }
        Button::new("Cancel").clicked(ui)
    })
}

pub(super) fn conflict(ui: &mut Ui, path: &Path, editor: &mut Editor) -> Next {
    ui.label(format!("{} may hold changes that this window has not seen.", editor.document.name()));
    buttons(ui, |ui| {
        for (name, action) in
            [("Save As...", Action::SaveAs), ("Overwrite", Action::SaveTo(path.into()))]
        {
            if Button::new(name).chosen(action == Action::SaveAs).clicked(ui) {
                editor.act(action);
                return true;
            }
        }
        Button::new("Cancel").clicked(ui)
    })
}
