//! The Export dialog.

use std::{convert::Infallible, mem::discriminant};

use bevy_egui::egui::Ui;

use super::{
    Next,
    form::{choice, finish, number, section},
};
use crate::{
    editor::{export::Exporter, host::Purpose, panels::Editor, platform},
    formats::picture::{Options, PictureFormat, Plan, PlanError, Resolution},
    map::Revision,
    ui::Button,
};

const USUAL_DPI: f64 = 300.0;

pub(in crate::editor) struct Planned {
    asked: (Revision, Options),
    plan: Result<Plan, PlanError>,
}

pub(super) fn show(ui: &mut Ui, planned: &mut Option<Planned>, editor: &mut Editor) -> Next {
    let style = *editor.style;
    let Exporter { extension, options, .. } = &mut *editor.exporter;
    options.theme = style.theme;
    let formats = [("png", "PNG"), ("svg", "SVG"), ("tmx", "Tiled TMX"), ("tmj", "Tiled JSON")];
    let extension = extension.get_or_insert("png");
    section(ui, "The whole map, as", |ui| choice(ui, extension, formats));
    let suggested = editor.document.suggest(extension);
    let ask = || platform::choose_target(&mut editor.host, Purpose::Export, suggested);
    options.format = match *extension {
        "png" => PictureFormat::Png,
        "svg" => PictureFormat::Svg,
        _ => {
            ui.weak("Its tileset's images are written beside it.");
            return finish(ui, "Export", Ok::<_, Infallible>(()), |()| ask());
        }
    };
    cell_size(ui, options);
    section(ui, "Show", |ui| {
        let mut lines = options.grid_opacity > 0.0;
        let numbered = editor.map.details().numbers.is_some();
        for (name, shown, offered) in [
            ("Grid lines", &mut lines, true),
            ("Numbers", &mut options.numbers, numbered),
            ("Labels", &mut options.labels, true),
        ] {
            *shown ^= Button::new(name).chosen(*shown).enabled(offered).clicked(ui);
        }
        options.grid_opacity = if lines { style.grid_opacity } else { 0.0 };
    });

    // Planning looks at a sprite map's sheets, which is too slow for every frame.
    let asked = (editor.map.revision(), *options);
    planned.take_if(|planned| planned.asked != asked);
    let Planned { plan, .. } =
        planned.get_or_insert_with(|| Planned { asked, plan: Plan::new(&editor.map, options) });
    if let Ok(plan) = &plan {
        ui.weak(plan.to_string());
    }
    finish(ui, "Export", plan.as_ref(), |_| ask())
}

fn cell_size(ui: &mut Ui, options: &mut Options) {
    section(ui, "Size of a cell", |ui| {
        for (start, name) in [
            (Resolution::Native, "the map's"),
            (Resolution::Pixels(70.0), "pixels"),
            (Resolution::Inches(1.0), "inches"),
            (Resolution::Millimetres(25.0), "millimetres"),
        ] {
            let chosen = discriminant(&options.resolution) == discriminant(&start);
            if Button::new(name).chosen(chosen).clicked(ui) && !chosen {
                (options.resolution, options.dpi) = (start, None);
            }
        }
    });
    ui.horizontal_wrapped(|ui| match &mut options.resolution {
        Resolution::Native => {}
        Resolution::Pixels(size) => number(ui, "Size", size, 1.0..=100_000.0),
        Resolution::Inches(size) | Resolution::Millimetres(size) => {
            number(ui, "Size", size, 0.01..=1000.0);
            number(ui, "dpi", options.dpi.get_or_insert(USUAL_DPI), 1.0..=10_000.0);
        }
    });
}
