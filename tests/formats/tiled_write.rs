use hexfield::{
    art::sprites::Sprites,
    formats::{self, Memory, Opened, tiled},
    generate::{Generator, Recipe},
    grid::{Geometry, GridSize, HexCoord, Layout, Projection, Vec2},
    map::{Edit, Map, Terrain},
};

use crate::{
    fixtures::{TMX, open},
    hexmap::busy_map,
};

pub fn geometries() -> impl Iterator<Item = Geometry> {
    Layout::ALL
        .into_iter()
        .flat_map(|layout| Projection::ALL.map(|view| Geometry::standard(layout, view)))
}

/// Each generator on each layout and view.
pub fn generated() -> impl Iterator<Item = Map> {
    let size = GridSize::new(13, 11).unwrap();
    geometries().flat_map(move |geometry| {
        Generator::ALL
            .map(|generator| Recipe { generator, geometry, size, ..Recipe::default() }.generate())
    })
}

/// Writes both syntaxes and reads them back.
fn round_trip(map: &Map) -> Map {
    let [xml, json] = ["a & b.tmx", "a & b.tmj"].map(|name| {
        let written = tiled::write(map, name).unwrap();
        let files = written
            .files
            .into_iter()
            .fold(Memory::default(), |all, file| all.with(file.name, file.bytes));
        let Opened { map: back, notes, .. } = formats::open(name.as_ref(), &files).unwrap();
        assert_eq!(notes, [""; 0]);
        assert_eq!(
            (back.layout(), back.size(), back.kinds()),
            (map.layout(), map.size(), map.kinds())
        );
        assert_eq!((back.cells(), back.labels()), (map.cells(), map.labels()));
        back
    });
    assert_eq!(xml.art().layers, json.art().layers);
    xml
}

#[test]
fn generated_maps_read_back_the_same() {
    for map in generated() {
        let is_isometric =
            map.geometry().projection() == Projection::Isometric && !map.layout().is_hex();
        assert_eq!(round_trip(&map).geometry().projection() == Projection::Isometric, is_isometric);
    }
}

#[test]
fn own_kinds_blocked_cells_labels_and_cell_sizes_read_back_the_same() {
    for (seed, geometry) in geometries().enumerate() {
        round_trip(&busy_map(seed as u64, geometry, [0, 5, 244][seed % 3]));
    }
    for layout in Layout::ALL {
        let own =
            |pitch, side| Geometry::new(layout, Projection::TopDown, pitch, Some(side)).unwrap();
        let whole = own(Vec2::new(30.0, 20.0), 7.0);
        assert_eq!(*round_trip(&busy_map(1, whole, 1)).geometry(), whole);
        round_trip(&busy_map(2, own(Vec2::new(17.3, 9.6), 0.4), 1));
        round_trip(&busy_map(3, own(Vec2::ONE, 1.0), 1));
    }
}

#[test]
fn a_tiled_map_keeps_its_tiles_and_its_later_edits() {
    let mut map = open(TMX).unwrap().map;
    let back = round_trip(&map);
    assert_eq!(back.art().layers, map.art().layers);
    let sprites = |map| Sprites::new(map).in_region(map, map.size().region());
    assert_eq!(sprites(&back), sprites(&map));

    let wall = HexCoord::new(3, 0);
    let edits = vec![
        map.block([wall], false),
        map.block([[2, 1].into()], true),
        map.paint([[0, 0].into()], Terrain::HILL),
    ];
    map.apply(Edit::Batch(edits)).unwrap();
    round_trip(&map);
}

#[test]
fn a_kind_named_with_what_xml_cannot_hold_reads_back_the_same() {
    let text = crate::hexmap::SMALL.replace("\"hill\"", r#""a\u0001b""#);
    let text = text.replace("\"legend\"", r#""terrain": [{ "name": "a\u0001b" }], "legend""#);
    round_trip(&formats::hexmap::read(text).unwrap());
}

#[test]
fn unblocking_takes_the_red_tile_away() {
    let (mut map, cell) = (Map::default(), HexCoord::new(2, 1));
    let plain = round_trip(&map).tiles_at(cell).count();
    map.apply(map.block([cell], true)).unwrap();
    let mut back = round_trip(&map);
    assert_eq!(back.tiles_at(cell).count(), plain + 1);
    back.apply(back.block([cell], false)).unwrap();
    assert_eq!(back.tiles_at(cell).count(), plain);
}
