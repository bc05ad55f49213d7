//! Draws the sprite sheet and writes the description of each preset's built-in tileset.
//!
//! `cargo run --no-default-features --example draw_sheets [FOLDER]`

mod canvas;
mod ground;
mod things;

use std::{error::Error, fs, path::PathBuf};

use canvas::Canvas;
use glam::{UVec2, Vec2};
use ground::{Cell, GRASS, SAND, SEA, VOID};
use hexfield::{grid::Preset, map::Colour};
use things::Scene;

const COLUMNS: u32 = 8;
const DRY_LAND: &str =
    r#"["ground", "road", "building", "land", "village", "forest", "hill", "mountain"]"#;

/// A sheet, filled row by row, and the lines that describe its tiles.
struct Sheet {
    preset: Preset,
    placed: Vec<(UVec2, Canvas)>,
    next: UVec2,
    bottom: u32,
    tiles: Vec<String>,
}

impl Sheet {
    fn width(&self) -> u32 {
        COLUMNS * self.preset.sprite_size().x
    }

    fn place(&mut self, canvas: Canvas) -> UVec2 {
        if self.next.x + canvas.size.x > self.width() {
            self.next = UVec2::new(0, self.bottom);
        }
        let corner = self.next;
        self.next.x += canvas.size.x;
        self.bottom = self.bottom.max(corner.y + canvas.size.y);
        self.placed.push((corner, canvas));
        corner
    }

    /// Adds a tile. `more` holds its further keys.
    fn tile(&mut self, terrain: &str, canvas: Canvas, more: &str) {
        let size = canvas.size;
        let corner = self.place(canvas);
        self.tiles.push(format!(
            r#"    {{ "terrain": "{terrain}", "region": [{}, {}, {}, {}], {more} }}"#,
            corner.x, corner.y, size.x, size.y
        ));
    }

    fn autotile(
        &mut self,
        terrain: &str,
        layer: u8,
        keys: &str,
        masks: usize,
        draw: impl Fn(usize) -> Canvas,
    ) {
        let more = format!(r#""layer": {layer}, "autotile": {{ {keys}, "columns": {COLUMNS} }}"#);
        self.tile(terrain, draw(0), &more);
        for mask in 1..masks {
            self.place(draw(mask));
        }
    }

    /// As an image with a palette, which takes a third of the bytes.
    fn png(&self) -> Result<Vec<u8>, Box<dyn Error>> {
        let mut whole = Canvas::new(UVec2::new(self.width(), self.bottom), Vec2::ZERO);
        for (corner, canvas) in &self.placed {
            whole.copy(canvas, corner.as_ivec2());
        }
        let mut palette: Vec<Colour> = Vec::new();
        let index = |colour: &Colour| {
            u8::try_from(palette.iter().position(|known| known == colour).unwrap_or_else(|| {
                palette.push(*colour);
                palette.len() - 1
            }))
        };
        let indices = whole.pixels.iter().map(index).collect::<Result<Vec<_>, _>>()?;
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, whole.size.x, whole.size.y);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.iter().flat_map(|c| [c.r, c.g, c.b]).collect::<Vec<_>>());
        encoder.set_trns(palette.iter().map(|colour| colour.a).collect::<Vec<_>>());
        encoder.set_compression(png::Compression::High);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.write_header()?.write_image_data(&indices)?;
        Ok(bytes)
    }
}

fn draw(preset: Preset, cell: &Cell) -> Sheet {
    let mut sheet =
        Sheet { preset, placed: Vec::new(), next: UVec2::ZERO, bottom: 0, tiles: Vec::new() };
    for (terrain, soil, also) in [
        ("ground", SAND, r#""also": ["road", "building", "hill"]"#),
        ("land", GRASS, r#""also": ["village", "forest", "mountain"]"#),
        ("water", SEA, r#""layer": 0"#),
        ("space", VOID, r#""also": ["asteroid"]"#),
    ] {
        for variant in 0..4 {
            sheet.tile(terrain, cell.soil(&soil, variant), also);
        }
    }

    let (masks, areas, lines) =
        if cell.is_hex() { (64, "edges", "lines") } else { (16, "corners", "corners") };
    let coast = format!(r#""by": "{areas}", "joins": {DRY_LAND}"#);
    sheet.autotile("water", 1, &coast, masks, |mask| cell.coast(mask));
    sheet.autotile("hill", 1, &format!(r#""by": "{areas}""#), masks, |mask| cell.hill(mask));
    sheet.autotile("road", 1, &format!(r#""by": "{lines}""#), masks, |mask| cell.road(mask));

    for (terrain, variants, subject) in [
        ("mountain", 3, Scene::mountain as fn(&mut _)),
        ("forest", 3, Scene::forest),
        ("village", 2, Scene::village),
        ("building", 3, Scene::buildings),
        ("asteroid", 3, Scene::asteroid),
        ("hill", 2, Scene::crags),
        ("ground", 2, Scene::scrub),
    ] {
        for variant in 0..variants {
            let canvas = Scene::draw(cell, variant, subject);
            let Vec2 { x, y } = preset.geometry().pitch() / 2.0 - canvas.centre;
            sheet.tile(terrain, canvas, &format!(r#""offset": [{x}, {y}], "layer": 2"#));
        }
    }
    // A clear tile leaves most open cells bare.
    for (terrain, weight) in [("hill", 5), ("ground", 22)] {
        sheet.tile(
            terrain,
            Canvas::new(UVec2::ONE, Vec2::ZERO),
            &format!(r#""layer": 2, "weight": {weight}"#),
        );
    }
    sheet
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).map_or_else(|| "assets/tilesets".into(), PathBuf::from);
    for preset in Preset::ALL {
        let cell = Cell::new(preset);
        let (sheet, Vec2 { x, y }) = (draw(preset, &cell), cell.offset());
        let tiles = sheet.tiles.join(",\n");
        let description = format!(
            r#"{{
  "format": "hexfield-tileset",
  "version": 1,
  "name": "{preset}",
  "preset": "{preset}",
  "image": "{preset}.png",
  "offset": [{x}, {y}],
  "tiles": [
{tiles}
  ]
}}
"#
        );
        fs::write(folder.join(format!("{preset}.png")), sheet.png()?)?;
        fs::write(folder.join(format!("{preset}.tileset.json")), description)?;
    }
    Ok(())
}
