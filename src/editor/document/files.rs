//! Reading and saving the map's file, in the background.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{prelude::*, window::WindowCloseRequested};

use super::{Document, modified};
use crate::{
    ecs::WorldMap,
    editor::{
        Action, Notices, Replacement,
        dialogs::Dialog,
        host::{Delivery, Host, Picked, Purpose},
        platform,
    },
    formats::{self, Format, hexmap},
    map::Map,
};

fn read(Picked { path, files }: Picked) -> Delivery {
    let stamp = modified(&path);
    match formats::open(&path, &*files) {
        Ok(opened) => Delivery::Act(Action::Replace(Replacement::Opened {
            opened: Box::new(opened),
            path,
            stamp,
        })),
        Err(error) => Delivery::Failed(error.to_string()),
    }
}

/// What was read from a file before it was saved is out of date, and its map is open already.
fn rereads(next: &Replacement, saved: &Path) -> bool {
    matches!(next, Replacement::Opened { path, .. } if formats::is_same_file(path, saved))
}

pub(super) fn receive(
    mut deliveries: MessageReader<Delivery>,
    mut close_requests: MessageReader<WindowCloseRequested>,
    mut actions: MessageWriter<Action>,
    mut host: ResMut<Host>,
    mut document: ResMut<Document>,
    mut notices: ResMut<Notices>,
    map: Res<WorldMap>,
) {
    for delivery in deliveries.read() {
        match delivery {
            Delivery::Source(Purpose::OpenMap, picked) => {
                let picked = picked.clone();
                host.spawn("Opening", async move { read(picked) });
            }
            Delivery::Saved(saved, path) => {
                document.path = Some(path.clone());
                document.origin.source = Some(path.clone());
                (document.judged, document.unsaved) = (map.revision(), **saved != **map);
                (document.baseline, document.stamp) = (Some(saved.clone()), modified(path));
                notices.confirm(format!("Saved {}", document.name()));
                let next = document.after_saving.take().filter(|next| !rereads(next, path));
                actions.write_batch(next.map(Action::Replace));
            }
            Delivery::Failed(_) | Delivery::Cancelled => document.after_saving = None,
            _ => {}
        }
    }
    if close_requests.read().count() > 0 {
        actions.write(Action::Replace(Replacement::Quit));
    }
}

const SAVING: &str = "Saving";

pub(super) fn is_saving(host: &Host) -> bool {
    host.doing().any(|doing| doing == SAVING)
}

pub(super) fn save(
    mut actions: MessageReader<Action>,
    mut host: ResMut<Host>,
    mut queued: Local<Option<PathBuf>>,
    mut document: ResMut<Document>,
    mut dialog: ResMut<Dialog>,
    map: Res<WorldMap>,
) {
    let extension = Format::Hexmap.extension();
    for action in actions.read() {
        match action {
            Action::SaveThen(next) => document.after_saving = Some(next.clone()),
            // What waited for a save that was given up must not follow this one.
            Action::Save | Action::SaveAs => document.after_saving = None,
            _ => {}
        }
        match (action, &document.path) {
            (Action::Open, _) => {
                platform::choose_source(&mut host, Purpose::OpenMap, document.source());
            }
            (Action::Save | Action::SaveThen(_), Some(path))
                if !is_saving(&host)
                    && modified(path).is_some_and(|now| Some(now) != document.stamp) =>
            {
                *dialog = Dialog::Conflict(path.clone());
            }
            (Action::SaveTo(path), _) | (Action::Save | Action::SaveThen(_), Some(path)) => {
                *queued = Some(path.clone());
            }
            (Action::Save | Action::SaveThen(_) | Action::SaveAs, _) => {
                platform::choose_target(&mut host, Purpose::Save, document.suggest(extension));
            }
            _ => {}
        }
    }
    // One at a time, so that an older map never lands after a newer one.
    if let Some(path) = queued.take_if(|_| !is_saving(&host)) {
        let map = Arc::new(Map::clone(&map));
        host.spawn(SAVING, async move {
            match hexmap::write_to_keep(&map)
                .and_then(|text| platform::write_file(&path, text.as_bytes()))
            {
                Ok(()) => Delivery::Saved(map, path),
                Err(error) => Delivery::Failed(format!("The map was not saved: {error}")),
            }
        });
    }
}
