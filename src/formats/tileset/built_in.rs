//! The tileset that comes with each preset.

use std::sync::{Arc, OnceLock};

use crate::{
    formats::Memory,
    grid::Preset,
    map::{TerrainKinds, Tileset},
};

/// A preset's description and sheet.
const fn files(preset: Preset) -> (&'static str, &'static [u8]) {
    macro_rules! named {
        ($name:literal) => {
            (
                include_str!(concat!("../../../assets/tilesets/", $name, ".tileset.json")),
                include_bytes!(concat!("../../../assets/tilesets/", $name, ".png")),
            )
        };
    }
    match preset {
        Preset::SmallHex => named!("small-hex"),
        Preset::Square => named!("square"),
        Preset::PointyHex => named!("pointy-hex"),
        Preset::FlatHex => named!("flat-hex"),
        Preset::IsometricSquare => named!("iso-square"),
        Preset::IsometricPointyHex => named!("iso-pointy-hex"),
        Preset::IsometricFlatHex => named!("iso-flat-hex"),
    }
}

/// The tileset that comes with a preset. It draws every built-in terrain.
#[expect(clippy::missing_panics_doc, reason = "the files are compiled in, and tested")]
pub fn built_in(preset: Preset) -> Arc<Tileset> {
    static LOADED: [OnceLock<Arc<Tileset>>; Preset::ALL.len()] = [const { OnceLock::new() }; _];
    let load = || {
        let (description, sheet) = files(preset);
        let files = Memory::default().with("set", description).with(format!("{preset}.png"), sheet);
        super::open("set".as_ref(), &files, &TerrainKinds::default()).expect("a sound tileset")
    };
    LOADED[preset as usize].get_or_init(load).clone()
}

/// The preset whose sheet is this very file.
pub(super) fn preset_of(png: &[u8]) -> Option<Preset> {
    Preset::ALL.into_iter().find(|&preset| files(preset).1 == png)
}
