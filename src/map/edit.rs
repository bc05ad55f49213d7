//! The one checked entrance for changing a map.

use std::{mem, sync::Arc};

use super::{Art, Cell, Details, Map, MapError, TileEdit, Tileset, journal::Journal};
use crate::grid::HexCoord;

/// A new value for one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CellEdit {
    /// Which cell.
    pub at: HexCoord,
    /// What it will hold.
    pub cell: Cell,
}

/// A change to a map. [`Map::paint`] and [`Map::block`] make the common ones.
#[derive(Debug, Clone, PartialEq)]
pub enum Edit {
    /// Sets cells, in order.
    Cells(Vec<CellEdit>),
    /// Sets a cell's label.
    Label {
        /// Which cell.
        at: HexCoord,
        /// The text; empty for none.
        text: String,
    },
    /// Sets tiles of hand-placed layers, in order. The cells stay as they are.
    Tiles(Vec<TileEdit>),
    /// Sets the tilesets and layers. The cells stay as they are.
    Art(Box<Art>),
    /// Replaces one of the tilesets. Unlike [`Art`](Self::Art), undoing it needs no copy of the layers.
    Tileset {
        /// Its place among the map's.
        place: usize,
        /// What takes that place.
        tileset: Arc<Tileset>,
    },
    /// Shows or hides a layer.
    Show {
        /// Its place among the map's.
        layer: usize,
        /// Whether it is drawn.
        visible: bool,
    },
    /// Sets the properties of the map as a whole.
    Details(Box<Details>),
    /// Swaps in another map.
    Replace(Box<Map>),
    /// Makes several edits in order: all of them, or none.
    Batch(Vec<Edit>),
}

impl Edit {
    /// The edit that changes nothing.
    pub const NOTHING: Self = Self::Batch(Vec::new());

    /// Whether it has nothing to do. The inverse of an edit that changed nothing is such an edit.
    pub fn is_nothing(&self) -> bool {
        match self {
            Self::Cells(cells) => cells.is_empty(),
            Self::Tiles(tiles) => tiles.is_empty(),
            Self::Batch(edits) => edits.iter().all(Self::is_nothing),
            _ => false,
        }
    }

    /// Roughly the memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        let details = |details: &Details| {
            details.asteroids.all().len() * 128 + details.kinds.terrains().len() * 64
        };
        size_of::<Self>()
            + match self {
                Self::Cells(cells) => size_of_val(cells.as_slice()),
                Self::Tiles(tiles) => size_of_val(tiles.as_slice()),
                Self::Art(art) => art.bytes(),
                Self::Tileset { tileset, .. } => Tileset::bytes(tileset),
                Self::Show { .. } => 0,
                Self::Label { text, .. } => text.len(),
                Self::Details(new) => details(new),
                Self::Replace(map) => {
                    let labels: usize = map.labels.values().map(|text| text.len() + 48).sum();
                    size_of_val(map.cells()) + details(&map.details) + labels + map.art.bytes()
                }
                Self::Batch(edits) => edits.iter().map(Self::bytes).sum(),
            }
    }
}

impl From<Map> for Edit {
    fn from(map: Map) -> Self {
        Self::Replace(Box::new(map))
    }
}

impl From<Details> for Edit {
    fn from(details: Details) -> Self {
        Self::Details(Box::new(details))
    }
}

impl From<Art> for Edit {
    fn from(art: Art) -> Self {
        Self::Art(Box::new(art))
    }
}

impl Map {
    /// Makes an edit and returns the edit that undoes it. A refused edit changes nothing.
    pub fn apply(&mut self, edit: Edit) -> Result<Edit, MapError> {
        match edit {
            Edit::Cells(edits) => self.set_cells(edits),
            Edit::Label { at, text } => self.set_label(at, text),
            Edit::Tiles(edits) => self.set_tiles(edits),
            Edit::Art(art) if *art == self.art => Ok(Edit::NOTHING),
            Edit::Art(mut art) => {
                art.check(self.size)?;
                mem::swap(&mut self.art, &mut art);
                self.journal = Journal::new();
                Ok(Edit::Art(art))
            }
            Edit::Tileset { place, tileset } => self.set_tileset(place, tileset),
            Edit::Show { layer, visible } => self.show_layer(layer, visible),
            Edit::Details(details) if *details == self.details => Ok(Edit::NOTHING),
            Edit::Details(mut details) => {
                self.check_details(&details)?;
                mem::swap(&mut self.details, &mut details);
                self.journal = Journal::new();
                Ok(Edit::Details(details))
            }
            Edit::Replace(map) if *map == *self => Ok(Edit::NOTHING),
            Edit::Replace(mut map) => {
                mem::swap(self, &mut map);
                self.journal = Journal::new();
                map.journal = Journal::new();
                Ok(Edit::Replace(map))
            }
            Edit::Batch(edits) => self.apply_all(edits),
        }
    }

    fn set_cells(&mut self, mut edits: Vec<CellEdit>) -> Result<Edit, MapError> {
        for edit in &edits {
            self.check(edit.at)?;
            self.kinds().get(edit.cell.terrain).ok_or(MapError::UnknownTerrain(edit.at))?;
        }
        // Each entry trades places with its cell, which turns the list into its own inverse.
        edits.retain_mut(|edit| {
            self.size.index(edit.at).is_some_and(|index| {
                mem::swap(&mut self.cells[index], &mut edit.cell);
                self.census.replace(edit.cell.terrain, self.cells[index].terrain);
                self.cells[index] != edit.cell
            })
        });
        if !edits.is_empty() {
            self.journal.record(edits.iter().map(|edit| edit.at));
        }
        edits.reverse();
        edits.shrink_to_fit();
        Ok(Edit::Cells(edits))
    }

    fn set_label(&mut self, at: HexCoord, text: String) -> Result<Edit, MapError> {
        self.check(at)?;
        if text.chars().count() > Self::MAX_LABEL_CHARS {
            return Err(MapError::LabelTooLong(at));
        }
        if self.labels.get(&at).map_or("", String::as_str) == text {
            return Ok(Edit::NOTHING);
        }
        let old =
            if text.is_empty() { self.labels.remove(&at) } else { self.labels.insert(at, text) };
        self.journal.record([at].into_iter());
        Ok(Edit::Label { at, text: old.unwrap_or_default() })
    }

    fn apply_all(&mut self, edits: Vec<Edit>) -> Result<Edit, MapError> {
        let mut inverses = Vec::with_capacity(edits.len());
        for edit in edits {
            match self.apply(edit) {
                Ok(inverse) => inverses.push(inverse),
                Err(error) => {
                    while let Some(inverse) = inverses.pop() {
                        self.apply(inverse)?;
                    }
                    return Err(error);
                }
            }
        }
        inverses.reverse();
        Ok(Edit::Batch(inverses))
    }
}
