//! Maps to test on.

use hexfield::{
    grid::{Geometry, GridSize, HexCoord, Layout},
    map::{Cell, Cover, Details, Map, Terrain, TerrainKind},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};

pub const fn at(col: i32, row: i32) -> HexCoord {
    HexCoord::new(col, row)
}

pub fn open(layout: Layout, columns: u32, rows: u32) -> Map {
    Map::filled(GridSize::new(columns, rows).unwrap(), Geometry::regular(layout), Terrain::GROUND)
}

pub fn walled(mut map: Map, walls: impl IntoIterator<Item = HexCoord>) -> Map {
    map.apply(map.block(walls, true)).unwrap();
    map
}

pub fn any_cell(map: &Map, random: &mut Rng) -> HexCoord {
    map.size().cell(random.random_range(0..map.size().area()))
}

pub fn any_content(map: &Map, random: &mut Rng) -> Cell {
    let mut terrains = map.kinds().terrains();
    let terrain = terrains.nth(random.random_range(0..terrains.len())).unwrap();
    Cell { terrain, blocked: random.random_bool(0.1) }
}

/// Maps in every layout, from nearly open to crowded, half of them with odd kinds of their own.
pub fn random_maps(count: u64, longest_side: u32) -> impl Iterator<Item = (Map, Rng)> {
    (0..count).map(move |seed| {
        let mut random = Rng::seed_from_u64(seed);
        let [columns, rows] = [0; 2].map(|_| random.random_range(1..=longest_side));
        let mut details = Details::new(Geometry::regular(Layout::ALL[seed as usize % 5]));
        for (kind, most) in [3, 3, 6, 6, 255].into_iter().enumerate().filter(|_| seed % 2 == 0) {
            let kind = TerrainKind::new(format!("own {kind}"))
                .with_cost(random.random_range(0..=most))
                .with_height(random.random_range(0..=most))
                .with_cover(Cover::Height(random.random_range(0..=most)));
            details.kinds.define(kind).unwrap();
        }
        let size = GridSize::new(columns, rows).unwrap();
        let blank = Map::new(size, vec![Cell::default(); size.area()], details.clone()).unwrap();
        let crowding = random.random_range(0.02..0.9);
        let cells = size.cells().map(|_| {
            let content = any_content(&blank, &mut random);
            if random.random_bool(crowding) { content } else { Cell::default() }
        });
        (Map::new(size, cells.collect(), details).unwrap(), random)
    })
}
