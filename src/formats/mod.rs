//! Reading and writing maps and pictures.
//!
//! [`open`] reads a map of any format from any source of [`Files`].

#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod error;
mod files;
pub mod hexmap;
mod json;
mod kinds;
mod open;
pub mod picture;
mod text;

#[cfg(not(target_arch = "wasm32"))]
pub use disk::{Disk, write_atomically, write_atomically_with};
pub use error::FileError;
pub use files::{Fetched, Files, MAX_FILE_BYTES, Memory};
pub use open::{Format, Opened, open};
