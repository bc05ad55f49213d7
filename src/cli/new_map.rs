//! The options that describe a map to generate.

use std::path::PathBuf;

use clap::Args;

use super::{Failure, style::Style};
use crate::{
    generate::{Generator, Recipe},
    grid::{GridSize, Preset},
    map::Map,
};

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "New map")]
pub(super) struct NewMap {
    /// Picks one map of its kind; the same seed always gives the same map [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Columns by rows [default: 40x30]
    #[arg(long, value_name = "COLSxROWS", allow_hyphen_values = true)]
    size: Option<GridSize>,
    /// One of the generator's settings, such as water=0.5; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
}

pub(super) struct Made {
    pub recipe: Recipe,
    pub map: Map,
    /// The files of its tileset.
    pub originals: Vec<PathBuf>,
}

impl NewMap {
    pub fn generate(&self, generator: Generator, style: &Style) -> Result<Made, Failure> {
        // The cells depend on the layout, which a tileset may decide.
        let mut sample = Map::default();
        let originals = style.apply(&mut sample)?;
        let mut recipe = Recipe {
            generator,
            seed: self.seed.unwrap_or_default(),
            size: self.size.or(style.preset.map(Preset::map_size)).unwrap_or_default(),
            geometry: *sample.geometry(),
            ..Recipe::default()
        };
        for pair in &self.settings {
            let (name, value) = pair.split_once('=').ok_or_else(|| {
                format!("--set takes a name and a value, such as water=0.5, not \"{pair}\"")
            })?;
            if generator.settings().is_empty() {
                return Err(format!("the {generator} generator has no settings").into());
            }
            let own: Vec<_> = generator.settings().iter().map(|setting| setting.name).collect();
            let name = crate::grid::parse_name("setting", name, &own, |name| name)?;
            recipe.settings.set(name, value)?;
        }
        let mut map = recipe.generate();
        if !sample.art().layers.is_empty() {
            let kinds = sample.kinds().clone();
            map.apply(crate::map::Details { kinds, ..map.details().clone() }.into())?;
            map.apply(sample.art().clone().into())?;
        }
        Ok(Made { recipe, map, originals })
    }
}
