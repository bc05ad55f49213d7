//! Where the search gets its step costs: a cache of the terrain's, or a game's own rule.

use super::lattice::{Lattice, Spot};
use crate::{
    grid::HexCoord,
    map::{Changes, Map, Revision, TerrainKinds},
    rules::MoveRule,
};

/// The cost of a step that cannot be taken.
pub(super) const CLOSED: u8 = 0;

pub(super) trait Ground {
    /// The cost of a step between neighbours, leaving corners aside.
    fn cost(&self, from: Spot, to: Spot) -> u8;

    /// As [`MoveRule::is_open`].
    fn is_open(&self, from: Spot, to: Spot) -> bool;

    /// No step costs less.
    fn cheapest(&self) -> u32;

    /// The cost of a step, which on squares may not cut a corner.
    #[inline]
    fn step_cost(&self, squares: bool, from: Spot, step: Spot) -> u8 {
        let to = from.plus(step);
        let way_round =
            |leg| self.is_open(from, from.plus(leg)) && self.is_open(from.plus(leg), to);
        if squares && step.legs().is_some_and(|legs| !legs.into_iter().all(way_round)) {
            return CLOSED;
        }
        self.cost(from, to)
    }
}

/// A game's own rule on a map.
pub(super) struct Ruled<'a> {
    pub(super) map: &'a Map,
    pub(super) lattice: Lattice,
    pub(super) rule: &'a dyn MoveRule,
}

impl Ground for Ruled<'_> {
    fn cost(&self, from: Spot, to: Spot) -> u8 {
        let (from, to, size) = (self.lattice.cell(from), self.lattice.cell(to), self.map.size());
        if !(size.contains(from) && size.contains(to)) {
            return CLOSED;
        }
        self.rule.cost(self.map, from, to).map_or(CLOSED, |cost| cost.max(1))
    }

    fn is_open(&self, from: Spot, to: Spot) -> bool {
        let (from, to, size) = (self.lattice.cell(from), self.lattice.cell(to), self.map.size());
        size.contains(from) && size.contains(to) && self.rule.is_open(self.map, from, to)
    }

    fn cheapest(&self) -> u32 {
        1
    }
}

/// The cost of entering each cell of a map, and which parts are known to be cut off.
#[derive(Debug, Clone, Default)]
pub(super) struct TerrainCache {
    revision: Revision,
    pub(super) lattice: Lattice,
    costs: Vec<u8>,
    cheapest: u8,
    /// No route joins cells of different areas. One area may still hold several separate parts:
    /// it is split when a search finds that out, and merged when an edit opens a way.
    areas: Vec<u32>,
    /// The area that each one has been merged into, or itself.
    merged: Vec<u32>,
}

impl TerrainCache {
    pub(super) fn follow(&mut self, map: &Map) {
        if self.revision == map.revision() {
            return;
        }
        match map.changes_since(self.revision) {
            Changes::Cells(cells) if self.merged.len() < self.costs.len() => {
                for cell in cells {
                    self.set(self.lattice.spot(cell), map.cost(cell).unwrap_or(CLOSED));
                }
            }
            _ => self.rebuild(map),
        }
        let costs = map.terrains_in_use().filter_map(|terrain| map.kinds()[terrain].cost);
        self.cheapest = costs.min().map_or(1, u8::from);
        self.revision = map.revision();
    }

    fn rebuild(&mut self, map: &Map) {
        self.lattice = Lattice::of(map);
        self.costs = vec![CLOSED; self.lattice.len];
        self.areas = vec![0; self.lattice.len];
        self.merged = vec![0];
        let mut by_terrain = [CLOSED; TerrainKinds::MAX];
        for terrain in map.kinds().terrains() {
            by_terrain[terrain.index()] = map.kinds()[terrain].cost.map_or(CLOSED, u8::from);
        }
        let (lattice, costs) = (self.lattice, self.costs.as_mut_slice());
        for (row, cells) in (0..).zip(map.cells().chunks(map.size().columns() as usize)) {
            for (col, cell) in (0..).zip(cells) {
                let cost = if cell.blocked { CLOSED } else { by_terrain[cell.terrain.index()] };
                costs[lattice.spot(HexCoord::new(col, row)).index()] = cost;
            }
        }
    }

    fn set(&mut self, spot: Spot, cost: u8) {
        let old = std::mem::replace(&mut self.costs[spot.index()], cost);
        if old != CLOSED || cost == CLOSED {
            return;
        }
        let (lattice, mut joined) = (self.lattice, None);
        for neighbour in lattice.edge_steps().map(|step| spot.plus(step)) {
            if self.costs[neighbour.index()] != CLOSED {
                let area = self.area(neighbour);
                self.merged[area as usize] = *joined.get_or_insert(area);
            }
        }
        self.areas[spot.index()] = joined.unwrap_or(0);
    }

    pub(super) fn area(&mut self, spot: Spot) -> u32 {
        let mut area = self.areas[spot.index()] as usize;
        while self.merged[area] as usize != area {
            self.merged[area] = self.merged[self.merged[area] as usize];
            area = self.merged[area] as usize;
        }
        area as u32
    }

    /// Records that no route leaves these cells.
    pub(super) fn seal(&mut self, spots: impl Iterator<Item = Spot>) {
        let area = self.merged.len() as u32;
        self.merged.push(area);
        spots.for_each(|spot| self.areas[spot.index()] = area);
    }
}

impl Ground for TerrainCache {
    #[inline]
    fn cost(&self, _: Spot, to: Spot) -> u8 {
        self.costs[to.index()]
    }

    #[inline]
    fn is_open(&self, from: Spot, to: Spot) -> bool {
        self.costs[from.index()] != CLOSED && self.costs[to.index()] != CLOSED
    }

    fn cheapest(&self) -> u32 {
        self.cheapest.into()
    }
}
