//! The backdrop of space maps.

use glam::Vec3;
use noise::{NoiseFn, Perlin};

use crate::generate::Dice;
use crate::grid::Vec2;
use crate::map::Nebula;

const LONG_SIDE: f32 = 512.0;
/// The dark between the clouds.
const NIGHT: Vec3 = Vec3::new(5.0, 5.0, 15.0);
/// Purples, blues and pinks.
const TINTS: [Vec3; 6] = [
    Vec3::new(120.0, 50.0, 210.0),
    Vec3::new(80.0, 44.0, 180.0),
    Vec3::new(30.0, 80.0, 220.0),
    Vec3::new(24.0, 130.0, 210.0),
    Vec3::new(225.0, 60.0, 150.0),
    Vec3::new(240.0, 96.0, 150.0),
];
/// The clouds are worked out every so many pixels, and blended between.
const COARSE: usize = 4;

/// An image in sRGB with straight alpha.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pixels {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// Red, green, blue and alpha for each pixel, row by row.
    pub rgba: Vec<u8>,
}

/// Paints an opaque backdrop, to be stretched over a map that is `aspect` times as wide as tall.
pub fn nebula_image(nebula: Nebula, aspect: f32) -> Pixels {
    let side = |share: f32| (LONG_SIDE * share.min(1.0)).max(8.0) as usize;
    let (width, height) = (side(aspect), side(aspect.recip()));
    let dice = &mut Dice::new(nebula.seed);
    let columns = width / COARSE + 2;
    let glow = glow(nebula, columns, height / COARSE + 2, dice);
    let perlin = Perlin::new(dice.seed());
    let octave = |x: usize, y: usize, length: f64| {
        perlin.get([x as f64 / length, y as f64 / length + length]) as f32
    };
    // Wisps break the blobs up. The broad ones ride along as the light's fourth part.
    let with_wisps = |(index, light): (usize, Vec3)| {
        let (x, y) = (index % columns * COARSE, index / columns * COARSE);
        light.extend(1.0 + octave(x, y, 61.0) * 0.34 + octave(x, y, 27.0) * 0.2)
    };
    let glow: Vec<_> = glow.into_iter().enumerate().map(with_wisps).collect();
    let mut rgba = Vec::with_capacity(width * height * 4);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let share = |at: usize| (at % COARSE) as f32 / COARSE as f32;
        let along = |index: usize| glow[index].lerp(glow[index + 1], share(x));
        let index = y / COARSE * columns + x / COARSE;
        let light = along(index).lerp(along(index + columns), share(y));
        let light = light.truncate() * (light.w + octave(x, y, 11.0) * 0.1);
        // Bright overlaps level off rather than clip.
        let colour = NIGHT + light / (1.0 + light.max_element() / 230.0);
        rgba.extend([colour.x as u8, colour.y as u8, colour.z as u8, u8::MAX]);
    }
    Pixels { width: width as u32, height: height as u32, rgba }
}

/// The summed light of the blobs. They gather along a band, and their tint changes along it.
fn glow(nebula: Nebula, columns: usize, rows: usize, dice: &mut Dice) -> Vec<Vec3> {
    let size = Vec2::new(columns as f32, rows as f32);
    let band = dice.direction();
    let mut glow = vec![Vec3::ZERO; columns * rows];
    for _ in 0..nebula.blobs {
        let along = dice.between(-0.5, 0.5);
        let aside = dice.between(-0.7, 0.7) * dice.share();
        let centre = (band * along + band.perp() * aside + 0.5) * size;
        let radius = dice.between(0.14, 0.36) * size.max_element();
        let tint = TINTS[((along + 0.5) * 4.0 + dice.between(0.0, 2.0)) as usize % TINTS.len()];
        let tint = tint * dice.between(0.1, 0.28);
        for (row, lights) in glow.chunks_mut(columns).enumerate() {
            for (col, light) in lights.iter_mut().enumerate() {
                let away = Vec2::new(col as f32, row as f32).distance_squared(centre);
                let fade = (1.0 - away / (radius * radius)).max(0.0);
                *light += tint * (fade * fade * fade);
            }
        }
    }
    glow
}
