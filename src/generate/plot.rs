//! The cells while a generator works on them.

use super::Dice;
use crate::grid::{GridSize, HexCoord, Layout};
use crate::map::{Details, Map, Terrain};

/// The stated counts hold for maps from this many cells...
const SMALL: f64 = 400.0;
/// ...to this many.
const LARGE: f64 = 2500.0;

pub(super) struct Plot {
    pub size: GridSize,
    pub layout: Layout,
    pub cells: Vec<Terrain>,
}

impl Plot {
    pub fn new(size: GridSize, layout: Layout) -> Self {
        Self { size, layout, cells: vec![Terrain::GROUND; size.area()] }
    }

    pub fn fill(&mut self, terrain: Terrain) {
        self.cells.fill(terrain);
    }

    #[inline]
    pub fn is(&self, cell: HexCoord, terrain: Terrain) -> bool {
        self.size.index(cell).is_some_and(|index| self.cells[index] == terrain)
    }

    /// Cells off the map are left alone.
    pub fn set(&mut self, cell: HexCoord, terrain: Terrain) {
        if let Some(index) = self.size.index(cell) {
            self.cells[index] = terrain;
        }
    }

    /// How many of a cell's neighbours have this terrain.
    pub fn around(&self, cell: HexCoord, terrain: Terrain) -> usize {
        self.layout.neighbours(cell).filter(|&other| self.is(other, terrain)).count()
    }

    #[inline]
    pub fn is_border(&self, cell: HexCoord) -> bool {
        let last = self.size.region().last;
        cell.col == 0 || cell.row == 0 || cell.col == last.col || cell.row == last.row
    }

    pub fn any_cell(&self, dice: &mut Dice) -> HexCoord {
        self.size.cell(dice.index(self.cells.len()))
    }

    pub fn is_large(&self) -> bool {
        self.abundance() > 1.0
    }

    /// What to multiply a stated count by on a map of this area.
    pub fn abundance(&self) -> f64 {
        let area = self.size.area() as f64;
        area / area.clamp(SMALL, LARGE)
    }

    pub fn into_map(self, details: Details) -> Map {
        Map::new(self.size, self.cells.into_iter().map(Into::into).collect(), details)
            .expect("generators use built-in terrain and keep asteroids on the map")
    }
}
