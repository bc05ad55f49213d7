//! Dustbowl's building zones.

use super::{Dice, Plot, Settings};
use crate::grid::HexCoord;
use crate::map::Terrain;

/// On large maps the stated number of zones lines this many cells of road.
const ROAD_CELLS: f64 = 200.0;

pub(super) fn build(plot: &mut Plot, roads: &[HexCoord], settings: &Settings, dice: &mut Dice) {
    if roads.is_empty() {
        return;
    }
    let abundance =
        if plot.is_large() { (roads.len() as f64 / ROAD_CELLS).max(1.0) } else { plot.abundance() };
    let most = (f64::from(settings.zones) * abundance).ceil() as u32;
    let mut left = dice.whole(most - most / 3, most);
    let smallest = settings.zone_cells_min.min(settings.zone_cells_max) as usize;
    for _ in 0..left * 10 {
        let road = roads[dice.index(roads.len())];
        let cells = dice.whole(settings.zone_cells_min, settings.zone_cells_max) as usize;
        let zone = grow(plot, road, cells, dice);
        if zone.len() >= smallest {
            for cell in zone {
                plot.set(cell, Terrain::BUILDING);
            }
            left -= 1;
            if left == 0 {
                break;
            }
        }
    }
}

/// Up to `cells` touching cells, starting beside `road` and clear of other zones.
fn grow(plot: &Plot, road: HexCoord, cells: usize, dice: &mut Dice) -> Vec<HexCoord> {
    let is_free = |&cell: &HexCoord| {
        plot.is(cell, Terrain::GROUND) && plot.around(cell, Terrain::BUILDING) == 0
    };
    let mut zone = Vec::new();
    let mut frontier: Vec<_> = plot.layout.edge_neighbours(road).filter(is_free).collect();
    while zone.len() < cells && !frontier.is_empty() {
        // The nearer of two draws keeps a zone compact and by its road.
        let [a, b] = [(); 2].map(|()| frontier[dice.index(frontier.len())]);
        let cell = if plot.layout.steps(road, b) < plot.layout.steps(road, a) { b } else { a };
        frontier.retain(|&other| other != cell && !zone.is_empty());
        zone.push(cell);

        let beside = plot.layout.edge_neighbours(cell).filter(is_free);
        frontier.extend(beside.filter(|other| !zone.contains(other)));
    }
    zone
}
