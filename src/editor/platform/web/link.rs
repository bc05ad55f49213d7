//! A generated map as the text of a link: `generator=island&seed=7&size=60x40&water=0.5`.
//! The names and values are the command line's.

use std::{error::Error, fmt::Write};

use crate::{
    editor::generator::parse_seed,
    formats::tileset::built_in,
    generate::Recipe,
    grid::{Geometry, Layout, Preset, Projection, parse_name, parse_pitch},
    map::{Art, Map},
};

/// No link that the editor writes comes near this length.
const MAX_CHARS: usize = 2000;

const NAMES: [&str; 8] =
    ["generator", "seed", "size", "layout", "view", "cell-size", "side", "tileset"];

/// Everything that a link says.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Link {
    pub(super) recipe: Recipe,
    /// The preset whose sprites draw the map.
    tileset: Option<Preset>,
}

impl Link {
    /// The link to what `recipe` makes, in the art of `map` if that is built in.
    pub(super) fn new(recipe: Recipe, map: &Map) -> Self {
        let named = map.art().tilesets.first().and_then(|set| set.name.parse().ok());
        Self { recipe, tileset: named.filter(|&preset| *map.art() == art_of(preset)) }
    }

    /// Reads a link's `name=value` parts, one to a line.
    pub(super) fn read(parts: &str) -> Result<Self, Box<dyn Error>> {
        if parts.len() > MAX_CHARS {
            return Err(format!("it is longer than {MAX_CHARS} characters").into());
        }
        let pairs: Vec<_> =
            parts.lines().map(|part| part.split_once('=').unwrap_or((part, ""))).collect();
        let mut recipe = Recipe::default();
        let is_generator =
            |(name, _): &&(&str, &str)| name.trim().eq_ignore_ascii_case("generator");
        if let Some((_, generator)) = pairs.iter().find(is_generator) {
            recipe.generator = generator.parse()?;
        }
        let settings = recipe.generator.settings().iter().map(|setting| setting.name);
        let known: Vec<_> = NAMES.into_iter().chain(settings).collect();

        let (mut layout, mut view) = (Layout::default(), Projection::default());
        let (mut pitch, mut side, mut tileset, mut seen) = (None, None, None, Vec::new());
        for (name, value) in pairs {
            let name = parse_name("name", name, &known, |name| name)?;
            if seen.contains(&name) {
                return Err(format!("it gives {name} twice").into());
            }
            seen.push(name);
            match name {
                "generator" => {}
                "seed" => recipe.seed = parse_seed(value)?,
                "size" => recipe.size = value.parse()?,
                "layout" => layout = value.parse()?,
                "view" => view = value.parse()?,
                "cell-size" => pitch = Some(parse_pitch(value)?),
                "side" => side = Some(pixels(name, value)?),
                "tileset" => tileset = Some(value.parse::<Preset>()?),
                _ => recipe.settings.set(name, value)?,
            }
        }
        let pitch = pitch.unwrap_or(Geometry::standard(layout, view).pitch());
        recipe.geometry = Geometry::new(layout, view, pitch, side)?;
        if let Some(preset) = tileset.filter(|&preset| !built_in(preset).fits(layout)) {
            return Err(format!("the tileset {preset} is not drawn for the {layout} layout").into());
        }
        Ok(Self { recipe, tileset })
    }

    /// The link's text, which leaves out defaults. No part of it needs escaping.
    pub(super) fn write(&self) -> String {
        let Recipe { generator, seed, size, geometry, settings } = &self.recipe;
        let mut text = format!("generator={generator}&seed={seed}&size={size}");
        let mut add = |wanted: bool, name: &str, value: &dyn std::fmt::Display| {
            if wanted {
                write!(text, "&{name}={value}").ok();
            }
        };
        let (layout, view, pitch) = (geometry.layout(), geometry.projection(), geometry.pitch());
        add(layout != Layout::default(), "layout", &layout);
        add(view != Projection::default(), "view", &view);
        let standard = Geometry::standard(layout, view).pitch();
        add(pitch != standard, "cell-size", &format_args!("{}x{}", pitch.x, pitch.y));
        add(Geometry::new(layout, view, pitch, None) != Ok(*geometry), "side", &geometry.side());
        if let Some(preset) = self.tileset {
            add(true, "tileset", &preset);
        }
        for setting in generator.settings() {
            add(!setting.is_default(settings), setting.name, &setting.get(settings));
        }
        text
    }

    /// The map that the link opens.
    pub(super) fn map(&self) -> Map {
        let mut map = self.recipe.generate();
        if let Some(preset) = self.tileset {
            map.apply(art_of(preset).into()).expect("built-in art suits any map");
        }
        map
    }
}

fn art_of(preset: Preset) -> Art {
    Art::from_tileset(built_in(preset))
}

fn pixels(name: &str, text: &str) -> Result<f32, String> {
    text.trim().parse().map_err(|_| format!("{name} takes a number of pixels, not \"{text}\""))
}
