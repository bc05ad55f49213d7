//! Telling the user what was missing from a map or not carried over.

use super::FileError;

/// What a user is told once when a map opens.
#[derive(Default)]
pub(super) struct Notes {
    lines: Vec<String>,
    minor: usize,
}

impl Notes {
    const MOST_MINOR: usize = 40;

    /// A note that is always shown.
    pub fn add(&mut self, note: String) {
        if !self.lines.contains(&note) {
            self.lines.push(note);
        }
    }

    /// A note on one tile, image or object, of which a map may have thousands.
    pub fn add_minor(&mut self, note: String) {
        if self.minor <= Self::MOST_MINOR && !self.lines.contains(&note) {
            let has_room = self.minor < Self::MOST_MINOR;
            self.minor += 1;
            self.add(if has_room { note } else { "There is more of the same.".to_owned() });
        }
    }

    /// An image could not be had.
    pub fn missing(&mut self, why: &FileError) {
        self.add_minor(format!("{why}; its tiles are drawn in flat colours."));
    }

    pub fn into_lines(self) -> Vec<String> {
        self.lines
    }
}
