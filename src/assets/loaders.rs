//! Reading files, and those that they refer to, through Bevy's asset sources.

use std::path::Path;

use bevy::{
    asset::{AssetLoader, AssetPath, AsyncReadExt, LoadContext, io::Reader},
    prelude::*,
};

use super::{MapAsset, TilesetAsset};
use crate::{
    formats::{self, Fetched, FileError, MAX_FILE_BYTES, tileset},
    map::TerrainKinds,
};

#[derive(TypePath)]
pub(super) struct MapLoader;

impl AssetLoader for MapLoader {
    type Asset = MapAsset;
    type Settings = ();
    type Error = FileError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<MapAsset, FileError> {
        let opened = fetch(reader, context, |path, files| formats::open(path, files)).await?;
        for note in &opened.notes {
            warn!("{}: {note}", context.path());
        }
        Ok(MapAsset(opened.map))
    }

    fn extensions(&self) -> &[&str] {
        &["hexmap", "tmx", "tmj"]
    }
}

#[derive(TypePath)]
pub(super) struct TilesetLoader;

impl AssetLoader for TilesetLoader {
    type Asset = TilesetAsset;
    type Settings = ();
    type Error = FileError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<TilesetAsset, FileError> {
        let open =
            |path: &Path, files: &Fetched| tileset::open(path, files, &TerrainKinds::default());
        fetch(reader, context, open).await.map(TilesetAsset)
    }

    fn extensions(&self) -> &[&str] {
        &[tileset::EXTENSION]
    }
}

/// Opens the file being loaded, fetching what it asks for until it asks for nothing more. Bevy
/// notes each file fetched, and loads this one again when any of them changes.
async fn fetch<T>(
    reader: &mut dyn Reader,
    context: &mut LoadContext<'_>,
    open: fn(&Path, &Fetched) -> Result<T, FileError>,
) -> Result<T, FileError> {
    let own = context.path().clone();
    let (mut files, mut bytes) = (Fetched::default(), Vec::new());
    // One byte past the limit is enough for the file to be refused.
    reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
    files.insert(own.path(), Some(bytes));
    loop {
        let attempt = open(own.path(), &files);
        let wanted = files.wanted();
        if wanted.is_empty() {
            return attempt;
        }
        for path in wanted {
            let asset = AssetPath::from_path(&path).with_source(own.source().clone());
            // Like any asset, a file may not reach outside its source's folder.
            let bytes = if asset.is_unapproved() {
                None
            } else {
                context.read_asset_bytes(asset).await.ok()
            };
            files.insert(&path, bytes);
        }
    }
}
