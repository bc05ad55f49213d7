//! How many cells there are of each kind, kept up edit by edit.

use super::{Cell, Terrain, TerrainKinds};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Census(Box<[u32; TerrainKinds::MAX]>);

impl Census {
    pub(super) fn of(cells: &[Cell]) -> Self {
        // Neighbours are mostly alike, and with one tally each count would wait for the last.
        let mut tallies = [[0; TerrainKinds::MAX]; 4];
        let mut tally = |cells: &[Cell]| {
            for (tally, cell) in tallies.iter_mut().zip(cells) {
                tally[cell.terrain.index()] += 1;
            }
        };
        let (fours, rest) = cells.as_chunks::<4>();
        for four in fours {
            tally(four);
        }
        tally(rest);
        Self(Box::new(std::array::from_fn(|kind| tallies.iter().map(|tally| tally[kind]).sum())))
    }

    #[inline]
    pub(super) fn count(&self, terrain: Terrain) -> usize {
        self.0[terrain.index()] as usize
    }

    /// Whether all cells are of the first so many kinds.
    pub(super) fn is_within(&self, kinds: usize) -> bool {
        self.0[kinds..].iter().all(|&count| count == 0)
    }

    #[inline]
    pub(super) fn replace(&mut self, old: Terrain, new: Terrain) {
        self.0[old.index()] -= 1;
        self.0[new.index()] += 1;
    }
}
