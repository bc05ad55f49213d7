//! Layers of art, and the tiles placed on them.

use std::{fmt, str::FromStr, sync::Arc};

use glam::Vec2;

use crate::grid::{UnknownName, parse_name};

/// Names a tile by its place among all the tiles of a map's tilesets, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileId(pub u32);

/// How a placed tile is flipped and turned, in the order of the fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Pose {
    /// Rows and columns swap. The sprite keeps its bottom left corner.
    pub transposed: bool,
    /// Left and right swap.
    pub flip_x: bool,
    /// Top and bottom swap.
    pub flip_y: bool,
    /// Clockwise turns of 60°, from 0 to 3.
    pub turns: u8,
}

/// What one cell of a tile layer holds: a tile in some pose, or nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Placed(u32);

impl Placed {
    /// No tile.
    pub const NOTHING: Self = Self(0);
    const POSE_SHIFT: u32 = 27;
    const NUMBER: u32 = (1 << Self::POSE_SHIFT) - 1;

    /// A tile in a pose.
    #[inline]
    pub fn new(tile: TileId, pose: Pose) -> Self {
        let bits = u32::from(pose.flip_x) << 4
            | u32::from(pose.flip_y) << 3
            | u32::from(pose.transposed) << 2
            | u32::from(pose.turns & 3);
        Self(bits << Self::POSE_SHIFT | (tile.0.min(Self::NUMBER - 1) + 1))
    }

    /// The tile's [`TileId`] plus 1, or 0 for none.
    #[inline]
    pub(crate) const fn number(self) -> u32 {
        self.0 & Self::NUMBER
    }

    /// The unturned tile with a [`number`](Self::number) that is known to be within the limit.
    #[inline]
    pub(crate) const fn numbered(number: u32) -> Self {
        Self(number)
    }

    /// The tile, if there is one.
    #[inline]
    pub fn tile(self) -> Option<TileId> {
        self.number().checked_sub(1).map(TileId)
    }

    /// How the tile is flipped and turned.
    #[inline]
    pub const fn pose(self) -> Pose {
        let bits = (self.0 >> Self::POSE_SHIFT) as u8;
        Pose {
            flip_x: bits & 16 != 0,
            flip_y: bits & 8 != 0,
            transposed: bits & 4 != 0,
            turns: bits & 3,
        }
    }
}

/// The order that a layer's sprites are drawn in, as seen on screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum DrawOrder {
    /// Each line to the right, and line after line downward: nearer sprites cover further ones.
    #[default]
    RightDown,
    /// To the right, then upward.
    RightUp,
    /// To the left, then downward.
    LeftDown,
    /// To the left, then upward.
    LeftUp,
}

impl DrawOrder {
    /// Every order.
    pub const ALL: [Self; 4] = [Self::RightDown, Self::RightUp, Self::LeftDown, Self::LeftUp];

    /// The name used in files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::RightDown => "right-down",
            Self::RightUp => "right-up",
            Self::LeftDown => "left-down",
            Self::LeftUp => "left-up",
        }
    }
}

impl fmt::Display for DrawOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for DrawOrder {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_name("draw order", text, &Self::ALL, Self::name)
    }
}

/// Where a layer's tiles come from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LayerContent {
    /// Each cell's terrain chooses its tile.
    Terrain {
        /// The tileset's place among the map's.
        tileset: usize,
        /// Only tiles with this [`Tile::layer`](super::Tile::layer) are drawn.
        layer: u8,
    },
    /// A tile or nothing for every cell, row by row.
    Tiles(Arc<Vec<Placed>>),
}

/// One layer of sprites.
#[derive(Debug, Clone, PartialEq)]
pub struct Layer {
    /// What it is called.
    pub name: String,
    /// Whether it is drawn.
    pub visible: bool,
    /// From 0 (clear) to 1.
    pub opacity: f32,
    /// How far it is moved, in map pixels.
    pub offset: Vec2,
    /// The order its sprites are drawn in.
    pub order: DrawOrder,
    /// Its tiles.
    pub content: LayerContent,
}

impl Layer {
    /// The name of a layer whose tiles only mark cells as blocked. Unblocking a cell clears its mark.
    pub const BLOCKED: &str = "Blocked";

    /// A visible, solid layer.
    pub fn new(name: impl Into<String>, content: LayerContent) -> Self {
        let (offset, order) = (Vec2::ZERO, DrawOrder::default());
        Self { name: name.into(), visible: true, opacity: 1.0, offset, order, content }
    }

    /// Its tiles, row by row, if they are placed by hand.
    #[inline]
    pub fn placed(&self) -> Option<&[Placed]> {
        match &self.content {
            LayerContent::Tiles(tiles) => Some(tiles),
            LayerContent::Terrain { .. } => None,
        }
    }
}
