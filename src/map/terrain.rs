//! Terrain kinds, as data.

use std::{num::NonZeroU8, ops::Index};

use super::Colour;

/// Names one of a map's [`TerrainKinds`]. The built-in kinds have the same name on every map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Terrain(u8);

impl Terrain {
    /// Open desert.
    pub const GROUND: Self = Self(0);
    /// A road; touching road cells join up.
    pub const ROAD: Self = Self(1);
    /// A building zone.
    pub const BUILDING: Self = Self(2);
    /// Open space.
    pub const SPACE: Self = Self(3);
    /// Open grassland.
    pub const LAND: Self = Self(4);
    /// Houses, which give cover.
    pub const VILLAGE: Self = Self(5);
    /// Trees, which give cover and are slow to cross.
    pub const FOREST: Self = Self(6);
    /// Impassable ground of height 1.
    pub const HILL: Self = Self(7);
    /// Impassable ground of height 2.
    pub const MOUNTAIN: Self = Self(8);
    /// Impassable, opaque rock.
    pub const ASTEROID: Self = Self(9);
    /// Impassable, but open to sight.
    pub const WATER: Self = Self(10);
    /// A cell with no tile.
    pub const EMPTY: Self = Self(11);

    /// Its place among the map's kinds, below [`TerrainKinds::MAX`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether every map has this kind.
    pub const fn is_built_in(self) -> bool {
        self.index() < BUILT_IN.len()
    }
}

/// What stands on the ground and gets in the way of sight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cover {
    /// Something this high; 0 is bare ground.
    Height(u8),
    /// Something that no line passes over.
    Opaque,
}

impl Cover {
    /// Bare ground.
    pub const NONE: Self = Self::Height(0);
}

/// What a kind of terrain is called and how it affects movement and sight.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct TerrainKind {
    /// Unique within a map, whatever the letter case.
    pub name: String,
    /// Its fill; `None` leaves it to the palette.
    pub colour: Option<Colour>,
    /// The cost to enter; `None` is impassable.
    pub cost: Option<NonZeroU8>,
    /// The height of the ground.
    pub height: u8,
    /// What stands on the ground.
    pub cover: Cover,
}

impl TerrainKind {
    /// Flat, bare ground that costs 1.
    pub fn new(name: impl Into<String>) -> Self {
        let cost = Some(NonZeroU8::MIN);
        Self { name: name.into(), colour: None, cost, height: 0, cover: Cover::NONE }
    }

    /// Sets the fill.
    pub fn with_colour(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// Sets the cost to enter; 0 makes it impassable.
    pub fn with_cost(self, cost: u8) -> Self {
        Self { cost: NonZeroU8::new(cost), ..self }
    }

    /// Sets the height of the ground.
    pub fn with_height(self, height: u8) -> Self {
        Self { height, ..self }
    }

    /// Sets what stands on the ground.
    pub fn with_cover(self, cover: Cover) -> Self {
        Self { cover, ..self }
    }
}

const IMPASSABLE: u8 = 0;

/// Name, cost, height and cover, in the order of the constants on [`Terrain`].
const BUILT_IN: [(&str, u8, u8, Cover); 12] = [
    ("ground", 1, 0, Cover::NONE),
    ("road", 1, 0, Cover::NONE),
    ("building", 1, 0, Cover::NONE),
    ("space", 1, 0, Cover::NONE),
    ("land", 1, 0, Cover::NONE),
    ("village", 1, 0, Cover::Height(1)),
    ("forest", 2, 0, Cover::Height(1)),
    ("hill", IMPASSABLE, 1, Cover::NONE),
    ("mountain", IMPASSABLE, 2, Cover::NONE),
    ("asteroid", IMPASSABLE, 0, Cover::Opaque),
    ("water", IMPASSABLE, 0, Cover::NONE),
    ("empty", IMPASSABLE, 0, Cover::NONE),
];

/// Why a terrain kind was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum KindError {
    /// The name is blank.
    #[error("a terrain kind needs a name")]
    Unnamed,
    /// There is no room for another kind.
    #[error("a map holds at most {} terrain kinds", TerrainKinds::MAX)]
    TooMany,
}

/// A map's terrain kinds: the built-in ones, then its own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TerrainKinds(Vec<TerrainKind>);

impl TerrainKinds {
    /// The most kinds on one map, the built-in ones included.
    pub const MAX: usize = 256;

    /// Adds a kind, or changes the one that has its name. Built-in kinds can be changed too.
    pub fn define(&mut self, kind: TerrainKind) -> Result<Terrain, KindError> {
        let name = tidy(&kind.name);
        if name.is_empty() {
            return Err(KindError::Unnamed);
        }
        if let Some(terrain) = self.find(&name) {
            let old = &mut self.0[terrain.index()];
            *old = TerrainKind { name: std::mem::take(&mut old.name), ..kind };
            return Ok(terrain);
        }
        let terrain = Terrain(self.0.len().try_into().map_err(|_| KindError::TooMany)?);
        self.0.push(TerrainKind { name, ..kind });
        Ok(terrain)
    }

    /// The kind with this name, ignoring letter case and surrounding spaces.
    pub fn find(&self, name: &str) -> Option<Terrain> {
        self.terrains().find(|&terrain| self[terrain].name == name).or_else(|| {
            let name = tidy(name).to_lowercase();
            self.terrains().find(|&terrain| self[terrain].name.to_lowercase() == name)
        })
    }

    /// A kind's data, if this map has it.
    #[inline]
    pub fn get(&self, terrain: Terrain) -> Option<&TerrainKind> {
        self.0.get(terrain.index())
    }

    /// Every kind, the built-in ones first.
    pub fn terrains(&self) -> impl ExactSizeIterator<Item = Terrain> + Clone + use<> {
        (0..self.0.len()).map(|index| Terrain(index as u8))
    }
}

/// A name without stray spaces, or characters that some files cannot hold.
fn tidy(name: &str) -> String {
    let unfit = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    name.replace(unfit, " ").trim().to_owned()
}

impl Default for TerrainKinds {
    fn default() -> Self {
        let kinds = BUILT_IN.map(|(name, cost, height, cover)| {
            TerrainKind::new(name).with_cost(cost).with_height(height).with_cover(cover)
        });
        Self(kinds.into())
    }
}

impl Index<Terrain> for TerrainKinds {
    type Output = TerrainKind;

    #[inline]
    fn index(&self, terrain: Terrain) -> &TerrainKind {
        &self.0[terrain.index()]
    }
}
