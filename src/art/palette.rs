//! The colours of both themes.

use std::{fmt, str::FromStr};

use super::sheet::scramble;
use crate::grid::{UnknownName, parse_name};
use crate::map::{Colour, Map, Terrain};

/// Day or night.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Theme {
    /// Daylight on a pale page.
    #[default]
    Light,
    /// Dusk on a dark page.
    Dark,
}

impl Theme {
    /// Both themes.
    pub const ALL: [Self; 2] = [Self::Light, Self::Dark];

    /// The name used in files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Theme {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_name("theme", text, &Self::ALL, Self::name)
    }
}

/// A theme's colours.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Palette {
    /// The page beside the map.
    pub background: Colour,
    /// Grid lines at full opacity; see [`grid_colour`].
    pub grid_line: Colour,
    /// Text.
    pub ink: Colour,
    /// The halo behind text.
    pub paper: Colour,
    /// The colour of the light, which multiplies the daylight colours of icons.
    light: Colour,
    pub(super) shadow: Colour,
    pub(super) window: Colour,
    pub(super) sand: Colour,
    pub(super) hill: Colour,
    pub(super) hill_light: Colour,
    pub(super) hill_shade: Colour,
    pub(super) hill_edge: Colour,
    pub(super) road: Colour,
    pub(super) road_verge: Colour,
    pub(super) road_line: Colour,
    pub(super) zone_edge: Colour,
    pub(super) grass: Colour,
    pub(super) forest_floor: Colour,
    pub(super) scree: Colour,
    pub(super) fields: Colour,
    pub(super) dune_grass: Colour,
    pub(super) beach: Colour,
    pub(super) surf: Colour,
    pub(super) lagoon: Colour,
    pub(super) shallows: Colour,
    pub(super) sea: Colour,
}

const LIGHT: Palette = Palette {
    background: Colour::hex(0xf4_f0_e6),
    grid_line: Colour::hex(0x1c_1a_18).with_alpha(50),
    ink: Colour::hex(0x2a_24_1e),
    paper: Colour::hex(0xff_fc_f2),
    light: Colour::WHITE,
    shadow: Colour::hex(0x30_22_28).with_alpha(48),
    window: Colour::hex(0x46_52_66),
    sand: Colour::hex(0xee_d8_a8),
    hill: Colour::hex(0xd8_a4_66),
    hill_light: Colour::hex(0xfa_db_a2),
    hill_shade: Colour::hex(0x9c_5c_36),
    hill_edge: Colour::hex(0x84_50_30),
    road: Colour::hex(0x7a_76_74),
    road_verge: Colour::hex(0xf5_ec_d6),
    road_line: Colour::hex(0xf8_e9_bc),
    zone_edge: Colour::hex(0xa0_92_7a),
    grass: Colour::hex(0x9e_c8_68),
    forest_floor: Colour::hex(0x7e_b2_5c),
    scree: Colour::hex(0x9e_b0_78),
    fields: Colour::hex(0xc4_cc_7c),
    dune_grass: Colour::hex(0xb2_d2_74),
    beach: Colour::hex(0xf4_e4_b0),
    surf: Colour::hex(0xf0_fc_f8),
    lagoon: Colour::hex(0x8a_da_d6),
    shallows: Colour::hex(0x62_c6_d2),
    sea: Colour::hex(0x33_84_b8),
};

const DARK: Palette = Palette {
    background: Colour::hex(0x12_15_1c),
    grid_line: Colour::hex(0xe0_e6_f4).with_alpha(36),
    ink: Colour::hex(0xf4_f0_e6),
    paper: Colour::hex(0x16_19_22),
    light: Colour::hex(0xae_b6_d2),
    shadow: Colour::hex(0x08_08_1c).with_alpha(76),
    window: Colour::hex(0xff_d0_68),
    sand: Colour::hex(0x45_40_58),
    hill: Colour::hex(0x86_5c_58),
    hill_light: Colour::hex(0xd0_92_70),
    hill_shade: Colour::hex(0x42_2a_40),
    hill_edge: Colour::hex(0x26_1a_2c),
    road: Colour::hex(0x22_21_30),
    road_verge: Colour::hex(0x7c_76_8e),
    road_line: Colour::hex(0xe4_bc_66),
    zone_edge: Colour::hex(0x86_7e_98),
    grass: Colour::hex(0x46_72_52),
    forest_floor: Colour::hex(0x35_5f_4a),
    scree: Colour::hex(0x4a_64_58),
    fields: Colour::hex(0x74_80_56),
    dune_grass: Colour::hex(0x54_7e_58),
    beach: Colour::hex(0xa4_9c_80),
    surf: Colour::hex(0x9c_cc_d2),
    lagoon: Colour::hex(0x30_76_88),
    shallows: Colour::hex(0x22_5e_7a),
    sea: Colour::hex(0x12_2a_4a),
};

