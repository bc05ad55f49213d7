//! Keeps a copy of unsaved work, so that a crash, a kill or a reload loses nothing.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{
    Document, Storage,
    host::{Delivery, Host},
    platform::Slot,
};
use crate::{
    ecs::WorldMap,
    formats::hexmap,
    map::{Map, Revision},
    view::Pointer,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Autosave>().add_systems(PostUpdate, keep_copy);
}

/// What an autosave is called while it runs. The editor shows no progress for it.
pub(super) const AUTOSAVING: &str = "Autosaving";

/// An unsaved map that was found.
pub(super) struct Work {
    pub(super) map: Map,
    /// The file that it had come from.
    pub(super) source: Option<PathBuf>,
}

/// This window's own place for unsaved work. No other window writes to it.
#[derive(Resource)]
pub(super) struct Autosave {
    slot: Arc<Slot>,
    /// The state of the map that the slot holds, or failed to take.
    kept: Option<Revision>,
}

impl FromWorld for Autosave {
    fn from_world(world: &mut World) -> Self {
        Self { slot: Arc::new(Slot::new(world.resource::<Storage>())), kept: None }
    }
}

impl Autosave {
    /// Whether a window that is no longer open has left unsaved work.
    pub(super) fn has_abandoned_work(&self) -> bool {
        self.slot.has_abandoned_work()
    }

    /// Takes over the newest work that was left behind. Work that cannot be read is set aside.
    pub(super) fn recover(&mut self) -> Option<Result<Work, String>> {
        let found =
            self.slot.adopt(|bytes, source| Ok(Work { map: hexmap::read(bytes)?, source }))?;
        if let Ok(work) = &found {
            self.kept = Some(work.map.revision());
        }
        Some(found.map_err(|error| format!("An unsaved map could not be recovered: {error}")))
    }

    /// Drops the copy for good, as the editor closes.
    pub(super) fn discard(&mut self) {
        self.slot.close();
    }
}

fn keep_copy(
    mut autosave: ResMut<Autosave>,
    mut host: ResMut<Host>,
    document: Res<Document>,
    map: Res<WorldMap>,
    pointer: Res<Pointer>,
    buttons: Res<ButtonInput<MouseButton>>,
) {
    let wanted = document.has_unsaved_changes().then(|| map.revision());
    let mid_stroke = pointer.is_pressed() || buttons.pressed(MouseButton::Left);
    if wanted == autosave.kept || mid_stroke || host.doing().any(|doing| doing == AUTOSAVING) {
        return;
    }
    autosave.kept = wanted;
    let slot = autosave.slot.clone();
    let (copy, source) = (wanted.map(|_| Map::clone(&map)), document.source().map(PathBuf::from));
    host.spawn(AUTOSAVING, async move {
        let outcome = match copy {
            Some(map) => slot.write(hexmap::write(&map), source).await,
            None => slot.clear().await,
        };
        outcome.map_or_else(
            |error| Delivery::Failed(format!("Autosave failed, so save your work: {error}")),
            |()| Delivery::Nothing,
        )
    });
}
