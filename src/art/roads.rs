//! Joins road cells into smooth lines.

use super::contour::{Bend, mitre, outward};
use super::drawing::{polygon, rounded};
use super::{Layer, sheet::Sheet};
use crate::grid::{HexCoord, Vec2};
use crate::map::Terrain;

/// Half the width of the verges and of the surface, in cells.
const CASING: f32 = 0.215;
const SURFACE: f32 = 0.17;
const DASH: f32 = 0.018;

pub(super) fn draw(sheet: &mut Sheet, cell: HexCoord) {
    let palette = sheet.palette;
    let here = node(sheet, cell);
    let linked = links(sheet, cell);
    let mut ways: Vec<_> = linked.iter().map(|&other| node(sheet, other)).collect();
    ways.extend(exit(sheet, cell, &linked));
    // A road that would end here leads into a village, the one straightest ahead first.
    let villages = sheet.layout.neighbours(cell).filter(|&at| sheet.is(at, Terrain::VILLAGE));
    let mut villages: Vec<_> = villages.map(|at| sheet.layout.unit_centre(at)).collect();
    let from = ways.first().copied().unwrap_or(here);
    villages.sort_by(|a, b| b.distance(from).total_cmp(&a.distance(from)));
    villages.truncate(2_usize.saturating_sub(ways.len()));
    ways.extend(villages);

    // Each way in carries on along the way out that is most nearly opposite.
    let mut pairs = Vec::new();
    for (index, &way) in ways.iter().enumerate() {
        let alignment =
            |other: usize| (way - here).normalize().dot((ways[other] - here).normalize());
        let others = (0..ways.len()).filter(|&other| other != index);
        if let Some(other) = others.min_by(|&a, &b| alignment(a).total_cmp(&alignment(b))) {
            pairs.push([index.min(other), index.max(other)]);
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    let mut bends: Vec<_> = pairs.iter().map(|&[a, b]| Bend([ways[a], here, ways[b]])).collect();
    if let [way] = ways[..] {
        bends.push(Bend([way.lerp(here, 0.25), way.lerp(here, 0.75), way.lerp(here, 1.25)]));
    }

    for (layer, colour, half) in
        [(Layer::RoadCasings, palette.road_verge, CASING), (Layer::Roads, palette.road, SURFACE)]
    {
        for bend in &bends {
            sheet.fill(layer, colour, bend.band([-half; 3], [half; 3]));
        }
        if is_surrounded(sheet, cell) {
            let ring: Vec<_> =
                sheet.layout.neighbours(cell).map(|at| sheet.layout.unit_centre(at)).collect();
            let at = |index: usize| ring[index % ring.len()];
            let widened =
                (0..ring.len()).map(|i| at(i + 1) + mitre(at(i), at(i + 1), at(i + 2)) * half);
            sheet.fill(layer, colour, polygon(widened));
        }
        if ways.len() < 2 {
            let disc: Vec<_> =
                sheet.corners.iter().map(|at| here + at.normalize() * half * 1.3).collect();
            sheet.fill(layer, colour, rounded(&disc));
        }
    }
    if let ([bend], 2) = (&bends[..], ways.len())
        && !sheet.layout.neighbours(cell).any(|other| is_surrounded(sheet, other))
    {
        for [from, to] in [[0.11, 0.39], [0.61, 0.89]].map(|dash| dash.map(|share| bend.at(share)))
        {
            let aside = outward(to - from) * DASH;
            let dash = polygon([from + aside, to + aside, to - aside, from - aside]);
            sheet.fill(Layer::RoadLines, palette.road_line, dash);
        }
    }
}

/// Whether a cell lies inside a solid patch of road, which is paved over.
fn is_surrounded(sheet: &Sheet, cell: HexCoord) -> bool {
    sheet.layout.range(cell, 1).all(|other| sheet.is(other, Terrain::ROAD))
}

/// The point that the road leans to in a cell. Drawing it towards its neighbours irons out zigzags.
fn node(sheet: &Sheet, cell: HexCoord) -> Vec2 {
    let centre = |cell| sheet.layout.unit_centre(cell);
    match links(sheet, cell)[..] {
        [a, b] => centre(cell).lerp(centre(a).midpoint(centre(b)), 0.5),
        _ => centre(cell),
    }
}

/// The touching road cells that a cell's line runs to. Where three touch one another, the weakest
/// of their links is left out, which keeps them joined without a knot.
fn links(sheet: &Sheet, cell: HexCoord) -> Vec<HexCoord> {
    let layout = sheet.layout;
    let strength = |a: HexCoord, b: HexCoord| {
        let carries_on = |from, through| {
            let beyond = layout.to_axial(through) * 2 - layout.to_axial(from);
            u8::from(sheet.is(layout.to_cell(beyond), Terrain::ROAD))
        };
        (layout.manhattan(a, b) == 1, carries_on(a, b) + carries_on(b, a), a.min(b), a.max(b))
    };
    let roads = layout.neighbours(cell).filter(|&other| sheet.is(other, Terrain::ROAD));
    let is_bypassed = |other: HexCoord| {
        roads
            .clone()
            .filter(|&third| layout.steps(third, other) == 1)
            .any(|third| strength(cell, other) < strength(cell, third).min(strength(third, other)))
    };
    roads.clone().filter(|&other| !is_bypassed(other)).collect()
}

/// The centre of the cell beyond the map that a road ending on the border runs out to.
fn exit(sheet: &Sheet, cell: HexCoord, links: &[HexCoord]) -> Option<Vec2> {
    let (layout, size) = (sheet.layout, sheet.map.size());
    let is_outside = |&cell: &HexCoord| !size.contains(cell);
    let is_inland = |&cell: &HexCoord| !layout.edge_neighbours(cell).any(|at| is_outside(&at));
    if links.len() > 1 && !links.iter().all(is_inland) {
        return None;
    }
    let distance =
        |to: Vec2| -> f32 { links.iter().map(|&link| layout.unit_centre(link).distance(to)).sum() };
    let outside = layout.edge_neighbours(cell).filter(is_outside).map(|at| layout.unit_centre(at));
    outside.max_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}
