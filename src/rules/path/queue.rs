//! A priority queue for costs that rise in small whole steps.

use super::lattice::Spot;

/// More than the estimate can rise in one step: its cost, plus as much again for heading away.
const BUCKETS: usize = 512;
const NONE: u32 = u32::MAX;

#[derive(Debug, Clone, Copy)]
struct Entry {
    spot: Spot,
    /// The entry beneath it in its bucket.
    below: u32,
}

/// A ring of stacks, one for each priority. Of equals, the last in is the first out.
#[derive(Debug, Clone)]
pub(super) struct Queue {
    entries: Vec<Entry>,
    tops: Box<[u32; BUCKETS]>,
    lowest: u32,
    waiting: u32,
}

impl Default for Queue {
    fn default() -> Self {
        Self { entries: Vec::new(), tops: Box::new([NONE; BUCKETS]), lowest: 0, waiting: 0 }
    }
}

impl Queue {
    pub(super) fn restart(&mut self, spot: Spot, priority: u32) {
        if self.waiting > 0 {
            self.tops.fill(NONE);
        }
        self.entries.clear();
        (self.lowest, self.waiting) = (priority, 0);
        self.push(spot, priority);
    }

    #[inline]
    pub(super) fn push(&mut self, spot: Spot, priority: u32) {
        let top = &mut self.tops[priority as usize % BUCKETS];
        let below = std::mem::replace(top, self.entries.len() as u32);
        self.entries.push(Entry { spot, below });
        self.waiting += 1;
    }

    /// The spot with the lowest priority, and that priority.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Spot, u32)> {
        self.waiting = self.waiting.checked_sub(1)?;
        loop {
            let top = &mut self.tops[self.lowest as usize % BUCKETS];
            if let Some(entry) = self.entries.get(*top as usize) {
                *top = entry.below;
                return Some((entry.spot, self.lowest));
            }
            self.lowest += 1;
        }
    }

    /// Everything pushed since the restart.
    pub(super) fn history(&self) -> impl ExactSizeIterator<Item = Spot> {
        self.entries.iter().map(|entry| entry.spot)
    }
}
