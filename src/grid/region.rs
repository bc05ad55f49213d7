//! Blocks of columns and rows.

use super::HexCoord;

/// The cells from one column and row to another, both included. It is empty when `last` comes
/// before `first` on either axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Region {
    /// The top left cell.
    pub first: HexCoord,
    /// The bottom right cell.
    pub last: HexCoord,
}

impl Region {
    /// The region that holds every cell within `radius` steps of `centre`, in any layout.
    pub const fn around(centre: HexCoord, radius: u32) -> Self {
        Self { first: centre, last: centre }.grown(radius)
    }

    /// This region with `margin` more cells on every side.
    pub const fn grown(self, margin: u32) -> Self {
        let margin = margin as i32;
        Self { first: self.first.offset(-margin, -margin), last: self.last.offset(margin, margin) }
    }

    /// The cells that are in both regions.
    pub fn intersection(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self {
            first: HexCoord::new(a.first.col.max(b.first.col), a.first.row.max(b.first.row)),
            last: HexCoord::new(a.last.col.min(b.last.col), a.last.row.min(b.last.row)),
        }
    }

    /// The smallest region that holds both.
    pub fn union(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self {
            first: HexCoord::new(a.first.col.min(b.first.col), a.first.row.min(b.first.row)),
            last: HexCoord::new(a.last.col.max(b.last.col), a.last.row.max(b.last.row)),
        }
    }

    /// A cell's place in a row-by-row array of the region, which must hold it.
    #[inline]
    pub fn index(self, cell: HexCoord) -> usize {
        (cell.row - self.first.row) as usize * self.columns() as usize
            + (cell.col - self.first.col) as usize
    }

    /// The width in cells.
    pub fn columns(self) -> u32 {
        (self.last.col - self.first.col + 1).max(0) as u32
    }

    /// The height in cells.
    pub fn rows(self) -> u32 {
        (self.last.row - self.first.row + 1).max(0) as u32
    }

    /// Whether it holds no cell.
    pub fn is_empty(self) -> bool {
        self.columns() == 0 || self.rows() == 0
    }

    /// Whether it holds `cell`.
    #[inline]
    pub fn contains(self, cell: HexCoord) -> bool {
        (self.first.col..=self.last.col).contains(&cell.col)
            && (self.first.row..=self.last.row).contains(&cell.row)
    }

    /// Every cell, row by row.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = HexCoord> + Clone {
        let (columns, rows) = (self.columns() as i32, self.rows() as i32);
        (0..rows).flat_map(move |row| (0..columns).map(move |col| self.first.offset(col, row)))
    }
}
