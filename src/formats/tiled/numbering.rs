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
    /// The numbers below this are the same as ours.
    same: u32,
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
        let plain: Vec<_> = [Placed::NOTHING].into_iter().chain(run).collect();
        let same = (0..).zip(&plain).take_while(|&(gid, placed)| placed.number() == gid).count();
        Self { plain, same: same as u32, tiles }
    }

    #[expect(clippy::needless_bitwise_bool, reason = "with no branch the check is vectorised")]
    pub fn translate(&self, numbers: Vec<u32>, grid: &Grid) -> Result<Vec<Placed>, Unknown> {
        // Usually nothing is flipped and our numbers are Tiled's, which leaves nothing to do.
        if numbers.iter().fold(true, |all, &number| all & (number < self.same)) {
            return Ok(numbers.into_iter().map(Placed::numbered).collect());
        }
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
