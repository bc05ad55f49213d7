//! The dialogs, of which one is open at a time.

mod art;
mod cells;
mod export;
mod form;
mod kinds;
mod new_map;
#[cfg(not(target_arch = "wasm32"))]
mod path;
mod prompts;
mod properties;
mod resize;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use super::{
    Action, EditorSystems, Ink, Replacement, Seeds, generator::GeneratorForm, panels::Editor,
    tilesets::NewArt,
};
use crate::{
    grid::HexCoord,
    map::{Map, Margins},
    ui::card,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialog>().add_systems(Update, open.in_set(EditorSystems::Act));
    #[cfg(not(target_arch = "wasm32"))]
    app.add_systems(Update, path::open.in_set(EditorSystems::Act));
}

/// The open dialog, with what has been entered so far.
#[derive(Resource, Default)]
pub(super) enum Dialog {
    #[default]
    None,
    Help,
    Export(Option<export::Planned>),
    Art,
    NewArt(NewArt),
    Tiles(art::Tiles),
    New(Box<new_map::Draft>),
    Resize(Margins),
    Properties(properties::Draft),
    Kinds(kinds::Draft),
    Label {
        at: HexCoord,
        text: String,
    },
    Unsaved(Replacement),
    /// Something else has written to the file since it was opened.
    Conflict(PathBuf),
    #[cfg(not(target_arch = "wasm32"))]
    Path(path::Draft),
}

impl Dialog {
    pub(super) const fn is_open(&self) -> bool {
        !matches!(self, Self::None)
    }

    pub(super) fn tiles(map: &Map, cell: HexCoord) -> Self {
        Self::Tiles(art::Tiles::at(map, cell))
    }

    pub(super) fn resize() -> Self {
        Self::Resize(Margins::default())
    }

    pub(super) fn properties(map: &Map) -> Self {
        Self::Properties(properties::Draft::of(map))
    }

    pub(super) fn kinds(map: &Map, ink: Ink) -> Self {
        Self::Kinds(kinds::Draft::of(map, ink))
    }

    const fn title(&self) -> &'static str {
        match self {
            Self::None | Self::Help => "Shortcuts",
            Self::Art => "Art",
            Self::NewArt(_) => "Change the art?",
            Self::Tiles(_) => "Terrain of tiles",
            Self::Export(_) => "Export",
            Self::New(_) => "New map",
            Self::Resize(_) => "Resize",
            Self::Properties(_) => "Map settings",
            Self::Kinds(_) => "Terrain kinds",
            Self::Label { .. } => "Label",
            Self::Conflict(_) => "The file has changed",
            Self::Unsaved(_) => "Unsaved changes",
            #[cfg(not(target_arch = "wasm32"))]
            Self::Path(_) => "Choose a file",
        }
    }
}

/// What a dialog wants after a frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Next {
    Stay,
    Close,
}

fn open(
    mut actions: MessageReader<Action>,
    mut dialog: ResMut<Dialog>,
    mut seeds: ResMut<Seeds>,
    form: Res<GeneratorForm>,
) {
    for action in actions.read() {
        *dialog = match action {
            Action::New => Dialog::New(Box::new(new_map::Draft::after(&form.recipe, seeds.draw()))),
            Action::Export => Dialog::Export(None),
            Action::Help => Dialog::Help,
            _ => continue,
        };
    }
}

pub(super) fn show(mut contexts: EguiContexts, mut editor: Editor) -> Result {
    if !editor.dialog.is_open() {
        return Ok(());
    }
    let ctx = contexts.ctx_mut()?;
    let mut dialog = std::mem::take(&mut *editor.dialog);
    let room = (ctx.content_rect().size() - egui::vec2(40.0, 90.0)).max(egui::Vec2::splat(1.0));
    let id = egui::Id::new(dialog.title());
    let modal = egui::Modal::new(id).area(egui::Modal::default_area(id).fade_in(false));
    let shown = modal.frame(card(ctx).inner_margin(14)).show(ctx, |ui| {
        let widest = if matches!(dialog, Dialog::Help | Dialog::Kinds(_)) { 560.0 } else { 440.0 };
        ui.set_width(room.x.min(widest));
        ui.heading(dialog.title());
        let scroll = egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
        scroll.show(ui, |ui| contents(ui, &mut dialog, &mut editor)).inner
    });
    if shown.inner == Next::Stay {
        *editor.dialog = dialog;
    }
    Ok(())
}

fn contents(ui: &mut egui::Ui, dialog: &mut Dialog, editor: &mut Editor) -> Next {
    match dialog {
        Dialog::None | Dialog::Help => prompts::help(ui),
        Dialog::Art => art::show(ui, editor),
        Dialog::NewArt(chosen) => art::confirm(ui, chosen, editor),
        Dialog::Tiles(tiles) => tiles.show(ui, editor),
        Dialog::Export(planned) => export::show(ui, planned, editor),
        Dialog::New(draft) => draft.show(ui, editor),
        Dialog::Resize(margins) => resize::show(ui, margins, editor),
        Dialog::Properties(draft) => draft.show(ui, editor),
        Dialog::Kinds(draft) => draft.show(ui, editor),
        Dialog::Label { at, text } => prompts::label(ui, *at, text, editor),
        Dialog::Conflict(path) => prompts::conflict(ui, path, editor),
        Dialog::Unsaved(next) => prompts::unsaved(ui, next, editor),
        #[cfg(not(target_arch = "wasm32"))]
        Dialog::Path(draft) => draft.show(ui, editor),
    }
}
