//! Changing a map's art, and keeping it true to the cells.

use std::{mem, sync::Arc};

use super::{Art, ArtError, Layer, LayerContent, Meaning, Placed, Pose, Tile, TileId, Tileset};
use crate::{
    grid::{Geometry, HexCoord},
    map::{Cell, CellEdit, Details, Edit, Map, MapError, Terrain},
};

/// A new tile for one cell of a tile layer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TileEdit {
    /// The layer's place among the map's.
    pub layer: usize,
    /// Which cell.
    pub at: HexCoord,
    /// What it will hold.
    pub placed: Placed,
}

impl Map {
    /// The tiles placed by hand on a cell, from the top down, hidden layers included.
    pub fn tiles_at(&self, cell: HexCoord) -> impl Iterator<Item = TileId> {
        let index = self.size.index(cell);
        self.art.layers.iter().rev().filter_map(move |layer| layer.placed()?[index?].tile())
    }

    /// The edit that replaces the map's art with terrain drawn from `tileset`. The map gains the
    /// tileset's own terrain kinds and takes its cell size, and its layout if the shapes differ.
    pub fn use_tileset(&self, tileset: Arc<Tileset>) -> Result<Edit, MapError> {
        let mut details: Details = self.details.clone();
        for kind in &tileset.kinds {
            if details.kinds.find(&kind.name).is_none() {
                details.kinds.define(kind.clone())?;
            }
        }
        if let Some(name) = tileset.terrain_names().find(|name| details.kinds.find(name).is_none())
        {
            return Err(ArtError::UnknownTerrain(name.clone()).into());
        }
        if let Some(drawn_for) = tileset.geometry {
            // Odd and even layouts share their art.
            let twin: Geometry = drawn_for.after_moving(1, 1);
            details.geometry = if twin.layout() == self.layout() { twin } else { drawn_for };
        }
        Ok(Edit::Batch(vec![details.into(), Art::from_tileset(tileset).into()]))
    }

    /// The edit that makes a tile stand for `terrain`, wherever it is placed.
    pub fn assign_terrain(&self, tile: TileId, terrain: Terrain) -> Result<Edit, MapError> {
        let unknown = ArtError::NoSuch("terrain kind", terrain.index());
        let name = &self.kinds().get(terrain).ok_or(unknown)?.name;
        let unknown = ArtError::NoSuch("tile", tile.0 as usize + 1);
        let (set, index) = self.art.locate(tile).ok_or(unknown)?;
        let mut art = self.art.clone();
        Arc::make_mut(&mut art.tilesets[set]).tiles[index].terrains = vec![name.clone()];

        let implied = art.implied_cells(self.size, self.kinds());
        let holders = self.size.cells().enumerate();
        // Where a higher tile decides, the cell stays as it is.
        let holders = holders.filter(|&(index, at)| {
            implied[index].terrain == terrain && self.tiles_at(at).any(|placed| placed == tile)
        });
        let cells =
            holders.map(|(index, at)| CellEdit { at, cell: Cell { terrain, ..self.cells[index] } });
        let tileset = Edit::Tileset { place: set, tileset: art.tilesets[set].clone() };
        Ok(Edit::Batch(vec![tileset, Edit::Cells(cells.collect())]))
    }

    /// The tile edits that make the hand-placed layers show `terrain` on the cells that gain it.
    pub(in crate::map) fn retile(&self, cells: &[CellEdit], terrain: Terrain) -> Vec<TileEdit> {
        let layers = self.art.layers.iter().enumerate();
        let layers: Vec<_> =
            layers.filter_map(|(place, layer)| Some((place, layer.placed()?))).collect();
        if layers.is_empty() {
            return Vec::new();
        }
        // With no tiles left, a cell is drawn by the terrain layers or in vector art.
        let by_hand_only = layers.len() == self.art.layers.len();
        let stack =
            by_hand_only.then(|| self.usual_tiles(terrain).or_else(|| self.any_tile(terrain)));
        let stack = stack.flatten().unwrap_or_else(|| vec![Placed::NOTHING; layers.len()]);
        let changed =
            cells.iter().map(|edit| edit.at).filter(|&at| self.terrain(at) != Some(terrain));
        let mut edits = Vec::new();
        for (at, index) in changed.filter_map(|at| Some((at, self.size.index(at)?))) {
            for (&(layer, tiles), &placed) in layers.iter().zip(&stack) {
                if tiles[index] != placed {
                    edits.push(TileEdit { layer, at, placed });
                }
            }
        }
        edits
    }

