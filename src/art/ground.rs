//! One flat colour for each cell.

use super::palette::{GREY, PAVED, ROCK, SPACE, is_green};
use super::sheet::{between, patches, scramble};
use super::{Palette, Theme, coasts::is_land};
use crate::grid::{HexCoord, Region};
use crate::map::{Cell, Colour, Map, Terrain};

/// How closely a map is seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Distance {
    /// The ground alone, with features to be drawn over it.
    Near,
    /// Too far for features: each cell has the average of its ground and features.
    Far,
}

const BLOCKED: Colour = Colour::hex(0xd8_34_30);
/// The see-through red that is laid over a blocked cell.
pub(crate) const BLOCKED_TINT: Colour = BLOCKED.with_alpha(140);

/// A colour for each cell of a region, row by row.
///
/// Cells off the map and `empty` ones are [`Colour::CLEAR`]. No other cell is wholly clear, though
/// space before a nebula nearly is.
pub fn ground_colours(map: &Map, region: Region, theme: Theme, distance: Distance) -> Vec<Colour> {
    let columns = region.columns() as usize;
    let mut colours = vec![Colour::CLEAR; columns * region.rows() as usize];
    let inside = region.intersection(map.size().region());
    if inside.is_empty() {
        return colours;
    }
    let painter = Painter::new(map, theme, distance);
    let surroundings = Surroundings::new(map, inside);
    let (origin, width) = (map.details().origin, inside.columns() as usize);
    for row in inside.first.row..=inside.last.row {
        let first = HexCoord::new(inside.first.col, row);
        let cells = &map.cells()[map.size().index(first).unwrap_or_default()..][..width];
        let start = (row - region.first.row) as usize * columns;
        let out = &mut colours[start + (first.col - region.first.col) as usize..][..width];
        let first = first.offset(origin.col, origin.row);
        let tones = tones(first, width);
        let around = surroundings.row((row - inside.first.row) as usize);
        for (col, (colour, around)) in out.iter_mut().zip(around).enumerate() {
            *colour = painter.colour(first.offset(col as i32, 0), cells[col], tones[col], around);
        }
    }
    colours
}

/// Broad patches of brightness along a row: [`patches`] of three sizes, summed.
fn tones(first: HexCoord, width: usize) -> Vec<i32> {
    let mut tones = vec![0; width];
    for (shift, weight) in [(2, 3), (4, 4), (6, 5)] {
        let leftmost = first.col >> shift;
        let post = |index: i32| patches(HexCoord::new(index << shift, first.row), shift) * weight;
        let posts: Vec<_> = (leftmost..).take((width >> shift) + 3).map(post).collect();
        for (col, tone) in (first.col..).zip(&mut tones) {
            let index = ((col >> shift) - leftmost) as usize;
            *tone += between(posts[index], posts[index + 1], col, shift);
        }
    }
    tones
}

/// What lies within a few cells, each out of 256.
#[derive(Clone, Copy)]
struct Around {
    land: i32,
    green: i32,
    /// The mean ground height, counting up to 2.
    height: i32,
    /// How much the ground rises away from the sun.
    slope: i32,
}

/// Blurred copies of the map. Three 10-bit counts share each number, so one blur serves them all.
struct Surroundings {
    width: usize,
    sums: Vec<u32>,
}

impl Surroundings {
    /// The blur's weights along each axis, which sum to 16.
    const WEIGHTS: [u32; 7] = [1, 2, 3, 4, 3, 2, 1];

    fn new(map: &Map, region: Region) -> Self {
        let mut counts = [0; 256];
        for terrain in map.kinds().terrains() {
            counts[terrain.index()] = u32::from(is_land(terrain))
                | u32::from(is_green(terrain)) << 10
                | u32::from(map.kinds()[terrain].height.min(2)) << 20;
        }
        // One more cell than the blur needs, for slopes. The border cells stand in beyond the map.
        let (read, last) = (region.grown(4), map.size().region().last);
        let width = region.columns() as usize + 2;
        let blur = |out: &mut Vec<u32>, from: &[u32], stride: usize| {
            let start = out.len();
            out.resize(start + width, 0);
            for (index, weight) in Self::WEIGHTS.into_iter().enumerate() {
                for (sum, count) in out[start..].iter_mut().zip(&from[index * stride..]) {
                    *sum += count * weight;
                }
            }
        };
        let mut across = Vec::with_capacity(width * read.rows() as usize);
        let mut line = Vec::new();
        for row in read.first.row..=read.last.row {
            let cells = &map.cells()[row.clamp(0, last.row) as usize * (last.col + 1) as usize..];
            let count = |col: i32| counts[cells[col.clamp(0, last.col) as usize].terrain.index()];
            line.clear();
            line.extend((read.first.col..).take(read.columns() as usize).map(count));
            blur(&mut across, &line, 1);
        }
        let mut sums = Vec::with_capacity(across.len());
        for row in 0..region.rows() as usize + 2 {
            blur(&mut sums, &across[row * width..], width);
        }
        Self { width, sums }
    }

    fn row(&self, row: usize) -> impl Iterator<Item = Around> {
        let from = |offset: usize| &self.sums[(row + offset) * self.width + offset..];
        let lane = |sum: u32, index: u32| ((sum >> (index * 10)) & 1023) as i32;
        from(0).iter().zip(from(1)).zip(from(2)).map(move |((&sunward, &here), &lee)| Around {
            land: lane(here, 0),
            green: lane(here, 1),
            height: lane(here, 2),
            slope: lane(lee, 2) - lane(sunward, 2),
        })
    }
}

