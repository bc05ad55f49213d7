//! Maps and tilesets loaded from a folder that Bevy watches.

use std::{fs, thread, time::Duration};

use bevy::{asset::LoadState, prelude::*};
use hexfield::{
    assets::{MapAssetPlugin, MapSource, TilesetSource},
    prelude::*,
};
use tempfile::TempDir;

use crate::game::at;

const TMX: &str = r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="../art/set.tsx"/>
<layer name="floor" width="2" height="1"><data encoding="csv">1,1</data></layer></map>"#;

fn tsx(name: &str) -> String {
    format!(
        r#"<tileset name="{name}" tilewidth="8" tileheight="8" tilecount="1" columns="1">
<image source="sheet.png" width="8" height="8"/></tileset>"#
    )
}

fn hexmap(row: &str) -> String {
    format!(
        r#"{{"format": "hexfield", "version": 1, "layout": "odd-r",
        "legend": {{".": "ground", "^": "hill"}}, "rows": ["{row}"]}}"#
    )
}

struct Project {
    app: App,
    folder: TempDir,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for part in ["maps", "art"] {
            fs::create_dir(folder.path().join(part)).unwrap();
        }
        let sheet = image::RgbaImage::from_pixel(8, 8, image::Rgba([200, 30, 30, 255]));
        sheet.save(folder.path().join("art/sheet.png")).unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let file_path = folder.path().canonicalize().unwrap().display().to_string();
        let assets = AssetPlugin { file_path, watch_for_changes_override: Some(true), ..default() };
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, assets, MapAssetPlugin));
        Self { app, folder }
    }

    fn load<A: Asset>(&self, name: &'static str) -> Handle<A> {
        self.app.world().resource::<AssetServer>().load(name)
    }

    fn open(&mut self, name: &'static str) {
        self.app.insert_resource(MapSource(self.load(name)));
    }

    fn save(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Map, &World) -> bool) {
        let held = (0..3000).any(|_| {
            thread::sleep(Duration::from_millis(10));
            self.app.update();
            holds(self.app.world().resource::<WorldMap>(), self.app.world())
        });
        assert!(held, "it never happened");
    }
}

#[test]
fn a_map_loads_survives_a_bad_save_and_reloads_onto_the_same_entities() {
    let mut project = Project::new(&[("maps/keep.hexmap", &hexmap("..^"))]);
    project.open("maps/keep.hexmap");
    project.until(|map, _| map.terrain(at(2, 0)) == Some(Terrain::HILL));
    let cell = project.app.world().resource::<CellEntities>().get(at(0, 0)).unwrap();

    project.save("maps/keep.hexmap", &hexmap("?.."));
    project.until(|map, world| {
        assert_eq!(map.terrain(at(2, 0)), Some(Terrain::HILL));
        let state = world.resource::<AssetServer>().load_state(&world.resource::<MapSource>().0);
        matches!(state, LoadState::Failed(error) if error.to_string().contains("keep.hexmap: "))
    });

    project.save("maps/keep.hexmap", &hexmap("^.."));
    project.until(|_, world| world.get(cell) == Some(&Terrain::HILL));
}

#[test]
fn a_tiled_map_brings_its_tileset_and_image_and_reloads_with_them() {
    let mut project = Project::new(&[("maps/keep.tmx", TMX), ("art/set.tsx", &tsx("old"))]);
    let drawn_with = |name: &'static str| {
        move |map: &Map, _: &World| {
            let sprites = hexfield::art::sprites::Sprites::new(map);
            !sprites.is_empty() && map.art().tilesets[0].name == name
        }
    };
    project.open("maps/keep.tmx");
    project.until(drawn_with("old"));
    project.save("art/set.tsx", &tsx("new"));
    project.until(drawn_with("new"));
}

#[test]
fn a_tileset_dresses_the_map_and_stays_when_the_map_reloads() {
    let tileset = r#"{"format": "hexfield-tileset", "version": 1, "built_in": "iso-square"}"#;
    let files = [("maps/keep.hexmap", &*hexmap("...")), ("art/iso.tileset.json", tileset)];
    let mut project = Project::new(&files);
    project.open("maps/keep.hexmap");
    project.app.insert_resource(TilesetSource(project.load("art/iso.tileset.json")));
    project.until(|map, _| map.size().columns() == 3 && map.art().tilesets.len() == 1);
    project.save("maps/keep.hexmap", &hexmap("...."));
    project.until(|map, _| map.size().columns() == 4 && map.art().tilesets.len() == 1);
}

#[test]
fn a_tileset_is_found_in_another_letter_case() {
    let map = TMX.replace("art/set", "Art/SET");
    let mut project = Project::new(&[("maps/keep.tmx", &map), ("art/set.tsx", &tsx("found"))]);
    project.open("maps/keep.tmx");
    project.until(|map, _| map.art().tilesets.first().is_some_and(|set| set.name == "found"));
}

#[test]
fn a_tileset_may_draw_the_maps_own_kinds() {
    let tileset = r#"{"format": "hexfield-tileset", "version": 1, "image": "sheet.png",
        "tiles": [{"terrain": "reeds"}]}"#;
    let map = hexmap("...").replace(r#""rows""#, r#""terrain": [{"name": "reeds"}], "rows""#);
    let mut project = Project::new(&[("maps/fen.hexmap", &map), ("art/fen.tileset.json", tileset)]);
    project.open("maps/fen.hexmap");
    project.app.insert_resource(TilesetSource(project.load("art/fen.tileset.json")));
    project.until(|map, _| map.art().tiles().any(|(_, tile)| tile.terrains == ["reeds"]));

    let set = project.app.world().resource::<WorldMap>().art().tilesets[0].clone();
    assert!(Map::default().use_tileset(set).unwrap_err().to_string().contains("reeds"));
}