pub(super) const SPACE: Colour = Colour::hex(0x0e_0c_22);
pub(super) const ROCK: Colour = Colour::hex(0x82_82_8c);
pub(super) const GREY: Colour = Colour::hex(0x80_80_80);
/// The share of grey in the cells of roads and building zones.
pub(super) const PAVED: f32 = 0.15;

/// Whether grass grows on it.
pub(super) fn is_green(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::LAND | Terrain::FOREST | Terrain::VILLAGE | Terrain::MOUNTAIN)
}

impl Palette {
    /// A theme's colours.
    pub const fn of(theme: Theme) -> &'static Self {
        match theme {
            Theme::Light => &LIGHT,
            Theme::Dark => &DARK,
        }
    }

    /// A daylight colour in this theme's light.
    pub(super) fn lit(&self, colour: Colour) -> Colour {
        let dim = |channel: u8, light: u8| (u16::from(channel) * u16::from(light) / 255) as u8;
        let Colour { r, g, b, .. } = self.light;
        Colour { r: dim(colour.r, r), g: dim(colour.g, g), b: dim(colour.b, b), a: colour.a }
    }

    /// The ground under a terrain's features.
    pub(super) fn fill(&self, map: &Map, terrain: Terrain) -> Colour {
        let Some(kind) = map.kinds().get(terrain) else { return Colour::CLEAR };
        match (terrain, kind.colour) {
            (Terrain::EMPTY, _) => Colour::CLEAR,
            (_, Some(colour)) => colour,
            (Terrain::GROUND, _) => self.sand,
            (Terrain::ROAD | Terrain::BUILDING, _) => self.sand.mix(GREY, PAVED),
            (Terrain::SPACE, _) => SPACE,
            (Terrain::ASTEROID, _) => SPACE.mix(ROCK, 0.2),
            (Terrain::LAND, _) => self.grass,
            (Terrain::VILLAGE, _) => self.fields,
            (Terrain::FOREST, _) => self.forest_floor,
            (Terrain::HILL, _) => self.hill,
            (Terrain::MOUNTAIN, _) => self.scree,
            (Terrain::WATER, _) => self.sea,
            _ => self.lit(colour_of_name(&kind.name)),
        }
    }

    /// A terrain's ground and features together, as from far away.
    pub(super) fn average(&self, map: &Map, terrain: Terrain) -> Colour {
        let fill = self.fill(map, terrain);
        let lit = |rgb| self.lit(Colour::hex(rgb));
        match terrain {
            // Thin lines need all the contrast that they can get.
            Terrain::ROAD => self.road.mix(self.ink, 0.45),
            Terrain::BUILDING => fill.mix(lit(0xc0_a0_88), 0.7),
            Terrain::VILLAGE => fill.mix(Colour::hex(0xdc_70_48), 0.7),
            Terrain::FOREST => fill.mix(lit(0x42_88_4a), 0.8),
            Terrain::HILL => fill.mix(self.hill_edge, 0.15),
            Terrain::MOUNTAIN => fill.mix(lit(0x94_8a_86), 0.9),
            Terrain::ASTEROID => fill.mix(ROCK, 0.9),
            _ => fill,
        }
    }
}

/// A muted colour that depends only on a name.
fn colour_of_name(name: &str) -> Colour {
    let bits = name.to_lowercase().bytes().fold(0, |bits, byte| scramble(byte.into(), 0, bits));
    let hue = (bits % 360) as f32;
    let channel = |offset: f32| (165.0 + 50.0 * libm::cosf((hue - offset).to_radians())) as u8;
    Colour { r: channel(0.0), g: channel(120.0), b: channel(240.0), a: u8::MAX }
}

/// The colour of a map's grid lines at full opacity. They are light over a nebula in both themes.
pub fn grid_colour(map: &Map, theme: Theme) -> Colour {
    Palette::of(if map.details().nebula.is_some() { Theme::Dark } else { theme }).grid_line
}

/// One colour that stands for a terrain, for buttons and legends.
pub fn swatch(map: &Map, terrain: Terrain, theme: Theme) -> Colour {
    Palette::of(theme).average(map, terrain)
}
