//! The look and the widgets that the editor and the skirmish game share, on egui.

mod icons;
mod look;
mod widgets;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

pub(crate) use icons::Icon;
pub(crate) use look::{ACCENT, Colours, is_compact, to_egui};
pub(crate) use widgets::{
    Button, bare_text_box, bottom_bar, card, floating, name_widget, stepper, text_box,
};

use crate::ecs::was_built;
use crate::view::{Awake, Controls};

/// Sets up egui, and keeps input that lands on it away from the map.
#[derive(Debug, Default)]
pub(crate) struct UiPlugin;

/// Holds the systems that show interface, in [`EguiPrimaryContextPass`].
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct UiSystems;

impl Plugin for UiPlugin {
    fn build(&self, app: &mut App) {
        if was_built::<Self>(app) {
            return;
        }
        app.add_plugins(EguiPlugin { bindless_mode_array_size: None, ..default() }).add_systems(
            EguiPrimaryContextPass,
            (look::apply.before(UiSystems), shield_map.after(UiSystems)),
        );
    }
}

fn shield_map(
    mut contexts: EguiContexts,
    mut controls: ResMut<Controls>,
    mut awake: ResMut<Awake>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let owns_everything =
        ctx.any_popup_open() || ctx.memory(|memory| memory.top_modal_layer().is_some());
    let areas = if owns_everything {
        vec![egui::Rect::EVERYTHING]
    } else {
        ctx.memory(|memory| {
            let layers = memory.areas().visible_layer_ids().into_iter();
            let solid = layers.filter(|layer| {
                matches!(layer.order, egui::Order::Middle | egui::Order::Foreground)
            });
            let mut areas: Vec<_> = solid
                .filter_map(|layer| Some((layer.id.value(), memory.area_rect(layer.id)?)))
                .collect();
            areas.sort_by_key(|&(id, _)| id);
            areas.into_iter().map(|(_, area)| area).collect()
        })
    };
    let covered: Vec<_> = areas
        .iter()
        .map(|area| Rect::new(area.min.x, area.min.y, area.max.x, area.max.y))
        .collect();
    // A panel takes a frame to measure itself, and another to find its place.
    if std::mem::replace(&mut controls.covered, covered) != controls.covered {
        awake.keep();
    }
    controls.typing = owns_everything || ctx.egui_wants_keyboard_input();
    Ok(())
}
