//! Who stands where.

use std::collections::BTreeMap;

use crate::grid::HexCoord;

/// A cell already holds something.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("cell {0} is occupied")]
pub struct Occupied(pub HexCoord);

/// At most one occupant on each cell, looked up in either direction. `K` names an occupant: a
/// [`UnitId`](super::UnitId), an entity, or anything else.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Occupancy<K> {
    occupants: BTreeMap<HexCoord, K>,
    cells: BTreeMap<K, HexCoord>,
}

impl<K> Default for Occupancy<K> {
    fn default() -> Self {
        Self { occupants: BTreeMap::new(), cells: BTreeMap::new() }
    }
}

impl<K: Copy + Ord> Occupancy<K> {
    /// Puts an occupant on a cell, taking it from where it was. A refusal changes nothing.
    pub fn place(&mut self, occupant: K, cell: HexCoord) -> Result<(), Occupied> {
        if self.occupant(cell).is_some_and(|other| other != occupant) {
            return Err(Occupied(cell));
        }
        self.remove(occupant);
        self.occupants.insert(cell, occupant);
        self.cells.insert(occupant, cell);
        Ok(())
    }

    /// Takes an occupant away, and tells where it was.
    pub fn remove(&mut self, occupant: K) -> Option<HexCoord> {
        let cell = self.cells.remove(&occupant)?;
        self.occupants.remove(&cell);
        Some(cell)
    }

    /// Who is on a cell.
    pub fn occupant(&self, cell: HexCoord) -> Option<K> {
        self.occupants.get(&cell).copied()
    }

    /// Where an occupant is.
    pub fn cell(&self, occupant: K) -> Option<HexCoord> {
        self.cells.get(&occupant).copied()
    }
}
