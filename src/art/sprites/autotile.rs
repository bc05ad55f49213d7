//! Choosing a cell's sprite from its terrain and that of the cells around.

use glam::Vec4;

use super::frames::Stamp;
use crate::{
    art::sheet::scramble,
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
    weight: u32,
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
    /// For each terrain, the rules that a cell picks one of, each with the sum of the weights so far.
    variants: Vec<Vec<(usize, u32)>>,
    /// The rules that are drawn where four cells meet.
    corners: Vec<usize>,
}

impl Rules {
    pub fn new<'a>(tiles: impl Iterator<Item = (&'a Tile, Stamp)>, kinds: &TerrainKinds) -> Self {
        let rule = |(tile, stamp): (&Tile, Stamp)| Rule {
            stamp,
            weight: tile.weight.get().into(),
            on: KindSet::named(&tile.terrains, kinds),
            mask: tile.autotile.as_ref().map(|auto| (auto.by, KindSet::named(&auto.joins, kinds))),
        };
        let all: Vec<_> = tiles.filter(|(tile, _)| !tile.terrains.is_empty()).map(rule).collect();
        let (corners, others): (Vec<_>, Vec<_>) = (0..all.len())
            .partition(|&rule| matches!(all[rule].mask, Some((MaskKind::Corners, _))));
        let variants = |terrain| {
            let mut sum = 0;
            let own = others.iter().filter(|&&rule| all[rule].on.holds(terrain));
            own.map(|&rule| {
                sum += all[rule].weight;
                (rule, sum)
            })
            .collect()
        };
        Self { variants: kinds.terrains().map(variants).collect(), corners, all }
    }

    /// The sprite on a cell. A variant stays with its cell when the map grows.
    pub fn on_cell(&self, map: &Map, cell: HexCoord) -> Option<Choice<'_>> {
        let variants = self.variants.get(map.terrain(cell)?.index())?;
        let origin = map.details().origin;
        let pick = scramble(cell.col + origin.col, cell.row + origin.row, 90) % variants.last()?.1;
        let rule = &self.all[variants[variants.partition_point(|&(_, sum)| sum <= pick)].0];
        let mask = rule.mask.as_ref().map_or(0, |(by, joins)| edge_mask(map, cell, *by, joins));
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
        let shade = |rule: &Rule| {
            let joined = rule.mask.as_ref().is_some_and(|(_, joins)| joins.holds(terrain));
            colours[rule.stamp.frame + if joined { masks - 1 } else { 0 }]
        };
        let variants = &self.variants[terrain.index()];
        let weighed =
            variants.iter().map(|&(rule, _)| shade(&self.all[rule]) * self.all[rule].weight as f32);
        let mean = variants.last().map(|&(_, sum)| weighed.sum::<Vec4>() / sum as f32);
        let corners = self.corners.iter().map(|&rule| &self.all[rule]);
        let shades =
            mean.into_iter().chain(corners.filter(|rule| rule.on.holds(terrain)).map(shade));
        shades.reduce(|below, above| super::over(above, below))
    }
}

fn bits(flags: impl Iterator<Item = bool>) -> usize {
    flags.enumerate().map(|(bit, set)| usize::from(set) << bit).sum()
}

fn edge_mask(map: &Map, cell: HexCoord, by: MaskKind, joins: &KindSet) -> usize {
    let around = map.layout().edge_neighbours(cell).map(|neighbour| map.terrain(neighbour));
    let joined = bits(around.clone().map(|terrain| terrain.is_some_and(|own| joins.holds(own))));
    let beyond = bits(around.clone().map(|terrain| terrain.is_none()));
    match by {
        MaskKind::Lines if joined.is_power_of_two() => {
            let (sides, from) = (around.count() as u32, joined.ilog2());
            let ways_out = (0..sides).filter(|way| beyond >> way & 1 == 1);
            let straightest = ways_out.min_by_key(|way| way.abs_diff(from).abs_diff(sides / 2));
            joined | straightest.map_or(0, |way| 1 << way)
        }
        MaskKind::Edges if map.terrain(cell).is_some_and(|own| joins.holds(own)) => joined | beyond,
        _ => joined,
    }
}
