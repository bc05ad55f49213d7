//! Asteroids: their stored outlines while those still fit the cells, and loose rocks elsewhere.

use super::drawing::{polygon, rounded};
use super::sprites::Sprites;
use super::{Layer, Mark, Segment, Shape, contour::outward, sheet::SUN, sheet::Sheet};
use crate::generate::{Dice, jagged_outline};
use crate::grid::{HexCoord, Region, Vec2};
use crate::map::{Asteroid, Colour, Terrain};

/// Outlines that reach further than this many cells are drawn from their cells, which keeps the
/// effect of an edit local. No generated one does.
const FURTHEST: f32 = 2.6;
/// The same in columns and rows.
const FURTHEST_CELLS: u32 = 3;

pub(super) fn draw(sheet: &mut Sheet, region: Region, sprites: &Sprites) {
    let (map, layout) = (sheet.map, sheet.layout);
    let mut covered = Vec::new();
    let mut rocks = Vec::new();
    for rock in map.details().asteroids.anchored_in(region.grown(FURTHEST_CELLS)) {
        let cells = intact_cells(sheet, rock);
        if !cells.is_empty() && region.contains(rock.anchor) {
            rocks.push((rock.anchor, rock.unit_corners().collect::<Vec<_>>(), rock.shade));
        }
        covered.extend(cells);
    }
    covered.sort_unstable();
    for cell in region.cells().filter(|&cell| sheet.is(cell, Terrain::ASTEROID)) {
        if covered.binary_search(&cell).is_err() {
            let dice = &mut Dice::new(sheet.bits(cell, 0).into());
            let touches = layout.edge_neighbours(cell).any(|at| sheet.is(at, Terrain::ASTEROID));
            let radius = if touches { 0.72 } else { 0.58 };
            let corners = jagged_outline(radius, dice.whole(7, 10), dice).collect();
            rocks.push((cell, corners, dice.whole(110, 146) as u8));
        }
    }
    rocks.retain(|&(anchor, ..)| !sprites.replaces(map, anchor));
    rocks.sort_by_key(|&(anchor, ..)| anchor);
    for (anchor, corners, shade) in rocks {
        draw_rock(sheet, anchor, &corners, shade);
    }
}

/// A rock's cells, or none if its outline no longer tells the truth about them.
fn intact_cells(sheet: &Sheet, rock: &Asteroid) -> Vec<HexCoord> {
    if rock.unit_corners().any(|corner| corner.abs().max_element() > FURTHEST) {
        return Vec::new();
    }
    let cells: Vec<_> = rock.cells(sheet.layout).collect();
    if cells.iter().all(|&cell| sheet.is(cell, Terrain::ASTEROID)) { cells } else { Vec::new() }
}

fn draw_rock(sheet: &mut Sheet, anchor: HexCoord, corners: &[Vec2], shade: u8) {
    let grey = Colour { r: shade, g: shade, b: shade.saturating_add(10), a: u8::MAX };
    let lit = |light: f32| {
        let towards = Colour::hex(if light > 0.0 { 0xff_f4_e6 } else { 0x14_10_2a });
        grey.mix(towards, light.abs() * if light > 0.0 { 0.36 } else { 0.62 })
    };
    let centre = sheet.layout.unit_centre(anchor);
    let mut marks = Vec::new();
    let mut add = |colour, stroke, runs: &mut dyn Iterator<Item = Segment>| {
        let outline = runs.map(|run| run.map(|at| sheet.to_pixels * (centre + at))).collect();
        marks.push(Mark::Shape(Shape { outline, colour, stroke }));
    };
    let rim = Colour::hex(0xdd_e4_ff).with_alpha(70);
    add(rim, Some(3.5 * sheet.scale), &mut polygon(corners.iter().copied()));
    add(grey, None, &mut polygon(corners.iter().copied()));

    let radius = corners.iter().map(|corner| corner.length()).sum::<f32>() / corners.len() as f32;
    let sunward = (sheet.to_pixels.inverse() * SUN).normalize();
    let crest = |index: usize| {
        let inset = 0.52 + 0.2 * sheet.chance(anchor, index as u32);
        corners[index] * inset + sunward * radius * 0.09
    };
    for index in 0..corners.len() {
        let next = (index + 1) % corners.len();
        let (from, to) = (corners[index], corners[next]);
        let light = sheet.light(outward(to - from));
        add(lit(light), None, &mut polygon([from, to, crest(next), crest(index)]));
    }

    // Craters lie towards corners, so that they stay on a rock of any shape.
    let craters = (radius * 3.2) as usize;
    for crater in 0..craters.min(4) {
        let [remoteness, size] = [[0.2, 0.2], [0.42, 0.1], [0.45, 0.065], [0.36, 0.05]][crater];
        let at = corners[crater * corners.len() * 2 / 7] * remoteness;
        let size = radius * size * (0.7 + 0.4 * sheet.chance(anchor, 80 + crater as u32));
        for (light, shift, size) in [(-0.6, 0.0, size), (-0.25, 0.17, size * 0.76)] {
            let middle = at + sunward * (radius * 0.09 - size * shift * 1.3);
            let ring = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
            add(lit(light), None, &mut rounded(&ring.map(|corner| middle + corner * size)));
        }
    }
    sheet.drawing.layer(Layer::Asteroids).append(&mut marks);
}
