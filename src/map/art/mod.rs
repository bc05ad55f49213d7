//! A map's sprite art: tilesets, and the layers that draw from them.

mod edits;
mod layer;
mod sheet;
mod tileset;

use std::{collections::HashSet, sync::Arc};

pub use edits::TileEdit;
use glam::{UVec2, Vec2};
pub use layer::{DrawOrder, Layer, LayerContent, Placed, Pose, TileId};
pub use sheet::{Sheet, SheetImage, SheetRegion};
pub use tileset::{Autotile, MaskKind, Tile, Tileset};

use super::{Cell, Terrain, TerrainKinds};
use crate::grid::GridSize;

/// Why art was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum ArtError {
    /// An image file is damaged, or of another kind.
    #[error("it is not a PNG, JPEG, GIF or BMP image that can be read ({})", .0.trim_end_matches('.'))]
    Image(String),
    /// The images or the tiles cut from them are past the limit.
    #[error(
        "the images are too large; the limit is {} pixels a side and {} in all",
        SheetImage::MAX_SIDE,
        SheetImage::MAX_PIXELS
    )]
    TooManyPixels,
    /// The tilesets are past the limit.
    #[error(
        "the tilesets are too large; the limit is {} of them and {} sprites in all",
        Art::MAX_TILESETS,
        Art::MAX_SPRITES
    )]
    TooManySprites,
    /// The layers are past the limit.
    #[error(
        "the layers are too large; the limit is {} layers and {} cells over all of them",
        Art::MAX_LAYERS,
        Art::MAX_LAYER_CELLS
    )]
    TooManyLayers,
    /// A tile has no pixels.
    #[error("the region {0} has no width or no height")]
    EmptyRegion(SheetRegion),
    /// A tile is not on its sheet.
    #[error("the region {region} lies outside {sheet}, which is {}x{}", size.x, size.y)]
    OutsideSheet {
        /// The tile's region.
        region: SheetRegion,
        /// The sheet's name.
        sheet: String,
        /// The sheet's size.
        size: UVec2,
    },
    /// An autotile does not suit its tileset's cells.
    #[error(
        "an autotile needs its tileset's layout, and 16 sprites on squares or 64 on hexes, \
         which have no \"corners\" mask"
    )]
    Masks,
    /// A tileset names a terrain kind that neither it nor the map defines.
    #[error("the tileset names the unknown terrain \"{0}\"")]
    UnknownTerrain(String),
    /// An offset is implausibly large.
    #[error("the offset {0} is too large")]
    Offset(Vec2),
    /// An opacity is not between 0 and 1.
    #[error("an opacity is between 0 and 1, not {0}")]
    Opacity(f32),
    /// A sheet, tile, tileset or tile layer is asked for that the map lacks.
    #[error("there is no {0} number {1}")]
    NoSuch(&'static str, usize),
    /// Two of a tileset's sheets share a name.
    #[error("two sheets are called {0}")]
    SameName(String),
    /// A tile layer does not fill the map.
    #[error("the layer \"{0}\" does not have one tile for each cell")]
    LayerSize(String),
}

/// A map's tilesets and layers. The default has none, which leaves the map in vector art.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Art {
    /// What the layers draw from.
    pub tilesets: Vec<Arc<Tileset>>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
}

/// What a placed tile says about its cell.
#[derive(Clone, Copy)]
struct Meaning {
    terrain: Option<Terrain>,
    blocked: Option<bool>,
}

impl Meaning {
    fn of(tile: &Tile, kinds: &TerrainKinds) -> Self {
        let terrain = tile.terrains.first().and_then(|name| kinds.find(name));
        Self { terrain, blocked: tile.blocked }
    }

    /// The cell once this tile lies on top of those that gave `below`.
    #[inline]
    fn over(self, below: Cell) -> Cell {
        let plain = if below.terrain == Terrain::EMPTY { Terrain::GROUND } else { below.terrain };
        Cell {
            terrain: self.terrain.unwrap_or(plain),
            blocked: self.blocked.unwrap_or(below.blocked),
        }
    }
}

