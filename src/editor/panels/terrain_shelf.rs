//! The Terrain mode's generators, seed, size and settings.

use bevy_egui::egui::{
    Align2, Context, Grid, Key, Rect, ScrollArea, Slider, SliderClamping, Ui, vec2,
};

use super::Editor;
use crate::{
    ecs::Generate,
    editor::{Action, dialogs::Dialog},
    generate::{Generator, Recipe, Settings},
    ui::{Button, Icon, floating, is_compact, name_widget, text_box},
};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    for (generator, name, tip) in [
        (Generator::Blank, "Clear All", "Plain ground"),
        (Generator::Dustbowl, "Gen Dustbowl", "Desert with hills, roads and building zones"),
        (Generator::Space, "Gen Space", "Asteroids before a nebula"),
        (Generator::Island, "Gen Island", "Land, woods, mountains and villages in the sea"),
    ] {
        editor.button(ui, Button::new(name).tip(tip), Action::Generate(generator));
    }
    let size = text_box(ui, "Size", &mut editor.form.size, 90.0);
    let seed = text_box(ui, "Seed", &mut editor.form.seed, 84.0);
    editor.form.seed_typed |= seed.changed();
    if (seed.lost_focus() || size.lost_focus()) && ui.input(|input| input.key_pressed(Key::Enter)) {
        regenerate(editor, false);
    }
    editor.button(
        ui,
        Button::new("New seed").icon(Icon::Dice).bare().tip("New seed (G)"),
        Action::Reseed,
    );

    let has_settings = !editor.form.recipe.generator.settings().is_empty();
    let settings = Button::new("Settings").icon(Icon::Sliders).enabled(has_settings);
    if settings.chosen(editor.form.settings_shown).clicked(ui) {
        editor.form.settings_shown ^= true;
    }
    if Button::new("Art").tip("Vector art or sprites").clicked(ui) {
        *editor.dialog = Dialog::Art;
    }
}

/// Runs the last generator as the controls now stand.
fn regenerate(editor: &mut Editor, amend: bool) {
    let recipe = editor.form.read(editor.form.recipe.generator, &editor.map);
    if let Some(recipe) = editor.notices.check(recipe) {
        editor.form.recipe = recipe.clone();
        editor.generate.write(Generate { recipe, amend });
    }
}

pub(super) fn show_settings(ctx: &Context, editor: &mut Editor, shelf: Rect) {
    let Recipe { generator, ref settings, .. } = editor.form.recipe;
    let mut settings = settings.clone();
    if generator.settings().is_empty() {
        return;
    }
    let inset = vec2(0.0, ctx.content_rect().bottom() - shelf.top());
    let mut dragging = false;
    floating(ctx, &format!("{generator} settings"), Align2::LEFT_BOTTOM, inset, |ui| {
        // On a phone, three sliders at a time leave the map in view.
        let room = (shelf.top() - 80.0).min(if is_compact(ctx) { 125.0 } else { 340.0 }).max(1.0);
        ui.spacing_mut().slider_width = 110.0;
        ui.spacing_mut().interact_size.y -= 8.0;
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            Grid::new("settings").show(ui, |ui| {
                for setting in generator.settings() {
                    ui.label(setting.label);
                    let mut value = setting.get(&settings);
                    let slider = Slider::new(&mut value, setting.min..=setting.max)
                        .clamping(SliderClamping::Edits)
                        .fixed_decimals(if setting.whole { 0 } else { 2 });
                    let slider = ui.add(slider);
                    name_widget(&slider, &format!("{} slider", setting.name));
                    dragging |= slider.dragged();
                    if slider.changed() {
                        setting.set(&mut settings, value);
                    }
                    ui.end_row();
                }
            });
            if Button::new("Defaults").clicked(ui) {
                let defaults = Settings::default();
                for setting in generator.settings() {
                    setting.set(&mut settings, setting.get(&defaults));
                }
            }
        });
    });
    // One drag of a slider is one undo step.
    if settings != editor.form.recipe.settings {
        editor.form.recipe.settings = settings;
        let amend = std::mem::replace(&mut editor.form.sliding, true);
        regenerate(editor, amend);
    }
    editor.form.sliding &= dragging;
}
