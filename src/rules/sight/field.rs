//! The field of view: shadowcasting with heights.
//!
//! Each sixth of the view (eighth, on squares) is swept ring by ring. A sight line has one sample
//! in every ring, so it is enough to know, for each bearing, the steepest thing passed so far.

use std::mem;

use super::{Eye, line::trace};
use crate::{
    grid::{Axial, HexCoord},
    map::{Cover, Map},
    rules::RuleError,
};

/// The longest sight range.
pub const MAX_SIGHT_RANGE: u32 = 256;

/// Bearings run from 0 up to this across a sector. Those of centres and edges are fractions with
/// denominators of at most 512, so at this scale rounding down keeps them apart and in order.
const SECTOR: i32 = 1 << 21;

/// A top that is steeper than any target, from any distance within the range.
const OPAQUE: i32 = 1 << 18;

/// The cells within `range` steps that have a clear [`line_of_sight`](super::line_of_sight) to an
/// eye, its own cell first.
pub fn field_of_view(
    map: &Map,
    from: impl Into<Eye>,
    range: u32,
) -> Result<Vec<HexCoord>, RuleError> {
    let mut viewer = Viewer::default();
    viewer.field_of_view(map, from.into(), range, 0)?;
    Ok(viewer.visible)
}

pub(in crate::rules) fn check_range(range: u32) -> Result<(), RuleError> {
    if range > MAX_SIGHT_RANGE { Err(RuleError::Range(range)) } else { Ok(()) }
}

/// Works out fields of view, reusing its memory. It serves any map.
#[derive(Debug, Clone, Default)]
pub struct Viewer {
    visible: Vec<HexCoord>,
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
        self.visible.clear();
        self.visible.push(from.cell);

        let (layout, kinds) = (map.layout(), map.kinds());
        let highest = kinds.terrains().map(|terrain| kinds[terrain].height).max().unwrap_or(0);
        let altitude = from.altitude(map);
        let shift = i32::from(layout.is_shifted(from.cell));
        let shift = if layout.is_flat_top() { Axial::new(0, shift) } else { Axial::new(shift, 0) };
        let in_halves = |step: Axial| Axial::from(<[i32; 2]>::from(layout.to_cell(step * 2)));
        let steps = layout.axial_steps();
        for (&outward, &next) in steps.iter().zip(steps.iter().cycle().skip(1)) {
            let sector = Sector {
                map,
                from,
                altitude,
                target_height,
                greatest_rise: i32::from(highest) + i32::from(target_height) - altitude,
                range: range as i32,
                origin: Axial::new(from.cell.col, from.cell.row) * 2 + shift,
                outward: in_halves(outward),
                along: in_halves(next - outward),
            };
            self.sweep(&sector);
        }
        Ok(&self.visible)
    }

    fn sweep(&mut self, sector: &Sector) {
        self.wedges.clear();
        self.wedges.push(Wedge { start: 0, end: SECTOR, horizon: Slope::LOWEST, pinched: false });
        for ring in 1..=sector.range {
            self.next_wedges.clear();
            for &wedge in &self.wedges {
                sector.cross(ring, wedge, &mut self.visible, &mut self.next_wedges);
            }
            if self.next_wedges.is_empty() {
                break;
            }
            mem::swap(&mut self.wedges, &mut self.next_wedges);
        }
    }
}

/// How steeply something rises above the eye.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Slope {
    rise: i32,
    run: i32,
}

impl Slope {
    const LOWEST: Self = Self { rise: -OPAQUE, run: 1 };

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

    /// A cell's ground height and its top. Off the map the ground is below 0.
    #[inline]
    fn heights(&self, cell: HexCoord) -> (i32, i32) {
        let Some(cell) = self.map.get(cell) else { return (-1, OPAQUE) };
        let kind = &self.map.kinds()[cell.terrain];
        let ground = i32::from(kind.height);
        match kind.cover {
            Cover::Height(cover) if !cell.blocked => (ground, ground + i32::from(cover)),
            _ => (ground, OPAQUE),
        }
    }

    /// On squares, whether the diagonal step out to a cell passes between two things that stand.
    fn is_pinch(&self, ring: i32, place: i32) -> bool {
        let starts_diagonal = self.outward.x != 0 && self.outward.y != 0;
        let (outer, inner) = if starts_diagonal { (1, -1) } else { (-1, 0) };
        let stands = |ring, place| self.heights(self.cell(ring, place)).1 > 0;
        stands(ring, place + outer) && stands(ring - 1, place + inner)
    }

    /// Takes a wedge across one ring: notes what it sees there, and what is left of it beyond.
    #[inline]
    fn cross(&self, ring: i32, mut wedge: Wedge, seen: &mut Vec<HexCoord>, left: &mut Vec<Wedge>) {
        let place = |bearing: i32, nudge: i32| (bearing * ring + nudge + SECTOR - 1) / SECTOR;
        let centres = place(wedge.start, 0)..place(wedge.end, 0);
        let touched = place(wedge.start, -SECTOR / 2)..place(wedge.end, SECTOR / 2);
        if !self.map.layout().is_hex() && !wedge.pinched {
            wedge.pinched = touched.clone().any(|place| self.is_pinch(ring, place));
        }

        let (mut start, mut last_top) = (wedge.start, 0);
        for at in touched.clone() {
            let cell = self.cell(ring, at);
            let (ground, top) = self.heights(cell);
            let target = Eye { cell, height: self.target_height };
            if centres.contains(&at)
                && ground >= 0
                && wedge.horizon.is_below(ground + i32::from(target.height) - self.altitude, ring)
                && (!wedge.pinched || trace(self.map, self.from, target).is_clear())
            {
                seen.push(cell);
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
