//! The Hexfield program.

#[cfg(all(feature = "editor", not(target_arch = "wasm32")))]
mod missing_system;
#[cfg(feature = "editor")]
mod window;

fn main() {
    #[cfg(feature = "editor")]
    window::run(hexfield::editor::Start::default());
}
