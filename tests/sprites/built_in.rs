use glam::Vec2;
use hexfield::{
    art::sprites::Sprites,
    formats::{hexmap, tileset::built_in},
    grid::{Bounds, Geometry, Layout, Preset, Projection, Region},
    map::{Art, Colour, Details, Margins, Terrain, TerrainKinds, TileId},
};

use crate::{dressed, picture, random_map};

fn every_terrain() -> Vec<Terrain> {
    TerrainKinds::default().terrains().collect()
}

#[test]
fn every_preset_draws_every_terrain_but_empty() {
    for preset in Preset::ALL {
        let map = dressed(random_map(2, Geometry::default(), &every_terrain()), built_in(preset));
        assert_eq!(*map.geometry(), preset.geometry());
        assert!(map.terrains_in_use().eq(map.kinds().terrains()));
        let sprites = Sprites::new(&map);
        for cell in map.size().cells() {
            let is_drawn = map.terrain(cell) != Some(Terrain::EMPTY);
            assert_eq!(sprites.replaces(&map, cell), is_drawn);
            let is_solid = is_drawn && map.terrain(cell) != Some(Terrain::SPACE);
            assert_eq!(sprites.distant(&map, cell, Colour::CLEAR).a > 128, is_solid);
        }
    }
}

#[test]
fn ground_tiles_leave_no_gap_and_agree_with_picking() {
    for preset in Preset::ALL {
        let map = random_map(3, preset.geometry(), &[Terrain::LAND, Terrain::GROUND]);
        let mut map = dressed(map, built_in(preset));
        map.apply(Art { layers: map.art().layers[..1].to_vec(), ..map.art().clone() }.into())
            .unwrap();
        for zoom in [0.37, 1.0, 1.94] {
            let bounds = Bounds { min: map.bounds().min + 0.3, ..map.bounds() };
            let image = picture(&map, bounds, zoom);
            for (index, &[red, green, _, alpha]) in (0..).zip(image.rgba.as_chunks().0) {
                let pixel = Vec2::new((index % image.width) as f32, (index / image.width) as f32);
                let point = bounds.min + (pixel + 0.484) / zoom;
                let near = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                    .map(|step| map.cell_at(point + step * 2.5));
                assert!(alpha == 255 || near.contains(&None), "{preset}: a gap at {point}");
                if let Some(cell) = near[0].filter(|_| near.iter().all(|&other| other == near[0])) {
                    assert_eq!(
                        green > red,
                        map.terrain(cell) == Some(Terrain::LAND),
                        "{preset} at {point}"
                    );
                }
            }
        }
    }
}

#[test]
fn nearer_sprites_come_later_whichever_region_they_are_from() {
    for preset in Preset::ALL {
        let map = dressed(random_map(4, preset.geometry(), &every_terrain()), built_in(preset));
        let (sprites, whole) = (Sprites::new(&map), map.size().region());
        let all = sprites.in_region(&map, whole);
        let tall: Vec<_> = all.iter().filter(|sprite| sprite.layer == 2).collect();
        assert!(
            tall.len() > 9 && tall.is_sorted_by_key(|sprite| map.geometry().centre(sprite.cell).y)
        );

        let block = |col, row| Region::around([col * 3 + 1, row * 3 + 1].into(), 1);
        let blocks = (0..9).rev().map(|index| block(index % 3, index / 3));
        let mut merged: Vec<_> =
            blocks.flat_map(|region| sprites.in_region(&map, region)).collect();
        merged.sort_by_key(|sprite| sprite.order);
        assert_eq!(merged, all);

        let window = Bounds { min: map.bounds().centre(), max: map.bounds().centre() + 20.0 };
        let reaching =
            all.into_iter().filter(|sprite| Bounds::of(sprite.corners()).overlaps(window));
        assert_eq!(sprites.within(&map, window), reaching.collect::<Vec<_>>());
    }
}

#[test]
fn a_sheet_stretches_to_other_cells_but_not_to_another_shape() {
    let mut map =
        dressed(random_map(5, Geometry::default(), &[Terrain::LAND]), built_in(Preset::Square));
    let mut reshape = |geometry| {
        map.apply(Details { geometry, ..map.details().clone() }.into()).unwrap();
        map.clone()
    };
    let wide = reshape(
        Geometry::new(Layout::Square, Projection::TopDown, Vec2::new(64.0, 16.0), None).unwrap(),
    );
    assert_eq!(
        Sprites::new(&wide).in_region(&wide, wide.size().region())[0].corners()[2],
        Vec2::new(32.0, 8.0)
    );
    assert!(Sprites::new(&reshape(Geometry::default())).is_empty());
}

#[test]
fn variants_stay_with_their_cells_when_the_map_grows() {
    let map = dressed(
        random_map(6, Geometry::default(), &[Terrain::FOREST]),
        built_in(Preset::PointyHex),
    );
    let grown = map.resized(Margins { left: 1, top: 1, ..Margins::default() }).unwrap();
    let frames = |map, region| -> Vec<_> {
        Sprites::new(map).in_region(map, region).iter().map(|sprite| sprite.frame).collect()
    };
    let moved = Region { first: [1, 1].into(), ..grown.size().region() };
    assert_eq!(frames(&map, map.size().region()), frames(&grown, moved));
}

#[test]
fn a_saved_map_names_a_built_in_sheet() {
    let mut map =
        dressed(random_map(7, Geometry::default(), &every_terrain()), built_in(Preset::FlatHex));
    let text = hexmap::write(&map);
    assert!(text.contains(r#"{ "built_in": "flat-hex" }"#));
    assert_eq!(hexmap::read(text).unwrap(), map);

    map.apply(map.assign_terrain(TileId(0), Terrain::ROAD).unwrap()).unwrap();
    let text = hexmap::write(&map);
    assert!(text.contains(r#""built_in": "flat-hex""#) && !text.contains("\"png\""));
    assert_eq!(hexmap::read(text).unwrap(), map);
}
