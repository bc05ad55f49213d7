//! Drawing a battle: units that walk, and fog.

use bevy::prelude::*;

use super::{Audience, Concealed, FogOfWar, Pace, WorldBattle};
use crate::{
    ecs::{HexfieldSystems, WorldMap, require, was_built},
    grid::HexCoord,
    map::{Changes, Colour},
    rules::{BattleEvent, FogState, Unit},
    view::{Awake, TintLayer, ViewPlugin, depth, to_world},
};

/// Shows what the [`Audience`] sees. Each unit's `Transform` walks from cell to cell, its
/// `Visibility` hides it while it is [`Concealed`], and a [`FogVeil`] draws the fog. It sets a
/// [`Pace`] that the eye can follow; insert another to change it.
#[derive(Debug, Default)]
pub struct TacticsViewPlugin;

impl Plugin for TacticsViewPlugin {
    fn build(&self, app: &mut App) {
        if was_built::<Self>(app) {
            return;
        }
        require::<ViewPlugin>(app);
        let pace = Pace(|event| match event {
            BattleEvent::Stepped { .. } => 0.12,
            BattleEvent::Attacked { .. } | BattleEvent::TurnBegan { .. } => 0.6,
            BattleEvent::Spotted { .. } | BattleEvent::Destroyed { .. } => 0.25,
            BattleEvent::Halted { .. } | BattleEvent::Ended(_) => 0.0,
        });
        app.insert_resource(pace).init_resource::<Audience>().add_systems(
            Update,
            (place_units.run_if(resource_exists::<WorldBattle>), draw_veil)
                .in_set(HexfieldSystems::Present),
        );
    }
}

/// Spawn one to darken what the [`Audience`] does not see: by the battle's fog if there is a
/// battle, and otherwise by the [`FogOfWar`].
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
#[require(TintLayer)]
pub struct FogVeil {
    /// The tint of cells that were never seen.
    pub unseen: Colour,
    /// The tint of cells that were seen before.
    pub remembered: Colour,
    /// The tint of cells in sight, which helps on ground that is dark already.
    pub in_sight: Colour,
}

impl Default for FogVeil {
    fn default() -> Self {
        let night = Colour::hex(0x10_18_40);
        Self {
            unseen: night.with_alpha(150),
            remembered: night.with_alpha(95),
            in_sight: Colour::CLEAR,
        }
    }
}

impl FogVeil {
    /// The layer holds only the `explored` cells, which on a large map are few. `None` is no fog.
    fn draw(
        self,
        layer: &mut TintLayer,
        changes: Changes,
        explored: Option<impl Iterator<Item = HexCoord>>,
        state: impl Fn(HexCoord) -> FogState,
    ) {
        let cells = match changes {
            Changes::Cells(cells) => cells,
            Changes::Everything => {
                let rest = if explored.is_some() { self.unseen } else { self.in_sight };
                *layer = TintLayer::everywhere(rest);
                explored.into_iter().flatten().collect()
            }
        };
        for cell in cells {
            let tint = match state(cell) {
                FogState::NeverSeen => self.unseen,
                FogState::Remembered => self.remembered,
                FogState::InSight => self.in_sight,
            };
            layer.set(cell, tint);
        }
    }
}

fn place_units(
    mut units: Query<(&Unit, Has<Concealed>, &mut Transform, Option<&mut Visibility>)>,
    mut awake: ResMut<Awake>,
    battle: Res<WorldBattle>,
    map: Res<WorldMap>,
) {
    if battle.is_changed() {
        awake.keep();
    }
    let centre = |cell| map.geometry().centre(cell);
    for (unit, concealed, mut transform, visibility) in &mut units {
        let walking = battle.playing().and_then(|playing| match playing.event {
            BattleEvent::Stepped { unit: walker, from, to } if walker == unit.id => {
                Some(centre(from).lerp(centre(to), playing.progress()))
            }
            _ => None,
        });
        let z = depth::MARKERS + if walking.is_some() { 3.0 } else { 2.0 };
        let translation = to_world(walking.unwrap_or(centre(unit.cell))).extend(z);
        transform.set_if_neq(Transform { translation, ..*transform });
        if let Some(mut visibility) = visibility {
            visibility.set_if_neq(if concealed {
                Visibility::Hidden
            } else {
                Visibility::Inherited
            });
        }
    }
}

fn draw_veil(
    veil: Single<(Ref<FogVeil>, &mut TintLayer)>,
    battle: Option<ResMut<WorldBattle>>,
    fog: Option<ResMut<FogOfWar>>,
    audience: Res<Audience>,
    map: Res<WorldMap>,
    mut stale: Local<bool>,
) {
    let ((veil, mut layer), team) = (veil.into_inner(), audience.0);
    *stale |= veil.is_changed() || audience.is_changed();
    let mut widen =
        |changes| if std::mem::take(&mut *stale) { Changes::Everything } else { changes };
    if let Some(mut battle) = battle {
        // While events play, the battle's fog is ahead of the picture.
        if battle.playing().is_none() {
            let changes = widen(battle.bypass_change_detection().battle.take_fog_changes(team));
            let view = battle.view(&map, team);
            veil.draw(&mut layer, changes, view.explored(), |cell| view.fog(cell));
        }
    } else if let Some(mut fog) = fog {
        let changes = widen(fog.bypass_change_detection().take_changes(team));
        veil.draw(&mut layer, changes, Some(fog.explored(team)), |cell| fog.state(team, cell));
    }
}
