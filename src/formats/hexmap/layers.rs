//! Art layers in a map file. A hand-placed layer is rows of tile numbers, counted from 1 over all
//! tilesets, each followed by the letters of its pose.

use std::{fmt::Write, sync::Arc};

use serde::{Deserialize, Serialize};

use super::document::PerRow;
use crate::{
    formats::{FileError, error::At, text::Text},
    grid::{GridSize, Vec2},
    map::{Art, DrawOrder, Layer, LayerContent, Placed, Pose, TileId},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a layer in braces")]
pub(super) struct LayerEntry<'a> {
    #[serde(default)]
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    visible: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opacity: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<Text<DrawOrder>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tileset: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layer: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<PerRow<'a>>,
}

pub(super) fn write(layer: &Layer, size: GridSize) -> LayerEntry<'static> {
    let terrain = match layer.content {
        LayerContent::Terrain { tileset, layer } => Some((tileset, layer)),
        LayerContent::Tiles(_) => None,
    };
    let rows = |tiles: &[Placed]| {
        tiles.chunks(size.columns() as usize).map(|row| spell(row).into()).collect()
    };
    LayerEntry {
        name: layer.name.clone(),
        visible: (!layer.visible).then_some(false),
        opacity: (layer.opacity < 1.0).then_some(layer.opacity),
        offset: (layer.offset != Vec2::ZERO).then_some(layer.offset.into()),
        order: (layer.order != DrawOrder::default()).then_some(Text(layer.order)),
        tileset: terrain.map(|(tileset, _)| tileset),
        layer: terrain.map(|(_, layer)| layer),
        rows: layer.placed().map(rows),
    }
}

fn spell(row: &[Placed]) -> String {
    let mut text = String::new();
    for placed in row {
        _ = write!(text, "{}", placed.number());
        let Pose { transposed, flip_x, flip_y, turns } = placed.pose();
        let letters =
            [('t', transposed.into()), ('x', flip_x.into()), ('y', flip_y.into()), ('r', turns)];
        for (letter, times) in letters {
            text.extend(std::iter::repeat_n(letter, times.into()));
        }
        text.push(' ');
    }
    text.pop();
    text
}

pub(super) fn read(entries: Vec<LayerEntry>, size: GridSize) -> Result<Vec<Layer>, FileError> {
    let by_hand = entries.iter().filter(|entry| entry.rows.is_some()).count();
    Art::check_layer_count(by_hand, size).at("layers")?;
    let layer = |entry: LayerEntry| {
        let content = match (entry.tileset, &entry.rows) {
            (Some(tileset), None) => {
                Ok(LayerContent::Terrain { tileset, layer: entry.layer.unwrap_or(0) })
            }
            (None, Some(rows)) => {
                read_rows(rows, size).map(|tiles| LayerContent::Tiles(Arc::new(tiles)))
            }
            _ => Err(FileError::new("it needs either a \"tileset\" or \"rows\"")),
        };
        Ok(Layer {
            content: content.map_err(|error| error.at(format_args!("layer \"{}\"", entry.name)))?,
            name: entry.name,
            visible: entry.visible.unwrap_or(true),
            opacity: entry.opacity.unwrap_or(1.0),
            offset: entry.offset.unwrap_or_default().into(),
            order: entry.order.unwrap_or_default().0,
        })
    };
    entries.into_iter().map(layer).collect()
}

fn read_rows(rows: &PerRow, size: GridSize) -> Result<Vec<Placed>, FileError> {
    let columns = size.columns() as usize;
    if rows.0.len() != size.rows() as usize {
        let cause = format_args!("it has {} rows, but the map has {}", rows.0.len(), size.rows());
        return Err(FileError::new(cause));
    }
    let mut tiles = Vec::with_capacity(size.area());
    for (row, text) in rows.0.iter().enumerate() {
        let mut words = text.split_ascii_whitespace();
        for (col, word) in words.by_ref().take(columns).enumerate() {
            tiles.push(parse(word).ok_or_else(|| {
                FileError::new(format_args!("\"{word}\" is not a tile, such as 12 or 12x"))
                    .at(format_args!("row {row}, column {col}"))
            })?);
        }
        if tiles.len() != (row + 1) * columns || words.next().is_some() {
            let cause = format_args!("it does not have {columns} tiles");
            return Err(FileError::new(cause).at(format_args!("row {row}")));
        }
    }
    Ok(tiles)
}

fn parse(word: &str) -> Option<Placed> {
    let (digits, letters) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let mut pose = Pose::default();
    for letter in letters.bytes() {
        match letter.to_ascii_lowercase() {
            b't' => pose.transposed = true,
            b'x' => pose.flip_x = true,
            b'y' => pose.flip_y = true,
            b'r' if pose.turns < 3 => pose.turns += 1,
            _ => return None,
        }
    }
    let id = digits.parse::<u32>().ok()?.checked_sub(1);
    Some(id.map_or(Placed::NOTHING, |id| Placed::new(TileId(id), pose)))
}
