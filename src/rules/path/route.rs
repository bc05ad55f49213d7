//! Finding one route: the search, a look for dead ends, and the way back.

use std::{iter, ops::ControlFlow};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Path,
    ground::{CLOSED, Ground},
    lattice::Spot,
    search::{Course, Search},
};
use crate::grid::{HexCoord, Line};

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
    let (mut visits, mut outcome) = (0, Err(ShutIn::Start));
    search.run::<true>(course, ground, u32::MAX, |spot, cost| {
        visits += 1;
        if spot.index() == course.to.index() {
            outcome = Ok(cost);
        } else if visits % 1024 == 0 && flood.shuts_out(course, ground, 1024 / FLOOD_SHARE) {
            outcome = Err(ShutIn::End);
        } else {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(())
    });
    let cost = outcome?;

    let lattice = &course.lattice;
    let line = lattice.layout.line(lattice.cell(course.from), lattice.cell(course.to));
    let mut cells = Vec::with_capacity(line.steps() as usize * 5 / 4 + 1);
    if let Some(seed) = seed {
        // Choosing among all cheapest paths needs every cell that one could pass through.
        search.run::<true>(course, ground, cost, |_, _| ControlFlow::Continue(()));
        cells.extend(random_trail(search, course, ground, seed).map(|spot| lattice.cell(spot)));
    } else {
        cells.extend(search.trail().map(|spot| lattice.cell(spot)));
    }
    cells.reverse();

    // Where every step costs the least possible, the search has kept to the line by itself.
    let is_direct = cells.len() == line.steps() as usize + 1;
    if seed.is_none() && is_direct && cost > line.steps() * ground.cheapest() {
        cells = straight(course, ground, line, cost).unwrap_or(cells);
    }
    Ok(Path { cells, cost })
}

/// The cells of the straight line, if it costs no more than `cost`.
fn straight(course: &Course, ground: &impl Ground, line: Line, cost: u32) -> Option<Vec<HexCoord>> {
    let lattice = &course.lattice;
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
    Some(cells)
}

/// Walks back from the end at random, through cells whose costs account exactly for each step.
fn random_trail(
    search: &Search,
    course: &Course,
    ground: &impl Ground,
    seed: u64,
) -> impl Iterator<Item = Spot> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    iter::successors(Some(course.to), move |&spot| {
        let cost = search.cost(spot)?;
        let ways = course.lattice.steps().iter().filter_map(|&step| {
            let before = spot.minus(step);
            let spent = search.cost(before).filter(|&spent| spent < cost)?;
            let price = ground.step_cost(!course.lattice.layout.is_hex(), before, step);
            (spent + u32::from(price) == cost).then_some(before)
        });
        ways.min_by_key(|_| random.random::<u32>())
    })
}
