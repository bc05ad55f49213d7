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
    crate::missing_system::explain_panics();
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
