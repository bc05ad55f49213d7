use hexfield::{
    art::sprites::{Sprite, Sprites},
    grid::{Bounds, Geometry, GridSize, HexCoord, Layout, Preset, Projection, Region},
    map::{Map, Terrain, TerrainKinds},
};

use crate::{describe, dressed, random_map};

const MIDDLE: HexCoord = HexCoord::new(2, 2);

/// A 5×5 map whose water and land are drawn by one autotile of 8×8 sprites, 8 to a row.
fn autotiled(layout: Layout, view: Projection, by: &str) -> Map {
    let set = describe(&format!(
        r#""layout": "{layout}", "view": "{view}", "cell_size": [8, 8], "tiles": [{{
            "terrain": "water", "also": ["land"], "region": [0, 0, 8, 8],
            "autotile": {{ "by": "{by}", "joins": ["land"], "columns": 8 }} }}]"#
    ));
    let size = GridSize::new(5, 5).unwrap();
    dressed(Map::filled(size, Geometry::regular(layout), Terrain::WATER), set.unwrap())
}

/// The place in its block of the sprite on `cell`, read from the sprite's own pixels.
fn shown(map: &Map, cell: HexCoord) -> usize {
    let sprites = Sprites::new(map);
    let sprite = sprites.in_region(map, Region::around(cell, 0))[0];
    let [x, y, ..] = sprites.frames()[sprite.frame].row(0)[0];
    usize::from(x / 8 + y)
}

fn with_land(mut map: Map, cells: impl Iterator<Item = HexCoord>, mask: usize) -> Map {
    let land = cells.enumerate().filter(|(bit, _)| mask >> bit & 1 == 1).map(|(_, cell)| cell);
    map.apply(map.paint(land, Terrain::LAND)).unwrap();
    map
}

#[test]
fn all_16_corner_masks_choose_their_tile() {
    for view in Projection::ALL {
        let sea = autotiled(Layout::Square, view, "corners");
        for mask in 0..16 {
            let clockwise = [[1, 1], [2, 1], [2, 2], [1, 2]].map(HexCoord::from);
            assert_eq!(shown(&with_land(sea.clone(), clockwise.into_iter(), mask), MIDDLE), mask);
        }
    }
}

#[test]
fn all_64_edge_masks_choose_their_tile() {
    for layout in Layout::ALL.into_iter().filter(|layout| layout.is_hex()) {
        let sea = autotiled(layout, Projection::TopDown, "edges");
        for mask in 0..64 {
            let around =
                layout.directions().iter().filter_map(|&way| layout.neighbour(MIDDLE, way));
            assert_eq!(shown(&with_land(sea.clone(), around, mask), MIDDLE), mask);
        }
    }
}

#[test]
fn at_the_maps_edge_areas_go_on_and_lines_run_straight_off() {
    let row = || (0..5).map(|col| HexCoord::new(col, 0));
    let mask = |by| {
        shown(
            &with_land(autotiled(Layout::OddR, Projection::TopDown, by), row(), 31),
            HexCoord::ORIGIN,
        )
    };
    assert_eq!(mask("lines"), 0b00_1001);
    assert_eq!(mask("edges"), 0b11_1101);
}

#[test]
fn sprites_between_cells_cover_the_map_exactly() {
    for view in Projection::ALL {
        let map = autotiled(Layout::Square, view, "corners");
        let sprites = Sprites::new(&map);
        assert_eq!(sprites.bounds(&map), map.bounds());
        let area = |sprite: &Sprite| {
            let [a, b, c, d] = sprite.corners();
            (c - a).perp_dot(d - b) / 2.0
        };
        let all = sprites.in_region(&map, map.size().region());
        let rim: f32 = all.iter().filter(|sprite| sprite.cell.row == 0).map(area).sum();
        assert_eq!(all.len(), 36);
        assert!((rim - 2.5 * map.geometry().cell_span().powi(2)).abs() < 0.01);
    }
}

#[test]
fn an_edit_changes_only_the_sprites_next_to_it() {
    let terrains: Vec<_> = TerrainKinds::default().terrains().collect();
    for preset in Preset::ALL {
        let set = hexfield::formats::tileset::built_in(preset);
        let mut map = dressed(random_map(1, preset.geometry(), &terrains), set);
        let sprites = Sprites::new(&map);
        for (cell, &terrain) in map.size().cells().step_by(5).zip(terrains.iter().cycle()) {
            let before = sprites.in_region(&map, map.size().region());
            map.apply(map.paint([cell], terrain)).unwrap();
            let after = sprites.in_region(&map, map.size().region());
            let gone = before.iter().filter(|sprite| !after.contains(sprite));
            let touched = sprites.touched_by(&map, cell);
            for sprite in gone.chain(after.iter().filter(|sprite| !before.contains(sprite))) {
                assert!(map.layout().steps(sprite.cell, cell) <= 1);
                assert_eq!(
                    Bounds::of(touched.corners().into_iter().chain(sprite.corners())),
                    touched
                );
            }
        }
    }
}
