//! Ready-made cell sizes for sprite art.

use std::{fmt, str::FromStr};

use glam::{IVec2, UVec2, Vec2};

use super::{Geometry, GridSize, Layout, Projection, UnknownName, parse_name};

/// A layout, projection and cell size that suit a common kind of sprite sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Preset {
    /// Pointy-top hexes in 32×32 sprites, on a map of 48×48 cells.
    SmallHex,
    /// Top-down 32×32 squares.
    Square,
    /// Top-down pointy-top hexes.
    PointyHex,
    /// Top-down flat-top hexes.
    FlatHex,
    /// Isometric 64×32 diamonds.
    IsometricSquare,
    /// Isometric pointy-top hexes.
    IsometricPointyHex,
    /// Isometric flat-top hexes.
    IsometricFlatHex,
}

impl Preset {
    /// Every preset.
    pub const ALL: [Self; 7] = [
        Self::SmallHex,
        Self::Square,
        Self::PointyHex,
        Self::FlatHex,
        Self::IsometricSquare,
        Self::IsometricPointyHex,
        Self::IsometricFlatHex,
    ];

    /// The name used in files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::SmallHex => "small-hex",
            Self::Square => "square",
            Self::PointyHex => "pointy-hex",
            Self::FlatHex => "flat-hex",
            Self::IsometricSquare => "iso-square",
            Self::IsometricPointyHex => "iso-pointy-hex",
            Self::IsometricFlatHex => "iso-flat-hex",
        }
    }

    /// The cells. Each hex side is the one whose outline fits inside the preset's sprite.
    pub fn geometry(self) -> Geometry {
        use Projection::{Isometric, TopDown};
        let (layout, projection, pitch, side) = match self {
            Self::SmallHex => (Layout::OddR, TopDown, [32.0, 24.0], 16.0),
            Self::Square => (Layout::Square, TopDown, [32.0, 32.0], 32.0),
            Self::PointyHex => (Layout::OddR, TopDown, [56.0, 46.0], 30.0),
            Self::FlatHex => (Layout::OddQ, TopDown, [46.0, 56.0], 30.0),
            Self::IsometricSquare => (Layout::Square, Isometric, [64.0, 32.0], 32.0),
            Self::IsometricPointyHex => (Layout::OddR, Isometric, [98.0, 46.0], 30.0),
            Self::IsometricFlatHex => (Layout::OddQ, Isometric, [98.0, 46.0], 63.0),
        };
        Geometry::with_regular_side(layout, projection, Vec2::from(pitch)).with_side(side)
    }

    /// The size of one sprite, in pixels.
    pub const fn sprite_size(self) -> UVec2 {
        match self {
            Self::SmallHex | Self::Square => UVec2::new(32, 32),
            Self::PointyHex => UVec2::new(56, 64),
            Self::FlatHex => UVec2::new(64, 56),
            Self::IsometricSquare => UVec2::new(64, 32),
            Self::IsometricPointyHex | Self::IsometricFlatHex => UVec2::new(86, 42),
        }
    }

    /// A sprite's top left, from the top left of the pitch box around its cell's centre.
    pub const fn sprite_offset(self) -> IVec2 {
        match self {
            Self::SmallHex | Self::Square | Self::IsometricSquare => IVec2::ZERO,
            Self::PointyHex => IVec2::new(0, -8),
            Self::FlatHex => IVec2::new(-8, 0),
            Self::IsometricPointyHex | Self::IsometricFlatHex => IVec2::new(4, 4),
        }
    }

    /// The map size that the preset starts with.
    pub fn map_size(self) -> GridSize {
        let own = (self == Self::SmallHex).then(|| GridSize::new(48, 48).ok());
        own.flatten().unwrap_or_default()
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Preset {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_name("preset", text, &Self::ALL, Self::name)
    }
}
