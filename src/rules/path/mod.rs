//! Cheapest paths and movement range.

mod ground;
mod lattice;
mod queue;
mod route;
mod search;

use std::ops::ControlFlow;

use self::{
    ground::{Ground, Ruled, TerrainCache},
    lattice::Lattice,
    route::{Flood, ShutIn},
    search::{Course, Search},
};
use super::{MoveRule, RuleError};
use crate::{
    grid::HexCoord,
    map::{Map, MapError},
};

/// A cheapest way from one cell to another.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Path {
    /// Every cell on the way, both ends included.
    pub cells: Vec<HexCoord>,
    /// The sum of the costs of its steps.
    pub cost: u32,
}

/// Why there is no path.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum NoPath {
    /// An end is off the map.
    #[error(transparent)]
    OffMap(#[from] MapError),
    /// The start cannot be stood on.
    #[error("the start, {0}, is impassable")]
    StartImpassable(HexCoord),
    /// The end cannot be entered.
    #[error("the end, {0}, is impassable")]
    EndImpassable(HexCoord),
    /// Every way is shut.
    #[error("no route joins the start to the end")]
    NoRoute,
}

/// A cell within a movement range.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Reachable {
    /// Which cell.
    pub cell: HexCoord,
    /// The cost of the cheapest path to it.
    pub cost: u32,
}

/// Finds paths and movement ranges. Keep one and reuse it: it follows a map's edits, and starts
/// afresh when it is given another map.
#[derive(Debug, Clone, Default)]
pub struct Pathfinder {
    terrain: TerrainCache,
    search: Search,
    flood: Flood,
}

impl Pathfinder {
    /// A cheapest path by the terrain's costs. The same question always gets the same path.
    pub fn path(&mut self, map: &Map, from: HexCoord, to: HexCoord) -> Result<Path, NoPath> {
        self.terrain_path(map, from, to, None)
    }

    /// One of the cheapest paths by the terrain's costs, picked by `seed`.
    pub fn varied_path(
        &mut self,
        map: &Map,
        from: HexCoord,
        to: HexCoord,
        seed: u64,
    ) -> Result<Path, NoPath> {
        self.terrain_path(map, from, to, Some(seed))
    }

    /// The cells whose cheapest path costs at most `budget`, cheapest first and so starting with
    /// `from`. There are none if `from` is impassable.
    pub fn reach(
        &mut self,
        map: &Map,
        from: HexCoord,
        budget: u32,
    ) -> Result<Vec<Reachable>, RuleError> {
        map.check(from)?;
        if map.cost(from).is_none() {
            return Ok(Vec::new());
        }
        self.terrain.follow(map);
        Ok(reach(&mut self.search, self.terrain.lattice, &self.terrain, from, budget))
    }

    /// A cheapest path by a game's own rule, which alone decides whether the start can be left.
    pub fn path_with(
        &mut self,
        map: &Map,
        rule: &dyn MoveRule,
        from: HexCoord,
        to: HexCoord,
    ) -> Result<Path, NoPath> {
        self.ruled_path(map, rule, from, to, None)
    }

    /// One of the cheapest paths by a game's own rule, picked by `seed`.
    pub fn varied_path_with(
        &mut self,
        map: &Map,
        rule: &dyn MoveRule,
        from: HexCoord,
        to: HexCoord,
        seed: u64,
    ) -> Result<Path, NoPath> {
        self.ruled_path(map, rule, from, to, Some(seed))
    }

    /// The movement range by a game's own rule, cheapest first and so starting with `from`.
    pub fn reach_with(
        &mut self,
        map: &Map,
        rule: &dyn MoveRule,
        from: HexCoord,
        budget: u32,
    ) -> Result<Vec<Reachable>, RuleError> {
        map.check(from)?;
        let lattice = Lattice::of(map);
        Ok(reach(&mut self.search, lattice, &Ruled { map, lattice, rule }, from, budget))
    }

    fn terrain_path(
        &mut self,
        map: &Map,
        from: HexCoord,
        to: HexCoord,
        seed: Option<u64>,
    ) -> Result<Path, NoPath> {
        map.check(from)?;
        map.check(to)?;
        map.cost(from).ok_or(NoPath::StartImpassable(from))?;
        map.cost(to).ok_or(NoPath::EndImpassable(to))?;
        let Self { terrain, search, flood } = self;
        terrain.follow(map);
        let (from, to) = (terrain.lattice.spot(from), terrain.lattice.spot(to));
        if terrain.area(from) != terrain.area(to) {
            return Err(NoPath::NoRoute);
        }
        let course = Course::between(terrain.lattice, from, to, terrain.cheapest());
        route::find(search, flood, &course, terrain, seed).map_err(|shut_in| {
            match shut_in {
                ShutIn::Start => terrain.seal(search.reached()),
                ShutIn::End => terrain.seal(flood.spots.iter().copied()),
            }
            NoPath::NoRoute
        })
    }

    fn ruled_path(
        &mut self,
        map: &Map,
        rule: &dyn MoveRule,
        from: HexCoord,
        to: HexCoord,
        seed: Option<u64>,
    ) -> Result<Path, NoPath> {
        map.check(from)?;
        map.check(to)?;
        if from != to && map.neighbours(to).all(|beside| rule.cost(map, beside, to).is_none()) {
            return Err(NoPath::EndImpassable(to));
        }
        let lattice = Lattice::of(map);
        let ground = Ruled { map, lattice, rule };
        let course =
            Course::between(lattice, lattice.spot(from), lattice.spot(to), ground.cheapest());
        route::find(&mut self.search, &mut self.flood, &course, &ground, seed)
            .map_err(|_| NoPath::NoRoute)
    }
}

fn reach(
    search: &mut Search,
    lattice: Lattice,
    ground: &impl Ground,
    from: HexCoord,
    budget: u32,
) -> Vec<Reachable> {
    let course = Course::around(lattice, lattice.spot(from));
    // Room for all of a short range saves growing the list several times.
    let across = 2 * budget.min(32) as usize + 1;
    let mut cells = Vec::with_capacity(across * across);
    search.start(&course);
    search.run::<false>(&course, ground, budget, |spot, cost| {
        cells.push(Reachable { cell: lattice.cell(spot), cost });
        ControlFlow::Continue(())
    });
    cells
}
