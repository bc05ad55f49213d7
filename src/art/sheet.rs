//! What the painters of features share.

use glam::Mat2;

use super::{Drawing, Icon, Layer, Mark, Palette, Segment, Theme};
use crate::grid::{Geometry, HexCoord, Layout, Vec2};
use crate::map::{Colour, Map, Terrain};

/// Where the light comes from, on screen.
pub(super) const SUN: Vec2 = Vec2::new(-0.6, -0.8);

/// A drawing in progress. Outlines are given on the regular grid of [`Layout::unit_centre`], so
/// that they lie flat on the ground in any projection and at any cell size.
pub(super) struct Sheet<'a> {
    pub map: &'a Map,
    pub layout: Layout,
    pub palette: &'static Palette,
    pub drawing: Drawing,
    pub to_pixels: Mat2,
    /// The [`icon_scale`].
    pub scale: f32,
    /// A cell's corners from its centre, on the regular grid.
    pub corners: Vec<Vec2>,
}

/// What icons, text and line widths are multiplied by: 1 on the default hex.
pub(crate) fn icon_scale(geometry: &Geometry) -> f32 {
    let span = geometry.cell_span().min(geometry.pitch().min_element() * 1.5);
    span / Geometry::default().cell_span()
}

/// Well-mixed bits that depend only on the arguments.
#[inline]
pub(super) fn scramble(col: i32, row: i32, salt: u32) -> u32 {
    let mut bits = (col as u32).wrapping_mul(0x9e37_79b1)
        ^ (row as u32).wrapping_mul(0x85eb_ca77)
        ^ salt.wrapping_add(1).wrapping_mul(0xc2b2_ae3d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    bits ^ (bits >> 16)
}

/// Smooth noise from -128 to 127, in patches `1 << shift` cells across.
#[inline]
pub(super) fn patches(cell: HexCoord, shift: u32) -> i32 {
    let (left, top) = (cell.col >> shift, cell.row >> shift);
    let post = |col, row| (scramble(col, row, shift) >> 24) as i32 - 128;
    let down = |col| between(post(col, top), post(col, top + 1), cell.row, shift);
    between(down(left), down(left + 1), cell.col, shift)
}

/// The value at `at` between two posts that stand `1 << shift` apart.
#[inline]
pub(super) fn between(a: i32, b: i32, at: i32, shift: u32) -> i32 {
    a + (((b - a) * (at & ((1 << shift) - 1))) >> shift)
}

impl<'a> Sheet<'a> {
    pub fn new(map: &'a Map, theme: Theme) -> Self {
        let geometry = map.geometry();
        let to_pixels = geometry.unit_to_pixels();
        let centre = geometry.centre(HexCoord::ORIGIN);
        let corners = geometry.corners(HexCoord::ORIGIN);
        Self {
            map,
            layout: map.layout(),
            palette: Palette::of(theme),
            drawing: Drawing::default(),
            to_pixels,
            scale: icon_scale(geometry),
            corners: corners.map(|corner| to_pixels.inverse() * (corner - centre)).collect(),
        }
    }

    pub fn is(&self, cell: HexCoord, terrain: Terrain) -> bool {
        self.map.terrain(cell) == Some(terrain)
    }

    /// Bits that stay with a cell when the map grows.
    pub fn bits(&self, cell: HexCoord, salt: u32) -> u32 {
        let origin = self.map.details().origin;
        scramble(cell.col + origin.col, cell.row + origin.row, salt)
    }

    /// A number from 0 up to 1 that stays with a cell.
    pub fn chance(&self, cell: HexCoord, salt: u32) -> f32 {
        (self.bits(cell, salt) >> 8) as f32 / (1 << 24) as f32
    }

    /// A number from about 0 to 1 that changes slowly from cell to cell.
    pub fn patch(&self, cell: HexCoord) -> f32 {
        let origin = self.map.details().origin;
        0.5 + patches(cell.offset(origin.col, origin.row), 2) as f32 / 170.0
    }

    /// A nudge of up to 1 along each axis that stays with a cell.
    pub fn nudge(&self, cell: HexCoord, salt: u32) -> Vec2 {
        Vec2::new(self.chance(cell, salt), self.chance(cell, !salt)) * 2.0 - 1.0
    }

    /// How squarely a slope that falls towards `outward` faces the sun, from -1 to 1.
    pub fn light(&self, outward: Vec2) -> f32 {
        (self.to_pixels * outward).normalize_or_zero().dot(SUN)
    }

    pub fn fill(&mut self, layer: Layer, colour: Colour, runs: impl IntoIterator<Item = Segment>) {
        self.add(layer, colour, None, &mut runs.into_iter());
    }

    /// `width` is in pixels on the default hex.
    pub fn stroke(
        &mut self,
        layer: Layer,
        colour: Colour,
        width: f32,
        runs: impl IntoIterator<Item = Segment>,
    ) {
        self.add(layer, colour, Some(width * self.scale), &mut runs.into_iter());
    }

    fn add(
        &mut self,
        layer: Layer,
        colour: Colour,
        stroke: Option<f32>,
        runs: &mut dyn Iterator<Item = Segment>,
    ) {
        let to_pixels = self.to_pixels;
        let mut runs = runs.map(|segment| segment.map(|point| to_pixels * point));
        self.drawing.merge(layer, colour, stroke, &mut runs);
    }

    pub fn stamp(&mut self, layer: Layer, icon: Icon, at: Vec2, size: f32) {
        let stamp = Mark::Stamp { icon, at: self.to_pixels * at, scale: size * self.scale };
        self.drawing.layer(layer).push(stamp);
    }
}
