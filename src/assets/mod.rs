//! Maps and tilesets as Bevy assets.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use hexfield::assets::{MapAssetPlugin, MapSource};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, MapAssetPlugin))
//!     .add_systems(Startup, |mut commands: Commands, assets: Res<AssetServer>| {
//!         commands.insert_resource(MapSource(assets.load("maps/keep.hexmap")));
//!     })
//!     .run();
//! ```

mod loaders;

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    ecs::{HexfieldSystems, MapPlugin, WorldMap, require, was_built},
    map::{Map, Tileset},
};

/// Loads [`MapAsset`]s and [`TilesetAsset`]s, and keeps the [`WorldMap`] true to the [`MapSource`]
/// and the [`TilesetSource`]. Add it after Bevy's `AssetPlugin`.
///
/// While that watches for changes, saving a file or one that it refers to loads it again. A file
/// with an error is logged, and leaves the map as it was.
#[derive(Debug, Default)]
pub struct MapAssetPlugin;

impl Plugin for MapAssetPlugin {
    fn build(&self, app: &mut App) {
        if was_built::<Self>(app) {
            return;
        }
        require::<MapPlugin>(app);
        let server = app.world().resource::<AssetServer>().clone();
        app.init_asset::<MapAsset>()
            .init_asset::<TilesetAsset>()
            .register_asset_loader(loaders::MapLoader(server.clone()))
            .register_asset_loader(loaders::TilesetLoader(server))
            .add_message::<MapLoaded>()
            .add_systems(Update, (use_map, use_tileset).chain().in_set(HexfieldSystems::Generate));
    }
}

/// A `.hexmap`, `.tmx` or `.tmj` file, with its art.
#[derive(Asset, TypePath, Debug, Clone, Deref)]
pub struct MapAsset(pub Map);

/// A `.tileset.json` file, with its images.
#[derive(Asset, TypePath, Debug, Clone, Deref)]
pub struct TilesetAsset(pub Arc<Tileset>);

/// Insert it to make a map the [`WorldMap`], as an edit that can be undone.
#[derive(Resource, Debug, Clone)]
pub struct MapSource(pub Handle<MapAsset>);

/// Insert it to draw the [`WorldMap`], and each map loaded later, with a tileset.
#[derive(Resource, Debug, Clone)]
pub struct TilesetSource(pub Handle<TilesetAsset>);

/// The [`MapSource`] has just become the [`WorldMap`], for the first time or again.
#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub struct MapLoaded;

/// Whether `asset` is among those that have arrived or changed.
fn has_arrived<A: Asset>(events: &mut MessageReader<AssetEvent<A>>, asset: &Handle<A>) -> bool {
    events.read().filter(|event| event.is_added(asset) || event.is_modified(asset)).count() > 0
}

fn use_map(
    source: If<Res<MapSource>>,
    maps: Res<Assets<MapAsset>>,
    mut events: MessageReader<AssetEvent<MapAsset>>,
    mut loaded: MessageWriter<MapLoaded>,
    mut map: ResMut<WorldMap>,
) -> Result {
    let If(source) = source;
    if (has_arrived(&mut events, &source.0) || source.is_changed())
        && let Some(asset) = maps.get(&source.0)
    {
        map.apply(asset.0.clone())?;
        loaded.write(MapLoaded);
    }
    Ok(())
}

fn use_tileset(
    source: If<Res<TilesetSource>>,
    tilesets: Res<Assets<TilesetAsset>>,
    mut events: MessageReader<AssetEvent<TilesetAsset>>,
    mut loaded: MessageReader<MapLoaded>,
    mut map: ResMut<WorldMap>,
    map_source: Option<Res<MapSource>>,
    maps: Res<Assets<MapAsset>>,
) {
    // The tileset may name kinds that only the map on its way has.
    if map_source.is_some_and(|source| !maps.contains(&source.0)) {
        return;
    }
    let (If(source), new_map) = (source, loaded.read().count() > 0);
    if (has_arrived(&mut events, &source.0) || source.is_changed() || new_map)
        && let Some(tileset) = tilesets.get(&source.0)
        && let Err(error) = map.use_tileset(tileset.0.clone()).and_then(|edit| map.apply(edit))
    {
        error!("the tileset does not fit the map: {error}");
    }
}
