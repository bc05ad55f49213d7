//! A small tactical game on the map in view. It uses the public API, and the editor's widgets.

mod bar;
mod camera;
mod effects;
mod emblems;
mod marks;
mod orders;
mod preview;
mod screens;
mod session;
#[cfg(test)]
mod tests;
mod tokens;
mod words;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::{
    ecs::{HexfieldSystems, Mode, ModesPlugin, require, was_built},
    tactics::{ComputerPlugin, TacticsViewPlugin, WorldBattle},
    ui::{UiPlugin, UiSystems},
};

/// Plays a skirmish while the [`Mode`] is `Play`. It never edits the map, and puts the camera back.
#[derive(Debug, Default)]
pub struct SkirmishPlugin;

impl Plugin for SkirmishPlugin {
    fn build(&self, app: &mut App) {
        if was_built::<Self>(app) {
            return;
        }
        require::<ModesPlugin>(app);
        require::<ComputerPlugin>(app);
        require::<TacticsViewPlugin>(app);
        require::<UiPlugin>(app);
        let fighting = || in_state(Mode::Play).and_then(resource_exists::<WorldBattle>);
        let present = (
            session::note_shots,
            session::hand_over,
            orders::keep_selection,
            preview::update,
            (
                marks::shade_fog,
                marks::draw,
                tokens::draw,
                camera::follow,
                effects::start,
                effects::play,
            )
                .chain(),
        );
        let fight_panels = (bar::show, screens::show).chain().run_if(fighting());
        app.add_plugins((session::plugin, camera::plugin, marks::plugin, tokens::plugin))
            .add_systems(
                Update,
                (
                    (orders::click, orders::press_keys).chain().in_set(HexfieldSystems::Edit),
                    present.chain().in_set(HexfieldSystems::Present),
                )
                    .run_if(fighting()),
            )
            .add_systems(
                EguiPrimaryContextPass,
                (screens::show_menu.run_if(in_state(Mode::Play)), fight_panels)
                    .chain()
                    .in_set(UiSystems),
            );
    }
}
