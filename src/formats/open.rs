//! The one entrance for opening a map of any format.

use std::path::Path;

use super::{FileError, Files, hexmap, text};
use crate::map::Map;

/// A kind of map file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    /// Hexfield's own, which holds everything.
    Hexmap,
    /// Tiled's XML.
    Tmx,
    /// Tiled's JSON.
    Tmj,
}

impl Format {
    /// The extensions of the files that [`open`] reads.
    pub const EXTENSIONS: [&str; 4] = ["hexmap", "tmx", "tmj", "json"];

    /// The extension of its files.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Hexmap => "hexmap",
            Self::Tmx => "tmx",
            Self::Tmj => "tmj",
        }
    }

    /// The format that a path's extension names, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let all = [Self::Hexmap, Self::Tmx, Self::Tmj];
        all.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }
}

/// A map that was read from a file.
#[derive(Debug, Clone, PartialEq)]
pub struct Opened {
    /// The map.
    pub map: Map,
    /// What was missing or not carried over, to show to the user once.
    pub notes: Vec<String>,
    /// What the file was. Only a [`Format::Hexmap`] should be saved over.
    pub format: Format,
}

/// Opens the map at `path`, with whatever files it refers to.
pub fn open(path: &Path, files: &dyn Files) -> Result<Opened, FileError> {
    let read = || {
        let bytes = files.read(path)?;
        let map = hexmap::read_text(text::decode(&bytes)?)?;
        Ok(Opened { map, notes: Vec::new(), format: Format::Hexmap })
    };
    read().map_err(|error: FileError| error.in_file(path))
}
