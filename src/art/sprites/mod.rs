//! Sprite art: the textured quads and atlas pages that draw a map's layers.
//!
//! Make [`Sprites`] once for a map, and again when its [changes](Map::changes_since) are
//! `Everything`. Then for each rectangle of the picture:
//!
//! 1. fill the cells with [`Sprites::ground`];
//! 2. draw the sprites [`within`](Sprites::within) it, on a GPU through [`Atlas::batches`];
//! 3. draw the vector art that is left, which [`features_among`](super::features_among) gives.
//!
//! From afar, only fill the cells with [`Sprites::distant`].
//!
//! When a cell changes, redraw what overlaps [`Sprites::touched_by`].

mod atlas;
mod autotile;
mod frames;
mod paint;
mod placing;

pub use atlas::{Atlas, Batch, Page};
use autotile::Rules;
pub use frames::Frame;
use frames::{Frames, Stamp};
use glam::{Vec2, Vec4};
pub use placing::Sprite;

use super::Distance;
use crate::{
    grid::{Bounds, HexCoord, Region},
    map::{Colour, LayerContent, Map, MaskKind, Placed},
};

#[derive(Debug, Clone)]
enum Source {
    /// With what the layer adds to each terrain's colour, where it draws on it.
    Terrain {
        rules: Rules,
        colours: Vec<Option<Vec4>>,
    },
    Tiles,
}

#[derive(Debug, Clone)]
struct Drawn {
    layer: usize,
    visible: bool,
    opacity: f32,
    offset: Vec2,
    source: Source,
}

/// A map's art, ready to draw. It stays right through edits of cells, labels and single tiles.
#[derive(Debug, Clone, Default)]
pub struct Sprites {
    frames: Frames,
    /// For each tile; `None` if it cannot be drawn.
    stamps: Vec<Option<Stamp>>,
    layers: Vec<Drawn>,
    /// No sprite reaches further than this from its cell's centre, before its layer's offset.
    reach: Vec2,
    shown: bool,
    stretched: bool,
}

/// One premultiplied colour laid on another.
fn over(above: Vec4, below: Vec4) -> Vec4 {
    above + below * (1.0 - above.w)
}

/// Premultiplied colours laid in turn on `base`.
fn laid_on(base: Colour, shades: impl Iterator<Item = Vec4>) -> Colour {
    let base = Vec4::from(base.to_array().map(f32::from)) / 255.0;
    let sum = shades.fold(base.with_w(1.0) * base.w, |below, above| over(above, below));
    let straight = (sum / sum.w.max(f32::MIN_POSITIVE)).with_w(sum.w);
    let [r, g, b, a] = (straight * 255.0 + 0.5).to_array().map(|part| part as u8);
    Colour { r, g, b, a }
}

impl Sprites {
    /// Prepares a map's art. The time it takes follows the sheets' size, not the map's.
    pub fn new(map: &Map) -> Self {
        let (art, kinds) = (map.art(), map.kinds());
        let mut frames = Frames::default();
        let stamps: Vec<_> =
            art.tiles().map(|(set, tile)| frames.add(set, tile, map.geometry())).collect();
        let masks = MaskKind::Edges.masks(map.layout()).unwrap_or(1);
        let source = |content: &LayerContent| match *content {
            LayerContent::Tiles(_) => Source::Tiles,
            LayerContent::Terrain { tileset, layer } => {
                let first = art.tilesets[..tileset].iter().map(|set| set.tiles.len()).sum();
                let tiles = art.tilesets[tileset].tiles.iter().zip(&stamps[first..]);
                let own = tiles.filter(|(tile, _)| tile.layer == layer);
                let rules =
                    Rules::new(own.filter_map(|(tile, &stamp)| Some((tile, stamp?))), kinds);
                let colours =
                    kinds.terrains().map(|kind| rules.colour(kind, masks, &frames.colours));
                Source::Terrain { colours: colours.collect(), rules }
            }
        };
        let layers = art.layers.iter().enumerate().map(|(index, layer)| Drawn {
            layer: index,
            visible: layer.visible,
            opacity: layer.opacity,
            offset: layer.offset,
            source: source(&layer.content),
        });
        let layers: Vec<_> = layers.collect();
        let reach = stamps.iter().flatten().map(Stamp::reach).fold(Vec2::ZERO, Vec2::max);
        let shown = !frames.all.is_empty() && layers.iter().any(|layer| layer.visible);
        let stretched = stamps.iter().flatten().any(Stamp::is_stretched);
        Self { frames, stamps, layers, reach, shown, stretched }
    }

    /// Whether there is nothing to draw, which leaves the whole map to vector art.
    pub const fn is_empty(&self) -> bool {
        !self.shown
    }

    /// Whether any sprite is stretched to fit the map's cells, so that its pixels are not map pixels.
    pub const fn is_stretched(&self) -> bool {
        self.stretched
    }

    /// The pictures that sprites refer to.
    pub fn frames(&self) -> &[Frame] {
        &self.frames.all
    }

    fn stamp(&self, placed: Placed) -> Option<&Stamp> {
        self.stamps.get(placed.tile()?.0 as usize)?.as_ref()
    }

    fn visible(&self) -> impl Iterator<Item = &Drawn> {
        self.layers.iter().filter(|layer| self.shown && layer.visible)
    }

    /// The sprites that belong to the cells of a region, in painter's order.
    pub fn in_region(&self, map: &Map, region: Region) -> Vec<Sprite> {
        let mut sprites = Vec::new();
        for layer in self.visible() {
            self.place(map, layer, region, &mut |sprite| sprites.push(sprite));
        }
        sprites.sort_by_key(|sprite| sprite.order);
        sprites
    }

