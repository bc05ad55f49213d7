//! The bottom bar: the modes, the settings that all modes share, and the status line.

use bevy::prelude::{DetectChangesMut, Local, Res, ResMut, Result};
use bevy_egui::{
    EguiContexts,
    egui::{Align, Label, Layout, RichText, Ui, vec2},
};

use super::Editor;
use crate::{
    ecs::Mode,
    editor::{Action, shortcuts::MODES, status::Status},
    ui::{Button, Icon, bottom_bar, is_compact, stepper},
    view::Viewport,
};

/// The width that the modes and the settings need to share a row.
const ONE_ROW_WIDTH: f32 = 1060.0;
const SETTINGS_WIDTH: f32 = 373.0;

pub(super) fn show(
    mut contexts: EguiContexts,
    mut editor: Editor,
    mut viewport: ResMut<Viewport>,
    mut settings_unfolded: Local<bool>,
    status: Res<Status>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let (compact, one_row) = (is_compact(ctx), ctx.content_rect().width() >= ONE_ROW_WIDTH);
    let one_row = one_row && !compact;
    let height = bottom_bar(ctx, "bar", |ui| {
        ui.horizontal(|ui| {
            modes(ui, &mut editor, compact);
            if one_row {
                ui.add_space((ui.available_width() - SETTINGS_WIDTH).max(0.0));
                settings(ui, &mut editor);
            }
        });
        if !one_row && *settings_unfolded {
            ui.horizontal_wrapped(|ui| settings(ui, &mut editor));
        }
        let line = vec2(ui.available_width(), if one_row { 22.0 } else { 40.0 });
        ui.allocate_ui_with_layout(line, Layout::right_to_left(Align::Center), |ui| {
            ui.set_min_height(line.y);
            let fold = Button::new("Range, lines and variance").icon(Icon::Sliders).bare();
            if !one_row && fold.chosen(*settings_unfolded).clicked(ui) {
                *settings_unfolded ^= true;
            }
            status_line(ui, &status, compact);
        });
    });
    viewport.reborrow().map_unchanged(|viewport| &mut viewport.bottom_inset).set_if_neq(height);
    Ok(())
}

fn modes(ui: &mut Ui, editor: &mut Editor, compact: bool) {
    let (count, gap) = (MODES.len() as f32, ui.spacing().item_spacing.x);
    let width = compact.then(|| ((ui.available_width() + gap) / count - gap).floor().max(1.0));
    for mode in MODES {
        let (name, icon, tip) = match mode {
            Mode::Measure => ("Measure", Icon::Ruler, "Distance between two cells (2)"),
            Mode::Paint => {
                ("Paint", Icon::Brush, "Block cells, paint terrain, roads and labels (3)")
            }
            Mode::Sight => ("LOS", Icon::Eye, "Line of sight from an observer (4)"),
            Mode::Path => ("Path", Icon::Route, "The cheapest way between two cells (5)"),
            Mode::Terrain => ("Terrain", Icon::Peaks, "Generate a map (6)"),
            Mode::Build => ("Build", Icon::House, "Grow an island tile by tile (7)"),
            Mode::View | Mode::Play => ("View", Icon::Pointer, "Inspect a cell (1)"),
        };
        let button = Button::new(name).icon(icon).tip(tip).stacked(width);
        editor.button(ui, button.chosen(*editor.mode.get() == mode), Action::Mode(mode));
    }
}

fn settings(ui: &mut Ui, editor: &mut Editor) {
    let preferences = editor.preferences.clone();
    let variance = Button::new(if preferences.variance { "Var On" } else { "Var Off" })
        .tip("Pick at random among the cheapest paths (V)")
        .chosen(preferences.variance);
    editor.button(ui, variance, Action::ToggleVariance);
    let range = stepper(ui, "Range", &preferences.range.to_string(), "Sight range ([ and ])");
    if range != 0 {
        editor.act(Action::Range(range));
    }
    let lines = stepper(ui, "Line", &format!("{}%", preferences.lines), "Grid opacity (, and .)");
    if lines != 0 {
        editor.act(Action::Lines(lines));
    }
}

/// Laid out from the right.
fn status_line(ui: &mut Ui, status: &Status, compact: bool) {
    if !compact {
        ui.label(&status.hovered);
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let (result, hint) = (RichText::new(&status.result), RichText::new(status.hint).weak());
        if compact {
            let text = if status.result.is_empty() { hint } else { result };
            ui.add(Label::new(text.size(13.0)).wrap());
            return;
        }
        if !status.result.is_empty() {
            ui.add(Label::new(result).truncate());
            ui.add_space(10.0);
        }
        if ui.available_width() > 60.0 {
            ui.add(Label::new(hint).truncate());
        }
    });
}
