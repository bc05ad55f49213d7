//! Running systems in turn.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

/// Runs the main world's systems in turn, on one thread. Rendering and background tasks keep theirs.
///
/// Hexfield's systems take microseconds, which is less than handing them to another thread does.
/// Add it to an app that has no heavy systems of its own; no other plugin adds it.
#[derive(Debug, Default)]
pub struct OneThreadPlugin;

impl Plugin for OneThreadPlugin {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}
