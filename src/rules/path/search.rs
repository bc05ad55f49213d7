//! The one search behind every path and movement range.

use std::ops::ControlFlow;

use super::{
    ground::{CLOSED, Ground},
    lattice::{Lattice, Spot},
    queue::{Arrival, Queue},
};

/// What a search is after.
pub(super) struct Course {
    pub(super) lattice: Lattice,
    pub(super) from: Spot,
    pub(super) to: Spot,
    /// What each step still to go is taken to cost; 0 searches evenly all round.
    pull: u32,
    /// The steps, with the one that best follows the straight line last, for either side of it.
    orders: [[Spot; 8]; 2],
    /// How far to the side the choice between those two changes.
    divide: i32,
}

impl Course {
    /// Evenly outward from a cell.
    pub(super) fn around(lattice: Lattice, from: Spot) -> Self {
        let mut order = [Spot::default(); 8];
        order[..lattice.steps().len()].copy_from_slice(lattice.steps());
        Self { lattice, from, to: from, pull: 0, orders: [order; 2], divide: 0 }
    }

    /// From one cell to another, where no step costs less than `cheapest`.
    pub(super) fn between(lattice: Lattice, from: Spot, to: Spot, cheapest: u32) -> Self {
        let mut course = Self { to, pull: cheapest, ..Self::around(lattice, from) };
        let (steps, count) = (lattice.steps(), lattice.steps().len());
        let side = |place: usize| course.side(from.plus(steps[place % count]));
        // The line runs between this direction and the next one clockwise.
        let first = (0..count).find(|&place| side(place) <= 0 && side(place + 1) > 0).unwrap_or(0);
        course.divide = -(side(first) + side(first + 1)) / 2;
        for rank in 0..count {
            let (clockwise, anticlockwise) = (first + 1 + rank / 2, first + count - rank / 2);
            let pair = [steps[clockwise % count], steps[anticlockwise % count]];
            course.orders[0][count - 1 - rank] = pair[rank % 2];
            course.orders[1][count - 1 - rank] = pair[1 - rank % 2];
        }
        course
    }

    /// How far a spot is clockwise of the straight line.
    #[inline]
    fn side(&self, spot: Spot) -> i32 {
        let (line, out) = (self.to.minus(self.from).axial(), spot.minus(self.from).axial());
        line.x * out.y - line.y * out.x
    }

    #[inline]
    fn estimate(&self, squares: bool, spot: Spot) -> u32 {
        let left = self.to.minus(spot).axial();
        let third = if squares { 0 } else { (left.x + left.y).abs() };
        left.x.abs().max(left.y.abs()).max(third) as u32 * self.pull
    }
}

/// A* over dense arrays, whose memory is reused from one search to the next.
#[derive(Debug, Clone, Default)]
pub(super) struct Search {
    /// The complement of the least cost found to each cell, so that fresh, zeroed memory means
    /// "not reached" and a large map costs nothing until it is searched.
    best: Vec<u32>,
    queue: Queue,
    /// The number of the arrival at which the search last broke off.
    stopped_at: u32,
}

impl Search {
    pub(super) fn start(&mut self, course: &Course) {
        if self.best.len() == course.lattice.len {
            self.queue.history().for_each(|spot| self.best[spot.index()] = 0);
        } else {
            self.best = vec![0; course.lattice.len];
        }
        self.best[course.from.index()] = !0;
        let squares = !course.lattice.layout.is_hex();
        self.queue.restart(course.from, course.estimate(squares, course.from));
    }

    /// The least cost found so far to a spot.
    #[inline]
    pub(super) fn cost(&self, spot: Spot) -> Option<u32> {
        Some(!self.best[spot.index()]).filter(|&cost| cost != u32::MAX)
    }

    /// Every spot reached so far, some more than once.
    pub(super) fn reached(&self) -> impl Iterator<Item = Spot> {
        self.queue.history()
    }

    /// The way from the cell at which the search broke off back to the start.
    pub(super) fn trail(&self) -> impl Iterator<Item = Spot> {
        self.queue.trail(self.stopped_at)
    }

    /// Visits cells with their least cost, the most promising first, until `visit` breaks or none
    /// is left whose cost and estimate are within `limit`. A later call carries on from there.
    /// Not being `GUIDED` leaves out the work of steering, for a course that has no end.
    #[inline]
    pub(super) fn run<const GUIDED: bool>(
        &mut self,
        course: &Course,
        ground: &impl Ground,
        limit: u32,
        visit: impl FnMut(Spot, u32) -> ControlFlow<()>,
    ) {
        if course.lattice.layout.is_hex() {
            self.run_with::<6, GUIDED>(course, ground, limit, visit);
        } else {
            self.run_with::<8, GUIDED>(course, ground, limit, visit);
        }
    }

    #[expect(clippy::needless_bitwise_bool, reason = "the lazy operator would be a branch")]
    fn run_with<const NEIGHBOURS: usize, const GUIDED: bool>(
        &mut self,
        course: &Course,
        ground: &impl Ground,
        limit: u32,
        mut visit: impl FnMut(Spot, u32) -> ControlFlow<()>,
    ) {
        let squares = NEIGHBOURS == 8;
        let (best, queue) = (self.best.as_mut_slice(), &mut self.queue);
        while let Some((Arrival { spot, cost, .. }, number)) = queue.pop(limit) {
            if best[spot.index()] != !cost {
                // It has been reached more cheaply since.
                continue;
            }
            if GUIDED || cost < limit {
                let order =
                    &course.orders[usize::from(GUIDED && course.side(spot) > course.divide)];
                // Testing all neighbours before acting on any avoids an unpredictable branch each.
                let (mut totals, mut better) = ([0; 8], 0_u32);
                for (place, &step) in order[..NEIGHBOURS].iter().enumerate() {
                    let price = ground.step_cost(squares, spot, step);
                    totals[place] = cost + u32::from(price);
                    let improves = !totals[place] > best[spot.plus(step).index()];
                    better |= u32::from(improves & (price != CLOSED)) << place;
                }
                while better != 0 {
                    let place = better.trailing_zeros() as usize % 8;
                    better &= better - 1;
                    let (spot, cost) = (spot.plus(order[place]), totals[place]);
                    best[spot.index()] = !cost;
                    let estimate = if GUIDED { course.estimate(squares, spot) } else { 0 };
                    queue.push(Arrival { spot, cost, after: number }, cost + estimate);
                }
            }
            if visit(spot, cost).is_break() {
                self.stopped_at = number;
                return;
            }
        }
    }
}
