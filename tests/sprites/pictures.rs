use hexfield::{
    art::{self, Layer, Theme, sprites::Sprites},
    formats::{
        picture::{Export, Options, PictureFormat},
        tileset::built_in,
    },
    grid::{Geometry, HexCoord, Preset},
    map::{Map, SheetImage, Terrain},
};

use crate::{describe, dressed, picture, random_map};

fn export(map: &Map, format: PictureFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    let options = Options { format, grid_opacity: 0.0, ..Options::default() };
    Export::new(map.clone(), &options).unwrap().write_all(&mut bytes).unwrap();
    bytes
}

fn highlands(preset: Preset) -> Map {
    let terrains = [Terrain::MOUNTAIN, Terrain::FOREST, Terrain::WATER];
    dressed(random_map(9, Geometry::default(), &terrains), built_in(preset))
}

#[test]
fn a_png_holds_every_sprite_uncropped() {
    let map = highlands(Preset::Square);
    let bounds = Sprites::new(&map).bounds(&map);
    assert!(bounds.min.y < map.bounds().min.y);
    let png = SheetImage::decode(export(&map, PictureFormat::Png), u64::MAX).unwrap();
    assert_eq!(png.size(), bounds.size().as_uvec2());
    let sprites = picture(&map, bounds, 1.0);
    let pairs = sprites.rgba.as_chunks().0.iter().zip(png.pixels());
    assert!(pairs.filter(|(wanted, _)| wanted[3] == 255).all(|(wanted, found)| wanted == found));
}

#[test]
fn an_svg_holds_every_sprite_in_painters_order() {
    let map = highlands(Preset::IsometricSquare);
    let svg = String::from_utf8(export(&map, PictureFormat::Svg)).unwrap();
    let used = svg.split("href=\"#s").skip(1).map(|rest| rest.split('"').next().unwrap());
    let sprites = Sprites::new(&map).in_region(&map, map.size().region());
    assert!(used.eq(sprites.iter().map(|sprite| sprite.frame.to_string())));
    assert!(sprites.iter().all(|sprite| svg.contains(&format!("<image id=\"s{}\"", sprite.frame))));
}

#[test]
fn vector_art_stays_only_where_there_is_no_sprite() {
    let set = describe(r#""tiles": [{ "terrain": "mountain" }]"#).unwrap();
    let mut map = dressed(random_map(1, Geometry::default(), &[Terrain::MOUNTAIN]), set);
    let sprites = Sprites::new(&map);
    let marks = |map: &Map, layer| {
        art::features_among(map, &sprites, map.size().region(), Theme::Light).marks(layer).len()
    };
    assert_eq!([marks(&map, Layer::Icons), marks(&map, Layer::Blocked)], [0, 0]);
    map.apply(map.paint([HexCoord::new(2, 2)], Terrain::FOREST)).unwrap();
    map.apply(map.block([HexCoord::new(5, 5)], true)).unwrap();
    assert!(marks(&map, Layer::Icons) > 0 && marks(&map, Layer::Blocked) > 0);
}
