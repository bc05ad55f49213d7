//! The generators keep their stated counts and shapes, at any size and with any settings.

mod dustbowl;
mod island;
mod recipes;
mod space;

use std::collections::BTreeSet;

use hexfield::generate::{Generator, Recipe};
use hexfield::grid::{Geometry, GridSize, HexCoord, Layout};
use hexfield::map::{Map, Terrain};

fn recipe(generator: Generator, seed: u64, [columns, rows]: [u32; 2], layout: Layout) -> Recipe {
    let size = GridSize::new(columns, rows).unwrap();
    Recipe { generator, seed, size, geometry: Geometry::regular(layout), ..Recipe::default() }
}

/// Three hundred recipes, over every layout and the sizes that the counts are stated for.
fn ordinary(generator: Generator) -> impl Iterator<Item = Recipe> {
    let sizes = [[20, 20], [40, 30], [50, 50], [18, 60]];
    (0..300).map(move |seed| recipe(generator, seed as u64, sizes[seed % 4], Layout::ALL[seed % 5]))
}

fn cells_of(map: &Map, terrain: Terrain) -> BTreeSet<HexCoord> {
    map.size().cells().filter(|&cell| map.terrain(cell) == Some(terrain)).collect()
}

fn share_of(map: &Map, terrain: Terrain) -> f64 {
    map.count(terrain) as f64 / map.size().area() as f64
}

/// The groups of touching cells of one terrain.
fn patches(map: &Map, terrain: Terrain) -> Vec<Vec<HexCoord>> {
    let mut left = cells_of(map, terrain);
    let mut patches = Vec::new();
    while let Some(start) = left.pop_first() {
        let onward = |&cell: &HexCoord| -> Vec<_> {
            map.neighbours(cell).filter(|other| left.remove(other)).collect()
        };
        patches.push(pathfinding::prelude::bfs_reach(start, onward).collect());
    }
    patches
}

/// Which of the map's four sides a cell lies on.
fn sides(map: &Map, cell: HexCoord) -> impl Iterator<Item = usize> + use<> {
    let last = map.size().region().last;
    let is_on = [cell.row == 0, cell.col == last.col, cell.row == last.row, cell.col == 0];
    (0..4).filter(move |&side| is_on[side])
}
