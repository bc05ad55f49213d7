use glam::Vec2;
use hexfield::{
    art::sprites::Sprites,
    formats::{self, Memory, hexmap, tileset},
    grid::{HexCoord, Preset, Region},
    map::{Cover, Map, TerrainKinds},
};

use crate::{describe, dressed, numbered_png};

const SWAMP: &str = r##""preset": "pointy-hex",
    "terrain": [{ "name": "Swamp", "colour": "#406040", "cost": 3, "cover": "opaque" }],
    "tiles": [
      { "terrain": " GROUND", "region": [0, 0, 56, 64] },
      { "terrain": "swamp", "offset": [3, -20], "layer": 4 }
    ]"##;

#[test]
fn a_tileset_brings_its_terrain_and_is_saved_with_the_map() {
    let mut map = dressed(Map::default(), describe(SWAMP).unwrap());
    let swamp = map.kinds().find("swamp").unwrap();
    assert_eq!(map.kinds()[swamp].cover, Cover::Opaque);
    map.apply(map.paint([HexCoord::new(1, 0)], swamp)).unwrap();

    let sprites = Sprites::new(&map).in_region(&map, Region::around(HexCoord::new(0, -1), 1));
    let corners: Vec<_> = sprites.iter().map(|sprite| sprite.corners()[0]).collect();
    assert_eq!(corners, [Vec2::new(-28.0, -31.0), Vec2::new(31.0, -43.0)]);
    assert_eq!(hexmap::read(hexmap::write(&map)).unwrap(), map);
}

#[test]
fn using_a_tileset_is_undone_in_one_step() {
    let mut map = Map::default();
    let undo = map.apply(map.use_tileset(describe(SWAMP).unwrap()).unwrap()).unwrap();
    assert_eq!(*map.geometry(), Preset::PointyHex.geometry());
    map.apply(undo).unwrap();
    assert_eq!(map, Map::default());
}

#[test]
fn faults_in_a_description_are_named() {
    for (old, new, words) in [
        ("\"layer\": 4", "\"image\": \"gone.png\"", &["tile 2", "gone.png"][..]),
        ("\"layer\": 4", "\"image\": \"own.json\"", &["tile 2", "not a PNG"]),
        ("[0, 0, 56", "[9, 0, 56", &["tile 1", "[9, 0, 56, 64]", "sheet.png", "64x64"]),
        ("[0, 0, 56", "[0, 0, 0", &["tile 1", "no width"]),
        ("\"swamp\", \"offset", "\"lava\", \"offset", &["tile 2", "unknown terrain \"lava\""]),
        ("\"layer\": 4", r#""autotile": { "by": "edges" }"#, &["tile 2", "outside"]),
        ("\"layer\": 4", r#""autotile": { "by": "corners" }"#, &["tile 2", "corners"]),
        ("\"cost\": 3", "\"cost\": 0", &["line 2", "1 to 255"]),
        ("\"preset\"", "\"side\": 3, \"preset\"", &["preset", "cell_size"]),
    ] {
        let message = describe(&SWAMP.replace(old, new)).unwrap_err().to_string();
        assert!(message.starts_with("art/own.json: "), "{message}");
        assert!(words.iter().all(|word| message.contains(word)), "{words:?}: {message}");
    }
}

#[test]
fn a_description_as_people_save_it_reads_the_same() {
    let open = |text: String| {
        assert!(tileset::is_description(text.as_bytes()));
        let files = Memory::default().with("own.json", text).with("Été 1.PNG", numbered_png(64));
        assert!(
            formats::open("own.json".as_ref(), &files)
                .unwrap_err()
                .to_string()
                .contains("not a map")
        );
        tileset::open("own.json".as_ref(), &files, &TerrainKinds::default()).unwrap().tiles.clone()
    };
    let clean = format!(
        r#"{{ "format": "hexfield-tileset", "version": 1, "image": "Été 1.PNG", {SWAMP} }}"#
    );
    let typed = clean.replace('\n', "\r\n").replace("Été 1.PNG", "..\\\\art\\\\été 1.png");
    assert_eq!(open(format!("\u{feff}{}", typed.replace("pointy-hex", "Pointy Hex"))), open(clean));
}
