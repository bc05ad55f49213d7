//! Straight lines between cells, in exact arithmetic.

use super::{Axial, HexCoord, Layout};

/// The straight line between two cell centres, sampled once a step.
///
/// ```
/// use hexfield::grid::{HexCoord, Layout};
///
/// let line = Layout::OddR.line(HexCoord::new(0, 0), HexCoord::new(3, 0));
/// assert_eq!(line.cells().count(), 4);
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Line {
    layout: Layout,
    start: Axial,
    steps: u32,
    /// One coordinate changes by exactly 1 a step; this is that move.
    forward: Axial,
    /// The other moves `drift` times this way over the whole line, and is rounded.
    sideways: Axial,
    drift: i32,
}

/// Where one of a line's sample points falls.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Crossing {
    /// The cell that holds the point.
    pub cell: HexCoord,
    /// The other cell, when the point lies exactly on an edge.
    pub across_edge: Option<HexCoord>,
}

impl Line {
    #[inline]
    pub(super) fn new(layout: Layout, from: HexCoord, to: HexCoord) -> Self {
        let start = layout.to_axial(from);
        let whole = layout.to_axial(to) - start;
        let steps = layout.axial_length(whole);
        let (forward, sideways, drift) = if whole.x.unsigned_abs() == steps {
            (Axial::new(whole.x.signum(), 0), Axial::new(0, 1), whole.y)
        } else if whole.y.unsigned_abs() == steps {
            (Axial::new(0, whole.y.signum()), Axial::new(1, 0), whole.x)
        } else {
            (Axial::new(0, whole.y.signum()), Axial::new(1, -1), whole.x)
        };
        Self { layout, start, steps, forward, sideways, drift }
    }

    /// The steps from end to end.
    #[inline]
    pub const fn steps(&self) -> u32 {
        self.steps
    }

    /// Where the point `step / steps` of the way along falls.
    #[inline]
    pub fn crossing(&self, step: u32) -> Crossing {
        let steps = i64::from(self.steps.max(1));
        // Halves round the same way whichever end the line starts from.
        let doubled = 2 * i64::from(self.drift) * i64::from(step) + steps;
        let drift = doubled.div_euclid(2 * steps) as i32;
        let at = self.start + self.forward * step as i32 + self.sideways * drift;
        let on_edge = doubled.rem_euclid(2 * steps) == 0;
        Crossing {
            cell: self.layout.to_cell(at),
            across_edge: on_edge.then(|| self.layout.to_cell(at - self.sideways)),
        }
    }

    /// The line's `steps + 1` cells, each touching the last. They are the same cells in both
    /// directions, so a line along a map's border may step outside it.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = HexCoord> {
        (0..=self.steps).map(move |step| self.crossing(step).cell)
    }
}
