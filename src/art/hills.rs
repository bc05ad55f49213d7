//! Hills, drawn as mesas: lit and shaded slopes inside a bold edge.

use super::Layer;
use super::contour::{Bend, Side, mitre, outward};
use super::drawing::{polygon, polyline};
use super::sheet::{SUN, Sheet};
use crate::grid::{HexCoord, Vec2};
use crate::map::Terrain;

const INNER_EDGE: f32 = 1.0;
const OUTER_EDGE: f32 = 4.5;
/// How far a slope reaches in from the edge, in cells.
const SLOPE: f32 = 0.25;
/// How far a hill's shadow falls, in cells.
const SHADOW: f32 = 0.2;

pub(super) fn draw(sheet: &mut Sheet, cell: HexCoord) {
    let (map, layout, palette) = (sheet.map, sheet.layout, sheet.palette);
    let is_hill = |cell| map.terrain(cell) == Some(Terrain::HILL);
    terrace(sheet, cell);
    for side in Side::all(layout, cell) {
        let (ends, beyond) = (side.ends(sheet), side.beyond(layout));
        if is_hill(beyond) {
            if cell < beyond {
                let colour = palette.hill_edge.with_alpha(56);
                sheet.stroke(Layer::Hills, colour, INNER_EDGE, polyline(ends));
            }
            continue;
        }
        sheet.stroke(Layer::HillEdges, palette.hill_edge, OUTER_EDGE, polyline(ends));
        let [before, _] = side.along(layout, false, &is_hill).ends(sheet);
        let [_, after] = side.along(layout, true, &is_hill).ends(sheet);
        let [from, to] = ends;
        slope(sheet, ends, [mitre(before, from, to), mitre(from, to, after)]);
        if map.terrain(beyond).is_some_and(|terrain| terrain != Terrain::EMPTY) {
            shadow(sheet, ends);
        }
    }
}

/// A soft step around the middle of a broad hill, bright towards the sun and dark away from it.
fn terrace(sheet: &mut Sheet, cell: HexCoord) {
    let (map, layout, palette) = (sheet.map, sheet.layout, sheet.palette);
    let is_hill = |cell| map.terrain(cell) == Some(Terrain::HILL);
    let is_upland = |cell| is_hill(cell) && layout.edge_neighbours(cell).all(is_hill);
    if !is_upland(cell) {
        return;
    }
    for side in Side::all(layout, cell).filter(|side| !is_upland(side.beyond(layout))) {
        let [before, after] =
            [false, true].map(|clockwise| side.along(layout, clockwise, &is_upland));
        let sides = [before, side, after].map(|side| (side.ends(sheet), side.cell));
        let bend =
            Bend(sides.map(|([from, to], cell)| from.midpoint(to) + sheet.nudge(cell, 5) * 0.06));
        let light = sides.map(|([from, to], _)| sheet.light(outward(to - from)));
        let dark = bend.band([0.0; 3], light.map(|light| (0.12 - light * 0.17).max(0.012)));
        let bright = bend.band(light.map(|light| -(0.07 + light * 0.15).max(0.01)), [0.0; 3]);
        sheet.fill(Layer::Hills, palette.hill_shade.with_alpha(96), dark);
        sheet.fill(Layer::Hills, palette.hill_light.with_alpha(150), bright);
    }
}

fn slope(sheet: &mut Sheet, [from, to]: [Vec2; 2], mitres: [Vec2; 2]) {
    let palette = sheet.palette;
    let crest = [from - mitres[0] * SLOPE, to - mitres[1] * SLOPE];
    // Rounded, so that slopes which face the same way share one shape.
    let light = (sheet.light(outward(to - from)) * 4.0).round() / 4.0;
    let colour = if light > 0.0 { palette.hill_light } else { palette.hill_shade };
    let colour = colour.with_alpha((70.0 + light.abs() * 130.0) as u8);
    sheet.fill(Layer::Hills, colour, polygon([from, to, crest[1], crest[0]]));
    for (share, length) in [(0.25, 0.6), (0.5, 0.85), (0.75, 0.6)] {
        let foot = from.lerp(to, share);
        let tip = foot.lerp(crest[0].lerp(crest[1], share), length);
        let half = (to - from) * 0.04;
        let gully = polygon([foot - half, foot + half, tip]);
        sheet.fill(Layer::HillEdges, palette.hill_edge.with_alpha(120), gully);
    }
}

fn shadow(sheet: &mut Sheet, [from, to]: [Vec2; 2]) {
    let fall = (sheet.to_pixels.inverse() * -SUN).normalize() * SHADOW;
    if outward(to - from).dot(fall) > 0.0 {
        let colour = sheet.palette.shadow;
        sheet.fill(Layer::Hills, colour, polygon([from, from + fall, to + fall, to]));
    }
}
