//! Keeping the files that a map was made from out of an export's way.

use std::{
    cell::RefCell,
    io,
    path::{Path, PathBuf},
};

use super::{FileError, Files, letter_case::in_any_case};

/// Notes down each file that is read through it.
pub struct Watched<'a> {
    files: &'a dyn Files,
    read: RefCell<Vec<PathBuf>>,
}

impl<'a> Watched<'a> {
    /// Reads from `files`.
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, read: RefCell::default() }
    }

    /// Notes down a file without reading it.
    pub(super) fn note(&self, path: &Path) {
        self.read.borrow_mut().push(path.into());
    }

    /// The files that have been read, in order.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.read.borrow().clone()
    }
}

impl Files for Watched<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.read(path).inspect(|_| self.note(path))
    }

    fn read_referred(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.read_referred(path).inspect(|_| self.note(path))
    }
}

/// Whether two paths lead to one file on disk.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Refuses to write to `path` if it is one of a map's [`originals`](super::Opened::originals), in any
/// letter case.
pub fn spare_originals(path: &Path, originals: &[PathBuf]) -> Result<(), FileError> {
    let Some(target) = in_any_case(path) else { return Ok(()) };
    let mut found = originals.iter().filter_map(|original| in_any_case(original));
    if found.any(|original| is_same_file(&target, &original)) {
        let cause = "the map is read from this original; choose another name";
        return Err(FileError::new(cause).in_file(path));
    }
    Ok(())
}
