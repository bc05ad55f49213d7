//! The address of a cell.

use std::{cmp::Ordering, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// A cell's column and row, counted from 0 at the top left. Written `col,row`.
///
/// Cells order as text is read: by row, then by column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct HexCoord {
    /// Grows to the right.
    pub col: i32,
    /// Grows downward.
    pub row: i32,
}

impl HexCoord {
    /// The top left cell.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The cell in column `col` of row `row`.
    #[inline]
    pub const fn new(col: i32, row: i32) -> Self {
        Self { col, row }
    }

    /// The cell so many columns to the right and rows down. On hexes this does not keep shapes;
    /// move in [`Axial`](super::Axial) coordinates for that.
    #[inline]
    pub const fn offset(self, columns: i32, rows: i32) -> Self {
        Self::new(self.col + columns, self.row + rows)
    }
}

impl Ord for HexCoord {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.row, self.col).cmp(&(other.row, other.col))
    }
}

impl PartialOrd for HexCoord {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<[i32; 2]> for HexCoord {
    fn from([col, row]: [i32; 2]) -> Self {
        Self::new(col, row)
    }
}

impl From<HexCoord> for [i32; 2] {
    fn from(cell: HexCoord) -> Self {
        [cell.col, cell.row]
    }
}

impl fmt::Display for HexCoord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.col, self.row)
    }
}

/// Text that does not name a cell.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a cell; write the column and row, such as 3,5")]
pub struct ParseCoordError(String);

impl FromStr for HexCoord {
    type Err = ParseCoordError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
            let (col, row) = bare.split_once(',')?;
            Some(Self::new(col.trim().parse().ok()?, row.trim().parse().ok()?))
        };
        parse().ok_or_else(|| ParseCoordError(text.to_owned()))
    }
}
