//! Reading files, and those that they refer to, through Bevy's asset sources.

use std::path::{Path, PathBuf};

use bevy::{
    asset::{AssetLoader, AssetPath, AsyncReadExt, LoadContext, io::Reader},
    prelude::*,
    tasks::futures_lite::StreamExt,
};

use super::{MapAsset, TilesetAsset};
use crate::formats::{
    self, Fetched, FileError, MAX_FILE_BYTES, letter_case::entry_called, tileset,
};

#[derive(TypePath)]
pub(super) struct MapLoader(pub(super) AssetServer);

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
        let opened =
            fetch(&self.0, reader, context, |path, files| formats::open(path, files)).await?;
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
pub(super) struct TilesetLoader(pub(super) AssetServer);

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
        let open = |path: &Path, files: &Fetched| tileset::open_for(path, files, None);
        fetch(&self.0, reader, context, open).await.map(TilesetAsset)
    }

    fn extensions(&self) -> &[&str] {
        &[tileset::EXTENSION]
    }
}

/// Opens the file being loaded, fetching what it asks for until it asks for nothing more. Bevy
/// notes each file fetched, and loads this one again when any of them changes.
async fn fetch<T>(
    server: &AssetServer,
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
            let bytes = read_referred(server, context, &path).await;
            files.insert(&path, bytes);
        }
    }
}

/// Reads a file from the source of the one being loaded, in any letter case.
async fn read_referred(
    server: &AssetServer,
    context: &mut LoadContext<'_>,
    path: &Path,
) -> Option<Vec<u8>> {
    let source = context.path().source().clone_owned();
    let asset = |path: &Path| AssetPath::from(path.to_owned()).with_source(source.clone());
    // Like any asset, a file may not reach outside its source's folder.
    if asset(path).is_unapproved() {
        return None;
    }
    if let Ok(bytes) = context.read_asset_bytes(asset(path)).await {
        return Some(bytes);
    }
    let (reader, mut found) = (server.get_source(&source).ok()?.reader(), PathBuf::new());
    for name in path {
        let entries: Vec<_> = reader.read_directory(&found).await.ok()?.collect().await;
        found = entry_called(name, entries.into_iter())?;
    }
    context.read_asset_bytes(asset(&found)).await.ok()
}
