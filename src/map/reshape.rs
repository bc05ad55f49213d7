//! Growing and cropping a map from any side.

use std::sync::Arc;

use super::{Art, Asteroid, Cell, Details, LayerContent, Map, Placed, Terrain};
use crate::grid::{GridSize, HexCoord, SizeError};

/// How many cells to add on each side of a map. A negative number crops.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Margins {
    /// Columns before the first.
    pub left: i32,
    /// Rows above the first.
    pub top: i32,
    /// Columns after the last.
    pub right: i32,
    /// Rows below the last.
    pub bottom: i32,
}

impl Margins {
    /// The size that a map would have with these margins.
    pub fn applied_to(self, size: GridSize) -> Result<GridSize, SizeError> {
        let side = |old: u32, before: i32, after: i32| {
            (i64::from(old) + i64::from(before) + i64::from(after)).max(0) as u64
        };
        let columns = side(size.columns(), self.left, self.right);
        GridSize::checked(columns, side(size.rows(), self.top, self.bottom))
    }
}

/// A value for each cell of `size`: the one at its `source` in `old`, or else `fill`.
fn regrid<T: Copy>(
    old: &[T],
    size: GridSize,
    source: impl Fn(HexCoord) -> Option<usize>,
    fill: T,
) -> Vec<T> {
    let mut new = Vec::with_capacity(size.area());
    size.cells().for_each(|at| new.push(source(at).map_or(fill, |index| old[index])));
    new
}

impl Map {
    /// A copy with cells added or removed at the sides. Every cell that is left keeps its
    /// neighbours and its printed number, which may take the layout from odd to even or back.
    /// New cells get the [`open_terrain`](Self::open_terrain), or are empty among tiles placed by hand.
    pub fn resized(&self, margins: Margins) -> Result<Self, SizeError> {
        let size = margins.applied_to(self.size)?;
        // Moving further than the widest map leaves nothing, and must not overflow.
        let far = GridSize::MAX_SIDE as i32;
        let (left, top) = (margins.left.clamp(-far, far), margins.top.clamp(-far, far));
        let moved = |cell: HexCoord| Some(cell.offset(left, top)).filter(|&at| size.contains(at));
        let source = |at: HexCoord| self.size.index(at.offset(-left, -top));
        let fill = if self.art.has_placed_tiles() { Terrain::EMPTY } else { self.open_terrain() };
        let cells = regrid(&self.cells, size, source, Cell::from(fill));

        let mut art = self.art.clone();
        let tile_layers = art.layers.iter().filter(|layer| layer.placed().is_some()).count();
        Art::check_layer_count(tile_layers, size).map_err(|_| SizeError::TooManyLayers(size))?;
        for layer in &mut art.layers {
            if let LayerContent::Tiles(tiles) = &mut layer.content {
                *tiles = Arc::new(regrid(tiles, size, source, Placed::NOTHING));
            }
        }

        let rocks = self.details.asteroids.all().iter();
        let details = Details {
            geometry: self.geometry().after_moving(left, top),
            asteroids: rocks
                .filter_map(|rock| Some(Asteroid { anchor: moved(rock.anchor)?, ..rock.clone() }))
                .collect(),
            origin: self.details.origin.offset(-left, -top),
            ..self.details.clone()
        };
        let labels = self.labels.iter().filter_map(|(&at, text)| Some((moved(at)?, text.clone())));
        Ok(Self { labels: labels.collect(), art, ..Self::unchecked(size, cells, details) })
    }

    /// What the map's features stand in: the commonest of ground, space, water, land and empty
    /// along its border.
    pub fn open_terrain(&self) -> Terrain {
        let last = self.size.region().last;
        let across =
            (0..=last.col).flat_map(|col| [0, last.row].map(|row| HexCoord::new(col, row)));
        let down = (0..=last.row).flat_map(|row| [0, last.col].map(|col| HexCoord::new(col, row)));
        let border = across.chain(down);
        let count =
            |&open: &Terrain| border.clone().filter(|&at| self.terrain(at) == Some(open)).count();
        // Of equals the last wins.
        let open = [Terrain::EMPTY, Terrain::LAND, Terrain::WATER, Terrain::SPACE, Terrain::GROUND];
        open.into_iter().max_by_key(count).unwrap_or_default()
    }
}