impl Art {
    /// The most sprites in all tilesets together.
    pub const MAX_SPRITES: usize = 1 << 18;
    /// The most tilesets.
    pub const MAX_TILESETS: usize = 1024;
    /// The most layers.
    pub const MAX_LAYERS: usize = 1024;
    /// The most cells in all tile layers together.
    pub const MAX_LAYER_CELLS: usize = 64 << 20;
    const MAX_LAYER_OFFSET: f32 = 1e7;

    /// Draws a map's terrain from one tileset.
    pub fn from_tileset(tileset: Arc<Tileset>) -> Self {
        let used =
            (0..=u8::MAX).filter(|&layer| tileset.tiles.iter().any(|tile| tile.layer == layer));
        let layers = used.map(|layer| {
            let name = format!("{} {layer}", tileset.name);
            Layer::new(name, LayerContent::Terrain { tileset: 0, layer })
        });
        Self { layers: layers.collect(), tilesets: vec![tileset] }
    }

    /// Whether any layer is placed by hand.
    pub fn has_placed_tiles(&self) -> bool {
        self.layers.iter().any(|layer| layer.placed().is_some())
    }

    /// The same without its hand-placed layers: the art that suits any other cells as well.
    pub fn terrain_only(&self) -> Self {
        let layers: Vec<_> =
            self.layers.iter().filter(|layer| layer.placed().is_none()).cloned().collect();
        if layers.is_empty() {
            Self::default()
        } else {
            Self { tilesets: self.tilesets.clone(), layers }
        }
    }

    /// Every tile with its tileset, in the order of their [`TileId`]s.
    pub fn tiles(&self) -> impl Iterator<Item = (&Tileset, &Tile)> {
        self.tilesets.iter().flat_map(|set| set.tiles.iter().map(move |tile| (&**set, tile)))
    }

    /// One tile with its tileset.
    pub fn tile(&self, id: TileId) -> Option<(&Tileset, &Tile)> {
        let (set, index) = self.locate(id)?;
        Some((&self.tilesets[set], &self.tilesets[set].tiles[index]))
    }

    /// The place of a tile's tileset, and its place in that.
    fn locate(&self, id: TileId) -> Option<(usize, usize)> {
        let mut index = id.0 as usize;
        for (place, set) in self.tilesets.iter().enumerate() {
            match index.checked_sub(set.tiles.len()) {
                Some(further) => index = further,
                None => return Some((place, index)),
            }
        }
        None
    }

    /// The cells that the hand-placed tiles stand for, hidden layers included: the topmost tile
    /// with a say decides, other tiles are ground, and a cell with no tile is empty.
    pub(crate) fn implied_cells(&self, size: GridSize, kinds: &TerrainKinds) -> Vec<Cell> {
        let meanings: Vec<_> = self.tiles().map(|(_, tile)| Meaning::of(tile, kinds)).collect();
        let (empty, mut layers) =
            (Cell::from(Terrain::EMPTY), self.layers.iter().filter_map(Layer::placed));
        let Some(lowest) = layers.next() else { return vec![empty; size.area()] };
        // The lowest layer is usually full and blocks nothing, which leaves one look-up a cell.
        let alone = meanings.iter().map(|meaning| meaning.over(empty).terrain);
        let alone: Vec<_> = [Terrain::EMPTY].into_iter().chain(alone).collect();
        let on_lowest = |placed: &Placed| Cell::from(alone[placed.number() as usize]);
        let mut cells: Vec<_> = lowest.iter().map(on_lowest).collect();
        let blocks = meanings.iter().any(|meaning| meaning.blocked == Some(true));
        for tiles in blocks.then_some(lowest).into_iter().chain(layers) {
            for (cell, placed) in cells.iter_mut().zip(tiles) {
                if let Some(meaning) = placed.tile().and_then(|id| meanings.get(id.0 as usize)) {
                    *cell = meaning.over(*cell);
                }
            }
        }
        cells
    }

