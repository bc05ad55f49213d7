//! The Hexfield program.

#[cfg(feature = "editor")]
mod window;

fn main() {
    #[cfg(feature = "editor")]
    window::run(hexfield::editor::Start::default());
}
