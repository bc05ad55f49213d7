//! The heights of a map's terrain kinds, as a flat table.

use crate::{
    grid::HexCoord,
    map::{Cover, Map, Revision, TerrainKinds},
};

/// A height that is steeper than any sight line, from any distance within the longest range.
const BEYOND: i32 = 1 << 18;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Heights {
    pub(super) ground: i32,
    pub(super) top: i32,
}

#[derive(Debug, Clone)]
pub(super) struct Relief {
    revision: Revision,
    kinds: [Heights; TerrainKinds::MAX],
    /// The highest ground on the map.
    pub(super) highest: i32,
}

impl Default for Relief {
    fn default() -> Self {
        let kinds = [Heights::default(); TerrainKinds::MAX];
        Self { revision: Revision::default(), kinds, highest: 0 }
    }
}

impl Relief {
    pub(super) fn follow(&mut self, map: &Map) {
        if self.revision == map.revision() {
            return;
        }
        (self.revision, self.highest) = (map.revision(), 0);
        for terrain in map.terrains_in_use() {
            let kind = &map.kinds()[terrain];
            let ground = i32::from(kind.height);
            let top = match kind.cover {
                Cover::Height(cover) => ground + i32::from(cover),
                Cover::Opaque => BEYOND,
            };
            self.kinds[terrain.index()] = Heights { ground, top };
            self.highest = self.highest.max(ground);
        }
    }

    /// Off the map, the ground is too low to be seen and the top too high to see over.
    #[inline]
    pub(super) fn at(&self, map: &Map, cell: HexCoord) -> Heights {
        map.get(cell).map_or(Heights { ground: -BEYOND, top: BEYOND }, |cell| {
            let Heights { ground, top } = self.kinds[cell.terrain.index()];
            Heights { ground, top: top | (i32::from(cell.blocked) * BEYOND) }
        })
    }
}
