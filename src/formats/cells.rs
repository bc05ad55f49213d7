//! A geometry as map files and tileset descriptions hold it.

use super::{FileError, error::At, text::Text};
use crate::grid::{Geometry, Layout, Projection, Vec2};

/// The keys beside `layout`. Each is left out when it has its usual value.
#[derive(Default)]
pub(super) struct CellKeys {
    pub view: Option<Text<Projection>>,
    pub cell_size: Option<[f32; 2]>,
    pub side: Option<f32>,
}

impl CellKeys {
    pub fn of(geometry: Geometry) -> Self {
        let (layout, view, pitch) = (geometry.layout(), geometry.projection(), geometry.pitch());
        let regular = Geometry::new(layout, view, pitch, None);
        Self {
            view: (view != Projection::TopDown).then_some(Text(view)),
            cell_size: (pitch != Geometry::standard(layout, view).pitch()).then_some(pitch.into()),
            side: (regular != Ok(geometry)).then_some(geometry.side()),
        }
    }

    pub fn geometry(self, layout: Layout) -> Result<Geometry, FileError> {
        let view = self.view.unwrap_or_default().0;
        let pitch = self.cell_size.map_or(Geometry::standard(layout, view).pitch(), Vec2::from);
        Geometry::new(layout, view, pitch, None).at("cell_size")?;
        Geometry::new(layout, view, pitch, self.side).at("side")
    }
}
