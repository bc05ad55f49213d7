//! Array positions at which a step in one direction is the same offset everywhere.

use crate::{
    grid::{Axial, HexCoord, Layout},
    map::Map,
};

/// A cell, or a step between cells, both in axial coordinates and as an array position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Spot {
    index: i32,
    x: i16,
    y: i16,
}

impl Spot {
    #[inline]
    pub(super) const fn index(self) -> usize {
        self.index as u32 as usize
    }

    #[inline]
    pub(super) const fn axial(self) -> Axial {
        Axial::new(self.x as i32, self.y as i32)
    }

    #[inline]
    pub(super) const fn plus(self, step: Self) -> Self {
        Self { index: self.index + step.index, x: self.x + step.x, y: self.y + step.y }
    }

    #[inline]
    pub(super) const fn minus(self, step: Self) -> Self {
        Self { index: self.index - step.index, x: self.x - step.x, y: self.y - step.y }
    }

    /// The two straight steps that make up a diagonal one on squares.
    #[inline]
    pub(super) const fn legs(self) -> Option<[Self; 2]> {
        if self.x == 0 || self.y == 0 {
            return None;
        }
        let across = Self { index: self.x as i32, x: self.x, y: 0 };
        Some([across, self.minus(across)])
    }
}

/// Lays a map out in axial order, with a border of spare positions so that no step leaves the array.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Lattice {
    pub(super) layout: Layout,
    stride: Axial,
    origin: i32,
    pub(super) len: usize,
    steps: [Spot; 8],
}

impl Lattice {
    pub(super) fn of(map: &Map) -> Self {
        let (layout, size) = (map.layout(), map.size());
        let (columns, rows) = (size.columns() as i32 + 2, size.rows() as i32 + 2);
        let stride =
            if layout.is_flat_top() { Axial::new(rows, 1) } else { Axial::new(1, columns) };
        let origin = stride.x + stride.y;
        let len = (columns * rows + 1) as usize;
        let mut lattice = Self { layout, stride, origin, len, steps: Default::default() };
        for (place, &step) in layout.axial_steps().iter().enumerate() {
            lattice.steps[place] = lattice.offset(step);
        }
        lattice
    }

    #[inline]
    const fn offset(&self, axial: Axial) -> Spot {
        let index = axial.x * self.stride.x + axial.y * self.stride.y;
        Spot { index, x: axial.x as i16, y: axial.y as i16 }
    }

    #[inline]
    pub(super) const fn spot(&self, cell: HexCoord) -> Spot {
        let spot = self.offset(self.layout.to_axial(cell));
        Spot { index: spot.index + self.origin, ..spot }
    }

    #[inline]
    pub(super) const fn cell(&self, spot: Spot) -> HexCoord {
        self.layout.to_cell(spot.axial())
    }

    /// One step in each direction, clockwise.
    #[inline]
    pub(super) fn steps(&self) -> &[Spot] {
        &self.steps[..self.layout.axial_steps().len()]
    }

    /// The steps across edges. Whatever can be reached at all can be reached by these.
    #[inline]
    pub(super) fn edge_steps(&self) -> impl Iterator<Item = Spot> {
        self.steps().iter().copied().step_by(if self.layout.is_hex() { 1 } else { 2 })
    }
}
