//! The map as a resource.

use std::ops::Deref;

use bevy::prelude::*;

use crate::map::{Details, Edit, History, Map, MapError};

/// The app's map, with its undo history. It reads as a [`Map`], and changes only by checked edits.
#[derive(Resource, Debug, Clone, Default)]
pub struct WorldMap {
    map: Map,
    history: History,
}

impl WorldMap {
    /// Holds `map`, with nothing to undo.
    pub fn new(map: Map) -> Self {
        Self { map, history: History::default() }
    }

    /// Makes an edit as a new undo step. A refused edit changes nothing.
    pub fn apply(&mut self, edit: impl Into<Edit>) -> Result<(), MapError> {
        self.history.end_step();
        self.amend(edit)
    }

    /// Makes an edit that is undone together with the one before, as the parts of a stroke are.
    pub fn amend(&mut self, edit: impl Into<Edit>) -> Result<(), MapError> {
        let inverse = self.map.apply(edit.into())?;
        self.history.record(inverse);
        Ok(())
    }

    /// Swaps in a freshly made map that keeps this one's terrain kinds, tilesets, scale and numbers. With
    /// `amend` it is undone together with the edit before.
    pub fn replace_ground(&mut self, mut made: Map, amend: bool) -> Result<(), MapError> {
        let Details { kinds, numbers, scale, origin, .. } = self.details().clone();
        let origin = if made.size() == self.size() { origin } else { made.details().origin };
        made.apply(Details { kinds, origin, numbers, scale, ..made.details().clone() }.into())?;
        made.apply(self.art().terrain_only().into())?;
        if amend { self.amend(made) } else { self.apply(made) }
    }

    /// Takes back the newest step. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.history.undo(&mut self.map)
    }

    /// Makes the last undone step again. Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        self.history.redo(&mut self.map)
    }

    /// What can be undone and redone.
    pub const fn history(&self) -> &History {
        &self.history
    }
}

impl Deref for WorldMap {
    type Target = Map;

    fn deref(&self) -> &Map {
        &self.map
    }
}
