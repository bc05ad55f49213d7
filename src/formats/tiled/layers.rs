//! Reading Tiled's layers and groups.

use std::sync::Arc;

use glam::Vec2;

use super::{
    Import,
    data::Encoding,
    grid::{GID, Grid},
    node::Node,
    numbering::{Numbering, Unknown},
};
use crate::{
    formats::{FileError, images::beside},
    grid::{Bounds, GridSize, HexCoord, Region},
    map::{Art, ArtError, Layer, LayerContent, Placed},
};

/// What a layer takes on from the groups that it is in.
#[derive(Clone, Copy)]
pub(super) struct Look {
    visible: bool,
    opacity: f32,
    offset: Vec2,
}

impl Look {
    pub const PLAIN: Self = Self { visible: true, opacity: 1.0, offset: Vec2::ZERO };

    fn within(self, node: &Node) -> Result<Self, FileError> {
        Ok(Self {
            visible: self.visible && node.flag("visible").unwrap_or(true),
            opacity: self.opacity * node.number_or("opacity", 1.0_f32)?.clamp(0.0, 1.0),
            offset: self.offset
                + Vec2::new(node.number_or("offsetx", 0.0)?, node.number_or("offsety", 0.0)?),
        })
    }
}

/// A block of tile numbers, at Tiled's columns and rows.
struct Block {
    region: Region,
    numbers: Vec<u32>,
}

/// A tile layer as the file has it.
pub(super) struct RawLayer {
    name: String,
    look: Look,
    blocks: Vec<Block>,
}

/// A named object.
pub(super) struct Marker {
    pub name: String,
    /// In our pixels, before the cells move to start at 0,0.
    pub point: Vec2,
}

impl Import<'_> {
    /// Gathers the tile layers and named objects of a map or group, from the bottom up.
    pub(super) fn gather(&mut self, parent: &mut Node, outer: Look) -> Result<(), FileError> {
        for node in &mut parent.children {
            if !matches!(&*node.tag, "layer" | "objectgroup" | "imagelayer" | "group") {
                continue;
            }
            let moves =
                |key| node.number_or(key, 1.0).is_ok_and(|rate: f32| (rate - 1.0).abs() > 1e-6);
            self.lose("parallax", moves("parallaxx") || moves("parallaxy"));
            self.lose("layer tints", node.get("tintcolor").is_some());
            self.lose("blend modes", node.get("mode").is_some() && !node.is("mode", "normal"));
            self.lose("image layers", node.tag == "imagelayer");
            // An image layer is not carried over, but no export may take its picture's place.
            if let Some(source) = node.child("image").and_then(|image| image.get("source")) {
                self.files.note(&beside(self.path, source));
            }
            let gathered = outer.within(node).and_then(|look| match &*node.tag {
                "layer" => self.tile_layer(node, look),
                "objectgroup" => {
                    node.all("object").try_for_each(|object| self.object(object, look))
                }
                _ => self.gather(node, look),
            });
            gathered.map_err(|error| error.at(node.title()))?;
        }
        Ok(())
    }

    fn tile_layer(&mut self, node: &mut Node, look: Look) -> Result<(), FileError> {
        let mut layer =
            RawLayer { name: node.raw("name").unwrap_or("").to_owned(), look, blocks: Vec::new() };
        let stated = self.stated.map(|whole| region(node, Some(whole))).transpose()?;
        let data = node.children.iter_mut().find(|child| child.tag == "data");
        let data = data.ok_or_else(|| FileError::new("it has no data"))?;
        let encoding = Encoding::of(data)?;
        let mut decode = |node: &mut Node, region: Region| {
            let count = region.columns() as usize * region.rows() as usize;
            self.cells += count;
            if self.cells > Art::MAX_LAYER_CELLS || self.layers.len() == Art::MAX_LAYERS {
                return Err(FileError::new(ArtError::TooManyLayers));
            }
            Ok(Block { region, numbers: encoding.decode(node, count)? })
        };
        for chunk in data.children.iter_mut().filter(|child| child.tag == "chunk") {
            let region = region(chunk, None)?;
            let block = decode(chunk, region);
            layer
                .blocks
                .push(block.map_err(|error| error.at(format_args!("chunk at {}", region.first)))?);
        }
        match stated {
            Some(region) if layer.blocks.is_empty() => layer.blocks.push(decode(data, region)?),
            None if !(data.text.is_empty() && data.numbers.is_empty()) => {
                return Err(FileError::new("the map is infinite, but these tiles are in no chunk"));
            }
            _ => {}
        }
        self.layers.push(layer);
        Ok(())
    }

    fn object(&mut self, object: &Node, look: Look) -> Result<(), FileError> {
        let pair = |x, y| {
            Ok::<_, FileError>(Vec2::new(object.number_or(x, 0.0)?, object.number_or(y, 0.0)?))
        };
        let (corner, size) = (pair("x", "y")?, pair("width", "height")?);
        let is_tile = object.get("gid").is_some();
        let outline = object.child("polygon").or(object.child("polyline"));
        let name = object.raw("name").filter(|name| !name.is_empty());
        self.lose("tile objects", is_tile);
        self.lose("object templates", object.get("template").is_some());
        self.lose("object shapes", !is_tile && (outline.is_some() || size != Vec2::ZERO));
        self.lose("unnamed objects", name.is_none());
        let is_shown = look.visible && object.flag("visible").unwrap_or(true);
        self.lose("hidden objects", !is_shown);
        let Some(name) = name.filter(|_| is_shown) else { return Ok(()) };

        // An object turns on screen about its corner, which for a tile is at the bottom.
        let anchor = self.grid.point(corner);
        let middle = match (is_tile, self.grid.objects_follow_cells()) {
            (true, true) => Vec2::new(0.0, -size.y / 2.0),
            (true, false) => size * Vec2::new(0.5, -0.5),
            (false, _) => {
                self.grid.point(corner + outline.and_then(middle_of).unwrap_or(size / 2.0)) - anchor
            }
        };
        let turn = Vec2::from_angle(object.number_or("rotation", 0.0_f32)?.to_radians());
        self.markers.push(Marker {
            name: name.to_owned(),
            point: anchor + turn.rotate(middle) + look.offset,
        });
        Ok(())
    }
}

