//! The present mode's actions, on a shelf above the bar.

use bevy::prelude::{Res, Result};
use bevy_egui::{
    EguiContexts,
    egui::{Align2, Ui, vec2},
};

use super::{Editor, paint_shelf, terrain_shelf};
use crate::{
    art,
    ecs::{Lookout, Measurement, Mode, PathQuery, Selection},
    editor::{Action, build::TILES},
    generate::Generator,
    map::{Map, Terrain},
    ui::{Button, Icon, floating, to_egui},
    view::Viewport,
};

pub(super) fn show(
    mut contexts: EguiContexts,
    mut editor: Editor,
    viewport: Res<Viewport>,
    selection: Res<Selection>,
    measurement: Res<Measurement>,
    lookout: Res<Lookout>,
    path: Res<PathQuery>,
) -> Result {
    let (ctx, mode) = (contexts.ctx_mut()?, *editor.mode.get());
    let has_actions = match mode {
        Mode::View => selection.0.is_some(),
        Mode::Measure => measurement.0.from.is_some(),
        Mode::Sight => lookout.eye.is_some(),
        Mode::Path => path.ends.from.is_some(),
        _ => true,
    };
    if !has_actions {
        return Ok(());
    }
    let (name, inset) = (format!("shelf {mode:?}"), vec2(0.0, viewport.bottom_inset));
    let shelf = floating(ctx, &name, Align2::LEFT_BOTTOM, inset, |ui| {
        ui.horizontal_wrapped(|ui| match mode {
            Mode::Paint => paint_shelf::show(ui, &mut editor),
            Mode::Terrain => terrain_shelf::show(ui, &mut editor),
            Mode::Build => build(ui, &mut editor),
            _ => editor.button(ui, Button::new("Clear").icon(Icon::Close), Action::ClearMarks),
        });
    });
    if mode == Mode::Terrain && editor.form.settings_shown {
        terrain_shelf::show_settings(ctx, &mut editor, shelf);
    }
    Ok(())
}

fn build(ui: &mut Ui, editor: &mut Editor) {
    for tile in TILES {
        let name = format!("{} {}", editor.map.kinds()[tile].name, editor.map.count(tile));
        let colour = to_egui(art::swatch(&editor.map, tile, editor.style.theme));
        if Button::new(&name).swatch(colour).chosen(editor.tile.0 == tile).clicked(ui) {
            editor.tile.0 = tile;
        }
    }
    if Button::new("Open Sea").tip("Start from nothing but water").clicked(ui) {
        editor.remake(editor.map.size().area(), |map| {
            let sea = Map::filled(map.size(), *map.geometry(), Terrain::WATER);
            Ok(map.replace_ground(sea, false)?)
        });
    }
    editor.button(ui, Button::new("Gen Island"), Action::Generate(Generator::Island));
}
