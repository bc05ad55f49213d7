//! Square blocks of cells that are built as they come into view and dropped as they leave it.

use std::time::Duration;

use bevy::{
    ecs::system::SystemParam,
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

/// One of a chunk's entities, with what its builder wants to remember of it.
pub(super) struct Part<T> {
    pub(super) entity: Entity,
    pub(super) source: T,
}

/// A chunk to build.
pub(super) struct Order<'a, T> {
    pub(super) region: Region,
    /// The cells that edits can have reached since `old` was built.
    pub(super) edited: Region,
    /// What the chunk has, if only edits have made it stale. Parts that are left here are despawned.
    pub(super) old: &'a mut Vec<Part<T>>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Fresh,
    Edited(Region),
    Outdated,
}

struct Chunk<T> {
    parts: Vec<Part<T>>,
    bounds: Bounds,
    state: State,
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

/// Where chunks are put up.
#[derive(SystemParam)]
pub(super) struct Stage<'w, 's> {
    commands: Commands<'w, 's>,
    awake: ResMut<'w, Awake>,
    pub(super) viewport: Res<'w, Viewport>,
}

impl Stage<'_, '_> {
    fn strike<T>(&mut self, parts: Vec<Part<T>>) {
        for part in parts {
            self.commands.entity(part.entity).try_despawn();
        }
    }
}

/// The chunks of one part of the picture, `SIDE` cells a side, whose pictures stick out of them by
/// at most `OVERHANG` cells. A stale chunk stays up until its successor is built.
pub(super) struct Chunks<T, const SIDE: i32, const OVERHANG: u32> {
    live: HashMap<IVec2, Chunk<T>>,
    revision: Revision,
    lattice: Option<Lattice>,
    /// The view that has all its chunks, up to date.
    complete_for: Option<Bounds>,
}

impl<T, const SIDE: i32, const OVERHANG: u32> Default for Chunks<T, SIDE, OVERHANG> {
    fn default() -> Self {
        Self { live: default(), revision: default(), lattice: None, complete_for: None }
    }
}

impl<T, const SIDE: i32, const OVERHANG: u32> Chunks<T, SIDE, OVERHANG> {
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
                for near in cells.iter().map(|&cell| Region::around(cell, reach)) {
                    for key in Self::keys(near) {
                        self.live.entry(key).and_modify(|chunk| match &mut chunk.state {
                            State::Fresh => chunk.state = State::Edited(near),
                            State::Edited(region) => *region = region.union(near),
                            State::Outdated => {}
                        });
                    }
                }
            }
            Changes::Everything => {
                self.live.values_mut().for_each(|chunk| chunk.state = State::Outdated);
            }
        }
        self.complete_for = None;
    }

    /// What has changed on the map since this was last called.
    pub(super) fn changes(&mut self, map: &Map) -> Changes {
        map.changes_since(std::mem::replace(&mut self.revision, map.revision()))
    }

    /// Despawns every chunk.
    pub(super) fn clear(&mut self, stage: &mut Stage) {
        self.live.drain().for_each(|(_, chunk)| stage.strike(chunk.parts));
        self.complete_for = None;
    }

    /// Builds the chunks in view that are missing or stale, from the middle outward, and drops
    /// those well out of view. If time runs out, it asks for another frame.
    pub(super) fn refresh(
        &mut self,
        stage: &mut Stage,
        lattice: Lattice,
        mut build: impl FnMut(&mut Commands, Order<T>) -> Vec<Part<T>>,
    ) {
        let (Lattice { geometry, extent }, view) = (lattice, stage.viewport.bounds());
        if self.lattice.replace(lattice) != Some(lattice) {
            self.clear(stage);
        }
        if self.complete_for == Some(view) {
            return;
        }
        let margin = view.size() / 2.0;
        let kept = Bounds { min: view.min - margin, max: view.max + margin };
        for (_, chunk) in self.live.extract_if(|_, chunk| !chunk.bounds.overlaps(kept)) {
            stage.strike(chunk.parts);
        }

        let under = geometry.region_under(view).grown(OVERHANG);
        let mut wanted: Vec<_> = Self::keys(under.intersection(extent))
            .filter(|key| self.live.get(key).is_none_or(|chunk| chunk.state != State::Fresh))
            .map(|key| (key, geometry.bounds(Self::region(key, extent).grown(OVERHANG))))
            .filter(|(_, bounds)| bounds.overlaps(view))
            .collect();
        wanted.sort_by_key(|(_, bounds)| bounds.centre().distance(view.centre()) as u32);

        let started = Instant::now();
        for (key, bounds) in wanted {
            if started.elapsed() > TIME_BUDGET {
                stage.awake.keep();
                return;
            }
            let region = Self::region(key, extent);
            let (mut old, edited) = match self.live.remove(&key) {
                Some(Chunk { parts, state: State::Edited(edited), .. }) => (parts, edited),
                outdated => {
                    stage.strike(outdated.map(|chunk| chunk.parts).unwrap_or_default());
                    (Vec::new(), region)
                }
            };
            let parts = build(&mut stage.commands, Order { region, edited, old: &mut old });
            stage.strike(old);
            self.live.insert(key, Chunk { parts, bounds, state: State::Fresh });
        }
        self.complete_for = Some(view);
    }
}
