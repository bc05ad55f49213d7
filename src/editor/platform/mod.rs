//! What differs between a desktop and a browser. Both sides offer the same items.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(not(target_arch = "wasm32"))]
mod native_slot;
#[cfg(target_arch = "wasm32")]
mod web;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

#[cfg(target_arch = "wasm32")]
pub(super) use web::*;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use {native::*, native_slot::Slot};

use super::host::{Delivery, Picked, Purpose};
use crate::formats::{Files, Format, tileset};

/// Picks the file to open from several that came together: a map, or else a tileset description,
/// and not the files that they refer to. A file that shows no purpose is taken to be as `wanted`.
fn principal(
    wanted: Purpose,
    paths: Vec<PathBuf>,
    files: Arc<dyn Files + Send + Sync>,
) -> Option<Delivery> {
    let is_json =
        |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
    let judge = |path: PathBuf| {
        let json = is_json(&path).then(|| files.read(&path).unwrap_or_default());
        let (rank, purpose) = match json {
            Some(json) if tileset::is_description(&json) => (2, Purpose::OpenTileset),
            // Tiled's tilesets are JSON too, but have no layers.
            Some(json) if String::from_utf8_lossy(&json).contains("\"layers\"") => {
                (1, Purpose::OpenMap)
            }
            Some(_) => (3, wanted),
            None if Format::of(&path).is_some() => (0, Purpose::OpenMap),
            None => (4, wanted),
        };
        (rank, purpose, path)
    };
    let (_, purpose, path) = paths.into_iter().map(judge).min_by_key(|(rank, ..)| *rank)?;
    Some(Delivery::Source(purpose, Picked { path, files }))
}
