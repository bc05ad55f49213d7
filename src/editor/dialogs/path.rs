//! Asks for a path on a desktop that has no file dialog.

use std::path::PathBuf;

use bevy::prelude::{MessageReader, ResMut};
use bevy_egui::egui::Ui;

use super::{Dialog, Next, form::finish};
use crate::{
    editor::{
        host::{Delivery, Purpose},
        panels::Editor,
        platform,
    },
    ui::bare_text_box,
};

pub(in crate::editor) struct Draft {
    purpose: Purpose,
    suggested: PathBuf,
    text: String,
}

pub(super) fn open(mut deliveries: MessageReader<Delivery>, mut dialog: ResMut<Dialog>) {
    for delivery in deliveries.read() {
        if let &Delivery::AskPath(purpose, ref suggested) = delivery {
            let text = suggested.display().to_string();
            *dialog = Dialog::Path(Draft { purpose, suggested: suggested.clone(), text });
        }
    }
}

impl Draft {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Next {
        ui.weak("Type the file's path.");
        let edit = bare_text_box(ui, "Path", &mut self.text, ui.available_width());
        if ui.memory(|memory| memory.focused().is_none()) && !edit.lost_focus() {
            edit.request_focus();
        }
        let writes = matches!(self.purpose, Purpose::Save | Purpose::Export);
        let typed = PathBuf::from(self.text.trim());
        let path = if writes { platform::with_extension_of(typed, &self.suggested) } else { typed };
        let verb = match (writes, path.exists()) {
            (true, true) => "Replace the file",
            (true, false) => "Write",
            (false, _) => "Open",
        };
        let ready = if self.text.trim().is_empty() { Err("type a path") } else { Ok(path) };
        finish(ui, verb, ready, |path| editor.host.deliver(platform::chosen(self.purpose, path)))
    }
}
