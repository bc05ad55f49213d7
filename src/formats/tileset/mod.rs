//! Tileset descriptions: small JSON files that say what is where on a sprite sheet.
//!
//! ```
//! use hexfield::{formats::tileset, grid::Preset, map::Map};
//!
//! let mut map = Map::default();
//! map.apply(map.use_tileset(tileset::built_in(Preset::IsometricSquare))?)?;
//! assert_eq!(*map.geometry(), Preset::IsometricSquare.geometry());
//! # Ok::<(), hexfield::map::MapError>(())
//! ```

mod built_in;
mod description;
mod read;
mod write;

use std::{path::Path, sync::Arc};

pub use built_in::built_in;
pub(super) use description::Description;
pub(super) use read::Reader;
pub(super) use write::describe;

use super::{
    FileError, Files,
    images::Images,
    json::{self, Header},
    text,
};
use crate::map::{Art, TerrainKinds, Tileset};

/// How the names of description files end.
pub const EXTENSION: &str = "tileset.json";
pub(super) const FORMAT: &str = "hexfield-tileset";
const VERSION: u32 = 1;

/// Opens the description at `path` with its images. Tiles may name the kinds that it defines and
/// those in `kinds`: pass the map's, or the default.
pub fn open(
    path: &Path,
    files: &dyn Files,
    kinds: &TerrainKinds,
) -> Result<Arc<Tileset>, FileError> {
    open_for(path, files, Some(kinds))
}

/// With no `kinds`, tiles may name any terrain, since the map is not known yet.
pub(crate) fn open_for(
    path: &Path,
    files: &dyn Files,
    kinds: Option<&TerrainKinds>,
) -> Result<Arc<Tileset>, FileError> {
    let read = || {
        let bytes = files.read(path)?;
        let text = text::decode(&bytes)?;
        Header::check(text, FORMAT, VERSION)?;
        let mut reader = Reader { path, images: Images::new(files), kinds, notes: None };
        let set = reader.read(json::parse(text)?)?;
        if set.tiles.is_empty() {
            return Err(FileError::new("it has no \"tiles\""));
        }
        Art::from_tileset(set.clone()).check_tilesets().map_err(FileError::new)?;
        Ok(set)
    };
    read().map_err(|error| error.in_file(path))
}

/// Whether a file says that it is a tileset description, to tell it from a map among dropped files.
pub fn is_description(bytes: &[u8]) -> bool {
    text::decode(bytes).is_ok_and(|text| Header::names(text, FORMAT))
}
