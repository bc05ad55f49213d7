//! Square blocks of cells that are built as they come into view and dropped as they leave it.

use std::time::Duration;

use bevy::{
    platform::{collections::HashMap, time::Instant},
    prelude::*,
};

use super::Viewport;
use crate::{
    grid::{Bounds, Geometry, GridSize, HexCoord, Region},
    map::{Changes, Map, Revision},
};

/// How long one kind of chunk may take of a frame. What is left waits for the next.
const TIME_BUDGET: Duration = Duration::from_millis(25);

struct Chunk {
    entities: Vec<Entity>,
    bounds: Bounds,
    stale: bool,
}

/// The chunks of one part of the picture. A stale chunk stays up until its successor is built.
pub(super) struct Chunks {
    side: i32,
    /// How many cells a chunk's picture may stick out of it.
    overhang: u32,
    live: HashMap<IVec2, Chunk>,
    revision: Revision,
    grid: Option<(GridSize, Geometry)>,
    /// The view that has all its chunks, up to date.
    complete_for: Option<Bounds>,
}

impl Chunks {
    pub(super) fn new(side: u32, overhang: u32) -> Self {
        let (live, revision) = default();
        Self { side: side as i32, overhang, live, revision, grid: None, complete_for: None }
    }

    fn keys(&self, region: Region) -> impl Iterator<Item = IVec2> + use<> {
        let key = |at: HexCoord| {
            HexCoord::new(at.col.div_euclid(self.side), at.row.div_euclid(self.side))
        };
        let keys = Region { first: key(region.first), last: key(region.last) };
        keys.cells().filter(move |_| !region.is_empty()).map(|key| IVec2::new(key.col, key.row))
    }

    fn region(&self, key: IVec2, map: &Map) -> Region {
        let first = HexCoord::new(key.x * self.side, key.y * self.side);
        let last = first.offset(self.side - 1, self.side - 1);
        Region { first, last }.intersection(map.size().region())
    }

    /// Marks the chunks within `reach` cells of the changes for rebuilding.
    pub(super) fn invalidate(&mut self, changes: &Changes, reach: u32) {
        match changes {
            Changes::Cells(cells) if cells.is_empty() => return,
            Changes::Cells(cells) => {
                for &cell in cells {
                    for key in self.keys(Region::around(cell, reach)) {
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
    /// those well out of view. Returns whether that is all done.
    pub(super) fn refresh(
        &mut self,
        commands: &mut Commands,
        map: &Map,
        viewport: &Viewport,
        mut build: impl FnMut(&mut Commands, Region) -> Vec<Entity>,
    ) -> bool {
        let (grid, view) = ((map.size(), *map.geometry()), viewport.bounds());
        if self.grid.replace(grid) != Some(grid) {
            self.clear(commands);
        }
        if self.complete_for == Some(view) {
            return true;
        }
        let margin = view.size() / 2.0;
        let kept = Bounds { min: view.min - margin, max: view.max + margin };
        for (_, chunk) in self.live.extract_if(|_, chunk| !chunk.bounds.overlaps(kept)) {
            despawn(commands, &chunk);
        }

        let geometry = map.geometry();
        let under = geometry.region_under(view).grown(self.overhang);
        let mut wanted: Vec<_> = self
            .keys(under.intersection(map.size().region()))
            .filter(|key| self.live.get(key).is_none_or(|chunk| chunk.stale))
            .map(|key| (key, geometry.bounds(self.region(key, map).grown(self.overhang))))
            .filter(|(_, bounds)| bounds.overlaps(view))
            .collect();
        wanted.sort_by_key(|(_, bounds)| bounds.centre().distance(viewport.centre) as u32);

        let started = Instant::now();
        for (key, bounds) in wanted {
            if started.elapsed() > TIME_BUDGET {
                return false;
            }
            let entities = build(commands, self.region(key, map));
            if let Some(old) = self.live.insert(key, Chunk { entities, bounds, stale: false }) {
                despawn(commands, &old);
            }
        }
        self.complete_for = Some(view);
        true
    }
}

fn despawn(commands: &mut Commands, chunk: &Chunk) {
    for &entity in &chunk.entities {
        commands.entity(entity).try_despawn();
    }
}
