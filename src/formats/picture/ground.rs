//! Paints the cells' flat colours by asking which cell each pixel lies in. Filling one outline
//! after another would let the page show through between them.

use glam::UVec2;
use tiny_skia::Pixmap;

use super::scene::Scene;
use crate::art::{Distance, Pixels};
use crate::grid::{HexCoord, Region, Vec2};
use crate::map::Colour;

/// Where a pixel that straddles an edge is sampled, in eighths: once in each row and column.
const SAMPLES: [[u8; 2]; 8] = [[0, 3], [1, 6], [2, 1], [3, 4], [4, 7], [5, 2], [6, 5], [7, 0]];

/// Fills `tile`, whose top left is `corner` in the picture. `region` holds every cell under it.
pub(super) fn paint(
    scene: &Scene,
    nebula: Option<&Pixels>,
    region: Region,
    corner: UVec2,
    tile: &mut Pixmap,
) {
    let colours = scene.ground(region);
    let (geometry, page) = (scene.map.geometry(), scene.palette.background);
    let to_map = |pixel: Vec2| (corner.as_vec2() + pixel) / scene.plan.zoom;
    let cell_at = |pixel: Vec2| geometry.cell_at(scene.bounds.min + to_map(pixel));
    let colour_of = |cell: HexCoord, backdrop: Colour| {
        if !region.contains(cell) {
            return page;
        }
        let row = (cell.row - region.first.row) as usize * region.columns() as usize;
        let colour = colours[row + (cell.col - region.first.col) as usize];
        match colour.a {
            0 => page,
            u8::MAX => colour,
            a => backdrop.mix(colour.with_alpha(u8::MAX), f32::from(a) / 255.0),
        }
    };

    let width = tile.width() as usize;
    let cells_along = |y: usize| {
        let mut cells = vec![HexCoord::ORIGIN; width + 1];
        let cell_at = |x: usize| cell_at(Vec2::new(x as f32, y as f32));
        (cells[0], cells[width]) = (cell_at(0), cell_at(width));
        fill_between(&mut cells, 0, &cell_at);
        cells
    };
    // Tiny cells put an edge in nearly every pixel, and need less care.
    let samples = if scene.distance == Distance::Far { &SAMPLES[2..6] } else { &SAMPLES };
    // The nebula is so soft that a few samples for each of its own pixels are enough.
    let stride =
        nebula.map_or(1, |image| (scene.plan.width / image.width / 3).clamp(1, 8)) as usize;
    let mut backdrop = vec![page; width];
    let mut above = cells_along(0);
    for (y, row) in tile.data_mut().chunks_mut(width * 4).enumerate() {
        if let Some(nebula) = nebula.filter(|_| y % stride == 0) {
            for (x, run) in (0..).step_by(stride).zip(backdrop.chunks_mut(stride)) {
                run.fill(sample(
                    nebula,
                    to_map(Vec2::new(x as f32, y as f32)) / scene.bounds.size(),
                ));
            }
        }
        let below = cells_along(y + 1);
        for (x, out) in row.as_chunks_mut().0.iter_mut().enumerate() {
            let (cell, pixel) = (above[x], Vec2::new(x as f32, y as f32));
            if cell == above[x + 1] && cell == below[x] && cell == below[x + 1] {
                *out = colour_of(cell, backdrop[x]).to_array();
                continue;
            }
            let mut sum = glam::UVec4::ZERO;
            for at in samples {
                let at = pixel + (Vec2::from(at.map(f32::from)) + 0.5) / 8.0;
                sum += glam::UVec4::from(
                    colour_of(cell_at(at), backdrop[x]).to_array().map(u32::from),
                );
            }
            *out = (sum / samples.len() as u32).to_array().map(|channel| channel as u8);
        }
        above = below;
    }
}

/// Finds the cells between two known ends. Cells are convex, so equal ends settle all between.
fn fill_between(cells: &mut [HexCoord], start: usize, cell_at: &dyn Fn(usize) -> HexCoord) {
    let (first, middle) = (cells[0], cells.len() / 2);
    if first == cells[cells.len() - 1] {
        cells.fill(first);
    } else if cells.len() > 2 {
        cells[middle] = cell_at(start + middle);
        fill_between(&mut cells[..=middle], start, cell_at);
        fill_between(&mut cells[middle..], start + middle, cell_at);
    }
}

/// An opaque image's colour at a point given in shares of its size, blended between pixels.
fn sample(image: &Pixels, at: Vec2) -> Colour {
    let last = UVec2::new(image.width, image.height) - 1;
    let at = (at * (last + 1).as_vec2() - 0.5).clamp(Vec2::ZERO, last.as_vec2() - 0.001);
    let first = at.as_uvec2();
    let share = at - first.as_vec2();
    let pixel = |right: u32, down: u32| {
        let index = (first.y + down) * image.width + first.x + right;
        let [r, g, b, _] = image.rgba.as_chunks().0[index as usize];
        glam::Vec3A::new(r.into(), g.into(), b.into())
    };
    let along = |down| pixel(0, down).lerp(pixel(1, down), share.x);
    let colour = along(0).lerp(along(1), share.y);
    Colour { r: colour.x as u8, g: colour.y as u8, b: colour.z as u8, a: u8::MAX }
}
