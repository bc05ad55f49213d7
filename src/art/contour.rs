//! Borders between cells, and curved bands. Each piece is worked out from the cells near it alone,
//! yet meets the next exactly.

use super::{Segment, sheet::Sheet};
use crate::grid::{HexCoord, Layout, Vec2};
use crate::map::Map;

/// One side of a cell, counted clockwise like [`Layout::edge_neighbours`].
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Side {
    pub cell: HexCoord,
    pub index: usize,
}

impl Side {
    pub fn all(layout: Layout, cell: HexCoord) -> impl Iterator<Item = Self> {
        (0..Self::count(layout)).map(move |index| Self { cell, index })
    }

    const fn count(layout: Layout) -> usize {
        if layout.is_hex() { 6 } else { 4 }
    }

    pub fn beyond(self, layout: Layout) -> HexCoord {
        let step = layout.axial_steps()[if layout.is_hex() { self.index } else { self.index * 2 }];
        layout.to_cell(layout.to_axial(self.cell) + step)
    }

    /// Its two corners, clockwise.
    pub fn ends(self, sheet: &Sheet) -> [Vec2; 2] {
        let centre = sheet.layout.unit_centre(self.cell);
        [self.index, self.index + 1].map(|i| centre + sheet.corners[i % sheet.corners.len()])
    }

    /// The next side on the border of the cells that are `inside`, clockwise or back.
    pub fn along(self, layout: Layout, clockwise: bool, inside: &dyn Fn(HexCoord) -> bool) -> Self {
        let count = Self::count(layout);
        let turn = if clockwise { 1 } else { count - 1 };
        let mut side = Self { index: (self.index + turn) % count, ..self };
        // Swings round the corner, cell by cell, until the far one is outside.
        for _ in 0..3 {
            let beyond = side.beyond(layout);
            if !inside(beyond) {
                break;
            }
            side = Self { cell: beyond, index: (side.index + count / 2 + turn) % count };
        }
        side
    }
}

/// The corners of the map's outline, clockwise, in map pixels.
pub(crate) fn map_border(map: &Map) -> impl Iterator<Item = Vec2> {
    let (layout, inside) = (map.layout(), |cell| map.size().contains(cell));
    let first = Side::all(layout, HexCoord::ORIGIN).find(|side| !inside(side.beyond(layout)));
    let next =
        move |side: &Side| Some(side.along(layout, true, &inside)).filter(|&at| Some(at) != first);
    std::iter::successors(first, next)
        .filter_map(|side| map.geometry().corners(side.cell).nth(side.index))
}

/// The unit vector to the left of a heading: out of a clockwise outline.
pub(super) fn outward(heading: Vec2) -> Vec2 {
    -heading.normalize_or_zero().perp()
}

/// How a corner moves when the lines on both sides of it move outward by 1.
pub(super) fn mitre(before: Vec2, corner: Vec2, after: Vec2) -> Vec2 {
    let (a, b) = (outward(corner - before), outward(after - corner));
    (a + b) / (1.0 + a.dot(b)).max(0.6)
}

/// The piece of a smooth line that belongs to the middle one of three guide points.
#[derive(Clone, Copy)]
pub(super) struct Bend(pub [Vec2; 3]);

impl Bend {
    /// The start, control point and end of the curve moved outward, by a distance for each guide.
    pub fn offset(self, by: [f32; 3]) -> [Vec2; 3] {
        let [a, b, c] = self.0;
        [
            a.midpoint(b) + outward(b - a) * by[0].midpoint(by[1]),
            b + mitre(a, b, c) * by[1],
            b.midpoint(c) + outward(c - b) * by[1].midpoint(by[2]),
        ]
    }

    /// The band between two offsets, clockwise.
    pub fn band(self, inner: [f32; 3], outer: [f32; 3]) -> [Segment; 5] {
        let (outer, inner) = (self.offset(outer), self.offset(inner));
        [
            Segment::Move(outer[0]),
            Segment::Quad(outer[1], outer[2]),
            Segment::Line(inner[2]),
            Segment::Quad(inner[1], inner[0]),
            Segment::Close,
        ]
    }

    /// The point a share of the way along the curve.
    pub fn at(self, share: f32) -> Vec2 {
        let [start, control, end] = self.offset([0.0; 3]);
        start.lerp(control, share).lerp(control.lerp(end, share), share)
    }
}
