//! The skirmish's kinds of unit.

use std::sync::Arc;

use crate::{
    grid::HexCoord,
    map::{Map, Terrain, Top},
    rules::{UnitKind, Weapon},
};

/// A kind of unit in the skirmish.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// Climbs hills, for the view and the better shot.
    Infantry,
    /// Tough and hard-hitting, but short-sighted and slow in rough ground.
    Tank,
    /// Shoots further than it sees, and is quick only on roads.
    Gun,
    /// Crosses water and hills and sees far, but is frail and never in cover.
    Flyer,
}

/// Each side's units.
pub const SQUAD: [Role; 5] = [Role::Gun, Role::Tank, Role::Infantry, Role::Infantry, Role::Flyer];

impl Role {
    /// Every role.
    pub const ALL: [Self; 4] = [Self::Infantry, Self::Tank, Self::Gun, Self::Flyer];

    /// The name of its [`kind`](Self::kind).
    pub const fn name(self) -> &'static str {
        match self {
            Self::Infantry => "Infantry",
            Self::Tank => "Tank",
            Self::Gun => "Gun",
            Self::Flyer => "Flyer",
        }
    }

    /// The role that a kind was made from.
    pub fn of(kind: &UnitKind) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.name() == kind.name)
    }

    /// What it is good for, in a line for players.
    pub const fn hint(self) -> &'static str {
        match self {
            Self::Infantry => "Climbs hills for the view and the better shot",
            Self::Tank => "Tough and hits hard; slow in forest",
            Self::Gun => "Shoots further than it sees; quick on roads",
            Self::Flyer => "Scouts over water and hills; frail, and never in cover",
        }
    }

    /// Its figures and movement rule.
    pub fn kind(self) -> UnitKind {
        let (health, movement, sight) = match self {
            Self::Infantry => (10, 4, 7),
            Self::Tank => (15, 5, 5),
            Self::Gun => (8, 6, 5),
            Self::Flyer => (7, 6, 8),
        };
        let weapon = match self {
            Self::Infantry => Weapon { range: 4, damage: 3, accuracy: 90, falloff: 5 },
            Self::Tank => Weapon { range: 4, damage: 5, accuracy: 85, falloff: 8 },
            Self::Gun => Weapon { range: 7, damage: 4, accuracy: 90, falloff: 4 },
            Self::Flyer => Weapon { range: 3, damage: 3, accuracy: 85, falloff: 5 },
        };
        // However dear a map's own terrain is, a whole turn's points buy one step into it, even
        // from beside an enemy.
        let rule = move |map: &Map, from, to| Some(self.step(map, from, to)?.min(movement - 1));
        UnitKind {
            name: self.name().to_owned(),
            health,
            movement: movement.into(),
            rule: Arc::new(rule),
            sight,
            eye_height: if self == Self::Flyer { 2 } else { 0 },
            takes_cover: self != Self::Flyer,
            weapon: Some(weapon),
        }
    }

    /// Every role can enter whatever the terrain's own costs allow, which deployment relies on.
    fn step(self, map: &Map, from: HexCoord, to: HexCoord) -> Option<u8> {
        let (cost, height) = (map.cost(to), map.height(to));
        let is_solid = || map.top(to) == Top::Opaque || map.terrain(to) == Some(Terrain::EMPTY);
        match self {
            Self::Infantry => cost.or_else(|| {
                (height == 1 && !is_solid()).then(|| if map.height(from) == 0 { 2 } else { 1 })
            }),
            Self::Tank => cost.map(|cost| cost.saturating_mul(2) - 1),
            Self::Gun if map.terrain(to) == Some(Terrain::ROAD) => cost,
            Self::Gun => cost.map(|cost| cost.saturating_add(1)),
            Self::Flyer => (cost.is_some() || (height <= 1 && !is_solid())).then_some(1),
        }
    }
}
