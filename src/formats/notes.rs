//! Telling the user what was missing from a map or not carried over.

use super::FileError;

/// What a user is told once when a map opens.
#[derive(Default)]
pub(super) struct Notes(Vec<String>);

impl Notes {
    const MOST: usize = 40;

    pub fn add(&mut self, note: impl Into<String>) {
        let note = note.into();
        if self.0.len() == Self::MOST {
            self.0.push("There is more of the same.".to_owned());
        } else if self.0.len() < Self::MOST && !self.0.contains(&note) {
            self.0.push(note);
        }
    }

    /// A tileset or image could not be had.
    pub fn missing(&mut self, why: &FileError) {
        self.add(format!("{why}; its tiles are drawn in flat colours."));
    }

    pub fn into_lines(self) -> Vec<String> {
        self.0
    }
}