    /// Every sprite that reaches into a rectangle of map pixels, in painter's order.
    pub fn within(&self, map: &Map, bounds: Bounds) -> Vec<Sprite> {
        let mut sprites = Vec::new();
        for layer in self.visible() {
            let (min, max) = (bounds.min - layer.offset, bounds.max - layer.offset);
            let near = Bounds { min: min - self.reach, max: max + self.reach };
            self.place(map, layer, map.geometry().region_under(near), &mut |sprite| {
                if Bounds::of(sprite.corners()).overlaps(bounds) {
                    sprites.push(sprite);
                }
            });
        }
        sprites.sort_by_key(|sprite| sprite.order);
        sprites
    }

    /// A rectangle that holds every sprite that may change when `cell` does.
    pub fn touched_by(&self, map: &Map, cell: HexCoord) -> Bounds {
        let Bounds { min, max } = map.geometry().bounds(Region::around(cell, 1));
        let offsets = self.visible().map(|layer| layer.offset).chain([Vec2::ZERO]);
        Bounds::of(
            offsets.flat_map(|offset| [min + offset - self.reach, max + offset + self.reach]),
        )
    }

    /// The rectangle that the cells and all sprites fill.
    pub fn bounds(&self, map: &Map) -> Bounds {
        let mut all = map.bounds();
        let Region { first, last } = map.size().region();
        for layer in self.visible() {
            // Only the sprites of cells this near the border can stick out.
            let reach = self.reach + layer.offset.abs();
            let near = map.geometry().region_under(Bounds { min: -reach, max: reach }).last;
            for rim in [
                Region { first, last: HexCoord::new(last.col, near.row) },
                Region { first, last: HexCoord::new(near.col, last.row) },
                Region { first: HexCoord::new(0, last.row - near.row), last },
                Region { first: HexCoord::new(last.col - near.col, 0), last },
            ] {
                self.place(map, layer, rim, &mut |sprite| {
                    all = Bounds::of(sprite.corners().into_iter().chain([all.min, all.max]));
                });
            }
        }
        all
    }

    /// The tiles over all layers, hidden ones and those whose image is missing included.
    pub fn count(&self, map: &Map) -> usize {
        let mut count = 0;
        for (drawn, layer) in self.layers.iter().zip(&map.art().layers) {
            match layer.placed() {
                Some(tiles) => count += tiles.iter().filter_map(|placed| placed.tile()).count(),
                None => self.place(map, drawn, map.size().region(), &mut |_| count += 1),
            }
        }
        count
    }

    /// What a layer adds to the colour of the cell at `index`, if it has a tile there.
    fn shade(&self, map: &Map, drawn: &Drawn, index: usize) -> Option<Vec4> {
        let shade = match &drawn.source {
            Source::Terrain { colours, .. } => {
                (*colours.get(map.cells()[index].terrain.index())?)?
            }
            Source::Tiles => {
                let placed = map.art().layers.get(drawn.layer)?.placed()?[index];
                self.frames.colours[self.stamp(placed)?.frame]
            }
        };
        Some(shade * drawn.opacity)
    }

    /// Whether only hand-placed tiles draw a cell. A hidden one counts: it was left out on purpose.
    pub(crate) fn is_tiled_by_hand(&self, map: &Map, index: usize) -> bool {
        let has_tile = |layer: &&Drawn| self.shade(map, layer, index).is_some();
        let by_hand = |layer: &Drawn| matches!(layer.source, Source::Tiles);
        self.shown
            && self.layers.iter().filter(|layer| by_hand(layer)).any(|layer| has_tile(&layer))
            && self.visible().filter(has_tile).all(by_hand)
    }

    /// Whether sprites stand in for a cell's vector art.
    pub fn replaces(&self, map: &Map, cell: HexCoord) -> bool {
        map.size().index(cell).filter(|_| self.shown).is_some_and(|index| {
            self.visible().any(|layer| self.shade(map, layer, index).is_some())
                || self.is_tiled_by_hand(map, index)
        })
    }

    /// The fill beneath a cell's sprites, given its fill in vector art. Under terrain layers it
    /// matches the lowest sprite, which hides any seam; under hand-placed tiles it is clear.
    pub fn ground(&self, map: &Map, cell: HexCoord, fill: Colour) -> Colour {
        self.blend(map, cell, fill, 1, true)
    }

    /// A cell's colour when its sprites are too small to see, given its fill in vector art.
    pub fn distant(&self, map: &Map, cell: HexCoord, fill: Colour) -> Colour {
        self.blend(map, cell, fill, usize::MAX, false)
    }

    /// Turns a region's [`ground_colours`](super::ground_colours) into each cell's
    /// [`ground`](Self::ground) or [`distant`](Self::distant) colour.
    pub fn recolour(&self, map: &Map, region: Region, distance: Distance, colours: &mut [Colour]) {
        for (colour, cell) in colours.iter_mut().zip(region.cells()).take_while(|_| self.shown) {
            *colour = match distance {
                Distance::Near => self.ground(map, cell, *colour),
                Distance::Far => self.distant(map, cell, *colour),
            };
        }
    }

    fn blend(&self, map: &Map, cell: HexCoord, fill: Colour, most: usize, beneath: bool) -> Colour {
        let Some(index) = map.size().index(cell).filter(|_| self.shown) else { return fill };
        let shades = self.visible().filter_map(|layer| self.shade(map, layer, index)).take(most);
        match (self.is_tiled_by_hand(map, index), beneath) {
            (true, true) => Colour::CLEAR,
            (true, false) => laid_on(Colour::CLEAR, shades),
            (false, _) => laid_on(fill, shades),
        }
    }
}
