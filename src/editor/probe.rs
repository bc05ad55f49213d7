//! Reports what is on screen, for tests that drive the real program with a mouse or a finger.
//! It does nothing unless the platform asks for it.

use std::time::Duration;

use bevy::{diagnostic::FrameCount, platform::time::Instant, prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiContext, EguiOutput,
    egui::accesskit::{Action, Role},
};
use serde_json::json;

use super::{host::Host, platform};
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
    settled: bool,
    /// Since the editor was last settled.
    longest: Duration,
}

fn wake(mut stopwatch: ResMut<Stopwatch>) {
    if stopwatch.settled {
        *stopwatch = Stopwatch::default();
    }
    stopwatch.lap_began.get_or_insert_with(Instant::now);
}

fn report(
    egui: Single<(&mut EguiContext, &EguiOutput)>,
    mut stopwatch: ResMut<Stopwatch>,
    window: Single<&Window, With<PrimaryWindow>>,
    frame: Res<FrameCount>,
    awake: Res<Awake>,
    host: Res<Host>,
    generation: Res<Generation>,
    mode: Res<State<Mode>>,
    viewport: Res<Viewport>,
    map: Res<WorldMap>,
) {
    let (mut context, output) = egui.into_inner();
    context.get_mut().enable_accesskit();
    let nodes = output.platform_output.accesskit_update.iter().flat_map(|update| &update.nodes);
    let settled = awake.is_settled() && !generation.is_busy() && host.doing().next().is_none();
    let lap = stopwatch.lap_began.filter(|_| !stopwatch.shows_progress);
    *stopwatch = Stopwatch {
        lap_began: (!awake.is_settled()).then(Instant::now),
        shows_progress: nodes.clone().any(|(_, node)| node.role() == Role::ProgressIndicator),
        settled,
        longest: stopwatch.longest.max(lap.map_or(Duration::ZERO, |began| began.elapsed())),
    };
    let widgets = nodes.filter_map(|(_, node)| {
        let (name, at) = (node.label().or(node.value())?, node.bounds()?);
        let (rect, control) = ([at.x0, at.y0, at.x1, at.y1], node.supports_action(Action::Focus));
        Some(json!({ "name": name, "value": node.value(), "rect": rect, "control": control }))
    });
    let to_window = map.geometry().lattice_to_pixels() * viewport.zoom;
    let report = json!({
        "frame": frame.0,
        "settled": settled,
        "longest_frame": stopwatch.longest.as_secs_f64() * 1000.0,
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
