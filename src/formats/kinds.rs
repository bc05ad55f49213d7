//! Terrain kinds as map files and tileset descriptions hold them.

use serde::{Deserialize, Deserializer, Serialize};

use super::{
    FileError,
    error::At,
    text::{CostText, CoverText, List, Text},
};
use crate::map::{Colour, Terrain, TerrainKind, TerrainKinds};

pub(super) type KindEntries = List<KindEntry, { TerrainKinds::MAX }>;

/// A kind of the file's own, or a change to a built-in one. What it leaves out stays as it is.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a terrain kind in braces")]
pub(super) struct KindEntry {
    name: String,
    #[serde(alias = "color", skip_serializing_if = "Option::is_none")]
    colour: Option<Text<Colour>>,
    #[serde(default, deserialize_with = "even_if_null")]
    cost: Option<Text<CostText>>,
    height: Option<u8>,
    cover: Option<Text<CoverText>>,
}

/// A null cost means impassable, as it does in the command line's answers.
fn even_if_null<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Text<CostText>>, D::Error> {
    Text::deserialize(input).map(Some)
}

/// The kinds that differ from the built-in ones.
pub(super) fn entries(kinds: &TerrainKinds) -> KindEntries {
    let built_in = TerrainKinds::default();
    let own = kinds.terrains().filter(|&terrain| built_in.get(terrain) != kinds.get(terrain));
    own.map(|terrain| entry(&kinds[terrain])).collect()
}

pub(super) fn entry(kind: &TerrainKind) -> KindEntry {
    KindEntry {
        name: kind.name.clone(),
        colour: kind.colour.map(Text),
        cost: Some(Text(CostText(kind.cost))),
        height: Some(kind.height),
        cover: Some(Text(CoverText(kind.cover))),
    }
}

/// Adds or changes kinds, and returns them.
pub(super) fn define(
    kinds: &mut TerrainKinds,
    entries: KindEntries,
) -> Result<Vec<Terrain>, FileError> {
    let mut defined = Vec::new();
    for entry in entries.0 {
        let place = format!("terrain \"{}\"", entry.name);
        let old = kinds.find(&entry.name).map(|terrain| kinds[terrain].clone());
        let old = old.unwrap_or_else(|| TerrainKind::new(entry.name));
        let kind = TerrainKind {
            colour: entry.colour.map(|colour| colour.0).or(old.colour),
            cost: entry.cost.map_or(old.cost, |Text(cost)| cost.0),
            height: entry.height.unwrap_or(old.height),
            cover: entry.cover.map_or(old.cover, |Text(cover)| cover.0),
            name: old.name,
        };
        let terrain = kinds.define(kind).at(&place)?;
        if defined.contains(&terrain) {
            return Err(FileError::new("it is defined twice").at(place));
        }
        defined.push(terrain);
    }
    Ok(defined)
}

pub(super) fn find(kinds: &TerrainKinds, name: &str) -> Result<Terrain, FileError> {
    kinds.find(name).ok_or_else(|| {
        let known: Vec<_> = kinds.terrains().map(|terrain| kinds[terrain].name.as_str()).collect();
        FileError::new(format_args!(
            "unknown terrain \"{name}\"; define it under \"terrain\" or use one of: {}",
            known.join(", ")
        ))
    })
}
