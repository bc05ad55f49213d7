//! Keeps a copy of unsaved work, so that a crash, a kill or a reload loses nothing.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;

use super::{
    Document, Storage,
    document::Origin,
    host::{Delivery, Host, Job},
    platform::Slot,
};
use crate::{
    ecs::WorldMap,
    formats::{FileError, hexmap},
    map::{Map, Revision},
    view::Pointer,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Autosave>().add_systems(PostUpdate, keep_copy);
}

/// An unsaved map.
pub(super) struct Work {
    pub(super) map: Map,
    pub(super) origin: Origin,
}

enum Update {
    Keep(Box<Work>),
    Clear,
}

/// The slot, and the newest update that it has yet to take.
struct Store {
    slot: Slot,
    waiting: Mutex<Option<Update>>,
}

impl Store {
    fn waiting(&self) -> MutexGuard<'_, Option<Update>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn catch_up(&self, cells: usize) -> Result<(), FileError> {
        while self.waiting().is_some() {
            self.slot.lull(cells).await;
            let update = self.waiting().take();
            match update {
                Some(Update::Keep(work)) => {
                    self.slot.write(hexmap::write_to_keep(&work.map)?, work.origin).await?;
                }
                Some(Update::Clear) => self.slot.clear().await?,
                None => {}
            }
        }
        Ok(())
    }
}

/// This window's own place for unsaved work. No other window writes to it.
#[derive(Resource)]
pub(super) struct Autosave {
    store: Arc<Store>,
    /// The state of the map that the store was last given.
    kept: Option<Revision>,
    writing: Job,
}

impl FromWorld for Autosave {
    fn from_world(world: &mut World) -> Self {
        let slot = Slot::new(world.resource::<Storage>());
        let store = Arc::new(Store { slot, waiting: Mutex::new(None) });
        Self { store, kept: None, writing: Job::default() }
    }
}

impl Autosave {
    pub(super) fn is_writing(&self) -> bool {
        self.writing.is_running()
    }

    /// Whether a window that is no longer open has left unsaved work.
    pub(super) fn has_abandoned_work(&self) -> bool {
        self.store.slot.has_abandoned_work()
    }

    /// Takes over the newest work that was left behind. Work that cannot be read is set aside.
    pub(super) fn recover(&mut self) -> Option<Result<Work, String>> {
        let found = self
            .store
            .slot
            .adopt(|bytes, origin| Ok(Work { map: hexmap::read(bytes)?, origin }))?;
        // A write of the map that was given up may be on its way, so this one is written again.
        self.kept = None;
        Some(found.map_err(|error| format!("An unsaved map could not be recovered: {error}")))
    }

    /// Drops the copy for good, as the editor closes.
    pub(super) fn discard(&mut self) {
        self.store.slot.close();
    }
}

fn keep_copy(
    mut autosave: ResMut<Autosave>,
    host: Res<Host>,
    document: Res<Document>,
    map: Res<WorldMap>,
    pointer: Res<Pointer>,
    buttons: Res<ButtonInput<MouseButton>>,
) {
    let wanted = document.has_unsaved_changes().then(|| map.revision());
    let mid_stroke = pointer.is_pressed() || buttons.pressed(MouseButton::Left);
    if wanted != autosave.kept && !mid_stroke {
        autosave.kept = wanted;
        let work = |_| Work { map: Map::clone(&map), origin: document.origin.clone() };
        let update = wanted.map(work).map(Box::new).map_or(Update::Clear, Update::Keep);
        *autosave.store.waiting() = Some(update);
    }
    if autosave.store.waiting().is_none() || autosave.is_writing() {
        return;
    }
    let (store, cells) = (autosave.store.clone(), map.size().area());
    autosave.writing = host.spawn_quietly(async move {
        store.catch_up(cells).await.map_or_else(
            |error| Delivery::Failed(format!("Autosave failed, so save your work: {error}")),
            |()| Delivery::Nothing,
        )
    });
}
