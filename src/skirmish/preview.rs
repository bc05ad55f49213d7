//! What a click would do. All of it comes from the player's own view, so it betrays no hidden unit.

use bevy::prelude::*;

use super::orders::{Choice, Seat};
use crate::{
    grid::HexCoord,
    rules::{CommandError, Path, Shot, TeamView, Unit, UnitId},
    view::Pointer,
};

/// What is on a cell, for the selected unit.
#[derive(Debug, Clone)]
pub(super) enum Aim {
    Friend(Unit),
    /// With the selected unit's shot at it, if one is selected.
    Enemy(Unit, Option<Result<Shot, CommandError>>),
    Move(Path),
    /// Out of reach.
    Ground,
}

impl Aim {
    pub(super) fn at(view: TeamView, selected: Option<UnitId>, cell: HexCoord) -> Self {
        if let Some(friend) = view.own_units().find(|unit| unit.cell == cell) {
            return Self::Friend(friend.clone());
        }
        if let Some(enemy) = view.unit_at(cell) {
            return Self::Enemy(enemy.clone(), selected.map(|unit| view.shot(unit, enemy.id)));
        }
        // A path to a cell out of reach could take a search of the whole map.
        let reaches = |&unit: &UnitId| {
            view.reach(unit).is_ok_and(|places| places.iter().any(|place| place.cell == cell))
        };
        let path = selected.filter(reaches).and_then(|unit| view.path(unit, cell).ok());
        path.map_or(Self::Ground, Self::Move)
    }
}

/// The selected unit's options. It is empty unless the player may act.
#[derive(Resource, Debug, Default)]
pub(super) struct Preview {
    pub(super) unit: Option<Unit>,
    pub(super) reach: Vec<HexCoord>,
    /// The cells in reach that have a shot.
    pub(super) vantages: Vec<HexCoord>,
    /// The cell under the mouse or last tapped.
    pub(super) aim: Option<(HexCoord, Aim)>,
    /// The shots at each enemy's cell: from the end of the move aimed at, or else from here.
    pub(super) shots: Vec<(HexCoord, Shot)>,
}

pub(super) fn update(
    mut preview: ResMut<Preview>,
    mut last_focus: Local<Option<HexCoord>>,
    choice: Res<Choice>,
    pointer: Res<Pointer>,
    seat: Seat,
) {
    let focus = pointer.cell().or(choice.tapped);
    let refocused = std::mem::replace(&mut *last_focus, focus) != focus;
    if !(refocused || choice.is_changed() || seat.battle.is_changed()) {
        return;
    }
    *preview = Preview::default();
    if !seat.may_act() {
        return;
    }
    let view = seat.view();
    let unit = view.own_units().find(|unit| Some(unit.id) == choice.unit);
    preview.aim = focus.map(|cell| (cell, Aim::at(view, unit.map(|unit| unit.id), cell)));
    preview.unit = unit.cloned();
    let Some(unit) = unit.filter(|unit| !unit.has_attacked) else { return };

    let shots_from = |cell| {
        let shot = move |enemy| Shot::between(view.map(), &unit.at(cell), enemy).ok();
        view.enemies().filter_map(move |enemy| Some((enemy.cell, shot(enemy)?)))
    };
    let places = view.reach(unit.id).unwrap_or_default();
    preview.reach = places.iter().map(|place| place.cell).collect();
    let moves = preview.reach.iter().skip(1).copied();
    preview.vantages = moves.filter(|&cell| shots_from(cell).next().is_some()).collect();
    let stand = if let Some((cell, Aim::Move(_))) = preview.aim { cell } else { unit.cell };
    preview.shots = shots_from(stand).collect();
}
