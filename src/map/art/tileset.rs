//! Tiles: where each is on its sheet, where it is drawn, and what it stands for.

use std::{fmt, num::NonZeroU8, str::FromStr, sync::Arc};

use glam::{UVec2, Vec2};

use super::{ArtError, Sheet, SheetImage, SheetRegion};
use crate::{
    grid::{Geometry, Layout, UnknownName, parse_name},
    map::TerrainKind,
};

/// Sprite sheets and the tiles on them. It names terrain kinds, so any map can use it.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Tileset {
    /// What it is called.
    pub name: String,
    /// The cells it was drawn for. It is stretched to fit a map's own, and not drawn on cells of
    /// another shape. `None` draws it as it is on any map.
    pub geometry: Option<Geometry>,
    /// The terrain kinds that it adds to a map that lacks them.
    pub kinds: Vec<TerrainKind>,
    /// Its images.
    pub sheets: Vec<Sheet>,
    /// Its tiles.
    pub tiles: Vec<Tile>,
}

/// One sprite, or one set of sprites that join up.
#[derive(Debug, Clone, PartialEq)]
pub struct Tile {
    /// Its place among the tileset's sheets.
    pub sheet: usize,
    /// Where it is on that sheet.
    pub region: SheetRegion,
    /// Its top left, from the top left of the pitch box around its cell's centre.
    pub offset: Vec2,
    /// The names of the terrain kinds it is drawn on. Placed by hand, it stands for the first.
    pub terrains: Vec<String>,
    /// Whether placing it blocks the cell, if it has a say.
    pub blocked: Option<bool>,
    /// Which of the tileset's terrain layers draws it; 0 is the lowest.
    pub layer: u8,
    /// How often it is picked among the tiles of its layer that are drawn on the same terrain.
    pub weight: NonZeroU8,
    /// How its sprite depends on the cells around.
    pub autotile: Option<Box<Autotile>>,
}

/// A sprite for each arrangement of the cells around.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Autotile {
    /// Which cells make up the mask.
    pub by: MaskKind,
    /// The names of the terrain kinds that set a bit of the mask.
    pub joins: Vec<String>,
    /// The top left of the sprite for each mask.
    pub places: Vec<UVec2>,
}

/// Which cells make up an autotile's mask.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum MaskKind {
    /// On squares: a sprite is centred wherever four cells meet. The cell to its north-west is
    /// bit 1, north-east 2, south-east 4 and south-west 8.
    Corners,
    /// A bit for each of [`Layout::edge_neighbours`], from 1 up. Beyond the map, a cell's own
    /// terrain goes on.
    Edges,
    /// As `Edges`, but a line that ends at the map's edge runs on off it.
    Lines,
}

impl MaskKind {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Corners, Self::Edges, Self::Lines];

    /// The name used in files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Corners => "corners",
            Self::Edges => "edges",
            Self::Lines => "lines",
        }
    }

    /// How many masks there are in a layout; `None` if it has none of this kind.
    pub const fn masks(self, layout: Layout) -> Option<usize> {
        match (self, layout.is_hex()) {
            (_, false) => Some(16),
            (Self::Corners, true) => None,
            (_, true) => Some(64),
        }
    }
}

impl fmt::Display for MaskKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for MaskKind {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_name("mask", text, &Self::ALL, Self::name)
    }
}

impl Tile {
    /// A sprite that fills the pitch box from its top left and stands for nothing.
    pub fn new(sheet: usize, region: SheetRegion) -> Self {
        let (offset, terrains) = (Vec2::ZERO, Vec::new());
        Self {
            sheet,
            region,
            offset,
            terrains,
            blocked: None,
            layer: 0,
            weight: NonZeroU8::MIN,
            autotile: None,
        }
    }

    /// Its sprites: one, or one for each mask.
    pub fn regions(&self) -> impl Iterator<Item = SheetRegion> {
        let own = std::slice::from_ref(&self.region.corner);
        let places = self.autotile.as_ref().map_or(own, |autotile| &autotile.places);
        places.iter().map(|&corner| SheetRegion { corner, ..self.region })
    }
}

impl Tileset {
    /// Whether it is drawn on cells of this layout.
    pub fn fits(&self, layout: Layout) -> bool {
        let shape = |layout: Layout| (layout.is_hex(), layout.is_flat_top());
        self.geometry.is_none_or(|own| shape(own.layout()) == shape(layout))
    }

    /// The names of the terrain kinds that it adds, draws or joins, with repeats.
    pub fn terrain_names(&self) -> impl Iterator<Item = &String> {
        let named = self.tiles.iter().flat_map(|tile| {
            tile.terrains.iter().chain(tile.autotile.iter().flat_map(|auto| &auto.joins))
        });
        self.kinds.iter().map(|kind| &kind.name).chain(named)
    }

    /// A tile's image, unless that is missing.
    pub fn image(&self, tile: &Tile) -> Option<&SheetImage> {
        self.sheets.get(tile.sheet)?.image.as_deref()
    }

    /// Roughly the memory that it holds. Images that the map still shares cost a copy nothing.
    pub(in crate::map) fn bytes(set: &Arc<Self>) -> usize {
        let images = set.sheets.iter().filter_map(|sheet| sheet.image.as_ref());
        let own =
            images.filter(|image| Arc::strong_count(set) == 1 && Arc::strong_count(image) == 1);
        size_of_val(set.tiles.as_slice())
            + own.map(|image| size_of_val(image.pixels()) + image.png().len()).sum::<usize>()
    }

    /// Checks that a tile is on its sheet and has a sprite for every mask.
    pub(crate) fn check_tile(&self, tile: &Tile) -> Result<(), ArtError> {
        let sheet = self.sheets.get(tile.sheet).ok_or(ArtError::NoSuch("sheet", tile.sheet))?;
        let most = UVec2::splat(SheetImage::MAX_SIDE);
        let size = sheet.image.as_ref().map_or(most, |image| image.size());
        if tile.region.area() == 0 {
            return Err(ArtError::EmptyRegion(tile.region));
        }
        if let Some(region) = tile.regions().find(|region| !region.is_within(size)) {
            return Err(ArtError::OutsideSheet { region, sheet: sheet.name.clone(), size });
        }
        if !tile.offset.abs().cmple(most.as_vec2() * 2.0).all() {
            return Err(ArtError::Offset(tile.offset));
        }
        let masks = |by: MaskKind| self.geometry.and_then(|own| by.masks(own.layout()));
        match &tile.autotile {
            Some(auto) if masks(auto.by) != Some(auto.places.len()) => Err(ArtError::Masks),
            _ => Ok(()),
        }
    }
}