/// The middle of the box around a polygon or line, from its object's position.
fn middle_of(outline: &Node) -> Option<Vec2> {
    let in_xml =
        outline.get("points").unwrap_or("").split_whitespace().map(|at| at.split_once(','));
    let in_json = outline.all("corner").map(|corner| corner.get("x").zip(corner.get("y")));
    let corners = in_xml.chain(in_json).flatten();
    let corners = corners.filter_map(|(x, y)| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)));
    Some(Bounds::of(corners).centre()).filter(|middle| middle.is_finite())
}

/// The cells that a map, layer or chunk states. A layer may leave its size to the map.
pub(super) fn region(node: &Node, usual: Option<Region>) -> Result<Region, FileError> {
    const FURTHEST: u32 = 10_000_000;
    let side = |key, usual: Option<u32>| match usual {
        Some(usual) => node.number_or(key, u64::from(usual)),
        None => node.required(key),
    };
    let (columns, rows) =
        (side("width", usual.map(Region::columns))?, side("height", usual.map(Region::rows))?);
    let last = GridSize::checked(columns, rows).map_err(FileError::new)?.region().last;
    let first = HexCoord::new(node.number_or("x", 0)?, node.number_or("y", 0)?);
    if first.col.unsigned_abs().max(first.row.unsigned_abs()) > FURTHEST {
        return Err(FileError::new(format_args!("{first} is more than {FURTHEST} cells away")));
    }
    Ok(Region { first, last: first.offset(last.col, last.row) })
}

impl RawLayer {
    /// Every tile number but 0, without its flags.
    pub fn gids(&self) -> impl Iterator<Item = u32> {
        let numbers = self.blocks.iter().flat_map(|block| &block.numbers);
        numbers.map(|number| number & GID).filter(|&gid| gid != 0)
    }

    /// Tiled's cells that have a tile.
    pub fn tiled_cells(&self) -> impl Iterator<Item = HexCoord> {
        let cells = self.blocks.iter().flat_map(|block| block.region.cells().zip(&block.numbers));
        cells.filter(|&(_, number)| number & GID != 0).map(|(cell, _)| cell)
    }

    /// The layer on a map of our cells in `extent`.
    pub fn place(
        self,
        grid: &Grid,
        extent: Region,
        size: GridSize,
        numbering: &Numbering,
    ) -> Result<Layer, FileError> {
        let mut tiles = Vec::new();
        for Block { region, numbers } in self.blocks {
            let block = numbering.translate(numbers, grid).map_err(|Unknown { index, gid }| {
                let cell = region.cells().nth(index).unwrap_or_default();
                FileError::new(format_args!("unknown tile number {gid}, which is in no tileset"))
                    .at(format_args!("layer \"{}\", cell {cell}", self.name))
            })?;
            if region == extent && grid.keeps_numbering() && tiles.is_empty() {
                tiles = block;
                continue;
            }
            tiles.resize(size.area(), Placed::NOTHING);
            for (cell, placed) in
                region.cells().zip(block).filter(|&(_, placed)| placed != Placed::NOTHING)
            {
                if let Some(index) =
                    size.index(grid.cell(cell).offset(-extent.first.col, -extent.first.row))
                {
                    tiles[index] = placed;
                }
            }
        }
        tiles.resize(size.area(), Placed::NOTHING);
        let Look { visible, opacity, offset } = self.look;
        Ok(Layer {
            visible,
            opacity,
            offset,
            ..Layer::new(self.name, LayerContent::Tiles(Arc::new(tiles)))
        })
    }
}
