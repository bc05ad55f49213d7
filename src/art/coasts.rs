//! Beaches, surf and shallows, which hide the cells' corners under a winding shore.

use super::contour::{Bend, Side, outward};
use super::{Layer, palette::is_green, sheet::Sheet};
use crate::grid::{Edge, HexCoord, Vec2};
use crate::map::{Map, Terrain};

pub(super) fn is_land(terrain: Terrain) -> bool {
    !matches!(terrain, Terrain::WATER | Terrain::EMPTY | Terrain::SPACE | Terrain::ASTEROID)
}

fn is_coast(map: &Map, side: Side) -> bool {
    map.terrain(side.beyond(map.layout())) == Some(Terrain::WATER)
        && map.terrain(side.cell).is_some_and(is_land)
}

/// The edges along which a cell of land meets water.
pub fn coast_edges(map: &Map, cell: HexCoord) -> impl Iterator<Item = Edge> {
    let sides = map.geometry().edges(cell).zip(Side::all(map.layout(), cell));
    sides.filter(|&(_, side)| is_coast(map, side)).map(|(edge, _)| edge)
}

/// A point that the shore leans to.
#[derive(Clone, Copy)]
struct Guide {
    at: Vec2,
    /// How broad the beach is here, from 0 to 1.
    breadth: f32,
}

/// Where along a side its guides lie. Squares need two to stay near their corners.
fn guides(sheet: &Sheet, side: Side) -> Vec<Guide> {
    let shares: &[f32] = if sheet.layout.is_hex() { &[0.5] } else { &[0.28, 0.72] };
    let [from, to] = side.ends(sheet);
    let salt = side.index as u32;
    let wobble = sheet.nudge(side.cell, 6) * 0.045;
    let sway = wobble + outward(to - from) * (sheet.chance(side.cell, salt) - 0.35) * 0.13;
    let strand = sheet.patch(side.cell) + sheet.chance(side.cell, 8 + salt) * 0.3 - 0.15;
    // Spits and islets have no room for a broad beach.
    let exposure =
        Side::all(sheet.layout, side.cell).filter(|&side| is_coast(sheet.map, side)).count();
    let breadth = strand.clamp(0.0, if exposure * 2 > sheet.corners.len() { 0.2 } else { 1.0 });
    shares.iter().map(|&share| Guide { at: from.lerp(to, share) + sway, breadth }).collect()
}

pub(super) fn draw(sheet: &mut Sheet, cell: HexCoord, terrain: Terrain) {
    let (map, layout) = (sheet.map, sheet.layout);
    let is_ashore = |cell| map.terrain(cell).is_some_and(is_land);
    for side in Side::all(layout, cell).filter(|&side| is_coast(map, side)) {
        let mut line = guides(sheet, side);
        let [from, to] = side.ends(sheet);
        let beyond = |clockwise: bool, own: Guide, corner: Vec2| {
            let next = side.along(layout, clockwise, &is_ashore);
            if !is_coast(map, next) {
                // The coast runs off the map; a mirrored guide ends it at the corner.
                return Guide { at: corner * 2.0 - own.at, ..own };
            }
            let guides = guides(sheet, next);
            guides[if clockwise { 0 } else { guides.len() - 1 }]
        };
        line.insert(0, beyond(false, line[0], from));
        line.push(beyond(true, line[line.len() - 1], to));
        for three in line.array_windows() {
            shore(sheet, *three, terrain);
        }
    }
}

fn shore(sheet: &mut Sheet, guides: [Guide; 3], terrain: Terrain) {
    let bend = Bend(guides.map(|guide| guide.at));
    let out = |least: f32, more: f32| guides.map(|guide| least + more * guide.breadth);
    let palette = sheet.palette;
    let behind =
        if is_green(terrain) { palette.dune_grass } else { palette.fill(sheet.map, terrain) };
    sheet.fill(Layer::Shallows, palette.lagoon, bend.band([0.0; 3], out(0.3, 0.16)));
    sheet.fill(Layer::Shore, behind, bend.band(out(-0.26, -0.05), [0.0; 3]));
    sheet.fill(Layer::Shore, palette.surf, bend.band([0.02; 3], out(0.085, 0.09)));
    sheet.fill(Layer::Beaches, palette.beach, bend.band(out(-0.03, -0.22), out(0.05, 0.08)));
}
