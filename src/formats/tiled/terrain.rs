//! Terrain from a tile's class and properties.

use std::{collections::HashSet, str::FromStr};

use super::node::{Node, truth};
use crate::{
    formats::{
        notes::Notes,
        text::{CostText, CoverText},
    },
    map::{Terrain, TerrainKind, TerrainKinds},
};

/// The map property that holds a map's own terrain kinds as Hexfield writes them.
pub(super) const KINDS_PROPERTY: &str = "hexfield-terrain";

/// What a tile says about the cells that it is on.
#[derive(Debug, Default)]
pub(super) struct Claim {
    name: Option<String>,
    cost: Option<CostText>,
    height: Option<u8>,
    cover: Option<CoverText>,
    pub blocked: Option<bool>,
}

fn property<T>(
    tile: &Node,
    name: &str,
    parse: fn(&str) -> Option<T>,
    notes: &mut Notes,
) -> Option<T> {
    let text = tile.property(name)?;
    let value = parse(text);
    if value.is_none() {
        notes.add(format!("A tile's {name} cannot be \"{text}\", so that property is ignored."));
    }
    value
}

fn parsed<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

impl Claim {
    pub fn of(tile: &Node, notes: &mut Notes) -> Self {
        let name = tile.property("terrain").or(tile.get("class")).or(tile.get("type"));
        Self {
            name: name.map(str::to_lowercase),
            cost: property(tile, "cost", parsed, notes),
            height: property(tile, "height", parsed, notes),
            cover: property(tile, "cover", parsed, notes),
            blocked: property(tile, "blocked", truth, notes),
        }
    }

    pub const fn has_rules(&self) -> bool {
        self.cost.is_some() || self.height.is_some() || self.cover.is_some()
    }
}

/// A map's terrain kinds as its tiles claim them.
///
/// The first tile to use a name settles its rules. One that differs gets a kind of its own, such
/// as `forest (cost 5)`, so hand over the tiles that state no rules first.
pub(super) struct Claims {
    pub kinds: TerrainKinds,
    settled: HashSet<Terrain>,
}

impl Claims {
    pub fn new(kinds: TerrainKinds) -> Self {
        Self { kinds, settled: HashSet::from([Terrain::GROUND, Terrain::EMPTY]) }
    }

    /// The name of the kind that a tile stands for, if it has a say.
    pub fn settle(&mut self, claim: &Claim, notes: &mut Notes) -> Option<String> {
        let name = claim.name.as_deref().or(claim.has_rules().then_some("ground"))?;
        let known = self.kinds.find(name);
        let usual = known.map_or_else(|| TerrainKind::new(name), |known| self.kinds[known].clone());
        let mut kind = TerrainKind {
            cost: claim.cost.map_or(usual.cost, |cost| cost.0),
            height: claim.height.unwrap_or(usual.height),
            cover: claim.cover.map_or(usual.cover, |cover| cover.0),
            ..usual.clone()
        };
        if kind != usual && known.is_some_and(|known| self.settled.contains(&known)) {
            let differences = [
                (kind.cost != usual.cost).then(|| format!("cost {}", CostText(kind.cost))),
                (kind.height != usual.height).then(|| format!("height {}", kind.height)),
                (kind.cover != usual.cover).then(|| format!("cover {}", CoverText(kind.cover))),
            ];
            let differences: Vec<_> = differences.into_iter().flatten().collect();
            kind.name = format!("{} ({})", kind.name, differences.join(", "));
        }
        match self.kinds.define(kind) {
            Ok(terrain) => {
                self.settled.insert(terrain);
                Some(self.kinds[terrain].name.clone())
            }
            Err(why) => {
                notes.add(format!("Some tiles are plain ground, since {why}."));
                None
            }
        }
    }
}
