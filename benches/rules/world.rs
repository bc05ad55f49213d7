//! The maps to measure on.

use std::cell::OnceCell;

use hexfield::{
    generate::{Generator, Recipe},
    grid::{GridSize, HexCoord},
    map::Map,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};

pub const TERRAINS: [&str; 4] = ["dustbowl", "space", "island", "30% walls"];

/// A map that is generated only if a row needs it.
pub struct World {
    pub name: String,
    pub side: u32,
    terrain: &'static str,
    seed: u64,
    map: OnceCell<Map>,
}

impl World {
    pub fn new(terrain: &'static str, side: u32, random: &mut Rng) -> Self {
        let name = format!("{terrain} {side}x{side}");
        Self { name, side, terrain, seed: random.random(), map: OnceCell::new() }
    }

    pub fn map(&self) -> &Map {
        self.map.get_or_init(|| {
            let size = GridSize::new(self.side, self.side).unwrap();
            let generator = self.terrain.parse().unwrap_or(Generator::Blank);
            let mut map =
                Recipe { generator, seed: self.seed, size, ..Recipe::default() }.generate();
            if generator == Generator::Blank {
                let mut random = Rng::seed_from_u64(self.seed);
                let walls = size.cells().filter(|_| random.random_bool(0.3));
                map.apply(map.block(walls, true)).unwrap();
            }
            map
        })
    }
}

/// An endless supply of passable cells.
pub fn open_cells<'a>(map: &'a Map, random: &'a mut Rng) -> impl Iterator<Item = HexCoord> + 'a {
    let any = move || map.size().cell(random.random_range(0..map.size().area()));
    std::iter::repeat_with(any).filter(|&cell| map.cost(cell).is_some())
}
