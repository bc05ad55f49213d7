//! Cells as rows of symbols, and the legend that explains them.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    formats::{FileError, error::At, kinds},
    grid::GridSize,
    map::{Cell, Map, Terrain, TerrainKinds},
};

/// The symbols of the built-in kinds, in their order.
const BUILT_IN_SYMBOLS: &str = ".=B-,vf^Mo~_";

/// Each symbol with the name of its terrain.
pub(super) struct Legend(Vec<(char, String)>);

impl Serialize for Legend {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_map(self.0.iter().map(|(symbol, name)| (symbol, name)))
    }
}

impl<'de> Deserialize<'de> for Legend {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> de::Visitor<'de> for Legend {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a legend such as { \".\": \"ground\" }")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut input: A) -> Result<Self, A::Error> {
        let mut names = BTreeMap::new();
        while let Some((key, name)) = input.next_entry::<String, String>()? {
            let Ok(symbol) = key.parse::<char>().or_else(|_| key.trim().parse()) else {
                return Err(de::Error::custom(format!(
                    "the symbol \"{key}\" is not one character"
                )));
            };
            if names.insert(symbol, name).is_some() {
                return Err(de::Error::custom(format!("the legend has \"{symbol}\" twice")));
            }
        }
        Ok(Self(names.into_iter().collect()))
    }
}

/// A symbol for every kind. It does not depend on the cells, so that painting changes no other.
fn symbols(kinds: &TerrainKinds) -> Vec<char> {
    let mut symbols: Vec<char> = BUILT_IN_SYMBOLS.chars().collect();
    for terrain in kinds.terrains().filter(|terrain| !terrain.is_built_in()) {
        let letters = kinds[terrain].name.chars().filter(char::is_ascii_alphanumeric);
        let mut choices =
            letters.chain(('!'..='~').filter(|&c| c != '"' && c != '\\')).chain('À'..);
        symbols.extend(choices.find(|choice| !symbols.contains(choice)));
    }
    symbols
}

pub(super) fn write(map: &Map) -> (Legend, Vec<String>) {
    let (kinds, symbols, used) = (map.kinds(), symbols(map.kinds()), map.terrains_in_use());
    let legend = used.map(|terrain| (symbols[terrain.index()], kinds[terrain].name.clone()));
    let rows = map.cells().chunks(map.size().columns() as usize);
    let spell = |row: &[Cell]| row.iter().map(|cell| symbols[cell.terrain.index()]).collect();
    (Legend(legend.collect()), rows.map(spell).collect())
}

pub(super) fn read(
    legend: &Legend,
    rows: &[Cow<'_, str>],
    kinds: &TerrainKinds,
) -> Result<(GridSize, Vec<Cell>), FileError> {
    let mut meanings: Vec<Option<Terrain>> = Vec::new();
    for (symbol, name) in &legend.0 {
        let terrain = kinds::find(kinds, name)
            .map_err(|error| error.at(format_args!("legend, symbol \"{symbol}\"")))?;
        meanings.resize(meanings.len().max(*symbol as usize + 1), None);
        meanings[*symbol as usize] = Some(terrain);
    }
    let meaning = |symbol: char| meanings.get(symbol as usize).copied().flatten();
    let stray = |symbol: char| symbol.is_whitespace() && meaning(symbol).is_none();
    let rows = rows.iter().map(|row| row.trim_matches(stray));

    let columns = rows.clone().next().map_or(0, |row| row.chars().count());
    let size = GridSize::checked(columns as u64, rows.len() as u64).at("rows")?;
    let mut cells = Vec::with_capacity(size.area());
    for (row, symbols) in rows.enumerate() {
        let length = symbols.chars().count();
        if length != columns {
            let cause = format_args!("it has {length} cells, but row 0 has {columns}");
            return Err(FileError::new(cause).at(format_args!("row {row}")));
        }
        for (col, symbol) in symbols.chars().enumerate() {
            let terrain = meaning(symbol).ok_or_else(|| {
                FileError::new(format_args!("the symbol \"{symbol}\" is not in the legend"))
                    .at(format_args!("row {row}, column {col}"))
            })?;
            cells.push(terrain.into());
        }
    }
    Ok((size, cells))
}