/// What a terrain's colour depends on besides its tone.
#[derive(Clone, Copy)]
enum Look {
    Clear,
    Plain,
    Water,
    /// Takes on the grass around it.
    Paved(Colour),
    /// Turns to another colour towards the middle of a hill.
    Hill(Colour),
    /// Ridges, with snow of this colour on the highest.
    Range(Colour),
    /// Turns to sand near the sea.
    Shore,
}

#[derive(Clone, Copy)]
struct Style {
    base: Colour,
    look: Look,
    /// How much the brightness differs from one cell to the next.
    grain: i32,
    /// How strongly red, green and blue follow the tone, in quarters.
    tint: [i32; 3],
}

struct Painter {
    palette: &'static Palette,
    styles: Vec<Style>,
    /// How strongly slopes are shaded.
    relief: i32,
}

impl Painter {
    fn new(map: &Map, theme: Theme, distance: Distance) -> Self {
        let palette = Palette::of(theme);
        let (far, has_nebula) = (distance == Distance::Far, map.details().nebula.is_some());
        let look = |terrain| {
            let colour =
                if far { palette.average(map, terrain) } else { palette.fill(map, terrain) };
            match terrain {
                Terrain::EMPTY => (colour, Look::Clear),
                _ if map.kinds()[terrain].colour.is_some() => (colour, Look::Plain),
                Terrain::SPACE if has_nebula => (SPACE.with_alpha(16), Look::Plain),
                Terrain::ASTEROID if has_nebula && !far => (ROCK.with_alpha(44), Look::Plain),
                Terrain::ROAD | Terrain::BUILDING if has_nebula && !far => {
                    (ROCK.with_alpha(80), Look::Plain)
                }
                Terrain::WATER => (colour, Look::Water),
                Terrain::ROAD | Terrain::BUILDING if !far => {
                    (colour, Look::Paved(palette.grass.mix(GREY, PAVED)))
                }
                Terrain::HILL => (colour, Look::Hill(colour.mix(palette.hill_light, 0.7))),
                Terrain::MOUNTAIN if far => {
                    (colour, Look::Range(palette.lit(Colour::hex(0xe8_ea_f0))))
                }
                Terrain::LAND if far => (colour, Look::Shore),
                _ => (colour, Look::Plain),
            }
        };
        let style = |terrain| {
            let (base, look) = look(terrain);
            let grain = match terrain {
                Terrain::FOREST if far => 22,
                Terrain::WATER => 2,
                _ => 4,
            };
            // Plain darkening looks dirty: sand reddens instead, grass yellows, and the sea greens.
            let tint = match terrain {
                Terrain::GROUND | Terrain::HILL => [2, 4, 7],
                Terrain::LAND | Terrain::FOREST => [12, 5, 3],
                Terrain::WATER => [6, 6, 3],
                _ => [4; 3],
            };
            Style { base, look, grain, tint }
        };
        let styles = map.kinds().terrains().map(style).collect();
        Self { palette, styles, relief: if far { 22 } else { 5 } }
    }

    #[inline]
    fn colour(&self, at: HexCoord, cell: Cell, tone: i32, around: Around) -> Colour {
        let Style { base, look, grain, tint } = self.styles[cell.terrain.index()];
        let mut light =
            around.slope * self.relief + ((scramble(at.col, at.row, 0) >> 24) as i32 - 128) * grain;
        let colour = match look {
            Look::Clear => return Colour::CLEAR,
            Look::Plain => base,
            Look::Water => {
                let depth = (128 - around.land).max(0);
                blend(base, self.palette.shallows, 256 - depth * depth * depth / 8192)
            }
            Look::Paved(green) => blend(base, green, (around.green - 40) * 3),
            Look::Hill(top) => blend(base, top, (around.height - 110) * 3 / 2),
            Look::Range(snow) => {
                let ridges = |at| 100 - patches(at, 4).abs() * 2 - patches(at, 2).abs() / 2;
                let here = ridges(at);
                light += (ridges(at.offset(1, 1)) - here) * 190;
                blend(base, snow, (around.height - 510 + here) * 5)
            }
            Look::Shore => blend(base, self.palette.beach, (215 - around.land) * 4),
        };
        let shade = |channel: u8, tint: i32| {
            let gain = (1 << 15) + light + ((tone * tint) >> 2);
            ((i32::from(channel) * gain) >> 15).clamp(0, 255) as u8
        };
        let Colour { r, g, b, a } = colour;
        let colour = Colour { r: shade(r, tint[0]), g: shade(g, tint[1]), b: shade(b, tint[2]), a };
        match (cell.blocked, colour.a) {
            (false, _) => colour,
            (true, u8::MAX) => colour.mix(BLOCKED, 0.6),
            (true, _) => BLOCKED_TINT,
        }
    }
}

/// [`Colour::mix`] in integers, with the share out of 256, for speed.
#[inline]
fn blend(from: Colour, to: Colour, share: i32) -> Colour {
    let share = share.clamp(0, 256);
    let mix = |a: u8, b: u8| ((i32::from(a) * (256 - share) + i32::from(b) * share) >> 8) as u8;
    Colour { r: mix(from.r, to.r), g: mix(from.g, to.g), b: mix(from.b, to.b), a: from.a }
}
