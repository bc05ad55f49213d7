//! The same map in `bevy_ecs_tilemap`, as one layer of hex sprites.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_ecs_tilemap::prelude::*;
use hexfield::{
    art::{self, Theme},
    prelude::*,
};

const SPRITE: UVec2 = UVec2::new(56, 64);

/// A hex in each terrain's colour, side by side.
fn sheet(map: &Map) -> Image {
    let colours: Vec<_> =
        map.kinds().terrains().map(|kind| art::swatch(map, kind, Theme::Light)).collect();
    let width = SPRITE.x * colours.len() as u32;
    let texel = |index: u32| {
        let (x, y) = (index % width, index / width);
        let point = UVec2::new(x % SPRITE.x, y).as_vec2() + 0.5 - SPRITE.as_vec2() / 2.0;
        let inside = map.geometry().cell_at(point) == HexCoord::ORIGIN;
        if inside { colours[(x / SPRITE.x) as usize] } else { Colour::CLEAR }.to_array()
    };
    Image::new(
        Extent3d { width, height: SPRITE.y, depth_or_array_layers: 1 },
        TextureDimension::D2,
        (0..width * SPRITE.y).flat_map(texel).collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

fn position(cell: HexCoord) -> TilePos {
    TilePos { x: cell.col as u32, y: cell.row as u32 }
}

pub fn add(app: &mut App, map: &Map, chunk: u32) {
    let world = app.add_plugins(TilemapPlugin).world_mut();
    let size = TilemapSize { x: map.size().columns(), y: map.size().rows() };
    let (tilemap, mut storage) = (world.spawn_empty().id(), TileStorage::empty(size));
    let tiles = (0..map.size().area()).map(|index| TileBundle {
        position: position(map.size().cell(index)),
        tilemap_id: TilemapId(tilemap),
        texture_index: TileTextureIndex(map.cells()[index].terrain.index() as u32),
        ..default()
    });
    for (tile, cell) in world.spawn_batch(tiles).zip(map.size().cells()) {
        storage.set(&position(cell), tile);
    }
    let texture = TilemapTexture::Single(world.add_asset(sheet(map)));
    world.entity_mut(tilemap).insert(TilemapBundle {
        grid_size: TilemapGridSize { x: map.geometry().pitch().x, y: 64.0 },
        tile_size: SPRITE.as_vec2().into(),
        map_type: TilemapType::Hexagon(HexCoordSystem::RowOdd),
        render_settings: TilemapRenderSettings {
            render_chunk_size: UVec2::splat(chunk),
            ..default()
        },
        size,
        storage,
        texture,
        ..default()
    });
}

pub fn paint(app: &mut App, cell: HexCoord, terrain: Terrain) {
    let world = app.world_mut();
    let tile = world.query::<&TileStorage>().single(world).unwrap().get(&position(cell)).unwrap();
    world.get_mut::<TileTextureIndex>(tile).unwrap().0 = terrain.index() as u32;
}
