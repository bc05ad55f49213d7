//! What differs between a desktop and a browser. Both sides offer the same items.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(not(target_arch = "wasm32"))]
mod native_slot;

#[cfg(not(target_arch = "wasm32"))]
pub(super) use {native::*, native_slot::Slot};
