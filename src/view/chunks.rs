//! Square blocks of cells that are built as they come into view and dropped as they leave it.

use std::time::Duration;

use bevy::{
    platform::{collections::HashMap, time::Instant},
    prelude::*,
};

use super::{Awake, Viewport};
use crate::{
    grid::{Bounds, Geometry, HexCoord, Region},
    map::{Changes, Map, Revision},
};

/// How long one kind of chunk may take of a frame. What is left waits for the next.
const TIME_BUDGET: Duration = Duration::from_millis(25);

struct Chunk {
    entities: Vec<Entity>,
    bounds: Bounds,
    stale: bool,
}

/// The cells that chunks are cut from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Lattice {
    pub(super) geometry: Geometry,
    pub(super) extent: Region,
}

impl Lattice {
    pub(super) fn of(map: &Map) -> Self {
        Self { geometry: *map.geometry(), extent: map.size().region() }
    }
}

/// The chunks of one part of the picture, `SIDE` cells a side, whose pictures stick out of them by
/// at most `OVERHANG` cells. A stale chunk stays up until its successor is built.
#[derive(Default)]
pub(super) struct Chunks<const SIDE: i32, const OVERHANG: u32> {
    live: HashMap<IVec2, Chunk>,
    revision: Revision,
    lattice: Option<Lattice>,
    /// The view that has all its chunks, up to date.
    complete_for: Option<Bounds>,
}

impl<const SIDE: i32, const OVERHANG: u32> Chunks<SIDE, OVERHANG> {
    fn keys(region: Region) -> impl Iterator<Item = IVec2> {
        let key = |at: HexCoord| HexCoord::new(at.col.div_euclid(SIDE), at.row.div_euclid(SIDE));
        let keys = Region { first: key(region.first), last: key(region.last) };
        keys.cells().filter(move |_| !region.is_empty()).map(|key| IVec2::new(key.col, key.row))
    }

    fn region(key: IVec2, extent: Region) -> Region {
        let first = HexCoord::new(key.x * SIDE, key.y * SIDE);
        Region { first, last: first.offset(SIDE - 1, SIDE - 1) }.intersection(extent)
    }

    /// Marks the chunks within `reach` cells of the changes for rebuilding.
    pub(super) fn invalidate(&mut self, changes: &Changes, reach: u32) {
        match changes {
            Changes::Cells(cells) if cells.is_empty() => return,
            Changes::Cells(cells) => {
                for &cell in cells {
                    for key in Self::keys(Region::around(cell, reach)) {
                        self.live.entry(key).and_modify(|chunk| chunk.stale = true);
                    }
                }
            }
            Changes::Everything => self.live.values_mut().for_each(|chunk| chunk.stale = true),
        }
        self.complete_for = None;
    }

    /// What has changed on the map since this was last called.
    pub(super) fn changes(&mut self, map: &Map) -> Changes {
        map.changes_since(std::mem::replace(&mut self.revision, map.revision()))
    }

    /// Despawns every chunk.
    pub(super) fn clear(&mut self, commands: &mut Commands) {
        self.live.drain().for_each(|(_, chunk)| despawn(commands, &chunk));
        self.complete_for = None;
    }

    /// Builds the chunks in view that are missing or stale, from the middle outward, and drops
    /// those well out of view. If time runs out, it asks for another frame.
    pub(super) fn refresh(
        &mut self,
        commands: &mut Commands,
        lattice: Lattice,
        viewport: &Viewport,
        awake: &mut Awake,
        mut build: impl FnMut(&mut Commands, Region) -> Vec<Entity>,
    ) {
        let (Lattice { geometry, extent }, view) = (lattice, viewport.bounds());
        if self.lattice.replace(lattice) != Some(lattice) {
            self.clear(commands);
        }
        if self.complete_for == Some(view) {
            return;
        }
        let margin = view.size() / 2.0;
        let kept = Bounds { min: view.min - margin, max: view.max + margin };
        for (_, chunk) in self.live.extract_if(|_, chunk| !chunk.bounds.overlaps(kept)) {
            despawn(commands, &chunk);
        }

        let under = geometry.region_under(view).grown(OVERHANG);
        let mut wanted: Vec<_> = Self::keys(under.intersection(extent))
            .filter(|key| self.live.get(key).is_none_or(|chunk| chunk.stale))
            .map(|key| (key, geometry.bounds(Self::region(key, extent).grown(OVERHANG))))
            .filter(|(_, bounds)| bounds.overlaps(view))
            .collect();
        wanted.sort_by_key(|(_, bounds)| bounds.centre().distance(viewport.centre) as u32);

        let started = Instant::now();
        for (key, bounds) in wanted {
            if started.elapsed() > TIME_BUDGET {
                awake.keep();
                return;
            }
            let entities = build(commands, Self::region(key, extent));
            if let Some(old) = self.live.insert(key, Chunk { entities, bounds, stale: false }) {
                despawn(commands, &old);
            }
        }
        self.complete_for = Some(view);
    }
}

fn despawn(commands: &mut Commands, chunk: &Chunk) {
    for &entity in &chunk.entities {
        commands.entity(entity).try_despawn();
    }
}
