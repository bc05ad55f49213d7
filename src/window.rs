//! Opens the editor's window.

use std::{process::ExitCode, time::Duration};

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::WindowResizeConstraints,
    winit::{UpdateMode, WinitSettings},
};
use hexfield::editor::{EditorPlugin, Start};

/// Runs the editor until its window closes.
pub fn run(start: Start) -> ExitCode {
    #[cfg(not(target_arch = "wasm32"))]
    if let Err(cause) = native::check_system() {
        eprintln!("error: {cause}. The subcommands need no window: see hexfield --help");
        return ExitCode::FAILURE;
    }
    let window = Window {
        title: "Hexfield".into(),
        resolution: (1280, 800).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 1.0,
            min_height: 1.0,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        // The editor asks about unsaved work before it closes.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(AssetPlugin { watch_for_changes_override: Some(false), ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        // An app that sleeps cannot wait for frames in which shaders are compiled.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    // Drawing a frame behind would add that much lag to the pointer.
    #[cfg(not(target_arch = "wasm32"))]
    let plugins = plugins.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();

    let asleep = UpdateMode::reactive_low_power(Duration::from_mins(10));
    let exit = App::new()
        .insert_resource(start)
        .insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .add_plugins((plugins, EditorPlugin))
        .run();
    if exit.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use bevy::tasks::block_on;

    /// Bevy panics without a display or a GPU, so look for both first.
    pub fn check_system() -> Result<(), &'static str> {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let has_display =
            is_set("DISPLAY") || cfg!(feature = "wayland") && is_set("WAYLAND_DISPLAY");
        if cfg!(all(unix, not(target_os = "macos"))) && !has_display {
            return Err("there is no display to open the editor on (DISPLAY is not set)");
        }
        let gpu =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        match block_on(gpu.request_adapter(&wgpu::RequestAdapterOptions::default())) {
            Ok(_) => Ok(()),
            Err(_) => Err("no GPU was found; install a Vulkan driver, such as mesa-vulkan-drivers"),
        }
    }
}
