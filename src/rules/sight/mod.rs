//! Who sees what.

mod field;
mod line;
mod relief;

pub(super) use field::check_range;
pub use field::{MAX_SIGHT_RANGE, Viewer, field_of_view};
pub use line::line_of_sight;

use crate::{grid::HexCoord, map::Map};

/// One end of a sight line. A bare cell is an eye on the ground.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Eye {
    /// Where it is.
    pub cell: HexCoord,
    /// How far it is above the cell's ground.
    pub height: u8,
}

impl Eye {
    /// Its own height plus the ground's.
    pub fn altitude(self, map: &Map) -> i32 {
        i32::from(map.height(self.cell)) + i32::from(self.height)
    }
}

impl From<HexCoord> for Eye {
    fn from(cell: HexCoord) -> Self {
        Self { cell, height: 0 }
    }
}

/// Whether two eyes see each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sight {
    /// They do.
    Clear,
    /// This is the first cell in the way.
    Blocked(HexCoord),
}

impl Sight {
    /// Whether nothing is in the way.
    pub const fn is_clear(self) -> bool {
        matches!(self, Self::Clear)
    }

    /// The first cell in the way, if there is one.
    pub const fn blocker(self) -> Option<HexCoord> {
        match self {
            Self::Clear => None,
            Self::Blocked(cell) => Some(cell),
        }
    }
}
