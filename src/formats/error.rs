//! Errors that name the file, the place in it and the cause.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

/// Why a file could not be read or written. It prints as `file: place: cause`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    path: Option<PathBuf>,
    place: Option<String>,
    cause: String,
}

impl FileError {
    /// An error with no file or place as yet.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { path: None, place: None, cause: cause.to_string() }
    }

    pub(crate) fn cut_off() -> Self {
        Self::new("the file ends too soon; it may have been cut off")
    }

    /// Names the file, unless one is named already.
    pub fn in_file(mut self, path: &Path) -> Self {
        self.path.get_or_insert_with(|| path.to_owned());
        self
    }

    /// Names the part of the file that holds any place named so far.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        if self.path.is_none() {
            let inner = self.place.map(|inner| format!(", {inner}")).unwrap_or_default();
            self.place = Some(format!("{place}{inner}"));
        }
        self
    }

    /// Names the line and column of a byte of `text`.
    pub(crate) fn at_byte(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count();
        self.at(format_args!("line {}, column {}", before.matches('\n').count() + 1, column + 1))
    }

    /// The file at fault, which may be one that the opened file refers to.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        let text = error.to_string();
        Self::new(text.split(" (os error").next().unwrap_or(&text))
    }
}

/// Turns any error into a [`FileError`] at a place.
pub(crate) trait At<T> {
    fn at(self, place: impl fmt::Display) -> Result<T, FileError>;
}

impl<T, E: fmt::Display> At<T> for Result<T, E> {
    fn at(self, place: impl fmt::Display) -> Result<T, FileError> {
        self.map_err(|cause| FileError::new(cause).at(place))
    }
}
