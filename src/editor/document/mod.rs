//! The open map as a file, and whether it has unsaved changes.

mod files;
mod replacing;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use bevy::{prelude::*, window::PrimaryWindow};
use serde::{Deserialize, Serialize};

use super::{EditorSystems, Replacement};
use crate::{
    ecs::{HexfieldSystems, WorldMap},
    map::{Map, Revision},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Document>().add_systems(Startup, replacing::start).add_systems(
        Update,
        (
            (files::receive, files::save, replacing::replace).chain().in_set(EditorSystems::Act),
            (notice_changes, show_title).chain().in_set(HexfieldSystems::Present),
        ),
    );
}

/// The files that a map was read from.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Origin {
    /// The map's own, in any format.
    pub(super) source: Option<PathBuf>,
    /// Those that no export may replace.
    pub(super) originals: Vec<PathBuf>,
}

/// The file behind the open map.
#[derive(Resource, Debug, Default)]
pub struct Document {
    /// Where Save writes. A map from Tiled has none, so that its original is never written over.
    path: Option<PathBuf>,
    pub(super) origin: Origin,
    /// When the file at `path` was last written, as far as this window knows.
    stamp: Option<SystemTime>,
    /// The map as it was last saved, opened or made new.
    baseline: Option<Arc<Map>>,
    /// The state of the map that `unsaved` speaks of.
    judged: Revision,
    unsaved: bool,
    /// What is waiting for the save in progress.
    after_saving: Option<Replacement>,
}

impl Document {
    /// Whether closing now would lose work.
    pub const fn has_unsaved_changes(&self) -> bool {
        self.unsaved
    }

    /// The file that the map came from or was last saved to.
    pub fn source(&self) -> Option<&Path> {
        self.origin.source.as_deref()
    }

    /// The file that Save writes without asking.
    pub fn save_path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// What to call the map.
    pub fn name(&self) -> String {
        let name = self.source().and_then(Path::file_name);
        name.map_or("Untitled".into(), |name| name.to_string_lossy().into_owned())
    }

    /// A file to suggest, beside the map's own.
    pub(super) fn suggest(&self, extension: &str) -> PathBuf {
        self.source().unwrap_or("map".as_ref()).with_extension(extension)
    }
}

/// A browser has no files to ask about, so there it is always `None`.
fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

fn notice_changes(mut document: ResMut<Document>, map: Res<WorldMap>) {
    if document.judged != map.revision() {
        document.judged = map.revision();
        // Only undo and redo lead back to the saved map, so a stroke costs no comparison.
        document.unsaved =
            map.history().is_recording() || document.baseline.as_deref() != Some(&**map);
    }
}

fn show_title(document: Res<Document>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    if document.is_changed() {
        let title =
            format!("{}{} - Hexfield", if document.unsaved { "* " } else { "" }, document.name());
        if window.title != title {
            window.title = title;
        }
    }
}
