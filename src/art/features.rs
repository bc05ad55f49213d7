//! Everything that is drawn over the ground.

use super::contour::Side;
use super::drawing::polyline;
use super::icons::Motif;
use super::{
    Drawing, Layer, Mark, Theme, asteroids, coasts, hills, labels, roads, scenery, sheet::Sheet,
};
use crate::grid::{HexCoord, Region};
use crate::map::{Map, Terrain};

/// The marks that belong to the cells of a region. Regions that abut join up, with nothing drawn
/// twice. The region may reach off the map.
pub fn features(map: &Map, region: Region, theme: Theme) -> Drawing {
    let region = region.intersection(map.size().region());
    let sheet = &mut Sheet::new(map, theme);
    for (at, cell) in region.cells().filter_map(|at| Some((at, map.get(at)?))) {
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
            sheet.stamp(Layer::Blocked, Motif::Block.icon(0), sheet.layout.unit_centre(at), 1.0);
        }
    }
    asteroids::draw(sheet, region);
    labels::draw(sheet, region);
    let depth = |mark: &Mark| if let Mark::Stamp { at, .. } = mark { at.y } else { 0.0 };
    sheet.drawing.layer(Layer::Icons).sort_by(|a, b| depth(a).total_cmp(&depth(b)));
    std::mem::take(&mut sheet.drawing)
}

fn zone_border(sheet: &mut Sheet, cell: HexCoord) {
    for side in Side::all(sheet.layout, cell) {
        if !sheet.is(side.beyond(sheet.layout), Terrain::BUILDING) {
            sheet.stroke(Layer::Zones, sheet.palette.zone_edge, 1.6, polyline(side.ends(sheet)));
        }
    }
}
