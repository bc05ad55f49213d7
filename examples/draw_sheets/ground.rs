//! The tiles that lie flat: plain ground, coasts, hills and roads.

use glam::{Mat2, Vec2};
use hexfield::grid::{HexCoord, Preset};

use crate::canvas::{Canvas, SIDES, chance};

/// A kind of plain ground: its colour, darker and lighter tones, and a small mark drawn in those.
pub struct Soil {
    fill: Option<u32>,
    dark: u32,
    light: u32,
    mark: &'static [&'static str],
}

pub const SAND: Soil = Soil {
    fill: Some(0xe8_c8_8a),
    dark: 0xd4_ae_70,
    light: 0xf4_dc_a6,
    mark: &[".+++..", "+-.-++", "....--"],
};
pub const GRASS: Soil = Soil {
    fill: Some(0x86_bc_54),
    dark: 0x68_a4_4a,
    light: 0xa4_d0_65,
    mark: &["+...+", "-.+.-", ".---."],
};
pub const SEA: Soil = Soil {
    fill: Some(0x2e_74_b4),
    dark: 0x28_68_a8,
    light: 0x52_9c_d0,
    mark: &["..++...", "++--+++", "--...--"],
};
/// Only stars, so that a nebula shows through.
pub const VOID: Soil =
    Soil { fill: None, dark: 0x64_68_a8, light: 0xe4_e8_ff, mark: &[".-.", "-+-", ".-."] };

/// One preset's cell.
pub struct Cell {
    preset: Preset,
    /// From pixels to the regular grid, where neighbours are 1 apart.
    to_unit: Mat2,
}

impl Cell {
    pub fn new(preset: Preset) -> Self {
        Self { preset, to_unit: preset.geometry().unit_to_pixels().inverse() }
    }

    /// The preset's own offset would put a small hex 4 pixels below its cell.
    pub fn offset(&self) -> Vec2 {
        match self.preset {
            Preset::SmallHex => Vec2::new(0.0, -4.0),
            other => other.sprite_offset().as_vec2(),
        }
    }

    pub fn is_hex(&self) -> bool {
        self.preset.geometry().layout().is_hex()
    }

    pub fn span(&self) -> f32 {
        self.preset.geometry().cell_span()
    }

    pub fn to_pixels(&self, unit: Vec2) -> Vec2 {
        self.preset.geometry().unit_to_pixels() * unit
    }

    /// A tile that goes a pixel past the cell's outline, so that neighbours leave no gap.
    fn tile(&self, shade: impl Fn(Vec2) -> Option<u32>) -> Canvas {
        let geometry = self.preset.geometry();
        let mut canvas =
            Canvas::new(self.preset.sprite_size(), geometry.pitch() / 2.0 - self.offset());
        let within =
            |at| SIDES.iter().any(|&step| geometry.cell_at(at + step * 1.2) == HexCoord::ORIGIN);
        canvas.paint(|at| shade(at).filter(|_| within(at)));
        canvas
    }

