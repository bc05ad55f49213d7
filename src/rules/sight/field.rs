//! The field of view: shadowcasting with heights.
//!
//! Each sixth of the view (eighth, on squares) is swept ring by ring. A sight line has one sample
//! in every ring, so it is enough to know, for each bearing, the steepest thing passed so far.

use std::mem;

use super::{
    Eye,
    line::trace,
    relief::{Heights, Relief},
};
use crate::{
    grid::{Axial, HexCoord},
    map::Map,
    rules::RuleError,
};

/// The longest sight range.
pub const MAX_SIGHT_RANGE: u32 = 256;

/// Bearings run from 0 up to this across a sector. Those of centres and edges are fractions with
/// denominators of at most 512, so at this scale rounding down keeps them apart and in order.
const SECTOR: i32 = 1 << 21;

/// The cells within `range` steps that have a clear [`line_of_sight`](super::line_of_sight) to an
/// eye, its own cell first.
pub fn field_of_view(
    map: &Map,
    from: impl Into<Eye>,
    range: u32,
) -> Result<Vec<HexCoord>, RuleError> {
    Viewer::default().field_of_view(map, from.into(), range, 0).map(<[_]>::to_vec)
}

pub(in crate::rules) fn check_range(range: u32) -> Result<(), RuleError> {
    if range > MAX_SIGHT_RANGE { Err(RuleError::Range(range)) } else { Ok(()) }
}

/// Works out fields of view, reusing its memory. It serves any map.
#[derive(Debug, Clone, Default)]
pub struct Viewer {
    relief: Relief,
    seen: Seen,
    wedges: Vec<Wedge>,
    next_wedges: Vec<Wedge>,
}

impl Viewer {
    /// The cells within `range` steps on which an eye `target_height` above the ground would be
    /// seen, the observer's own cell first.
    pub fn field_of_view(
        &mut self,
        map: &Map,
        from: Eye,
        range: u32,
        target_height: u8,
    ) -> Result<&[HexCoord], RuleError> {
        map.check(from.cell)?;
        check_range(range)?;
        self.relief.follow(map);
        self.seen.count = 0;
        self.seen.make_room(1);
        self.seen.push_if(from.cell, true);

        let (layout, altitude) = (map.layout(), from.altitude(map));
        let shift = i32::from(layout.is_shifted(from.cell));
        let shift = if layout.is_flat_top() { Axial::new(0, shift) } else { Axial::new(shift, 0) };
        let in_halves = |step: Axial| Axial::from(<[i32; 2]>::from(layout.to_cell(step * 2)));
        let steps = layout.axial_steps();
        for (&outward, &next) in steps.iter().zip(steps.iter().cycle().skip(1)) {
            let sector = Sector {
                map,
                relief: &self.relief,
                from,
                altitude,
                target_height,
                greatest_rise: self.relief.highest + i32::from(target_height) - altitude,
                range: range as i32,
                origin: Axial::new(from.cell.col, from.cell.row) * 2 + shift,
                outward: in_halves(outward),
                along: in_halves(next - outward),
            };
            sector.sweep(&mut self.seen, &mut self.wedges, &mut self.next_wedges);
        }
        Ok(&self.seen.cells[..self.seen.count])
    }
}

/// A list that is added to without a branch, since what is seen follows no pattern.
#[derive(Debug, Clone, Default)]
struct Seen {
    cells: Vec<HexCoord>,
    count: usize,
}

impl Seen {
    #[inline]
    fn make_room(&mut self, more: usize) {
        if self.cells.len() < self.count + more {
            self.cells.resize(2 * (self.count + more), HexCoord::ORIGIN);
        }
    }

    #[inline]
    fn extend(&mut self, cells: impl ExactSizeIterator<Item = HexCoord>) {
        let places = &mut self.cells[self.count..][..cells.len()];
        self.count += cells.len();
        places.iter_mut().zip(cells).for_each(|(place, cell)| *place = cell);
    }

    #[inline]
    fn push_if(&mut self, cell: HexCoord, wanted: bool) {
        self.cells[self.count] = cell;
        self.count += usize::from(wanted);
    }
}

/// How steeply something rises above the eye.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Slope {
    rise: i32,
    run: i32,
}

impl Slope {
    /// Below any line from an eye to the ground.
    const LOWEST: Self = Self { rise: -512, run: 1 };

    #[inline]
    const fn is_below(self, rise: i32, run: i32) -> bool {
        rise * self.run > self.rise * run
    }
}

/// The bearings `start..end`, along which only what is above one horizon shows.
#[derive(Debug, Clone, Copy)]
struct Wedge {
    start: i32,
    end: i32,
    horizon: Slope,
    /// On squares: it has passed between diagonal obstacles, so its lines are checked one by one.
    pinched: bool,
}

