//! Finding one route: the search, a look for dead ends, and the way back.

use std::ops::ControlFlow;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Path,
    ground::{CLOSED, Ground},
    lattice::Spot,
    search::{Course, Search},
};

/// The search visits this many cells for each one that is flooded back from the end.
const FLOOD_SHARE: usize = 16;

/// Which end of a course turned out to be shut in.
pub(super) enum ShutIn {
    /// The search ran out of cells.
    Start,
    /// The flood did.
    End,
}

/// The cells known to lead to the end. If they run out first, the end is walled in, and the search
/// need not cover the rest of the map to learn that.
#[derive(Debug, Clone, Default)]
pub(super) struct Flood {
    pub(super) spots: Vec<Spot>,
    spread: usize,
    marked: Vec<bool>,
}

impl Flood {
    fn start(&mut self, course: &Course) {
        if self.marked.len() == course.lattice.len {
            self.spots.iter().for_each(|spot| self.marked[spot.index()] = false);
        } else {
            self.marked = vec![false; course.lattice.len];
        }
        self.spots.clear();
        self.spots.push(course.to);
        self.marked[course.to.index()] = true;
        self.spread = 0;
    }

    /// Spreads from up to `count` more cells, and tells whether that shuts out the start.
    fn shuts_out(&mut self, course: &Course, ground: &impl Ground, count: usize) -> bool {
        for _ in 0..count {
            let Some(&spot) = self.spots.get(self.spread) else { break };
            self.spread += 1;
            for next in course.lattice.edge_steps().map(|step| spot.plus(step)) {
                if !self.marked[next.index()] && ground.is_open(next, spot) {
                    self.marked[next.index()] = true;
                    self.spots.push(next);
                }
            }
        }
        self.spread == self.spots.len() && !self.marked[course.from.index()]
    }
}

/// A cheapest path: a random one if there is a seed.
pub(super) fn find(
    search: &mut Search,
    flood: &mut Flood,
    course: &Course,
    ground: &impl Ground,
    seed: Option<u64>,
) -> Result<Path, ShutIn> {
    search.start(course);
    flood.start(course);
    let (mut visits, mut found, mut walled_in) = (0, None, false);
    let mut limit = u32::MAX;
    loop {
        let _ = search.run(course, ground, limit, |spot, cost| {
            visits += 1;
            if spot == course.to {
                found = Some(cost);
                return ControlFlow::Break(());
            } else if visits % 1024 == 0 && flood.shuts_out(course, ground, 1024 / FLOOD_SHARE) {
                walled_in = true;
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        match found {
            None => return Err(if walled_in { ShutIn::End } else { ShutIn::Start }),
            // Choosing among all cheapest paths needs every cell that one could pass through.
            Some(cost) if seed.is_some() && limit != cost => limit = cost,
            Some(cost) => {
                let straight = seed.is_none().then(|| straight(course, ground, cost)).flatten();
                return Ok(
                    straight.unwrap_or_else(|| trace_back(search, course, ground, cost, seed))
                );
            }
        }
    }
}

/// The straight line, if it is as cheap as any path. Where every step costs the least possible,
/// the search has kept to the line by itself.
fn straight(course: &Course, ground: &impl Ground, cost: u32) -> Option<Path> {
    let lattice = &course.lattice;
    let line = lattice.layout.line(lattice.cell(course.from), lattice.cell(course.to));
    if cost == line.steps() * ground.cheapest() {
        return None;
    }
    let (mut last, mut left) = (course.from, cost);
    let mut cells = vec![lattice.cell(last)];
    for step in 1..=line.steps() {
        let crossing = line.crossing(step);
        let priced = [crossing.cell].into_iter().chain(crossing.across_edge).map(|cell| {
            let step = lattice.spot(cell).minus(last);
            (ground.step_cost(!lattice.layout.is_hex(), last, step), cell)
        });
        let (price, cell) = priced.filter(|&(price, _)| price != CLOSED).min()?;
        left = left.checked_sub(price.into())?;
        last = lattice.spot(cell);
        cells.push(cell);
    }
    Some(Path { cells, cost })
}

/// Walks back from the end through cells whose costs account exactly for each step.
fn trace_back(
    search: &Search,
    course: &Course,
    ground: &impl Ground,
    cost: u32,
    seed: Option<u64>,
) -> Path {
    let lattice = &course.lattice;
    let mut random = seed.map(Xoshiro256PlusPlus::seed_from_u64);
    let (mut spot, mut left) = (course.to, cost);
    let mut cells = vec![lattice.cell(spot)];
    while left > 0 {
        let ways = lattice.steps().iter().filter_map(|&step| {
            let before = spot.minus(step);
            let spent = search.cost(before).filter(|&spent| spent < left)?;
            let price = ground.step_cost(!lattice.layout.is_hex(), before, step);
            (spent + u32::from(price) == left).then_some((before, spent))
        });
        let way = ways.min_by_key(|&(before, _)| match &mut random {
            Some(random) => random.random(),
            None => course.side(before).unsigned_abs(),
        });
        (spot, left) = way.expect("a movement rule gives the same cost each time it is asked");
        cells.push(lattice.cell(spot));
    }
    cells.reverse();
    Path { cells, cost }
}
