//! Files, settings and the window on a desktop.

use std::{
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    window::{WindowMode, WindowTheme},
};
use rfd::FileDialog;

use crate::{
    editor::{
        Storage, export,
        host::{Delivery, Host, Picked, Purpose},
    },
    formats::{self, Disk, FileError, Format, OutputFile},
};

pub(in crate::editor) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, open_dropped);
}

const SETTINGS_FILE: &str = "settings.json";

/// A system with no file dialog answers as if one had been cancelled, but faster than anyone could.
const TOO_FAST_TO_BE_CANCELLED: Duration = Duration::from_millis(400);

pub(in crate::editor) fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// A job has a thread of its own, so it need not wait for the frame that announces it.
pub(in crate::editor) fn announcement() -> impl Future<Output = ()> {
    std::future::ready(())
}

pub(in crate::editor) fn data_folder() -> Option<PathBuf> {
    let usual = || directories::ProjectDirs::from("", "", "Hexfield");
    let chosen = std::env::var_os("HEXFIELD_DATA").map(PathBuf::from);
    chosen.or_else(|| Some(usual()?.data_local_dir().to_owned()))
}

pub(in crate::editor) fn load_settings(storage: &Storage) -> Option<String> {
    std::fs::read_to_string(storage.folder.as_ref()?.join(SETTINGS_FILE)).ok()
}

pub(in crate::editor) fn store_settings(storage: &Storage, text: &str) -> Result<(), FileError> {
    let Some(folder) = &storage.folder else { return Ok(()) };
    std::fs::create_dir_all(folder).map_err(|error| FileError::new(error).in_file(folder))?;
    write_file(&folder.join(SETTINGS_FILE), text.as_bytes())
}

pub(in crate::editor) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    formats::write_atomically(path, bytes)
}

pub(in crate::editor) fn write_files(folder: &Path, files: &[OutputFile]) -> Result<(), FileError> {
    formats::write_all_atomically(folder, files)
}

pub(in crate::editor) fn prefers_dark(window: &Window) -> bool {
    // X11 has no theme of its own to report, but the common desktops keep this setting.
    let ask_desktop = || {
        let arguments = ["get", "org.gnome.desktop.interface", "color-scheme"];
        let answer = std::process::Command::new("gsettings").args(arguments).output();
        answer.is_ok_and(|answer| answer.stdout.starts_with(b"'prefer-dark"))
    };
    window.window_theme.map_or_else(ask_desktop, |theme| theme == WindowTheme::Dark)
}

pub(in crate::editor) fn is_fullscreen(window: &Window) -> bool {
    window.mode != WindowMode::Windowed
}

pub(in crate::editor) fn set_fullscreen(window: &mut Window, fullscreen: bool) {
    let whole_screen = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    window.mode = if fullscreen { whole_screen } else { WindowMode::Windowed };
}

/// What a path that the user gave amounts to.
pub(in crate::editor) fn chosen(purpose: Purpose, path: PathBuf) -> Delivery {
    let path = std::path::absolute(&path).unwrap_or(path);
    match purpose {
        Purpose::Save | Purpose::Export => purpose.target(path),
        _ => Delivery::Source(purpose, Picked { path, files: Arc::new(Disk) }),
    }
}

/// Adds the extension of `model`, unless `path` has it already or names another kind of export.
pub(in crate::editor) fn with_extension_of(mut path: PathBuf, model: &Path) -> PathBuf {
    if let Some(wanted) = model.extension()
        && path.extension().is_none_or(|given| !given.eq_ignore_ascii_case(wanted))
        && !(export::can_write(model) && export::can_write(&path))
    {
        path.add_extension(wanted);
    }
    path
}

/// Asks for a file to read, starting beside `near`.
pub(in crate::editor) fn choose_source(host: &mut Host, purpose: Purpose, near: Option<&Path>) {
    let dialog = match purpose {
        Purpose::OpenTileset => FileDialog::new().add_filter("Tilesets", &["json"]),
        _ => FileDialog::new().add_filter("Maps", &Format::EXTENSIONS),
    };
    let dialog = near.and_then(Path::parent).into_iter().fold(dialog, FileDialog::set_directory);
    ask(host, purpose, PathBuf::new(), || dialog.pick_file());
}

/// Asks for a file to write.
pub(in crate::editor) fn choose_target(host: &mut Host, purpose: Purpose, suggested: PathBuf) {
    let suggested = std::path::absolute(&suggested).unwrap_or(suggested);
    let extension = suggested.extension().unwrap_or_default().to_string_lossy();
    let dialog = FileDialog::new()
        .add_filter(extension.to_uppercase(), &[&extension])
        .set_directory(suggested.parent().unwrap_or(&suggested))
        .set_file_name(suggested.file_name().unwrap_or_default().to_string_lossy());
    ask(host, purpose, suggested, || dialog.save_file());
}

/// The dialog has a thread to itself, so that autosaves go on while it is open.
fn ask(
    host: &mut Host,
    purpose: Purpose,
    suggested: PathBuf,
    show: impl FnOnce() -> Option<PathBuf> + Send + 'static,
) {
    let outbox = host.outbox();
    std::thread::spawn(move || {
        let opened = Instant::now();
        outbox.send(match show() {
            Some(path) => match with_extension_of(path.clone(), &suggested) {
                // The dialog asked about replacing the name that was typed, not this one.
                whole if whole != path && whole.exists() => Delivery::AskPath(purpose, whole),
                whole => chosen(purpose, whole),
            },
            None if opened.elapsed() < TOO_FAST_TO_BE_CANCELLED => {
                Delivery::AskPath(purpose, suggested)
            }
            None => Delivery::Cancelled,
        });
    });
}

fn open_dropped(mut drops: MessageReader<FileDragAndDrop>, mut host: ResMut<Host>) {
    let dropped = drops.read().filter_map(|event| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    if let Some(delivery) =
        super::principal(Purpose::OpenMap, dropped.cloned().collect(), Arc::new(Disk))
    {
        host.deliver(delivery);
    }
}

/// Names the file that [`report`] writes.
const PROBE: &str = "HEXFIELD_PROBE";

pub(in crate::editor) fn is_probed() -> bool {
    std::env::var_os(PROBE).is_some()
}

pub(in crate::editor) fn report(text: &str) {
    if let Some(path) = std::env::var_os(PROBE)
        && let Err(error) = std::fs::write(path, text)
    {
        warn_once!("{PROBE}: {error}");
    }
}
