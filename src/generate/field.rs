//! Layered Perlin noise over a map.

use noise::{NoiseFn, Perlin};

use super::{Dice, Plot};
use crate::grid::{HexCoord, Layout, Vec2};

/// Finer waves than this, in cells, would only speckle the map.
const FINEST: f32 = 3.2;
/// Turns each octave against the last, so that their lattices do not line up.
const TWIST: Vec2 = Vec2::new(0.8, 0.6);

/// Noise from about -1 to 1. On large maps it is sampled every few cells and blended between.
pub(super) struct Field {
    layout: Layout,
    step: f32,
    columns: usize,
    samples: Vec<f32>,
}

impl Field {
    /// Its longest waves are `wavelength` cells long; each octave has `roughness` of the last's height.
    pub fn new(plot: &Plot, wavelength: f32, roughness: f32, dice: &mut Dice) -> Self {
        let step = (plot.cells.len() as f32 / 60_000.0).sqrt().clamp(1.0, 3.0);
        let count = |cells: u32| (cells as f32 / step) as usize + 2;
        let (columns, rows) = (count(plot.size.columns()), count(plot.size.rows()));
        let mut samples = vec![0.0; columns * rows];
        let pitch = plot.layout.unit_pitch() * step;
        let (mut wavelength, mut height, mut power) = (wavelength.max(FINEST), 1.0, 0.0);
        let mut turn = dice.direction();
        // Its own dice, so that the number of octaves does not affect later draws.
        let mut dice = Dice::new(dice.seed().into());
        loop {
            let perlin = Perlin::new(dice.seed());
            let origin = Vec2::new(dice.share(), dice.share()) * 16.0;
            for (row, samples) in samples.chunks_mut(columns).enumerate() {
                for (col, sample) in samples.iter_mut().enumerate() {
                    let at = turn.rotate(Vec2::new(col as f32, row as f32) * pitch) / wavelength;
                    *sample += perlin.get((origin + at).as_dvec2().to_array()) as f32 * height;
                }
            }
            power += height * height;
            (wavelength, height, turn) = (wavelength / 2.0, height * roughness, turn.rotate(TWIST));
            if wavelength < FINEST * step.sqrt() {
                break;
            }
        }
        let gain = f32::sqrt(power).recip();
        for sample in &mut samples {
            *sample *= gain;
        }
        Self { layout: plot.layout, step, columns, samples }
    }

    /// The noise at a cell of the map.
    #[inline]
    pub fn at(&self, cell: HexCoord) -> f32 {
        let at = self.layout.lattice_centre(cell) / self.step;
        let (col, row) = (at.x as usize, at.y as usize);
        let blend = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let along = |row: usize| {
            let index = row * self.columns + col;
            blend(self.samples[index], self.samples[index + 1], at.x - col as f32)
        };
        blend(along(row), along(row + 1), at.y - row as f32)
    }
}
