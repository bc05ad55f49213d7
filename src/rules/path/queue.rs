//! A priority queue for costs that rise in small whole steps.

use std::{iter, mem};

use super::lattice::Spot;

/// More than the estimate can rise in one step: its cost, plus as much again for heading away.
const BUCKETS: usize = 512;
const NONE: u32 = u32::MAX;

/// One way of getting to a spot.
#[derive(Debug, Clone, Copy)]
pub(super) struct Arrival {
    pub(super) spot: Spot,
    pub(super) cost: u32,
    /// The number of the arrival that it came from.
    pub(super) after: u32,
}

#[derive(Debug, Clone, Copy)]
struct Entry {
    arrival: Arrival,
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
        self.push(Arrival { spot, cost: 0, after: NONE }, priority);
    }

    #[inline]
    pub(super) fn push(&mut self, arrival: Arrival, priority: u32) {
        let top = &mut self.tops[priority as usize % BUCKETS];
        let below = mem::replace(top, self.entries.len() as u32);
        self.entries.push(Entry { arrival, below });
        self.waiting += 1;
    }

    /// The arrival with the lowest priority, and its number; `None` once that is above `limit`.
    #[inline]
    pub(super) fn pop(&mut self, limit: u32) -> Option<(Arrival, u32)> {
        while self.waiting > 0 && self.lowest <= limit {
            let top = &mut self.tops[self.lowest as usize % BUCKETS];
            if let Some(entry) = self.entries.get(*top as usize) {
                self.waiting -= 1;
                return Some((entry.arrival, mem::replace(top, entry.below)));
            }
            self.lowest += 1;
        }
        None
    }

    /// The spots on the way to an arrival, from it back to the start.
    pub(super) fn trail(&self, number: u32) -> impl Iterator<Item = Spot> {
        let entry = |number: u32| self.entries.get(number as usize);
        iter::successors(entry(number), move |last| entry(last.arrival.after))
            .map(|entry| entry.arrival.spot)
    }

    /// Everything pushed since the restart.
    pub(super) fn history(&self) -> impl Iterator<Item = Spot> {
        self.entries.iter().map(|entry| entry.arrival.spot)
    }
}
