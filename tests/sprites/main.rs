//! Tilesets, art layers and the sprites that draw them.

mod atlas;
mod autotiles;
mod built_in;
mod descriptions;
mod layers;
mod pictures;

use std::sync::Arc;

use glam::UVec2;
use hexfield::{
    art::{Pixels, sprites::Sprites},
    formats::{FileError, Memory, tileset},
    grid::{Bounds, Geometry, GridSize},
    map::{Cell, Details, Map, SheetImage, Terrain, TerrainKinds, Tileset},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// An opaque image whose red and green are each pixel's column and row.
fn numbered_png(side: u8) -> Vec<u8> {
    let rgba = (0..side).flat_map(|y| (0..side).flat_map(move |x| [x, y, 0, 255])).collect();
    SheetImage::encode(UVec2::splat(side.into()), rgba).unwrap().png().to_vec()
}

/// Opens a description with these keys, beside a numbered `sheet.png` 64 pixels square.
fn describe(keys: &str) -> Result<Arc<Tileset>, FileError> {
    let text = format!(
        r#"{{ "format": "hexfield-tileset", "version": 1, "image": "sheet.png", {keys} }}"#
    );
    let files =
        Memory::default().with("art/own.json", text).with("art/sheet.png", numbered_png(64));
    tileset::open("art/own.json".as_ref(), &files, &TerrainKinds::default())
}

fn random_map(seed: u64, geometry: Geometry, terrains: &[Terrain]) -> Map {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let size = GridSize::new(9, 8).unwrap();
    let cell = |_| Cell::from(terrains[random.random_range(0..terrains.len() as u32) as usize]);
    Map::new(size, size.cells().map(cell).collect(), Details::new(geometry)).unwrap()
}

fn dressed(mut map: Map, set: Arc<Tileset>) -> Map {
    map.apply(map.use_tileset(set).unwrap()).unwrap();
    map
}

/// The sprites in `bounds`, on nothing.
fn picture(map: &Map, bounds: Bounds, zoom: f32) -> Pixels {
    let UVec2 { x: width, y: height } = (bounds.size() * zoom).ceil().as_uvec2();
    let mut image = Pixels { width, height, rgba: vec![0; (4 * width * height) as usize] };
    let sprites = Sprites::new(map);
    sprites.paint(&sprites.within(map, bounds), bounds.min, zoom, &mut image);
    image
}
