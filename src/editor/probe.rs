//! Reports what is on screen, for tests that drive the real program with a mouse or a finger.
//! It does nothing unless the platform asks for it.

use bevy::{diagnostic::FrameCount, prelude::*, window::PrimaryWindow};
use bevy_egui::{EguiContext, EguiOutput, egui::accesskit::Action};
use serde_json::json;

use super::{host::Host, platform};
use crate::{
    ecs::{Generation, Mode, WorldMap},
    view::{Awake, Viewport},
};

pub(super) fn plugin(app: &mut App) {
    if platform::is_probed() {
        app.add_systems(Last, report);
    }
}

fn report(
    egui: Single<(&mut EguiContext, &EguiOutput)>,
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
    let widgets = nodes.filter_map(|(_, node)| {
        let (name, at) = (node.label().or(node.value())?, node.bounds()?);
        let (rect, control) = ([at.x0, at.y0, at.x1, at.y1], node.supports_action(Action::Focus));
        Some(json!({ "name": name, "value": node.value(), "rect": rect, "control": control }))
    });
    let to_window = map.geometry().lattice_to_pixels() * viewport.zoom;
    let report = json!({
        "frame": frame.0,
        "settled": awake.is_settled() && !generation.is_busy() && host.doing().next().is_none(),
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
