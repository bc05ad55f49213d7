//! A short record of recent edits, so that derived data updates only what changed.

use std::{
    collections::VecDeque,
    sync::atomic::{AtomicU64, Ordering},
};

use crate::grid::HexCoord;

/// Names one state of one map. No two different states share one, even on different maps.
///
/// The default names no state, so everything has changed since it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Revision(u64);

impl Revision {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What differs between two states of a map.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Changes {
    /// At most these cells, which may repeat. Empty when nothing has changed.
    Cells(Vec<HexCoord>),
    /// Anything, the size and layout included.
    Everything,
}

#[derive(Debug, Clone)]
struct Entry {
    before: Revision,
    cells: Vec<HexCoord>,
}

#[derive(Debug, Clone)]
pub(super) struct Journal {
    revision: Revision,
    entries: VecDeque<Entry>,
    /// The cells over all entries, counting one more for each entry.
    weight: usize,
}

impl Journal {
    /// Past this many cells, starting afresh is about as quick as going through the list.
    const MAX_WEIGHT: usize = 1 << 15;

    pub(super) fn new() -> Self {
        Self { revision: Revision::fresh(), entries: VecDeque::new(), weight: 0 }
    }

    pub(super) const fn revision(&self) -> Revision {
        self.revision
    }

    pub(super) fn record(&mut self, cells: impl ExactSizeIterator<Item = HexCoord>) {
        if cells.len() >= Self::MAX_WEIGHT {
            *self = Self::new();
            return;
        }
        self.weight += cells.len() + 1;
        let before = std::mem::replace(&mut self.revision, Revision::fresh());
        self.entries.push_back(Entry { before, cells: cells.collect() });
        while self.weight > Self::MAX_WEIGHT
            && let Some(oldest) = self.entries.pop_front()
        {
            self.weight -= oldest.cells.len() + 1;
        }
    }

    pub(super) fn since(&self, revision: Revision) -> Changes {
        if revision == self.revision {
            return Changes::Cells(Vec::new());
        }
        match self.entries.iter().rposition(|entry| entry.before == revision) {
            Some(first) => {
                let entries = self.entries.range(first..);
                Changes::Cells(entries.flat_map(|entry| &entry.cells).copied().collect())
            }
            None => Changes::Everything,
        }
    }
}
