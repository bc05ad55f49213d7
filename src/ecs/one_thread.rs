//! Running systems in turn.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

/// Runs the systems of every schedule in turn, on the thread that runs the schedule. Background
/// tasks keep their own threads.
///
/// Hexfield's systems take microseconds, which is less than handing them to another thread does.
/// Add it to an app that has no heavy systems of its own; no other plugin adds it.
#[derive(Debug, Default)]
pub struct OneThreadPlugin;

impl Plugin for OneThreadPlugin {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        for part in app.sub_apps_mut().iter_mut() {
            let Some(mut schedules) = part.world_mut().get_resource_mut::<Schedules>() else {
                continue;
            };
            for (_, schedule) in schedules.iter_mut() {
                schedule.set_executor(SingleThreadedExecutor::new());
            }
        }
    }
}
