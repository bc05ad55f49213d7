//! The options that choose a map's cells and art.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::Args;

use super::Failure;
use crate::{
    formats::{Disk, Watched, tileset},
    grid::{Geometry, Layout, Preset, Projection, Vec2, parse_pitch},
    map::{Art, Details, Map, Tileset},
};

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Cells and art")]
pub(super) struct Style {
    /// odd-r, even-r (pointy-top hexes), odd-q, even-q (flat-top hexes) or square
    #[arg(long)]
    layout: Option<Layout>,
    /// top-down or isometric
    #[arg(long)]
    view: Option<Projection>,
    /// The pixels between columns and between rows, such as 56x46
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_pitch, allow_hyphen_values = true)]
    cell_size: Option<Vec2>,
    /// The length of a hex's two straight sides
    #[arg(long, value_name = "PIXELS", allow_negative_numbers = true)]
    side: Option<f32>,
    /// Cells and sprites that go together: small-hex, square, pointy-hex, flat-hex, iso-square,
    /// iso-pointy-hex or iso-flat-hex
    #[arg(long)]
    pub preset: Option<Preset>,
    /// The sprites: a tileset description, a preset's name, or none for vector art
    #[arg(long, value_name = "FILE")]
    tileset: Option<PathBuf>,
}

impl Style {
    /// Returns the files that it has read.
    pub fn apply(&self, map: &mut Map) -> Result<Vec<PathBuf>, Failure> {
        let files = Watched::new(&Disk);
        if let Some(preset) = self.preset {
            map.apply(map.use_tileset(tileset::built_in(preset))?)?;
        }
        if let Some(path) = &self.tileset {
            map.apply(match named_tileset(path, &files, map)? {
                Some(set) => map.use_tileset(set)?,
                None => Art::default().into(),
            })?;
        }
        let geometry = self.geometry(*map.geometry())?;
        let (old, layout) = (map.layout(), geometry.layout());
        if let Some(set) = map.art().tilesets.iter().find(|set| set.fits(old) && !set.fits(layout))
        {
            let cause =
                format!("the tileset \"{}\" is not drawn for the {layout} layout", set.name);
            return Err(format!("{cause}; choose another, or --tileset none").into());
        }
        map.apply(Details { geometry, ..map.details().clone() }.into())?;
        Ok(files.paths())
    }

    /// Cells keep their size for as long as they keep their shape and view.
    fn geometry(&self, old: Geometry) -> Result<Geometry, Failure> {
        let (layout, view) =
            (self.layout.unwrap_or(old.layout()), self.view.unwrap_or(old.projection()));
        let same = [old, old.after_moving(1, 1)].into_iter().find(|twin| twin.layout() == layout);
        let base = same
            .filter(|same| same.projection() == view)
            .unwrap_or(Geometry::standard(layout, view));
        if self.side.is_some() && !layout.is_hex() {
            return Err("--side is for hexes; give squares a --cell-size".into());
        }
        let side = self.side.or(self.cell_size.is_none().then_some(base.side()));
        Ok(Geometry::new(layout, view, self.cell_size.unwrap_or(base.pitch()), side)?)
    }
}

fn named_tileset(path: &Path, files: &Watched, map: &Map) -> Result<Option<Arc<Tileset>>, Failure> {
    let word = path.to_str().filter(|_| !path.is_file()).unwrap_or_default();
    Ok(match word.parse() {
        Ok(preset) => Some(tileset::built_in(preset)),
        Err(_) if word.trim().eq_ignore_ascii_case("none") => None,
        Err(_) => Some(tileset::open(path, files, map.kinds())?),
    })
}
