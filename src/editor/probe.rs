//! Reports what is on screen, for tests that drive the real program with a mouse or a finger.
//! It does nothing unless the platform asks for it.

use bevy::{diagnostic::FrameCount, platform::time::Instant, prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiContext, EguiOutput,
    egui::accesskit::{Action, Role},
};
use serde::Serialize;
use serde_json::json;

use super::{autosave::Autosave, host::Host, platform};
use crate::{
    ecs::{Generation, Mode, WorldMap},
    view::{Awake, Viewport},
};

pub(super) fn plugin(app: &mut App) {
    if platform::is_probed() {
        app.init_resource::<Stopwatch>().add_systems(First, wake).add_systems(Last, report);
    }
}

/// Times the frames that follow one another with no progress on screen.
#[derive(Resource, Default)]
struct Stopwatch {
    /// When the last frame ended, or the editor woke; `None` while it may sleep.
    lap_began: Option<Instant>,
    shows_progress: bool,
    /// Each frame that is longer than all since, oldest first.
    longest: Vec<Lap>,
}

#[derive(Serialize)]
struct Lap {
    frame: u32,
    milliseconds: f64,
}

impl Stopwatch {
    fn end_frame(&mut self, frame: u32, may_sleep: bool, shows_progress: bool) {
        if let Some(began) = self.lap_began.filter(|_| !self.shows_progress) {
            let milliseconds = began.elapsed().as_secs_f64() * 1000.0;
            self.longest.retain(|lap| lap.milliseconds > milliseconds);
            self.longest.push(Lap { frame, milliseconds });
        }
        (self.lap_began, self.shows_progress) = ((!may_sleep).then(Instant::now), shows_progress);
    }
}

fn wake(mut stopwatch: ResMut<Stopwatch>) {
    stopwatch.lap_began.get_or_insert_with(Instant::now);
}

fn report(
    egui: Single<(&mut EguiContext, &EguiOutput)>,
    mut stopwatch: ResMut<Stopwatch>,
    window: Single<&Window, With<PrimaryWindow>>,
    frame: Res<FrameCount>,
    awake: Res<Awake>,
    host: Res<Host>,
    autosave: Res<Autosave>,
    generation: Res<Generation>,
    mode: Res<State<Mode>>,
    viewport: Res<Viewport>,
    map: Res<WorldMap>,
) {
    let (mut context, output) = egui.into_inner();
    context.get_mut().enable_accesskit();
    let nodes = output.platform_output.accesskit_update.iter().flat_map(|update| &update.nodes);
    let shows_progress = nodes.clone().any(|(_, node)| node.role() == Role::ProgressIndicator);
    stopwatch.end_frame(frame.0, awake.is_settled(), shows_progress);
    let widgets = nodes.filter_map(|(_, node)| {
        let (name, at) = (node.label().or(node.value())?, node.bounds()?);
        let (rect, control) = ([at.x0, at.y0, at.x1, at.y1], node.supports_action(Action::Focus));
        Some(json!({ "name": name, "value": node.value(), "rect": rect, "control": control }))
    });
    let to_window = map.geometry().lattice_to_pixels() * viewport.zoom;
    let is_busy = generation.is_busy() || autosave.is_writing() || host.doing().next().is_some();
    let report = json!({
        "frame": frame.0,
        "settled": awake.is_settled() && !is_busy,
        "longest_frames": stopwatch.longest,
        "title": window.title,
        "fullscreen": platform::is_fullscreen(&window),
        "mode": format!("{:?}", mode.get()),
        "window": viewport.size(),
        "zoom": viewport.zoom,
        "size": map.size().to_string(),
        "layout": map.layout().name(),
        // Where cell 0,0 would be if it were not shifted, and where a column and a row lead.
        "origin": viewport.to_window(Vec2::ZERO),
        "column": to_window.x_axis,
        "row": to_window.y_axis,
        "widgets": widgets.collect::<Vec<_>>(),
    });
    platform::report(&report.to_string());
}
