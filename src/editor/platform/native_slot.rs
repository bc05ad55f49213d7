//! Autosaves on disk. Each window has a folder of its own and holds a lock in it while it runs;
//! the system releases the lock however the program ends.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::{
    editor::Storage,
    formats::{Disk, FileError, Files, write_atomically},
};

const MAP: &str = "map.hexmap";
const SOURCE: &str = "source.txt";
const LOCK: &str = "lock";
/// What a map that cannot be read is renamed to: kept for the user, and not tried again.
const DAMAGED: &str = "damaged.hexmap";

/// A folder that this window has locked.
struct Claim {
    folder: PathBuf,
    lock: File,
}

impl Claim {
    fn of(folder: PathBuf) -> io::Result<Self> {
        let lock = File::create(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Self { folder, lock })
    }

    fn fresh(root: &Path) -> io::Result<Self> {
        fs::create_dir_all(root)?;
        Self::of(tempfile::Builder::new().prefix("window-").tempdir_in(root)?.keep())
    }

    fn remove(self) -> Result<(), FileError> {
        // The map goes while the lock is held, and the folder after it, as Windows requires.
        let removed = fs::remove_file(self.folder.join(MAP));
        drop(self.lock);
        fs::remove_dir_all(&self.folder).ok();
        match removed {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(at(&self.folder)(error)),
            _ => Ok(()),
        }
    }
}

fn at(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |error| FileError::new(error).in_file(path)
}

#[derive(Default)]
struct State {
    /// Where all windows' folders are; `None` once nothing more is to be kept.
    root: Option<PathBuf>,
    claim: Option<Claim>,
}

/// This window's autosave.
pub(in crate::editor) struct Slot(Mutex<State>);

#[expect(clippy::unused_async, reason = "a browser's storage answers later")]
impl Slot {
    pub(in crate::editor) fn new(storage: &Storage) -> Self {
        let root = storage.folder.as_ref().map(|folder| folder.join("autosave"));
        Self(Mutex::new(State { root, claim: None }))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Claims the newest folder that holds a map and that no window has locked.
    fn newest_abandoned(&self) -> Option<Claim> {
        let folders = fs::read_dir(self.state().root.as_ref()?).ok()?.flatten();
        let mut dated: Vec<_> = folders
            .filter_map(|entry| {
                Some((entry.path().join(MAP).metadata().ok()?.modified().ok()?, entry.path()))
            })
            .collect();
        dated.sort();
        dated.into_iter().rev().find_map(|(_, folder)| Claim::of(folder).ok())
    }

    pub(in crate::editor) fn has_abandoned_work(&self) -> bool {
        self.newest_abandoned().is_some()
    }

    /// Reads the newest abandoned work and makes its folder this window's own.
    pub(in crate::editor) fn adopt<T>(
        &self,
        read: impl FnOnce(&[u8], Option<PathBuf>) -> Result<T, FileError>,
    ) -> Option<Result<T, FileError>> {
        let claim = self.newest_abandoned()?;
        let (map, damaged) = (claim.folder.join(MAP), claim.folder.join(DAMAGED));
        let source = fs::read_to_string(claim.folder.join(SOURCE)).ok();
        let source = source.filter(|source| !source.is_empty()).map(PathBuf::from);
        let work = Disk.read(&map).map_err(at(&map)).and_then(|bytes| {
            read(&bytes, source).map_err(|error| {
                error.in_file(if fs::rename(&map, &damaged).is_ok() { &damaged } else { &map })
            })
        });
        if work.is_ok()
            && let Some(own) = self.state().claim.replace(claim)
        {
            // At worst, work that the user gave up is offered again.
            own.remove().ok();
        }
        Some(work)
    }

    /// Waits for a good moment to write a map. With a thread to itself, any moment is.
    pub(in crate::editor) async fn lull(&self, _cells: usize) {}

    pub(in crate::editor) async fn write(
        &self,
        map: String,
        source: Option<PathBuf>,
    ) -> Result<(), FileError> {
        let State { root: Some(root), claim } = &mut *self.state() else { return Ok(()) };
        let claim = match claim {
            Some(claim) => claim,
            None => claim.insert(Claim::fresh(root).map_err(at(root))?),
        };
        // A map must never be paired with another's file, so the name is blank while it changes.
        let (name, source) = (claim.folder.join(SOURCE), source.unwrap_or_default());
        let source = source.to_str().unwrap_or_default();
        let renamed = fs::read_to_string(&name).unwrap_or_default() != source;
        if renamed {
            write_atomically(&name, "")?;
        }
        write_atomically(&claim.folder.join(MAP), map)?;
        if renamed { write_atomically(&name, source) } else { Ok(()) }
    }

    pub(in crate::editor) async fn clear(&self) -> Result<(), FileError> {
        self.state().claim.take().map_or(Ok(()), Claim::remove)
    }

    /// Clears the slot, and turns away a write that is still on its way.
    pub(in crate::editor) fn close(&self) {
        if let Some(claim) = std::mem::take(&mut *self.state()).claim {
            claim.remove().ok();
        }
    }
}
