//! The separate pictures that a map's tiles are made of.

use std::sync::Arc;

use glam::{Mat2, U64Vec4, UVec2, Vec2, Vec4};

use crate::{
    grid::Geometry,
    map::{Pose, SheetImage, SheetRegion, Tile, Tileset},
};

/// One rectangle of one sheet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frame {
    image: Arc<SheetImage>,
    region: SheetRegion,
}

impl Frame {
    /// The width and height.
    pub const fn size(&self) -> UVec2 {
        self.region.size
    }

    /// Red, green, blue and straight alpha for each pixel of a row.
    pub fn row(&self, y: u32) -> &[[u8; 4]] {
        let SheetRegion { corner, size } = self.region;
        let start = ((corner.y + y) * self.image.size().x + corner.x) as usize;
        &self.image.pixels()[start..start + size.x as usize]
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = [u8; 4]> {
        (0..self.size().y).flat_map(|y| self.row(y)).copied()
    }

    /// The premultiplied colour that it gives an area of so many pixels, each part from 0 to 1.
    fn spread_over(&self, area: f32) -> Vec4 {
        let sum = self.pixels().fold(U64Vec4::ZERO, |sum, [r, g, b, a]| {
            sum + U64Vec4::new(r.into(), g.into(), b.into(), 255) * u64::from(a)
        });
        let sum = sum.as_vec4() / (255.0 * 255.0);
        sum / area.max(sum.w)
    }
}

/// Every frame of a map's art.
#[derive(Debug, Clone, Default)]
pub(super) struct Frames {
    pub all: Vec<Frame>,
    /// What each frame adds to its cell's colour from afar. Zero for a blank frame.
    pub colours: Vec<Vec4>,
}

/// A tile, ready to draw on one map.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stamp {
    /// The first of its frames; that of each mask follows.
    pub frame: usize,
    pub size: Vec2,
    /// Its middle, from its cell's centre, in the tileset's pixels.
    middle: Vec2,
    /// From the tileset's pixels to the map's.
    stretch: Mat2,
}

impl Frames {
    /// Adds a tile's frames, unless its image is missing or drawn for cells of another shape.
    pub fn add(&mut self, set: &Tileset, tile: &Tile, cells: &Geometry) -> Option<Stamp> {
        let image = set.sheets[tile.sheet].image.as_ref().filter(|_| set.fits(cells.layout()))?;
        let drawn_for = set.geometry.unwrap_or(*cells);
        let (from, to) = (drawn_for.lattice_to_pixels(), cells.lattice_to_pixels());
        let first = self.all.len();
        for region in tile.regions() {
            let frame = Frame { image: image.clone(), region };
            self.colours.push(frame.spread_over(from.determinant()));
            self.all.push(frame);
        }
        let size = tile.region.size.as_vec2();
        Some(Stamp {
            frame: first,
            size,
            middle: tile.offset + (size - drawn_for.pitch()) / 2.0,
            // Rounding would blur art that already has the map's size.
            stretch: if from == to { Mat2::IDENTITY } else { to * from.inverse() },
        })
    }
}

impl Stamp {
    /// From the frame's pixels to map pixels, measured from the cell's centre.
    pub fn transform(&self, pose: Pose) -> glam::Affine2 {
        let (mut linear, mut middle) = (Mat2::IDENTITY, self.middle);
        if pose.transposed {
            linear = Mat2::from_cols(Vec2::Y, Vec2::X);
            middle += (self.size.y - self.size.x) / 2.0;
        }
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        linear = Mat2::from_diagonal(Vec2::new(sign(pose.flip_x), sign(pose.flip_y))) * linear;
        if pose.turns > 0 {
            let sine = 0.75_f32.sqrt();
            let turned = [Vec2::new(0.5, sine), Vec2::new(-0.5, sine), Vec2::NEG_X];
            let x = turned[usize::from(pose.turns - 1)];
            linear = Mat2::from_cols(x, x.perp()) * linear;
        }
        let corner = middle - linear * self.size / 2.0;
        glam::Affine2::from_mat2_translation(self.stretch * linear, self.stretch * corner)
    }

    pub fn is_stretched(&self) -> bool {
        self.stretch != Mat2::IDENTITY
    }

    /// No part of it is further than this from its cell's centre along each axis, in any pose.
    pub fn reach(&self) -> Vec2 {
        let spin = self.size.length().midpoint((self.size.y - self.size.x).abs());
        self.stretch.abs() * (self.middle.abs() + spin)
    }
}
