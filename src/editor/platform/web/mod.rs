//! Files, settings and the window in a browser.

mod address;
mod js;
mod link;
mod page;
mod slot;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{prelude::*, window::WindowTheme};
pub(in crate::editor) use js::{is_probed, report};
pub(in crate::editor) use slot::Slot;
use wasm_bindgen::JsCast;

use crate::{
    editor::{
        Storage,
        host::{Host, Purpose},
    },
    formats::{FileError, MAX_FILE_BYTES, Memory},
};

pub(in crate::editor) fn plugin(app: &mut App) {
    js::limit_files(MAX_FILE_BYTES);
    app.add_plugins((page::plugin, address::plugin)).add_systems(PreUpdate, open_uploaded);
}

pub(in crate::editor) fn random_seed() -> u64 {
    (js_sys::Math::random() * 1e6) as u64
}

/// A job takes the page's only thread, so the frame that announces it has to be shown first.
pub(in crate::editor) async fn announcement() {
    js::outcome(js::painted()).await.ok();
}

pub(in crate::editor) const fn data_folder() -> Option<PathBuf> {
    None
}

pub(in crate::editor) fn load_settings(_: &Storage) -> Option<String> {
    js::load_settings()
}

pub(in crate::editor) fn store_settings(_: &Storage, text: &str) -> Result<(), FileError> {
    js::store_settings(text).map_err(js::failure)
}

pub(in crate::editor) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    js::download(&name, bytes).map_err(js::failure)
}

pub(in crate::editor) fn write_files(
    _: &Path,
    files: &[crate::formats::OutputFile],
) -> Result<(), FileError> {
    files.iter().try_for_each(|file| write_file(file.name.as_ref(), &file.bytes))
}

pub(in crate::editor) fn prefers_dark(window: &Window) -> bool {
    window.window_theme == Some(WindowTheme::Dark)
}

/// The page is asked, since the user can leave fullscreen without the window hearing of it.
pub(in crate::editor) fn is_fullscreen(_: &Window) -> bool {
    js::is_fullscreen()
}

pub(in crate::editor) fn set_fullscreen(_: &mut Window, fullscreen: bool) {
    js::set_fullscreen(fullscreen);
}

/// Asks for a file to read, with those that it refers to.
pub(in crate::editor) fn choose_source(_: &mut Host, purpose: Purpose, _: Option<&Path>) {
    js::choose_files(purpose == Purpose::OpenTileset);
}

/// The browser decides where a download goes, so there is nothing to ask.
pub(in crate::editor) fn choose_target(host: &mut Host, purpose: Purpose, suggested: PathBuf) {
    host.deliver(purpose.target(suggested));
}

fn open_uploaded(mut host: ResMut<Host>) {
    let Some(uploaded) = js::take_files() else { return };
    let mut files = Memory::default();
    for file in uploaded.iter().map(JsCast::unchecked_into::<js::Document>) {
        files.insert(file.name(), file.bytes());
    }
    let paths = files.paths().map(PathBuf::from).collect();
    let wanted = if js::wants_tileset() { Purpose::OpenTileset } else { Purpose::OpenMap };
    if let Some(delivery) = super::principal(wanted, paths, Arc::new(files)) {
        host.deliver(delivery);
    }
}
