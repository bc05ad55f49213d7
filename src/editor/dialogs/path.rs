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
    ui::{Button, bare_text_box},
};

pub(in crate::editor) struct Draft {
    purpose: Purpose,
    suggested: PathBuf,
    text: String,
    /// The existing file that the user has agreed to replace.
    replacing: Option<PathBuf>,
}

pub(super) fn open(mut deliveries: MessageReader<Delivery>, mut dialog: ResMut<Dialog>) {
    for delivery in deliveries.read() {
        if let &Delivery::AskPath(purpose, ref suggested) = delivery {
            let text = suggested.display().to_string();
            *dialog = Dialog::Path(Draft {
                purpose,
                suggested: suggested.clone(),
                text,
                replacing: None,
            });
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
        let typed = self.text.trim();
        let home = typed.strip_prefix("~/").zip(std::env::home_dir());
        let typed = home.map_or(PathBuf::from(typed), |(rest, home)| home.join(rest));
        let path = if writes { platform::with_extension_of(typed, &self.suggested) } else { typed };
        let ready = if self.text.trim().is_empty() {
            Err("Type a path.")
        } else if writes && path.exists() && self.replacing.as_ref() != Some(&path) {
            if Button::new("Replace it").clicked(ui) {
                self.replacing = Some(path);
            }
            Err("That file exists. Choose another name, or replace it.")
        } else {
            Ok(path)
        };
        let verb = if writes { "Save" } else { "Open" };
        finish(ui, verb, ready, |path| editor.host.deliver(platform::chosen(self.purpose, path)))
    }
}
