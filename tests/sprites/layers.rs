use std::sync::Arc;

use hexfield::{
    art::sprites::Sprites,
    formats::hexmap,
    grid::{GridSize, HexCoord, Preset},
    map::{
        Art, Changes, Colour, DrawOrder, Edit, History, Layer, LayerContent, Map, Margins, Placed,
        Pose, Terrain, TileEdit, TileId,
    },
};

use crate::describe;

const PLAIN: TileId = TileId(0);
const TREE: TileId = TileId(1);
const POND: TileId = TileId(2);
const WOOD: HexCoord = HexCoord::new(1, 1);
const FIELD: HexCoord = HexCoord::new(2, 0);

/// 3×2 plain tiles, with a flipped tree on a second layer at `WOOD`.
fn tiled_by_hand() -> Map {
    let set = describe(
        r#""preset": "square", "tiles": [{ "region": [0, 0, 32, 32] },
          { "terrain": "forest", "region": [32, 0, 32, 32] },
          { "terrain": "water", "region": [0, 32, 32, 32] }]"#,
    );
    let mut map =
        Map::filled(GridSize::new(3, 2).unwrap(), Preset::Square.geometry(), Terrain::GROUND);
    map.apply(map.paint([WOOD], Terrain::FOREST)).unwrap();
    let layer = |name, placed| Layer::new(name, LayerContent::Tiles(Arc::new(vec![placed; 6])));
    let floor = layer("Floor", Placed::new(PLAIN, Pose::default()));
    let things = Layer {
        opacity: 0.5,
        offset: [0.5, -4.0].into(),
        order: DrawOrder::LeftUp,
        ..layer("Things", Placed::NOTHING)
    };
    map.apply(Art { tilesets: vec![set.unwrap()], layers: vec![floor, things] }.into()).unwrap();
    let placed = Placed::new(TREE, Pose { transposed: true, flip_x: true, flip_y: true, turns: 3 });
    map.apply(Edit::Tiles(vec![TileEdit { layer: 1, at: WOOD, placed }])).unwrap();
    map
}

#[test]
fn painting_keeps_the_picture_true_and_is_undone() {
    let (mut map, mut history) = (tiled_by_hand(), History::default());
    let sprites = Sprites::new(&map);
    for (terrain, tiles) in [
        (Terrain::FOREST, &[TREE, PLAIN][..]),
        (Terrain::WATER, &[POND]),
        (Terrain::HILL, &[]),
        (Terrain::GROUND, &[PLAIN]),
        (Terrain::EMPTY, &[]),
    ] {
        let before = map.revision();
        history.record(map.apply(map.paint([FIELD], terrain)).unwrap());
        assert_eq!(map.tiles_at(FIELD).collect::<Vec<_>>(), tiles);
        assert_eq!(sprites.replaces(&map, FIELD), !tiles.is_empty());
        assert_eq!(sprites.ground(&map, FIELD, Colour::WHITE) == Colour::WHITE, tiles.is_empty());
        assert!(
            matches!(map.changes_since(before), Changes::Cells(cells) if cells.iter().all(|&at| at == FIELD))
        );
    }
    history.undo(&mut map);
    assert_eq!(map, tiled_by_hand());
}

#[test]
fn a_tile_given_a_terrain_changes_the_cells_it_decides() {
    let mut map = tiled_by_hand();
    let undo = map.apply(map.assign_terrain(PLAIN, Terrain::ROAD).unwrap()).unwrap();
    assert_eq!(
        [map.terrain(FIELD), map.terrain(WOOD)],
        [Some(Terrain::ROAD), Some(Terrain::FOREST)]
    );
    map.apply(undo).unwrap();
    assert_eq!(map, tiled_by_hand());
    assert!(map.assign_terrain(TileId(3), Terrain::ROAD).is_err());
}

#[test]
fn layers_are_resized_and_saved_with_the_map() {
    let map = tiled_by_hand().resized(Margins { left: 2, top: -1, right: 0, bottom: 1 }).unwrap();
    assert_eq!(map.tiles_at(HexCoord::new(3, 0)).collect::<Vec<_>>(), [TREE, PLAIN]);
    assert_eq!(Sprites::new(&map).count(&map), 4);
    assert_eq!(map.count(Terrain::EMPTY), 7);
    let text = hexmap::write(&map);
    assert!(text.contains(r#""0 0 0 2txyrrr 0""#), "{text}");
    assert_eq!(hexmap::read(&text).unwrap(), map);
    for (wrong, words) in [("9", "no tile number 9"), ("2q", "row 0, column 3"), ("", "5 tiles")] {
        let message = hexmap::read(text.replace("2txyrrr", wrong)).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn unsound_art_is_refused_and_changes_nothing() {
    let mut map = tiled_by_hand();
    let tile = |layer, at, id| {
        Edit::Tiles(vec![TileEdit { layer, at, placed: Placed::new(id, Pose::default()) }])
    };
    let with = |layer| Edit::from(Art { layers: vec![layer], ..map.art().clone() });
    for edit in [
        tile(2, FIELD, TREE),
        tile(0, HexCoord::new(3, 0), TREE),
        tile(0, FIELD, TileId(3)),
        with(Layer::new("short", LayerContent::Tiles(Arc::new(vec![Placed::NOTHING; 5])))),
        with(Layer::new("lost", LayerContent::Terrain { tileset: 1, layer: 0 })),
        with(Layer { opacity: f32::NAN, ..map.art().layers[0].clone() }),
    ] {
        assert!(map.apply(edit).is_err());
        assert_eq!(map, tiled_by_hand());
    }
}

#[test]
fn from_afar_a_cell_has_its_tiles_mean_colour() {
    let map = tiled_by_hand();
    let colour = |cell| Sprites::new(&map).distant(&map, cell, Colour::WHITE);
    // Red counts the sheet's columns: 0 to 31, and for the wood half of 32 to 63 over that.
    assert!(matches!(colour(FIELD), Colour { r: 15 | 16, g: 15 | 16, b: 0, a: 255 }));
    assert!(matches!(colour(WOOD), Colour { r: 31 | 32, g: 15 | 16, b: 0, a: 255 }));
}

#[test]
fn hiding_a_layer_or_giving_a_tile_a_terrain_keeps_no_copy_of_the_layers() {
    let margins = Margins { right: 300, bottom: 300, ..Margins::default() };
    let mut map = tiled_by_hand().resized(margins).unwrap();
    let (first, mut history) = (map.clone(), History::default());
    history.record(map.apply(Edit::Show { layer: 1, visible: false }).unwrap());
    history.record(map.apply(map.assign_terrain(TREE, Terrain::ROAD).unwrap()).unwrap());
    assert!(!map.art().layers[1].visible && map.terrain(WOOD) == Some(Terrain::ROAD));
    assert!(history.bytes() < 10_000, "{}", history.bytes());
    history.undo(&mut map);
    assert_eq!(map, first);
}

#[test]
fn a_fill_on_plain_ground_stops_at_other_tiles() {
    let mut map = tiled_by_hand();
    assert_eq!(map.patch(FIELD).len(), 5);
    let (at, placed) = (HexCoord::new(1, 0), Placed::new(PLAIN, Pose::default()));
    map.apply(Edit::Tiles(vec![TileEdit { layer: 1, at, placed }])).unwrap();
    assert_eq!(map.patch(FIELD).len(), 2);
}
