//! Running systems in turn.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

/// Runs systems in turn, not side by side. Background tasks keep their own threads.
///
/// Hexfield's systems take microseconds, which is less than handing them to another thread does.
/// Add it to an app that has no heavy systems of its own; no other plugin adds it.
#[derive(Debug, Default)]
pub struct OneThreadPlugin;

impl Plugin for OneThreadPlugin {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        let in_turn = |schedule: &mut Schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        };
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            in_turn(schedule);
        }
        // The extracting schedule is left alone, since its executor holds a setting of Bevy's.
        #[cfg(feature = "view")]
        if let Some(renderer) = app.get_sub_app_mut(bevy::render::RenderApp) {
            renderer.edit_schedule(bevy::render::Render, in_turn);
        }
    }
}