    /// The centres of the cells that make up a mask, and whether each one's bit is set.
    fn around(&self, mask: usize) -> Vec<(Vec2, bool)> {
        let layout = self.preset.geometry().layout();
        let centres: Vec<_> = if self.is_hex() {
            layout.neighbours(HexCoord::ORIGIN).map(|cell| layout.unit_centre(cell)).collect()
        } else {
            [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(Vec2::from).to_vec()
        };
        centres
            .into_iter()
            .enumerate()
            .map(|(bit, centre)| (centre, mask >> bit & 1 == 1))
            .collect()
    }

    /// How strongly a point feels the cells of a mask: about a half on their outline. Cells that
    /// the next tile does not know of are too far to count, so the tiles join up.
    fn pull(&self, mask: usize) -> impl Fn(Vec2) -> f32 {
        let around = self.around(mask);
        move |at| {
            let at = self.to_unit * at;
            let pull = |centre: Vec2| {
                if self.is_hex() {
                    return (1.0 - at.distance_squared(centre) / 1.33).max(0.0).powi(4);
                }
                let near = (1.0 - (at - centre).abs()).max(Vec2::ZERO);
                (near * near * (3.0 - 2.0 * near)).element_product()
            };
            around.iter().filter(|(_, set)| *set).map(|&(centre, _)| pull(centre)).sum()
        }
    }

    pub fn soil(&self, soil: &Soil, variant: u32) -> Canvas {
        let spot = |salt| {
            let unit = Vec2::new(chance(variant, salt), chance(variant, salt + 50)) - 0.5;
            self.to_pixels(unit * if salt < 10 { 0.5 } else { 0.8 }).floor()
        };
        let large = u32::from(self.span() > 40.0);
        let marks: Vec<_> =
            (0..variant.midpoint(large)).map(|index| spot(index) - Vec2::new(3.0, 1.0)).collect();
        let count = if soil.fill.is_some() { 3 + 4 * large } else { 1 + large };
        let specks: Vec<_> = (10..10 + count).map(spot).collect();
        self.tile(|at| {
            let letter = |&corner: &Vec2| {
                let at = Some(at - corner).filter(|at| at.min_element() >= 0.0)?;
                soil.mark
                    .get(at.y as usize)?
                    .chars()
                    .nth(at.x as usize)
                    .filter(|&letter| letter != '.')
            };
            let speck = specks.iter().position(|&speck| at.floor() == speck);
            let marks =
                &marks[..if soil.fill.is_some() { marks.len() } else { usize::from(variant == 3) }];
            match (marks.iter().find_map(letter), speck) {
                (Some('+'), _) => Some(soil.light),
                (Some(_), _) => Some(soil.dark),
                (_, Some(index)) => Some(if index % 3 == 1 { soil.light } else { soil.dark }),
                _ => soil.fill,
            }
        })
    }

    /// A beach and shallows, where the mask's cells are land.
    pub fn coast(&self, mask: usize) -> Canvas {
        const BANDS: [u32; 5] = [0xf2_de_a4, 0xd8_bc_84, 0xee_fa_f6, 0x70_cc_d2, 0x46_a4_c8];
        let steps = if self.is_hex() {
            [0.25, 0.205, 0.165, 0.085, 0.03]
        } else {
            [0.40, 0.34, 0.28, 0.14, 0.04]
        };
        let (pull, around) = (self.pull(mask), self.around(mask));
        self.tile(|at| {
            // A square tile lies half on the land, which stays as it is.
            let unit = self.to_unit * at;
            let by_water = around
                .iter()
                .any(|&(centre, set)| !set && (unit - centre).abs().max_element() <= 0.56);
            if !self.is_hex() && !by_water && pull(at) > 0.66 {
                return None;
            }
            steps.iter().position(|&step| pull(at) > step).map(|band| BANDS[band])
        })
    }

    /// A flat-topped rise with a cliff to the south, where the mask's cells are hill.
    pub fn hill(&self, mask: usize) -> Canvas {
        let pull = self.pull(if self.is_hex() { !mask } else { mask });
        let high = |at: Vec2| if self.is_hex() { pull(at) < 0.26 } else { pull(at) > 0.42 };
        let cliff = (self.span() / 5.0).round();
        self.tile(|at| {
            let drop = (1..=cliff as u8).position(|down| !high(at + Vec2::Y * f32::from(down)));
            Some(match drop {
                _ if !high(at) => return high(at - Vec2::new(1.0, 2.0)).then_some(0xc8_a0_6c),
                _ if SIDES.iter().any(|&step| !high(at + step)) => 0x6c_3e_30,
                Some(rise) if rise == cliff as usize - 1 => 0xf2_c2_80,
                Some(rise) if rise % 3 == 1 => 0x90_52_38,
                Some(_) => 0xa8_64_40,
                None if !high(at - 2.0) || !high(at - Vec2::Y * 2.0) => 0xf2_c2_80,
                None => 0xd8_98_58,
            })
        })
    }

    /// A road to each of the mask's cells.
    pub fn road(&self, mask: usize) -> Canvas {
        let ends: Vec<_> =
            self.around(mask).into_iter().filter(|(_, set)| *set).map(|(at, _)| at).collect();
        let mut lines: Vec<[Vec2; 3]> = Vec::new();
        let straight = |from: Vec2, to: Vec2| [from, from.midpoint(to), to];
        match (self.is_hex(), ends.as_slice()) {
            (true, []) => lines.push([Vec2::ZERO; 3]),
            (true, &[from, to]) => lines.push([from / 2.0, Vec2::ZERO, to / 2.0]),
            (true, _) => lines.extend(ends.iter().map(|&to| straight(Vec2::ZERO, to / 2.0))),
            (false, _) => {
                let pairs = ends.iter().flat_map(|&from| ends.iter().map(move |&to| (from, to)));
                let joined = pairs.filter(|(from, to)| ends.len() == 2 || from.distance(*to) < 1.1);
                lines.extend(joined.map(|(from, to)| straight(from, to)));
            }
        }
        let along = |&[from, bend, to]: &[Vec2; 3]| {
            // A diagonal of full width would reach into tiles that do not know of it.
            let narrowing =
                if self.is_hex() || (0.9..1.1).contains(&from.distance(to)) { 1.0 } else { 1.25 };
            let shares = (0..=60_u8).map(|step| f32::from(step) / 60.0);
            shares.map(move |t| (from.lerp(bend, t).lerp(bend.lerp(to, t), t), narrowing))
        };
        let spine: Vec<_> = lines.iter().flat_map(along).collect();
        self.tile(|at| {
            let unit = self.to_unit * at;
            let away = spine.iter().map(|(point, narrowing)| point.distance(unit) * narrowing);
            let away = away.fold(f32::MAX, f32::min);
            let bands = [(0.13, 0x9c_90_88), (0.175, 0x7c_70_70), (0.215, 0xcc_a8_74)];
            bands.into_iter().find(|&(width, _)| away < width).map(|(_, colour)| colour)
        })
    }
}
