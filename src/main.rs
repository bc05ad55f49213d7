//! The Hexfield program.

#[cfg(all(feature = "editor", not(target_arch = "wasm32")))]
mod missing_system;
#[cfg(feature = "editor")]
mod window;

fn main() -> std::process::ExitCode {
    #[cfg(feature = "cli")]
    if let hexfield::cli::Outcome::Done(code) = hexfield::cli::run() {
        return code;
    }
    #[cfg(feature = "editor")]
    window::run(hexfield::editor::Start::default());
    std::process::ExitCode::SUCCESS
}
