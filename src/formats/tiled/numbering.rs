//! From a map's tile numbers to our tiles.

use std::collections::HashMap;

use super::{
    grid::{GID, Grid},
    tilesets::Imported,
};
use crate::map::{Placed, Pose, TileId};

pub(super) struct Numbering {
    /// By number, for as long as the numbers run on from 0. Most tiles are found here at once.
    plain: Vec<Placed>,
    tiles: HashMap<u32, TileId>,
}

/// A number that is in no tileset, and its place in a block.
pub(super) struct Unknown {
    pub index: usize,
    pub gid: u32,
}

impl Numbering {
    pub fn new(tilesets: &[Imported]) -> Self {
        let gids = tilesets
            .iter()
            .flat_map(|set| set.ids.iter().map(|id| id.saturating_add(set.first_gid)));
        let tiles: HashMap<_, _> = gids.zip((0..).map(TileId)).collect();
        let run = (1..GID).map_while(|gid| Some(Placed::new(*tiles.get(&gid)?, Pose::default())));
        Self { plain: [Placed::NOTHING].into_iter().chain(run).collect(), tiles }
    }

    pub fn translate(&self, numbers: Vec<u32>, grid: &Grid) -> Result<Vec<Placed>, Unknown> {
        let mut unknown = None;
        let one = |(index, number): (usize, u32)| match self.plain.get(number as usize) {
            Some(&placed) => placed,
            None => self.look_up(number, grid).unwrap_or_else(|| {
                unknown.get_or_insert(Unknown { index, gid: number & GID });
                Placed::NOTHING
            }),
        };
        // Collecting reuses the numbers' memory.
        let placed = numbers.into_iter().enumerate().map(one).collect();
        unknown.map_or(Ok(placed), Err)
    }

    fn look_up(&self, number: u32, grid: &Grid) -> Option<Placed> {
        let gid = number & GID;
        let tile = match self.plain.get(gid as usize) {
            Some(placed) => placed.tile(),
            None => Some(*self.tiles.get(&gid)?),
        };
        Some(tile.map_or(Placed::NOTHING, |tile| grid.placed(tile, number)))
    }
}
