//! Labels and printed cell numbers.

use super::sheet::{Sheet, icon_scale};
use super::text::{BASELINE, Weight, stamps};
use super::{Distance, Layer, Mark, Palette, Theme, coasts, ground_colours, text_width};
use crate::grid::{Bounds, Region, Vec2};
use crate::map::{Colour, Map, Terrain};

/// Font sizes on the default hex.
const LABEL_SIZE: f32 = 21.0;
const NUMBER_SIZE: f32 = 13.0;
/// The most of a cell's width that its number takes.
const NUMBER_ROOM: f32 = 0.75;
const LINE_PITCH: f32 = 1.2;
/// The most room that a label takes, in columns and rows. Longer ones are set smaller.
const ROOM: Vec2 = Vec2::new(4.6, 2.0);

/// Terrains whose features would swallow a number that had no halo.
const CROWDED: [Terrain; 6] = [
    Terrain::FOREST,
    Terrain::MOUNTAIN,
    Terrain::VILLAGE,
    Terrain::BUILDING,
    Terrain::ROAD,
    Terrain::ASTEROID,
];

/// One line of a label.
pub(crate) struct Caption {
    pub text: String,
    pub centre: Vec2,
    pub size: f32,
}

impl Caption {
    /// The width of the line that draws the halo.
    pub fn halo(&self) -> f32 {
        self.size * Weight::Halo.stroke()
    }

    pub fn baseline(&self) -> f32 {
        self.centre.y + self.size * BASELINE
    }
}

/// The lines of the labels in a region.
pub(crate) fn captions(map: &Map, region: Region) -> Vec<Caption> {
    let geometry = map.geometry();
    let room = ROOM * geometry.pitch();
    let mut captions = Vec::new();
    for cell in map.labelled_in(region) {
        let label = &map.labels()[&cell];
        let mut size = LABEL_SIZE * icon_scale(geometry);
        let mut lines = wrap(label, room.x / size);
        while lines.len() as f32 * size * LINE_PITCH > room.y {
            size *= 0.85;
            lines = wrap(label, room.x / size);
        }
        // A village keeps its houses in view, with its name below them.
        let is_built = matches!(map.terrain(cell), Some(Terrain::VILLAGE | Terrain::BUILDING));
        let top = if is_built { -1.15 } else { (lines.len() as f32 - 1.0) / 2.0 };
        // At the map's border a label moves inward, so that no export cuts it off.
        let widest = lines.iter().map(|line| text_width(line, size)).fold(0.0, f32::max);
        let pitch = size * LINE_PITCH;
        let (from, whole) = (geometry.centre(cell), map.bounds());
        let min = from - Vec2::new(widest / 2.0 + size / 4.0, (top + 0.5) * pitch);
        let max = min + Vec2::new(widest + size / 2.0, lines.len() as f32 * pitch);
        let from = from + (whole.min - min).max(Vec2::ZERO) + (whole.max - max).min(Vec2::ZERO);
        captions.extend(lines.into_iter().enumerate().map(|(line, text)| Caption {
            text,
            centre: from + Vec2::Y * (line as f32 - top) * pitch,
            size,
        }));
    }
    captions
}

/// Breaks text into lines no wider than `width` at font size 1, between words where it can.
fn wrap(text: &str, width: f32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let (mut start, mut used) = (0, 0.0);
        for (at, character) in paragraph.char_indices() {
            let end = at + character.len_utf8();
            used += text_width(&paragraph[at..end], 1.0);
            if used > width && at > start && character != ' ' {
                let cut = paragraph[start..at].rfind(' ').map_or(at, |space| start + space + 1);
                lines.push(paragraph[start..cut].trim().to_owned());
                (start, used) = (cut, text_width(&paragraph[cut..end], 1.0));
            }
        }
        lines.push(paragraph[start..].trim().to_owned());
    }
    lines
}

pub(super) fn draw(sheet: &mut Sheet, region: Region) {
    let Palette { ink, paper, .. } = *sheet.palette;
    for Caption { text, centre, size } in captions(sheet.map, region) {
        sheet.drawing.layer(Layer::Halos).extend(stamps(&text, centre, size, paper, Weight::Halo));
        sheet.drawing.layer(Layer::Labels).extend(stamps(&text, centre, size, ink, Weight::Bold));
    }
}

/// Dark ink on pale ground, and pale ink on dark ground or the nebula.
fn ink_on(Colour { r, g, b, a }: Colour) -> Colour {
    let is_dark = a < u8::MAX || u32::from(r) * 3 + u32::from(g) * 6 + u32::from(b) < 1350;
    Palette::of(if is_dark { Theme::Dark } else { Theme::Light }).ink
}

/// The printed numbers of a region's cells; none unless the map has a style for them.
pub fn numbers(map: &Map, region: Region, theme: Theme) -> Vec<Mark> {
    let Some(style) = map.details().numbers else { return Vec::new() };
    let geometry = map.geometry();
    let size = NUMBER_SIZE * icon_scale(geometry);
    let cell_size = Bounds::of(geometry.corners(region.first)).size();
    let lift = Vec2::Y * cell_size.y * 0.28;
    let (mut marks, has_sprites) = (Vec::new(), !map.art().layers.is_empty());
    let Palette { ink, paper, .. } = *Palette::of(theme);
    for (cell, ground) in region.cells().zip(ground_colours(map, region, theme, Distance::Near)) {
        let Some(terrain) = map.terrain(cell).filter(|&at| at != Terrain::EMPTY) else { continue };
        let (number, centre) = (map.details().number(cell, style), geometry.centre(cell) - lift);
        let size = size.min(cell_size.x * NUMBER_ROOM / text_width(&number, 1.0));
        let on_beach = || {
            coasts::is_land(terrain)
                && map.neighbours(cell).any(|at| map.terrain(at) == Some(Terrain::WATER))
        };
        let plain_ink = ink_on(ground);
        let is_pale = plain_ink == Palette::of(Theme::Dark).ink;
        if has_sprites || CROWDED.contains(&terrain) || (is_pale && on_beach()) {
            marks.extend(stamps(&number, centre, size, paper, Weight::Halo));
            marks.extend(stamps(&number, centre, size, ink, Weight::Bold));
        } else {
            marks.extend(stamps(&number, centre, size, plain_ink, Weight::Light));
        }
    }
    marks
}
