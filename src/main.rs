//! The Hexfield program: the editor, and subcommands that need no window.

#[cfg(all(feature = "editor", not(target_arch = "wasm32")))]
mod missing_system;
#[cfg(feature = "editor")]
mod window;

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(feature = "cli")]
    let launch = match hexfield::cli::run() {
        hexfield::cli::Outcome::Done(code) => return code,
        hexfield::cli::Outcome::Edit(launch) => *launch,
    };
    cfg_select! {
        all(feature = "editor", feature = "cli") => {
            let hexfield::cli::Launch { map, recipe, path, originals, notes } = launch;
            window::run(hexfield::editor::Start { map, recipe, path, originals, notes })
        }
        feature = "editor" => {
            window::run(hexfield::editor::Start::default())
        }
        _ => {
            #[cfg(feature = "cli")]
            drop(launch);
            eprintln!("error: this build has no editor; see --help for its subcommands");
            ExitCode::FAILURE
        }
    }
}
