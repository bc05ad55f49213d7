//! The Terrain Kinds dialog: the user's own kinds, and changes to the built-in ones.

use std::num::NonZeroU8;

use bevy_egui::egui::Ui;

use super::{
    Next,
    form::{finish, number, section},
};
use crate::{
    art,
    editor::{Ink, Tool, panels::Editor},
    map::{Colour, Cover, Details, Map, TerrainKind},
    ui::{Button, Icon, text_box, to_egui},
};

pub(in crate::editor) struct Draft {
    /// The map's kinds, then the new ones.
    kinds: Vec<TerrainKind>,
    /// How many of them the map has already. Their names stay, since art refers to them by name.
    existing: usize,
    chosen: usize,
}

const FIRST_COLOUR: Colour = Colour::hex(0x8e_6f_b8);

impl Draft {
    pub(super) fn of(map: &Map, ink: Ink) -> Self {
        let kinds: Vec<_> =
            map.kinds().terrains().map(|terrain| map.kinds()[terrain].clone()).collect();
        let chosen = match ink {
            Ink::Terrain(terrain) if terrain.index() < kinds.len() => terrain.index(),
            _ => 0,
        };
        Self { existing: kinds.len(), chosen, kinds }
    }

    fn details(&self, map: &Map) -> Result<Details, String> {
        let mut details = map.details().clone();
        for (index, kind) in self.kinds.iter().enumerate() {
            if index >= self.existing && details.kinds.find(&kind.name).is_some() {
                return Err(format!("there is already a kind called \"{}\"", kind.name.trim()));
            }
            details.kinds.define(kind.clone()).map_err(|error| error.to_string())?;
        }
        Ok(details)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Next {
        let (map, theme) = (&editor.map, editor.style.theme);
        let colour_of = |kind: &TerrainKind| {
            let usual =
                || map.kinds().find(&kind.name).map(|terrain| art::swatch(map, terrain, theme));
            kind.colour.or_else(usual).unwrap_or(FIRST_COLOUR)
        };
        let count = self.kinds.len();
        ui.horizontal_wrapped(|ui| {
            for (index, kind) in self.kinds.iter().enumerate() {
                let button = Button::new(&kind.name).swatch(to_egui(colour_of(kind)));
                if button.chosen(index == self.chosen).clicked(ui) {
                    self.chosen = index;
                }
            }
            if Button::new("Add a kind").icon(Icon::Plus).clicked(ui) {
                self.chosen = self.kinds.len();
                let name = format!("kind {}", self.chosen + 1);
                self.kinds.push(TerrainKind::new(name).with_colour(FIRST_COLOUR));
            }
        });
        ui.separator();
        let is_new = self.kinds.len() > count;
        let kind = &mut self.kinds[self.chosen];
        ui.horizontal(|ui| {
            if self.chosen >= self.existing {
                let name = text_box(ui, "Name", &mut kind.name, 130.0);
                if is_new {
                    name.request_focus();
                }
            }
            ui.label("Colour");
            let Colour { r, g, b, a } = colour_of(kind);
            let mut rgb = [r, g, b];
            if ui.color_edit_button_srgb(&mut rgb).changed() {
                kind.colour = Some(Colour { r: rgb[0], g: rgb[1], b: rgb[2], a });
            }
        });
        edit_rules(ui, kind);
        if self.chosen >= self.existing && Button::new("Remove this kind").clicked(ui) {
            self.kinds.remove(self.chosen);
            self.chosen -= 1;
        }

        let added = self.kinds.len() > self.existing;
        finish(ui, "Apply", self.details(&editor.map), |details| {
            let newest = details.kinds.terrains().last().filter(|_| added);
            if let (true, Some(terrain)) = (editor.edit(details), newest) {
                (editor.brush.ink, editor.brush.tool) = (Ink::Terrain(terrain), Tool::Brush);
            }
        })
    }
}

fn edit_rules(ui: &mut Ui, kind: &mut TerrainKind) {
    section(ui, "Movement", |ui| {
        let mut cost = kind.cost.map_or(0, NonZeroU8::get);
        if Button::new("Impassable").chosen(cost == 0).clicked(ui) {
            cost = u8::from(cost == 0);
        }
        if cost > 0 {
            number(ui, "Cost", &mut cost, 1..=u8::MAX);
        }
        kind.cost = NonZeroU8::new(cost);
    });
    section(ui, "Sight", |ui| {
        let opaque = kind.cover == Cover::Opaque;
        if Button::new("Opaque").chosen(opaque).clicked(ui) {
            kind.cover = if opaque { Cover::NONE } else { Cover::Opaque };
        }
        number(ui, "Height", &mut kind.height, 0..=u8::MAX);
        if let Cover::Height(cover) = &mut kind.cover {
            number(ui, "Cover", cover, 0..=u8::MAX);
        }
    });
}