    /// The tile edits that take the marks of [`Layer::BLOCKED`] off the cells.
    pub(in crate::map) fn unmark(&self, cells: &[CellEdit]) -> Vec<TileEdit> {
        let layers = self.art.layers.iter().enumerate();
        let marks = layers.filter(|(_, own)| own.name == Layer::BLOCKED);
        let only_blocks =
            |(_, tile): (_, &Tile)| tile.blocked == Some(true) && tile.terrains.is_empty();
        let clear = |(layer, own): (usize, &Layer), at| {
            let tile = own.placed()?[self.size.index(at)?].tile()?;
            only_blocks(self.art.tile(tile)?).then_some(TileEdit {
                layer,
                at,
                placed: Placed::NOTHING,
            })
        };
        marks.flat_map(|layer| cells.iter().filter_map(move |edit| clear(layer, edit.at))).collect()
    }

    /// The tiles, one for each layer, that the map mostly shows `terrain` with.
    fn usual_tiles(&self, terrain: Terrain) -> Option<Vec<Placed>> {
        /// Looking at no more cells than this keeps a stroke as quick on any map.
        const SAMPLES: usize = 4096;
        let stack = |index: usize| {
            self.art.layers.iter().filter_map(Layer::placed).map(move |tiles| tiles[index])
        };
        let samples = (0..self.cells.len()).step_by((self.cells.len() / SAMPLES) | 1);
        // A running vote, which finds the majority wherever there is one.
        let (mut leader, mut lead) = (None, 0);
        for index in samples.filter(|&index| self.cells[index] == terrain.into()) {
            if lead == 0 {
                leader = Some(index);
            }
            lead +=
                if leader.is_some_and(|leader| stack(leader).eq(stack(index))) { 1 } else { -1 };
        }
        let tiles = stack(leader?).filter_map(|placed| self.art.tile(placed.tile()?));
        let meanings = tiles.map(|(_, tile)| Meaning::of(tile, self.kinds()));
        let shown = meanings.fold(Terrain::EMPTY.into(), |below, meaning| meaning.over(below));
        (shown == terrain.into()).then_some(stack(leader?).collect())
    }

    /// The first tile that stands for `terrain`, on the lowest visible layer.
    fn any_tile(&self, terrain: Terrain) -> Option<Vec<Placed>> {
        let id = self.art.tiles().position(|(_, tile)| {
            let meaning = Meaning::of(tile, self.kinds());
            meaning.terrain == Some(terrain) && meaning.blocked != Some(true)
        })?;
        let mut stack = vec![Placed::NOTHING; self.art.layers.len()];
        let lowest = self.art.layers.iter().position(|layer| layer.visible)?;
        stack[lowest] = Placed::new(TileId(id as u32), Pose::default());
        Some(stack)
    }

    pub(in crate::map) fn set_tileset(
        &mut self,
        place: usize,
        mut tileset: Arc<Tileset>,
    ) -> Result<Edit, MapError> {
        let mut art = self.art.clone();
        let old = art.tilesets.get_mut(place).ok_or(ArtError::NoSuch("tileset", place))?;
        mem::swap(old, &mut tileset);
        let unchanged = self.apply(art.into())?.is_nothing();
        Ok(if unchanged { Edit::NOTHING } else { Edit::Tileset { place, tileset } })
    }

    pub(in crate::map) fn show_layer(
        &mut self,
        layer: usize,
        visible: bool,
    ) -> Result<Edit, MapError> {
        let mut art = self.art.clone();
        art.layers.get_mut(layer).ok_or(ArtError::NoSuch("layer", layer))?.visible = visible;
        let unchanged = self.apply(art.into())?.is_nothing();
        Ok(if unchanged { Edit::NOTHING } else { Edit::Show { layer, visible: !visible } })
    }

    pub(in crate::map) fn set_tiles(&mut self, mut edits: Vec<TileEdit>) -> Result<Edit, MapError> {
        for edit in &edits {
            self.check(edit.at)?;
            self.art.check_number(edit.placed.number())?;
            let layer = self.art.layers.get(edit.layer).and_then(Layer::placed);
            layer.ok_or(ArtError::NoSuch("tile layer", edit.layer))?;
        }
        edits.retain_mut(|edit| {
            match (&mut self.art.layers[edit.layer].content, self.size.index(edit.at)) {
                (LayerContent::Tiles(tiles), Some(index)) if tiles[index] != edit.placed => {
                    mem::swap(&mut Arc::make_mut(tiles)[index], &mut edit.placed);
                    true
                }
                _ => false,
            }
        });
        if !edits.is_empty() {
            self.journal.record(edits.iter().map(|edit| edit.at));
        }
        edits.reverse();
        edits.shrink_to_fit();
        Ok(Edit::Tiles(edits))
    }
}
