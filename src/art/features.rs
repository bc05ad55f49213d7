//! Everything that is drawn over the ground.

use super::contour::Side;
use super::drawing::{polygon, polyline};
use super::ground::BLOCKED_TINT;
use super::icons::Motif;
use super::sprites::Sprites;
use super::{
    Drawing, Layer, Mark, Theme, asteroids, coasts, hills, labels, roads, scenery, sheet::Sheet,
};
use crate::grid::{HexCoord, Region};
use crate::map::{Map, Terrain};

/// The marks that belong to the cells of a region. Regions that abut join up, with nothing drawn
/// twice. The region may reach off the map.
pub fn features(map: &Map, region: Region, theme: Theme) -> Drawing {
    features_among(map, &Sprites::default(), region, theme)
}

/// The [`features`] to draw over a map's sprites: none on cells that those replace, but for
/// labels and the marks of blocked cells.
pub fn features_among(map: &Map, sprites: &Sprites, region: Region, theme: Theme) -> Drawing {
    let region = region.intersection(map.size().region());
    let sheet = &mut Sheet::new(map, theme);
    for (at, cell) in region.cells().filter_map(|at| Some((at, map.get(at)?))) {
        if sprites.replaces(map, at) {
            if cell.blocked {
                blocked_sprite(sheet, at);
            }
            continue;
        }
        if coasts::is_land(cell.terrain) {
            coasts::draw(sheet, at, cell.terrain);
        }
        match cell.terrain {
            Terrain::HILL => hills::draw(sheet, at),
            Terrain::ROAD => roads::draw(sheet, at),
            Terrain::BUILDING => zone_border(sheet, at),
            _ => {}
        }
        scenery::draw(sheet, at, cell.terrain);
        if cell.blocked {
            block_icon(sheet, at);
        }
    }
    asteroids::draw(sheet, region, sprites);
    labels::draw(sheet, region);
    let depth = |mark: &Mark| if let Mark::Stamp { at, .. } = mark { at.y } else { 0.0 };
    sheet.drawing.layer(Layer::Icons).sort_by(|a, b| depth(a).total_cmp(&depth(b)));
    std::mem::take(&mut sheet.drawing)
}

fn block_icon(sheet: &mut Sheet, cell: HexCoord) {
    sheet.stamp(Layer::Blocked, Motif::Block.icon(0), sheet.layout.unit_centre(cell), 1.0);
}

/// Sprites hide the ground's tint, so it goes over them. A tile that blocks shows that itself.
fn blocked_sprite(sheet: &mut Sheet, cell: HexCoord) {
    let mut tiles = sheet.map.tiles_at(cell).filter_map(|id| sheet.map.art().tile(id));
    if tiles.find_map(|(_, tile)| tile.blocked) != Some(true) {
        let centre = sheet.layout.unit_centre(cell);
        let outline: Vec<_> = polygon(sheet.corners.iter().map(|corner| centre + corner)).collect();
        sheet.fill(Layer::Blocked, BLOCKED_TINT, outline);
        block_icon(sheet, cell);
    }
}

fn zone_border(sheet: &mut Sheet, cell: HexCoord) {
    for side in Side::all(sheet.layout, cell) {
        if !sheet.is(side.beyond(sheet.layout), Terrain::BUILDING) {
            sheet.stroke(Layer::Zones, sheet.palette.zone_edge, 1.6, polyline(side.ends(sheet)));
        }
    }
}
