//! Draws marks on one tile of a picture.

use std::collections::HashMap;

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use crate::art::{Icon, Mark, Segment, Shape, Theme};
use crate::grid::{Bounds, Vec2};

pub(super) struct Canvas<'a> {
    pub tile: &'a mut Pixmap,
    /// The part of the map that the tile shows.
    pub view: Bounds,
    pub zoom: f32,
    pub theme: Theme,
    pub icons: &'a mut HashMap<Icon, Vec<Shape>>,
}

impl Canvas<'_> {
    pub fn draw(&mut self, marks: &[Mark]) {
        let (corner, zoom) = (self.view.min, self.zoom);
        for mark in marks {
            match *mark {
                Mark::Shape(ref shape) => draw(self.tile, shape, corner, zoom),
                Mark::Stamp { icon, at, scale } => {
                    for shape in self.icons.entry(icon).or_insert_with(|| icon.shapes(self.theme)) {
                        draw(self.tile, shape, (corner - at) / scale, zoom * scale);
                    }
                }
            }
        }
    }
}

/// Draws a shape, of which the point `corner` falls at the tile's top left.
fn draw(tile: &mut Pixmap, shape: &Shape, corner: Vec2, zoom: f32) {
    let reach = shape.stroke.unwrap_or_default() + 1.0 / zoom;
    let size = Vec2::new(tile.width() as f32, tile.height() as f32) / zoom;
    let view = Bounds { min: corner - reach, max: corner + size + reach };
    let mut path = PathBuilder::new();
    let runs = shape.outline.chunk_by(|_, next| !matches!(next, Segment::Move(_)));
    for segment in runs.filter(|run| bounds(run).overlaps(view)).flatten() {
        match segment.map(|point| (point - corner) * zoom) {
            Segment::Move(to) => path.move_to(to.x, to.y),
            Segment::Line(to) => path.line_to(to.x, to.y),
            Segment::Quad(control, to) => path.quad_to(control.x, control.y, to.x, to.y),
            Segment::Close => path.close(),
        }
    }
    let Some(path) = path.finish() else { return };
    let mut paint = Paint::default();
    let [r, g, b, a] = shape.colour.to_array();
    paint.set_color_rgba8(r, g, b, a);
    if let Some(width) = shape.stroke {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width: width * zoom, line_cap, line_join, ..Stroke::default() };
        tile.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
    } else {
        tile.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
    }
}

fn bounds(run: &[Segment]) -> Bounds {
    let points = run.iter().filter_map(|segment| match *segment {
        Segment::Move(to) | Segment::Line(to) => Some([to, to]),
        Segment::Quad(control, to) => Some([control, to]),
        Segment::Close => None,
    });
    Bounds::of(points.flatten())
}
