//! A map's extent, within the limits.

use std::{fmt, str::FromStr};

use super::{HexCoord, Region, Vec2};

/// What people write between a width and a height.
const BY: [char; 4] = ['x', 'X', '×', '*'];

/// A number of columns and rows that is within the limits. Written `40x30`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GridSize {
    columns: u32,
    rows: u32,
}

/// Why a size was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// The text is not two numbers.
    #[error("\"{0}\" is not a size; write columns by rows, such as 40x30")]
    Malformed(String),
    /// A side is 0 or less.
    #[error("a map needs at least 1 column and 1 row")]
    Empty,
    /// The map's tile layers would be past their limit.
    #[error("this map has too many tile layers to be {0}")]
    TooManyLayers(GridSize),
    /// A side or the area is past the limit.
    #[error(
        "{columns}x{rows} is too large; the limit is {} cells a side and {} in all",
        GridSize::MAX_SIDE,
        GridSize::MAX_CELLS
    )]
    TooLarge {
        /// The columns asked for.
        columns: u64,
        /// The rows asked for.
        rows: u64,
    },
}

impl GridSize {
    /// The most columns or rows.
    pub const MAX_SIDE: u32 = 4096;
    /// The most cells.
    pub const MAX_CELLS: u32 = 4_194_304;

    /// Checks a size against the limits.
    pub fn new(columns: u32, rows: u32) -> Result<Self, SizeError> {
        Self::checked(columns.into(), rows.into())
    }

    pub(crate) fn checked(columns: u64, rows: u64) -> Result<Self, SizeError> {
        if columns == 0 || rows == 0 {
            Err(SizeError::Empty)
        } else if columns.max(rows) > Self::MAX_SIDE.into()
            || columns * rows > Self::MAX_CELLS.into()
        {
            Err(SizeError::TooLarge { columns, rows })
        } else {
            Ok(Self { columns: columns as u32, rows: rows as u32 })
        }
    }

    /// The width in cells.
    #[inline]
    pub const fn columns(self) -> u32 {
        self.columns
    }

    /// The height in cells.
    #[inline]
    pub const fn rows(self) -> u32 {
        self.rows
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.columns as usize * self.rows as usize
    }

    /// Whether `cell` is on the map.
    #[inline]
    pub const fn contains(self, cell: HexCoord) -> bool {
        (cell.col as u32) < self.columns && (cell.row as u32) < self.rows
    }

    /// A cell's place in a row-by-row array, if it is on the map.
    #[inline]
    pub const fn index(self, cell: HexCoord) -> Option<usize> {
        if self.contains(cell) {
            Some(cell.row as usize * self.columns as usize + cell.col as usize)
        } else {
            None
        }
    }

    /// The cell at a place in a row-by-row array.
    #[inline]
    pub const fn cell(self, index: usize) -> HexCoord {
        HexCoord::new((index as u32 % self.columns) as i32, (index as u32 / self.columns) as i32)
    }

    /// The whole map as a region.
    #[inline]
    pub const fn region(self) -> Region {
        let last = HexCoord::new(self.columns as i32 - 1, self.rows as i32 - 1);
        Region { first: HexCoord::ORIGIN, last }
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = HexCoord> + Clone {
        self.region().cells()
    }
}

impl Default for GridSize {
    fn default() -> Self {
        Self { columns: 40, rows: 30 }
    }
}

impl fmt::Display for GridSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

impl FromStr for GridSize {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let malformed = || SizeError::Malformed(text.to_owned());
        let (columns, rows) = text.split_once(BY).ok_or_else(malformed)?;
        let side = |side: &str| side.trim().parse().map_err(|_| malformed());
        Self::checked(side(columns)?, side(rows)?)
    }
}

/// Reads a cell pitch such as `56x46`, or one number for both.
pub fn parse_pitch(text: &str) -> Result<Vec2, &'static str> {
    let (width, height) = text.split_once(BY).or(text.split_once(',')).unwrap_or((text, text));
    let both = width.trim().parse().ok().zip(height.trim().parse().ok());
    both.map(Vec2::from).ok_or("a cell size is a width and a height in pixels, such as 56x46")
}
