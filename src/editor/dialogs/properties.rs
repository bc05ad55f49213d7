//! The Map Settings dialog.

use bevy_egui::egui::Ui;

use super::{
    Next,
    cells::CellsDraft,
    form::{choice, finish, section},
};
use crate::{
    editor::panels::Editor,
    grid::HexCoord,
    map::{Details, Map, NumberStyle, Scale},
    ui::{Button, text_box},
};

pub(in crate::editor) struct Draft {
    cells: CellsDraft,
    numbers: Option<NumberStyle>,
    renumber: bool,
    distance: String,
    unit: String,
}

impl Draft {
    pub(super) fn of(map: &Map) -> Self {
        let Details { geometry, numbers, ref scale, .. } = *map.details();
        let (distance, unit) = match scale {
            Some(scale) => (scale.per_cell.to_string(), scale.unit.clone()),
            None => (String::new(), "m".into()),
        };
        Self { cells: geometry.into(), numbers, renumber: false, distance, unit }
    }

    fn details(&self, map: &Map) -> Result<Details, String> {
        let scale = match self.distance.trim() {
            "" => None,
            text => {
                let per_cell = text.parse().ok().filter(|&n: &f64| n > 0.0 && n.is_finite());
                let per_cell =
                    per_cell.ok_or("the distance must be a number above 0, such as 1.5")?;
                Some(Scale { per_cell, unit: self.unit.trim().to_owned() })
            }
        };
        let geometry = self.cells.geometry().map_err(|error| error.to_string())?;
        let origin = if self.renumber { HexCoord::ORIGIN } else { map.details().origin };
        Ok(Details { geometry, origin, numbers: self.numbers, scale, ..map.details().clone() })
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Next {
        let styles = [
            (None, "none"),
            (Some(NumberStyle::Wargame), "0305"),
            (Some(NumberStyle::ColumnRow), "col,row"),
        ];
        section(ui, "Printed cell numbers", |ui| {
            choice(ui, &mut self.numbers, styles);
            if editor.map.details().origin != HexCoord::ORIGIN {
                let button = Button::new("Renumber").tip("Count afresh from the top left cell");
                self.renumber ^= button.chosen(self.renumber).clicked(ui);
            }
        });
        section(ui, "Real distance between cells; empty for none", |ui| {
            text_box(ui, "Distance", &mut self.distance, 80.0);
            text_box(ui, "Unit", &mut self.unit, 80.0);
        });
        self.cells.show_view_and_size(ui);
        // Cell entities go by printed number, so renumbering moves them all.
        let cells = if self.renumber { editor.map.size().area() } else { 0 };
        finish(ui, "Apply", self.details(&editor.map), |details| {
            editor.remake(cells, |map| Ok(map.apply(details)?));
        })
    }
}
