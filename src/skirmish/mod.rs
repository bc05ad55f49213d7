//! A small tactical game on the map in view. It uses only what any game could use.

use bevy::prelude::*;

/// Plays a skirmish while the [`Mode`](crate::ecs::Mode) is `Play`.
#[derive(Debug, Default)]
pub struct SkirmishPlugin;

impl Plugin for SkirmishPlugin {
    fn build(&self, _: &mut App) {}
}
