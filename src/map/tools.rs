//! The edits and selections that drawing tools are made of.

use super::{Cell, CellEdit, Edit, Map, Terrain, TileEdit};
use crate::grid::HexCoord;

fn with_tiles(cells: Vec<CellEdit>, tiles: Vec<TileEdit>) -> Edit {
    if tiles.is_empty() {
        return Edit::Cells(cells);
    }
    Edit::Batch(vec![Edit::Cells(cells), Edit::Tiles(tiles)])
}

impl Map {
    /// The edit that gives `cells` a terrain. Blocked cells stay blocked. Tiles placed by hand
    /// give way to ones that show the new terrain, or else to vector art.
    pub fn paint(&self, cells: impl IntoIterator<Item = HexCoord>, terrain: Terrain) -> Edit {
        let cells = self.changing(cells, |cell| Cell { terrain, ..cell });
        let tiles = self.retile(&cells, terrain);
        with_tiles(cells, tiles)
    }

    /// The edit that blocks or unblocks `cells`, keeping their terrain.
    pub fn block(&self, cells: impl IntoIterator<Item = HexCoord>, blocked: bool) -> Edit {
        let cells = self.changing(cells, |cell| Cell { blocked, ..cell });
        let tiles = if blocked { Vec::new() } else { self.unmark(&cells) };
        with_tiles(cells, tiles)
    }

    fn changing(
        &self,
        cells: impl IntoIterator<Item = HexCoord>,
        change: impl Fn(Cell) -> Cell,
    ) -> Vec<CellEdit> {
        // A cell off the map stays in the list, for `apply` to refuse.
        let edit = |at| CellEdit { at, cell: change(self.get(at).unwrap_or_default()) };
        cells.into_iter().map(edit).collect()
    }

    /// The cells of the map that a round brush covers on its way between two cells, in reading
    /// order. Radius 0 is one cell; on hexes 1 is seven and 2 is nineteen.
    pub fn brush(&self, from: HexCoord, to: HexCoord, radius: u32) -> Vec<HexCoord> {
        let layout = self.layout();
        let line = layout.line(from, to);
        // Where the line runs along the border, the stroke keeps to the side that is on the map.
        let spine = (0..=line.steps()).map(|step| line.crossing(step)).map(|crossing| {
            let inside = crossing.across_edge.filter(|_| !self.size.contains(crossing.cell));
            inside.unwrap_or(crossing.cell)
        });
        let covered = spine.flat_map(|cell| layout.range(cell, radius));
        let mut cells: Vec<_> = covered.filter(|&cell| self.size.contains(cell)).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The cells that hold the same as `start` and are joined to it through shared edges. Plain
    /// ground must have the same hand-placed tiles too, since every tile with no terrain is ground.
    pub fn patch(&self, start: HexCoord) -> Vec<HexCoord> {
        let Some(wanted) = self.get(start) else { return Vec::new() };
        let (layout, mut found) = (self.layout(), vec![false; self.cells.len()]);
        let by_tiles = wanted.terrain == Terrain::GROUND && self.art.has_placed_tiles();
        let (mut patch, mut seeds) = (Vec::new(), vec![start]);
        // In every layout a cell touches those beside it in its row, so runs are taken whole.
        while let Some(seed) = seeds.pop() {
            let is_new = |cell: &HexCoord| {
                self.size.index(*cell).is_some_and(|at| !found[at] && self.cells[at] == wanted)
                    && (!by_tiles || self.tiles_at(*cell).eq(self.tiles_at(start)))
            };
            let end = |step: i32| {
                let next = |cell: &HexCoord| Some(cell.offset(step, 0)).filter(is_new);
                std::iter::successors(Some(seed).filter(is_new), next).last()
            };
            let (Some(first), Some(last)) = (end(-1), end(1)) else { continue };
            for rows in [-1, 1] {
                let outermost = |end: HexCoord, columns| {
                    let diagonal = end.offset(columns, rows);
                    if layout.manhattan(end, diagonal) == 1 { diagonal.col } else { end.col }
                };
                let mut in_run = false;
                for col in outermost(first, -1)..=outermost(last, 1) {
                    let cell = HexCoord::new(col, seed.row + rows);
                    let was_in_run = std::mem::replace(&mut in_run, is_new(&cell));
                    if in_run && !was_in_run {
                        seeds.push(cell);
                    }
                }
            }
            found[self.size.region().index(first)..=self.size.region().index(last)].fill(true);
            patch.extend((first.col..=last.col).map(|col| HexCoord::new(col, seed.row)));
        }
        patch
    }
}
