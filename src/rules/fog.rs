//! Fog of war.

use std::{collections::BTreeMap, mem};

use super::{Eye, RuleError, Team, Viewer, sight::check_range};
use crate::{
    grid::{GridSize, HexCoord, Layout},
    map::{Changes, Map, Revision},
};

/// What a team knows of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub enum FogState {
    /// None of its watchers has ever seen the cell.
    #[default]
    NeverSeen,
    /// One has, but none does now.
    Remembered,
    /// One sees it now.
    InSight,
}

/// An observer that sees for a team.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Watcher {
    /// Whom it sees for.
    pub team: Team,
    /// Where it looks from. Off the map, it sees nothing.
    pub eye: Eye,
    /// How many steps far it sees.
    pub range: u32,
}

/// Each team's fog, kept up by looking again only from watchers that have moved or whose ground
/// has changed. `K` names a watcher: a [`UnitId`](super::UnitId), an entity, or anything else.
#[derive(Debug, Clone)]
pub struct Fog<K> {
    posts: BTreeMap<K, Post>,
    /// The watchers that must look again.
    waiting: Vec<K>,
    sheets: BTreeMap<Team, Sheet>,
    size: GridSize,
    layout: Layout,
    revision: Revision,
    viewer: Viewer,
}

#[derive(Debug, Clone)]
struct Post {
    watcher: Watcher,
    /// Places in the map's array. They are counted on the team's sheet.
    seen: Vec<u32>,
}

/// One team's fog.
#[derive(Debug, Clone)]
struct Sheet {
    /// 0 for a cell never seen; otherwise one more than the watchers that see it.
    counts: Vec<u32>,
    /// The cells that have ever been seen.
    explored: Vec<u32>,
    /// Sightings to take off the counts once the new ones are on, so that no cell flickers.
    lapsed: Vec<u32>,
    /// The cells whose state has changed; `None` when there are too many to list.
    changed: Option<Vec<u32>>,
}

impl Sheet {
    const MAX_CHANGES: usize = 1 << 16;

    fn new(size: GridSize) -> Self {
        Self {
            counts: vec![0; size.area()],
            explored: Vec::new(),
            lapsed: Vec::new(),
            changed: None,
        }
    }

    fn add(&mut self, seen: &[u32]) {
        for &index in seen {
            let count = &mut self.counts[index as usize];
            if *count == 0 {
                self.explored.push(index);
            }
            *count = (*count).max(1) + 1;
            if let (2, Some(changed)) = (*count, &mut self.changed) {
                changed.push(index);
            }
        }
    }

    fn settle(&mut self) {
        for index in self.lapsed.drain(..) {
            let count = &mut self.counts[index as usize];
            *count -= 1;
            if let (1, Some(changed)) = (*count, &mut self.changed) {
                changed.push(index);
            }
        }
        self.changed.take_if(|changed| changed.len() > Self::MAX_CHANGES);
    }
}

impl<K> Default for Fog<K> {
    fn default() -> Self {
        Self {
            posts: BTreeMap::new(),
            waiting: Vec::new(),
            sheets: BTreeMap::new(),
            size: GridSize::default(),
            layout: Layout::default(),
            revision: Revision::default(),
            viewer: Viewer::default(),
        }
    }
}

impl<K: Copy + Ord> Fog<K> {
    /// Adds a watcher or changes one. It takes effect at the next [`update`](Self::update).
    pub fn set(&mut self, key: K, watcher: Watcher) -> Result<(), RuleError> {
        check_range(watcher.range)?;
        match self.posts.get_mut(&key) {
            Some(post) if post.watcher == watcher => return Ok(()),
            Some(post) if post.watcher.team == watcher.team => post.watcher = watcher,
            _ => {
                self.remove(key);
                self.posts.insert(key, Post { watcher, seen: Vec::new() });
            }
        }
        self.waiting.push(key);
        Ok(())
    }

