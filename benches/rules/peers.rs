//! The peers at their best: axial coordinates, flat arrays made beforehand, and no allocation in
//! their callbacks.

use hexfield::{
    grid::{GridSize, HexCoord, Layout},
    map::{Map, Top},
};
use hexx::Hex;

const LAYOUT: Layout = Layout::OddR;

pub type PathPeer = fn(&Peers, HexCoord, HexCoord) -> Option<u32>;

pub const PATH_PEERS: [(&str, PathPeer); 2] =
    [("pathfinding::astar", Peers::astar), ("hexx::a_star", Peers::hexx_a_star)];

#[derive(Clone)]
pub struct Peers {
    size: GridSize,
    costs: Vec<u8>,
    opaque: Vec<bool>,
}

impl Peers {
    pub fn new(map: &Map) -> Self {
        assert_eq!(map.layout(), LAYOUT);
        let size = map.size();
        let costs = size.cells().map(|cell| map.cost(cell).unwrap_or(0)).collect();
        let opaque = size.cells().map(|cell| map.top(cell) > Top::At(0)).collect();
        Self { size, costs, opaque }
    }

    pub fn block(&mut self, cell: HexCoord) {
        self.costs[self.size.index(cell).unwrap()] = 0;
    }

    #[inline]
    fn cost(&self, hex: Hex) -> Option<u32> {
        let cost = self.costs[self.size.index(LAYOUT.to_cell(hex))?];
        (cost > 0).then_some(cost.into())
    }

    #[inline]
    fn moves(&self, hex: Hex) -> impl Iterator<Item = (Hex, u32)> + use<'_> {
        hex.all_neighbors().into_iter().filter_map(|next| Some((next, self.cost(next)?)))
    }

    pub fn astar(&self, from: HexCoord, to: HexCoord) -> Option<u32> {
        let (from, to) = (LAYOUT.to_axial(from), LAYOUT.to_axial(to));
        let estimate = |hex: &Hex| hex.unsigned_distance_to(to);
        let found =
            pathfinding::prelude::astar(&from, |&hex| self.moves(hex), estimate, |&hex| hex == to);
        found.map(|(_, cost)| cost)
    }

    fn hexx_a_star(&self, from: HexCoord, to: HexCoord) -> Option<u32> {
        let (from, to) = (LAYOUT.to_axial(from), LAYOUT.to_axial(to));
        let path = hexx::algorithms::a_star(from, to, |_, hex| self.cost(hex))?;
        path[1..].iter().map(|&hex| self.cost(hex)).sum()
    }

    pub fn reach(&self, from: HexCoord, budget: u32) -> Vec<(HexCoord, u32)> {
        pathfinding::prelude::dijkstra_reach(&LAYOUT.to_axial(from), |&hex| self.moves(hex))
            .take_while(|item| item.total_cost <= budget)
            .map(|item| (LAYOUT.to_cell(item.node), item.total_cost))
            .collect()
    }

    /// How many cells are seen.
    pub fn field_of_view(&self, from: HexCoord, range: u32) -> usize {
        let from = LAYOUT.to_axial(from);
        hexx::algorithms::range_fov(from, range, |hex| {
            self.size.index(LAYOUT.to_cell(hex)).is_none_or(|index| self.opaque[index])
        })
        .len()
    }
}
