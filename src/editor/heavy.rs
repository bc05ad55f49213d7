//! Changes to very many cells, which hold a frame. They wait until "Working" is on screen.

use std::{collections::VecDeque, error::Error};

use bevy::prelude::*;

use super::{EditorSystems, Notices};
use crate::{ecs::WorldMap, view::Awake};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Heavy>()
        .add_systems(Update, work.after(EditorSystems::Tools).before(EditorSystems::Act));
}

/// Changing this many cells and their entities takes a few hundredths of a second.
const HEAVY_CELLS: usize = 200_000;
/// A change asked for from the interface is announced only in the frame after.
const FRAMES_TO_SHOW: u8 = 2;

/// A change is made, or refused with any error.
pub(super) type Outcome = Result<(), Box<dyn Error>>;
type Change = Box<dyn FnOnce(&mut WorldMap) -> Outcome + Send + Sync>;

/// The changes that are waiting, in order.
#[derive(Resource, Default)]
pub(super) struct Heavy {
    waiting: VecDeque<Change>,
    frames_shown: u8,
}

impl Heavy {
    /// Makes a change to about so many cells: now if they are few, and otherwise very soon.
    pub(super) fn change(
        &mut self,
        map: &mut WorldMap,
        cells: usize,
        change: impl FnOnce(&mut WorldMap) -> Outcome + Send + Sync + 'static,
    ) -> Outcome {
        if cells < HEAVY_CELLS && !self.is_busy() {
            return change(map);
        }
        self.waiting.push_back(Box::new(change));
        Ok(())
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Drops what is waiting, which was meant for a map that is no longer open.
    pub(super) fn cancel(&mut self) {
        *self = Self::default();
    }
}

fn work(
    mut heavy: ResMut<Heavy>,
    mut map: ResMut<WorldMap>,
    mut notices: ResMut<Notices>,
    mut awake: ResMut<Awake>,
) {
    if !heavy.is_busy() {
        return;
    }
    awake.keep();
    heavy.frames_shown += 1;
    if heavy.frames_shown > FRAMES_TO_SHOW {
        for change in std::mem::take(&mut *heavy).waiting {
            notices.check(change(&mut map));
        }
    }
}