/// The part of the view between two neighbouring directions.
struct Sector<'a> {
    map: &'a Map,
    relief: &'a Relief,
    from: Eye,
    altitude: i32,
    target_height: u8,
    /// The most that any target can be above the eye.
    greatest_rise: i32,
    range: i32,
    /// Positions are in half columns and half rows, where every layout's steps are constant.
    origin: Axial,
    outward: Axial,
    along: Axial,
}

impl Sector<'_> {
    #[inline]
    fn cell(&self, ring: i32, place: i32) -> HexCoord {
        let halves = self.origin + self.outward * ring + self.along * place;
        HexCoord::new(halves.x >> 1, halves.y >> 1)
    }

    fn sweep<'w>(
        &self,
        seen: &mut Seen,
        mut wedges: &'w mut Vec<Wedge>,
        mut next: &'w mut Vec<Wedge>,
    ) {
        wedges.clear();
        wedges.push(Wedge { start: 0, end: SECTOR, horizon: Slope::LOWEST, pinched: false });
        for ring in 1..=self.range {
            next.clear();
            seen.make_room(ring as usize + 1);
            for &wedge in wedges.iter() {
                self.cross(ring, wedge, seen, next);
            }
            if next.is_empty() {
                break;
            }
            mem::swap(&mut wedges, &mut next);
        }
    }

    /// On squares, whether the diagonal step out to a cell passes between two things that stand.
    fn is_pinch(&self, ring: i32, place: i32) -> bool {
        let starts_diagonal = self.outward.x != 0 && self.outward.y != 0;
        let (outer, inner) = if starts_diagonal { (1, -1) } else { (-1, 0) };
        let stands = |ring, place| self.relief.at(self.map, self.cell(ring, place)).top > 0;
        stands(ring, place + outer) && stands(ring - 1, place + inner)
    }

    /// Takes a wedge across one ring: notes what it sees there, and what is left of it beyond.
    #[inline]
    #[expect(clippy::needless_bitwise_bool, reason = "the lazy operator would be a branch")]
    fn cross(&self, ring: i32, mut wedge: Wedge, seen: &mut Seen, left: &mut Vec<Wedge>) {
        let place =
            |bearing: i32, nudge: i32| (bearing * ring + nudge + SECTOR - 1) >> SECTOR.ilog2();
        let centres = place(wedge.start, 0)..place(wedge.end, 0);
        let touched = place(wedge.start, -SECTOR / 2)..place(wedge.end, SECTOR / 2);
        if !self.map.layout().is_hex() && !wedge.pinched {
            wedge.pinched = touched.clone().any(|place| self.is_pinch(ring, place));
        }

        // Most of a view is bare ground, where all cells show or none does.
        let needs_care =
            |&at: &i32| wedge.pinched || self.relief.at(self.map, self.cell(ring, at)).top > 0;
        let bare_end = touched.clone().find(needs_care).unwrap_or(touched.end);
        if wedge.horizon.is_below(i32::from(self.target_height) - self.altitude, ring) {
            seen.extend((centres.start..centres.end.min(bare_end)).map(|at| self.cell(ring, at)));
        }

        let (mut start, mut last_top) = (wedge.start, 0);
        for at in bare_end..touched.end {
            let cell = self.cell(ring, at);
            let Heights { ground, top } = self.relief.at(self.map, cell);
            let target = Eye { cell, height: self.target_height };
            let rise = ground + i32::from(target.height) - self.altitude;
            let mut shows =
                (at >= centres.start) & (at < centres.end) & wedge.horizon.is_below(rise, ring);
            if wedge.pinched && shows {
                shows = trace(self.map, self.from, target).is_clear();
            }
            seen.push_if(cell, shows);
            if top | last_top == 0 {
                continue;
            }
            let top = if wedge.horizon.is_below(top - self.altitude, ring) { top } else { 0 };
            if top != last_top && at > touched.start {
                // A line exactly along the edge passes over the lower of the two cells.
                let edge = (at * SECTOR - SECTOR / 2) / ring + i32::from(last_top < top);
                self.keep(ring, Wedge { start, end: edge, ..wedge }, last_top, left);
                start = edge;
            }
            last_top = top;
        }
        self.keep(ring, Wedge { start, ..wedge }, last_top, left);
    }

    /// Passes on a wedge that has gone over `top` in this ring, unless nothing more can show in it.
    #[inline]
    fn keep(&self, ring: i32, mut wedge: Wedge, top: i32, left: &mut Vec<Wedge>) {
        if top > 0 {
            wedge.horizon = Slope { rise: top - self.altitude, run: ring };
        }
        let best_ring = if self.greatest_rise > 0 { ring + 1 } else { self.range };
        if wedge.start >= wedge.end || !wedge.horizon.is_below(self.greatest_rise, best_ring) {
            return;
        }
        match left.last_mut() {
            Some(last) if last.end == wedge.start && last.horizon == wedge.horizon => {
                last.end = wedge.end;
                last.pinched |= wedge.pinched;
            }
            _ => left.push(wedge),
        }
    }
}
