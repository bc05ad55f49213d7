//! Undo and redo.

use std::collections::VecDeque;

use super::{Cell, Edit, Map};

#[derive(Debug, Clone)]
struct Step {
    /// Inverses in the order their edits were made; they are applied backwards.
    inverses: Vec<Edit>,
    bytes: usize,
}

impl Step {
    fn cells(&self) -> usize {
        self.bytes / size_of::<Cell>()
    }
}

/// The inverses of the edits made to one map, within a memory budget.
///
/// It must see every edit made to that map: hand each result of [`Map::apply`] to
/// [`record`](Self::record).
#[derive(Debug, Clone)]
pub struct History {
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    /// Whether the newest step still takes edits.
    step_open: bool,
    bytes: usize,
    budget: usize,
}

impl History {
    /// A history that forgets its oldest steps once it holds more than `budget` bytes. The newest
    /// step is always kept.
    pub const fn with_budget(budget: usize) -> Self {
        Self { undo: VecDeque::new(), redo: Vec::new(), step_open: false, bytes: 0, budget }
    }

    /// Adds an edit's inverse to the step in progress, or starts one.
    pub fn record(&mut self, inverse: Edit) {
        if inverse.is_nothing() {
            return;
        }
        self.bytes -= self.redo.drain(..).map(|step| step.bytes).sum::<usize>();
        if !std::mem::replace(&mut self.step_open, true) {
            self.undo.push_back(Step { inverses: Vec::new(), bytes: 0 });
        }
        // A snapshot undoes whatever follows it, so dragging a generator's slider keeps one map.
        if let Some(step) = self.undo.back_mut()
            && !matches!(step.inverses.last(), Some(Edit::Replace(_)))
        {
            let bytes = inverse.bytes();
            step.bytes += bytes;
            self.bytes += bytes;
            step.inverses.push(inverse);
        }
        self.keep_to_budget();
    }

    fn keep_to_budget(&mut self) {
        while self.bytes > self.budget
            && self.undo.len() > 1
            && let Some(oldest) = self.undo.pop_front()
        {
            self.bytes -= oldest.bytes;
        }
    }

    /// Ends the step in progress, so that the next edit is undone on its own.
    pub const fn end_step(&mut self) {
        self.step_open = false;
    }

    /// Whether the last thing done was an edit, rather than an undo or a redo.
    pub const fn is_recording(&self) -> bool {
        self.step_open
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Roughly how many cells an undo would touch.
    pub fn undo_cells(&self) -> usize {
        self.undo.back().map_or(0, Step::cells)
    }

    /// Roughly how many cells a redo would touch.
    pub fn redo_cells(&self) -> usize {
        self.redo.last().map_or(0, Step::cells)
    }

    /// Takes back the newest step. Returns whether there was one.
    pub fn undo(&mut self, map: &mut Map) -> bool {
        let reversed = self.undo.pop_back().and_then(|step| self.reverse(step, map));
        reversed.map(|step| self.redo.push(step)).is_some()
    }

    /// Makes the last undone step again. Returns whether there was one.
    pub fn redo(&mut self, map: &mut Map) -> bool {
        let reversed = self.redo.pop().and_then(|step| self.reverse(step, map));
        reversed.map(|step| self.undo.push_back(step)).is_some()
    }

    /// Applies a step and returns its opposite. A step that the map refuses is dropped.
    fn reverse(&mut self, mut step: Step, map: &mut Map) -> Option<Step> {
        self.end_step();
        self.bytes -= step.bytes;
        step.inverses.reverse();
        let inverse = map.apply(Edit::Batch(step.inverses)).ok()?;
        let bytes = inverse.bytes();
        self.bytes += bytes;
        Some(Step { inverses: vec![inverse], bytes })
    }

    /// Forgets every step.
    pub fn clear(&mut self) {
        *self = Self::with_budget(self.budget);
    }

    /// Roughly the memory that the steps hold.
    pub const fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Default for History {
    /// A budget of 128 MB.
    fn default() -> Self {
        Self::with_budget(128 << 20)
    }
}
