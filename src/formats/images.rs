//! Loading the files that a map or tileset refers to, within the limits.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::UVec2;

use super::{FileError, Files};
use crate::map::{ArtError, SheetImage};

/// Where a reference in the file at `path` leads. It may have been written on Windows.
pub(super) fn beside(path: &Path, reference: &str) -> PathBuf {
    path.with_file_name("").join(reference.trim().replace('\\', "/"))
}

/// The images of one map.
pub(super) struct Images<'a> {
    pub files: &'a dyn Files,
    pixels_left: u64,
    loaded: HashMap<PathBuf, Result<Arc<SheetImage>, FileError>>,
}

impl<'a> Images<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, pixels_left: SheetImage::MAX_PIXELS, loaded: HashMap::new() }
    }

    /// Counts an image against the limit. Its file is kept too, so the larger of the two counts.
    fn keep(&mut self, image: SheetImage) -> Arc<SheetImage> {
        let weight = image.pixels().len().max(image.png().len() / 4);
        self.pixels_left = self.pixels_left.saturating_sub(weight as u64);
        Arc::new(image)
    }

    pub fn decode(&mut self, png: Vec<u8>) -> Result<Arc<SheetImage>, FileError> {
        let image = SheetImage::decode(png, self.pixels_left).map_err(FileError::new)?;
        Ok(self.keep(image))
    }

    /// Makes an image from the pixels that `rgba` gives, if there is room for it.
    pub fn encode(
        &mut self,
        size: UVec2,
        rgba: impl FnOnce() -> Vec<u8>,
    ) -> Result<Arc<SheetImage>, FileError> {
        if size.as_u64vec2().element_product() > self.pixels_left {
            return Err(FileError::new(ArtError::TooManyPixels));
        }
        Ok(self.keep(SheetImage::encode(size, rgba()).map_err(FileError::new)?))
    }

    pub fn load(&mut self, path: &Path) -> Result<Arc<SheetImage>, FileError> {
        if let Some(known) = self.loaded.get(path) {
            return known.clone();
        }
        let bytes = self.files.read_referred(path).map_err(FileError::from);
        let image = bytes.and_then(|png| self.decode(png)).map_err(|error| error.in_file(path));
        self.loaded.insert(path.to_owned(), image.clone());
        image
    }
}
