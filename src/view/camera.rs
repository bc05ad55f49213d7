//! Keeps Bevy's camera and the [`Viewport`] in agreement.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    input::gestures::PinchGesture,
    prelude::*,
    window::PrimaryWindow,
};
use bevy_pancam::{DirectionKeys, PanCam, PanCamPlugin, PanCamSystems};

use super::{Awake, Controls, ViewSystems, Viewport, to_world};
use crate::ecs::{HexfieldSystems, WorldMap};

pub(super) fn plugin(app: &mut App) {
    if !app.is_plugin_added::<PanCamPlugin>() {
        app.add_plugins(PanCamPlugin);
    }
    app.configure_sets(Update, PanCamSystems.in_set(ViewSystems::PanCam)).add_systems(
        Update,
        (
            (prepare_pancam.before(PanCamSystems), follow_pancam.after(PanCamSystems))
                .in_set(ViewSystems::PanCam),
            (measure_window, settle).chain().in_set(ViewSystems::Settle),
            // A game may move the view again as it presents its results.
            settle.after(HexfieldSystems::Present).before(ViewSystems::Prepare),
        ),
    );
}

const GRAB_BUTTONS: [MouseButton; 2] = [MouseButton::Middle, MouseButton::Right];

/// The camera that shows the map. Spawn one, and move it through the [`Viewport`].
#[derive(Component, Debug, Default)]
#[require(Camera2d, PanCam = pancam(), Tonemapping::None, DebandDither::Disabled)]
pub struct MapCamera;

/// `PanCam` drags with the middle and right buttons and zooms on a trackpad pinch. It has no click
/// threshold, its wheel zoom is linear and its keys jump after a sleep, so those are done here.
fn pancam() -> PanCam {
    PanCam {
        grab_buttons: GRAB_BUTTONS.into(),
        move_keys: DirectionKeys::NONE,
        mouse_wheel_sensitivity: 0.0,
        min_scale: Viewport::MAX_ZOOM.recip(),
        ..default()
    }
}

fn prepare_pancam(
    mut pancam: Single<&mut PanCam, With<MapCamera>>,
    window: Single<&Window, With<PrimaryWindow>>,
    buttons: Res<ButtonInput<MouseButton>>,
    controls: Res<Controls>,
    viewport: Res<Viewport>,
    map: Res<WorldMap>,
) {
    // A drag belongs to whatever it started on.
    if buttons.any_just_pressed(GRAB_BUTTONS) || !buttons.any_pressed(GRAB_BUTTONS) {
        pancam.enabled = window.cursor_position().is_some_and(|at| !controls.covers(at));
    }
    pancam.max_scale = viewport.min_zoom(&map).recip();
}

fn follow_pancam(
    camera: Single<(&Transform, &Projection), With<MapCamera>>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut pinches: MessageReader<PinchGesture>,
    mut viewport: ResMut<Viewport>,
) {
    let pinched = pinches.read().count() > 0;
    let in_use = pinched || buttons.any_pressed(GRAB_BUTTONS);
    if in_use && let (transform, Projection::Orthographic(projection)) = *camera {
        let (centre, zoom) = (to_world(transform.translation.truncate()), projection.scale.recip());
        // In a window of no size, `PanCam` divides by zero.
        if !centre.is_finite() {
            viewport.set_changed();
        } else if centre != viewport.centre || pinched {
            viewport.look_at(centre, zoom);
        }
    }
}

fn measure_window(window: Single<&Window, With<PrimaryWindow>>, mut viewport: ResMut<Viewport>) {
    let (size, pixel_ratio) = (window.size().max(Vec2::ONE), window.scale_factor());
    viewport.set_if_neq(Viewport { size, pixel_ratio, ..viewport.clone() });
}

fn settle(
    camera: Single<(&mut Transform, &mut Projection, Ref<MapCamera>)>,
    mut viewport: ResMut<Viewport>,
    mut awake: ResMut<Awake>,
    map: Res<WorldMap>,
) {
    let (mut transform, mut projection, marker) = camera.into_inner();
    if !(viewport.is_changed() || map.is_changed() || marker.is_added()) {
        return;
    }
    viewport.set_if_neq(viewport.settled(&map));
    transform.translation = to_world(viewport.centre).extend(transform.translation.z);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = viewport.zoom.recip();
    }
    awake.keep();
}