    /// Refuses more layers than the limits allow, so that a reader can ask before it makes them.
    pub(crate) fn check_layer_count(layers: usize, size: GridSize) -> Result<(), ArtError> {
        if layers > Self::MAX_LAYERS || layers > Self::MAX_LAYER_CELLS / size.area() {
            return Err(ArtError::TooManyLayers);
        }
        Ok(())
    }

    pub(super) fn check(&self, size: GridSize) -> Result<(), ArtError> {
        self.check_tilesets()?;
        Self::check_layer_count(self.layers.iter().filter_map(Layer::placed).count(), size)?;
        if self.layers.len() > Self::MAX_LAYERS {
            return Err(ArtError::TooManyLayers);
        }
        self.layers.iter().try_for_each(|layer| self.check_layer(layer, size))?;
        // Each layer prepares its own tiles, so a tile counts again for each that draws it.
        let drawn = self.layers.iter().map(|own| match own.content {
            LayerContent::Terrain { tileset, layer } => {
                self.tilesets[tileset].tiles.iter().filter(|tile| tile.layer == layer).count()
            }
            LayerContent::Tiles(_) => 0,
        });
        if drawn.sum::<usize>() > Self::MAX_SPRITES {
            Err(ArtError::TooManySprites)
        } else {
            Ok(())
        }
    }

    pub(crate) fn check_tilesets(&self) -> Result<(), ArtError> {
        for set in &self.tilesets {
            let mut names = HashSet::new();
            if let Some(twin) = set.sheets.iter().find(|sheet| !names.insert(&sheet.name)) {
                return Err(ArtError::SameName(twin.name.clone()));
            }
        }
        let (mut sprites, mut pixels) = (0, 0);
        for (set, tile) in self.tiles() {
            set.check_tile(tile)?;
            sprites += tile.regions().count();
            pixels += set.image(tile).map_or(0, |_| tile.regions().map(SheetRegion::area).sum());
        }
        let sheets = self.tilesets.iter().flat_map(|set| &set.sheets);
        let images = sheets.filter_map(|sheet| sheet.image.as_ref());
        if sprites > Self::MAX_SPRITES || self.tilesets.len() > Self::MAX_TILESETS {
            return Err(ArtError::TooManySprites);
        }
        if pixels.max(images.map(|image| image.pixels().len() as u64).sum())
            > SheetImage::MAX_PIXELS
        {
            return Err(ArtError::TooManyPixels);
        }
        Ok(())
    }

    fn check_layer(&self, layer: &Layer, size: GridSize) -> Result<(), ArtError> {
        if !(0.0..=1.0).contains(&layer.opacity) {
            return Err(ArtError::Opacity(layer.opacity));
        }
        if !layer.offset.abs().cmple(Vec2::splat(Self::MAX_LAYER_OFFSET)).all() {
            return Err(ArtError::Offset(layer.offset));
        }
        match &layer.content {
            &LayerContent::Terrain { tileset, .. } => {
                self.tilesets.get(tileset).map(drop).ok_or(ArtError::NoSuch("tileset", tileset))
            }
            LayerContent::Tiles(tiles) if tiles.len() != size.area() => {
                Err(ArtError::LayerSize(layer.name.clone()))
            }
            // Signed comparisons are the ones that every processor does several of at once.
            LayerContent::Tiles(tiles) => self.check_number(
                tiles.iter().map(|placed| placed.number() as i32).fold(0, i32::max) as u32,
            ),
        }
    }

    fn check_number(&self, number: u32) -> Result<(), ArtError> {
        let count: usize = self.tilesets.iter().map(|set| set.tiles.len()).sum();
        if number as usize > count {
            Err(ArtError::NoSuch("tile", number as usize))
        } else {
            Ok(())
        }
    }

    /// Roughly the memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        self.tilesets.iter().map(Tileset::bytes).sum::<usize>()
            + self.layers.iter().filter_map(Layer::placed).map(size_of_val).sum::<usize>()
    }
}
