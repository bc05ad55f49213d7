//! Choosing a cell's sprite from its terrain and that of the cells around.

use glam::Vec4;

use super::frames::Stamp;
use crate::{
    grid::HexCoord,
    map::{Map, MaskKind, Terrain, TerrainKinds, Tile},
};

/// Whether it holds each kind, by [`Terrain::index`].
#[derive(Debug, Clone)]
struct KindSet([bool; TerrainKinds::MAX]);

impl KindSet {
    fn named(names: &[String], kinds: &TerrainKinds) -> Self {
        let mut set = [false; TerrainKinds::MAX];
        for terrain in names.iter().filter_map(|name| kinds.find(name)) {
            set[terrain.index()] = true;
        }
        Self(set)
    }

    fn holds(&self, terrain: Terrain) -> bool {
        self.0[terrain.index()]
    }
}

#[derive(Debug, Clone)]
struct Rule {
    stamp: Stamp,
    on: KindSet,
    mask: Option<(MaskKind, KindSet)>,
}

/// A tile with one of its frames chosen.
pub(super) struct Choice<'a> {
    pub stamp: &'a Stamp,
    pub mask: usize,
}

/// The tiles of one terrain layer.
#[derive(Debug, Clone)]
pub(super) struct Rules {
    all: Vec<Rule>,
    /// For each terrain, the rules that a cell picks one of.
    variants: Vec<Vec<usize>>,
    /// The rules that are drawn where four cells meet.
    corners: Vec<usize>,
}

impl Rules {
    pub fn new<'a>(tiles: impl Iterator<Item = (&'a Tile, Stamp)>, kinds: &TerrainKinds) -> Self {
        let rule = |(tile, stamp): (&Tile, Stamp)| Rule {
            stamp,
            on: KindSet::named(&tile.terrains, kinds),
            mask: tile.autotile.as_ref().map(|auto| (auto.by, KindSet::named(&auto.joins, kinds))),
        };
        let all: Vec<_> = tiles.filter(|(tile, _)| !tile.terrains.is_empty()).map(rule).collect();
        let (corners, others): (Vec<_>, Vec<_>) = (0..all.len())
            .partition(|&rule| matches!(all[rule].mask, Some((MaskKind::Corners, _))));
        let variants =
            |terrain| others.iter().copied().filter(|&rule| all[rule].on.holds(terrain)).collect();
        Self { variants: kinds.terrains().map(variants).collect(), corners, all }
    }

    /// The sprite on a cell. A variant stays with its cell when the map grows.
    pub fn on_cell(&self, map: &Map, cell: HexCoord) -> Option<Choice<'_>> {
        let own = map.terrain(cell)?;
        let variants = self.variants.get(own.index())?;
        let origin = map.details().origin;
        let pick =
            scatter(cell.offset(origin.col, origin.row)).checked_rem(variants.len() as u32)?;
        let rule = &self.all[variants[pick as usize]];
        let mask = rule.mask.as_ref().map_or(0, |(by, joins)| {
            let layout = map.layout();
            let joined = |neighbour: HexCoord| {
                let opposite =
                    || layout.to_cell(layout.to_axial(cell) * 2 - layout.to_axial(neighbour));
                let beyond =
                    || if *by == MaskKind::Lines { map.terrain(opposite()) } else { Some(own) };
                map.terrain(neighbour).or_else(beyond).is_some_and(|terrain| joins.holds(terrain))
            };
            bits(layout.edge_neighbours(cell).map(joined))
        });
        Some(Choice { stamp: &rule.stamp, mask })
    }

    pub fn has_corners(&self) -> bool {
        !self.corners.is_empty()
    }

    /// The sprites on the north-west corner of `cell`, which may lie just past the map.
    pub fn on_corner(&self, map: &Map, cell: HexCoord) -> impl Iterator<Item = Choice<'_>> {
        let last = map.size().region().last;
        let around = [(-1, -1), (0, -1), (0, 0), (-1, 0)].map(|(right, down)| {
            let HexCoord { col, row } = cell.offset(right, down);
            let nearest = HexCoord::new(col.clamp(0, last.col), row.clamp(0, last.row));
            map.terrain(nearest).unwrap_or_default()
        });
        self.corners.iter().map(|&rule| &self.all[rule]).filter_map(move |rule| {
            let (_, joins) = rule.mask.as_ref()?;
            let mask = bits(around.into_iter().map(|terrain| joins.holds(terrain)));
            let wanted = around.into_iter().any(|terrain| rule.on.holds(terrain));
            wanted.then_some(Choice { stamp: &rule.stamp, mask })
        })
    }

    /// What the layer adds to the colour of a wide stretch of `terrain`, if it draws on it.
    pub fn colour(&self, terrain: Terrain, masks: usize, colours: &[Vec4]) -> Option<Vec4> {
        let first = self.variants[terrain.index()].first();
        let rules = first.into_iter().chain(&self.corners).map(|&rule| &self.all[rule]);
        let shades = rules.filter(|rule| rule.on.holds(terrain)).map(|rule| {
            let joined = rule.mask.as_ref().is_some_and(|(_, joins)| joins.holds(terrain));
            colours[rule.stamp.frame + if joined { masks - 1 } else { 0 }]
        });
        shades.reduce(|below, above| super::over(above, below))
    }
}

fn bits(flags: impl Iterator<Item = bool>) -> usize {
    flags.enumerate().map(|(bit, set)| usize::from(set) << bit).sum()
}

/// A number that shows no pattern from cell to cell.
fn scatter(cell: HexCoord) -> u32 {
    let mixed =
        (cell.col as u32).wrapping_mul(0x9e37_79b1) ^ (cell.row as u32).wrapping_mul(0x85eb_ca77);
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 12
}