    /// Takes a watcher away. It takes effect at the next [`update`](Self::update).
    pub fn remove(&mut self, key: K) {
        if let Some(post) = self.posts.remove(&key)
            && let Some(sheet) = self.sheets.get_mut(&post.watcher.team)
        {
            sheet.lapsed.extend(post.seen);
        }
    }

    /// Makes every team forget what it has seen, as for a new game on a map of the same size.
    pub fn forget(&mut self) {
        self.sheets.clear();
        self.posts.values_mut().for_each(|post| post.seen.clear());
        self.waiting.extend(self.posts.keys());
    }

    /// Brings the fog up to date with the watchers and the map. A new size or layout clears it.
    pub fn update(&mut self, map: &Map) {
        self.follow(map);
        self.waiting.sort_unstable();
        self.waiting.dedup();
        let size = self.size;
        for key in self.waiting.drain(..) {
            let Some(Post { watcher, seen }) = self.posts.get_mut(&key) else { continue };
            let sheet = self.sheets.entry(watcher.team).or_insert_with(|| Sheet::new(size));
            sheet.lapsed.append(seen);
            let field = self.viewer.field_of_view(map, watcher.eye, watcher.range, 0);
            let index = |cell: &HexCoord| cell.row as u32 * size.columns() + cell.col as u32;
            seen.extend(field.unwrap_or_default().iter().map(index));
            sheet.add(seen);
        }
        self.sheets.values_mut().for_each(Sheet::settle);
    }

    /// Calls on the watchers that the map's edits may affect.
    fn follow(&mut self, map: &Map) {
        match map.changes_since(mem::replace(&mut self.revision, map.revision())) {
            Changes::Cells(cells) if cells.is_empty() => {}
            Changes::Cells(mut cells) => {
                cells.sort_unstable();
                let affected = self.posts.iter().filter(|(_, post)| {
                    let Watcher { eye, range, .. } = post.watcher;
                    let out_of_reach = |cell: &HexCoord| cell.row.abs_diff(eye.cell.row) > range;
                    let first = cells.partition_point(|c| c.row < eye.cell.row && out_of_reach(c));
                    let mut near = cells[first..].iter().take_while(|cell| !out_of_reach(cell));
                    self.size.contains(eye.cell)
                        && near.any(|&cell| self.layout.steps(eye.cell, cell) <= range)
                });
                self.waiting.extend(affected.map(|(key, _)| key));
            }
            Changes::Everything if (self.size, self.layout) == (map.size(), map.layout()) => {
                self.waiting.extend(self.posts.keys());
            }
            Changes::Everything => {
                (self.size, self.layout) = (map.size(), map.layout());
                self.forget();
            }
        }
    }

    /// What a team knows of a cell, as of the last update.
    pub fn state(&self, team: Team, cell: HexCoord) -> FogState {
        let place = self.sheets.get(&team).zip(self.size.index(cell));
        match place.map_or(0, |(sheet, index)| sheet.counts[index]) {
            0 => FogState::NeverSeen,
            1 => FogState::Remembered,
            _ => FogState::InSight,
        }
    }

    /// The cells that a team has ever seen, as of the last update.
    pub fn explored(&self, team: Team) -> impl Iterator<Item = HexCoord> {
        let explored = self.sheets.get(&team).into_iter().flat_map(|sheet| &sheet.explored);
        explored.map(|&index| self.size.cell(index as usize))
    }

    /// The cells that one watcher saw at the last update.
    pub fn seen_by(&self, key: K) -> impl Iterator<Item = HexCoord> {
        let seen = self.posts.get(&key).into_iter().flat_map(|post| &post.seen);
        seen.map(|&index| self.size.cell(index as usize))
    }

    /// The cells whose state has changed for a team since this was last asked, for redrawing only
    /// those. The first answer is everything.
    pub fn take_changes(&mut self, team: Team) -> Changes {
        let size = self.size;
        let sheet = self.sheets.entry(team).or_insert_with(|| Sheet::new(size));
        sheet.changed.replace(Vec::new()).map_or(Changes::Everything, |changed| {
            Changes::Cells(changed.iter().map(|&index| size.cell(index as usize)).collect())
        })
    }
}
