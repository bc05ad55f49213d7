//! One flat colour for each cell.

use super::palette::{GREY, PAVED, ROCK, SPACE, is_green};
use super::{Palette, Theme, coasts::is_land, sheet::scramble};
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
        let tones = tones(first.offset(origin.col, origin.row), width, distance);
        let around = surroundings.row((row - inside.first.row) as usize);
        for (((colour, &cell), tone), around) in out.iter_mut().zip(cells).zip(tones).zip(around) {
            *colour = painter.colour(cell, tone, around);
        }
    }
    colours
}

/// Small changes of brightness along a row: broad patches, and a grain from cell to cell.
fn tones(first: HexCoord, width: usize, distance: Distance) -> Vec<i32> {
    let noise = |col, row, salt| (scramble(col, row, salt) >> 24) as i32 - 128;
    let grain = if distance == Distance::Near { 3 } else { 2 };
    let mut tones: Vec<_> =
        (first.col..).take(width).map(|col| noise(col, first.row, 0) * grain).collect();
    for (shift, weight) in [(2, 3), (4, 4), (6, 4)] {
        let (period, top) = (1 << shift, first.row >> shift);
        let blend = |a: i32, b: i32, at: i32| a + (((b - a) * (at & (period - 1))) >> shift);
        let post =
            |col| blend(noise(col, top, shift), noise(col, top + 1, shift), first.row) * weight;
        let leftmost = first.col >> shift;
        let posts: Vec<_> = (leftmost..).take((width >> shift) + 3).map(post).collect();
        for (col, tone) in (first.col..).zip(&mut tones) {
            let index = ((col >> shift) - leftmost) as usize;
            *tone += blend(posts[index], posts[index + 1], col);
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
            line.extend((read.first.col..read.last.col + 1).map(count));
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
    /// Turns to another colour as the ground around it rises from a height.
    High(Colour, i32),
    /// Turns to sand near the sea.
    Shore,
}

struct Painter {
    palette: &'static Palette,
    looks: Vec<(Colour, Look)>,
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
                Terrain::WATER => (colour, Look::Water),
                Terrain::ROAD | Terrain::BUILDING if !far => {
                    (colour, Look::Paved(palette.grass.mix(GREY, PAVED)))
                }
                Terrain::HILL => (colour, Look::High(colour.mix(palette.hill_light, 0.7), 110)),
                Terrain::MOUNTAIN if far => (colour, Look::High(palette.lit(Colour::WHITE), 340)),
                Terrain::LAND if far => (colour, Look::Shore),
                _ => (colour, Look::Plain),
            }
        };
        let looks = map.kinds().terrains().map(look).collect();
        Self { palette, looks, relief: if far { 22 } else { 5 } }
    }

    #[inline]
    fn colour(&self, cell: Cell, tone: i32, around: Around) -> Colour {
        let (base, look) = self.looks[cell.terrain.index()];
        let colour = match look {
            Look::Clear => return Colour::CLEAR,
            Look::Plain => base,
            Look::Water => {
                let depth = (128 - around.land).max(0);
                blend(base, self.palette.shallows, 256 - depth * depth * depth / 8192)
            }
            Look::Paved(green) => blend(base, green, around.green * 2),
            Look::High(top, from) => blend(base, top, (around.height - from) * 3 / 2),
            Look::Shore => blend(base, self.palette.beach, (215 - around.land) * 4),
        };
        let gain = (1 << 15) + tone + around.slope * self.relief;
        let shade = |channel: u8| ((i32::from(channel) * gain) >> 15).min(255) as u8;
        let colour =
            Colour { r: shade(colour.r), g: shade(colour.g), b: shade(colour.b), ..colour };
        match (cell.blocked, colour.a) {
            (false, _) => colour,
            (true, u8::MAX) => colour.mix(BLOCKED, 0.5),
            (true, _) => BLOCKED.with_alpha(140),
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
