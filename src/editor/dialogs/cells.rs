//! The controls for a layout, a view and a cell size.

use bevy_egui::egui::Ui;

use super::form::{choice, number, section};
use crate::grid::{Geometry, GeometryError, Layout, Projection, Vec2};

/// A [`Geometry`] as it is being entered.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct CellsDraft {
    layout: Layout,
    projection: Projection,
    pitch: Vec2,
    side: f32,
}

impl From<Geometry> for CellsDraft {
    fn from(geometry: Geometry) -> Self {
        let (layout, projection) = (geometry.layout(), geometry.projection());
        Self { layout, projection, pitch: geometry.pitch(), side: geometry.side() }
    }
}

impl CellsDraft {
    pub(super) fn geometry(self) -> Result<Geometry, GeometryError> {
        Geometry::new(self.layout, self.projection, self.pitch, Some(self.side))
    }

    pub(super) fn show_layout(&mut self, ui: &mut Ui) {
        let layouts = Layout::ALL.map(|layout| (layout, layout.name()));
        let name = "Layout (r: pointy-top hexes, q: flat-top hexes)";
        if section(ui, name, |ui| choice(ui, &mut self.layout, layouts)) {
            *self = Geometry::standard(self.layout, self.projection).into();
        }
    }

    pub(super) fn show_view_and_size(&mut self, ui: &mut Ui) {
        let views = Projection::ALL.map(|view| (view, view.name()));
        if section(ui, "View", |ui| choice(ui, &mut self.projection, views)) {
            *self = Geometry::standard(self.layout, self.projection).into();
        }
        section(ui, "Cell pitch, in pixels", |ui| {
            let before = self.pitch;
            number(ui, "Width", &mut self.pitch.x, 1.0..=Geometry::MAX_PITCH);
            number(ui, "Height", &mut self.pitch.y, 1.0..=Geometry::MAX_PITCH);
            // The side keeps its share of the pitch that it lies along.
            let stretch = self.pitch / before;
            self.side *= if self.layout.is_flat_top() { stretch.x } else { stretch.y };
            if self.layout.is_hex() {
                number(ui, "Side", &mut self.side, 0.0..=Geometry::MAX_PITCH);
            }
        });
    }
}
