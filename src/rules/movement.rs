//! Movement rules: what a step costs.

use std::sync::Arc;

use crate::{grid::HexCoord, map::Map};

/// A game's own cost for each step. A closure `|map: &Map, from, to| -> Option<u8>` is one.
///
/// It is asked only about neighbouring cells that are on the map.
pub trait MoveRule {
    /// The cost of stepping from a cell to its neighbour; `None` forbids it, and 0 counts as 1.
    fn cost(&self, map: &Map, from: HexCoord, to: HexCoord) -> Option<u8>;

    /// Whether the ground allows the step, whoever is in the way. It must hold wherever
    /// [`cost`](Self::cost) allows one. A diagonal on squares needs both ways round its corner open.
    fn is_open(&self, map: &Map, from: HexCoord, to: HexCoord) -> bool {
        self.cost(map, from, to).is_some()
    }

    /// This rule, but never entering a cell for which `occupied` is true.
    fn with_blockers<F: Fn(HexCoord) -> bool>(self, occupied: F) -> WithBlockers<Self, F>
    where
        Self: Sized,
    {
        WithBlockers { rule: self, occupied }
    }

    /// This rule, with a zone of control around every cell for which `hostile` is true.
    fn with_zones<F: Fn(HexCoord) -> bool>(
        self,
        effect: ZoneEffect,
        hostile: F,
    ) -> WithZones<Self, F>
    where
        Self: Sized,
    {
        WithZones { rule: self, effect, hostile }
    }
}

impl<F: Fn(&Map, HexCoord, HexCoord) -> Option<u8>> MoveRule for F {
    fn cost(&self, map: &Map, from: HexCoord, to: HexCoord) -> Option<u8> {
        self(map, from, to)
    }
}

impl<R: MoveRule + ?Sized> MoveRule for Arc<R> {
    fn cost(&self, map: &Map, from: HexCoord, to: HexCoord) -> Option<u8> {
        R::cost(self, map, from, to)
    }

    fn is_open(&self, map: &Map, from: HexCoord, to: HexCoord) -> bool {
        R::is_open(self, map, from, to)
    }
}

/// The usual rule: a step costs what the terrain entered does.
#[derive(Debug, Clone, Copy, Default)]
pub struct TerrainCosts;

impl MoveRule for TerrainCosts {
    fn cost(&self, map: &Map, _: HexCoord, to: HexCoord) -> Option<u8> {
        map.cost(to)
    }
}

/// Made by [`MoveRule::with_blockers`].
#[derive(Debug, Clone, Copy)]
pub struct WithBlockers<R, F> {
    rule: R,
    occupied: F,
}

impl<R: MoveRule, F: Fn(HexCoord) -> bool> MoveRule for WithBlockers<R, F> {
    fn cost(&self, map: &Map, from: HexCoord, to: HexCoord) -> Option<u8> {
        self.rule.cost(map, from, to).filter(|_| !(self.occupied)(to))
    }

    fn is_open(&self, map: &Map, from: HexCoord, to: HexCoord) -> bool {
        self.rule.is_open(map, from, to)
    }
}

/// What a zone of control does to a mover inside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ZoneEffect {
    /// A move ends on entering a zone.
    Stop {
        /// The cell where the move starts, which may be left even if it is in a zone.
        start: HexCoord,
    },
    /// Each step from a cell in a zone costs this much more.
    Slow(u8),
}

/// Made by [`MoveRule::with_zones`].
#[derive(Debug, Clone, Copy)]
pub struct WithZones<R, F> {
    rule: R,
    effect: ZoneEffect,
    hostile: F,
}

impl<R: MoveRule, F: Fn(HexCoord) -> bool> MoveRule for WithZones<R, F> {
    fn cost(&self, map: &Map, from: HexCoord, to: HexCoord) -> Option<u8> {
        let cost = self.rule.cost(map, from, to)?;
        if !map.neighbours(from).any(&self.hostile) {
            return Some(cost);
        }
        match self.effect {
            ZoneEffect::Stop { start } => (from == start).then_some(cost),
            ZoneEffect::Slow(extra) => Some(cost.max(1).saturating_add(extra)),
        }
    }

    fn is_open(&self, map: &Map, from: HexCoord, to: HexCoord) -> bool {
        self.rule.is_open(map, from, to)
    }
}
