//! The units on the map.

use bevy::prelude::*;

use super::{
    emblems::{token, token_radius},
    orders::Seat,
};
use crate::{ecs::Mode, rules::Unit, tactics::Concealed, view::Figure};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|added: On<Add, Unit>, mut commands: Commands, mode: Res<State<Mode>>| {
        if *mode.get() == Mode::Play {
            commands.entity(added.entity).insert((Figure::default(), Spent(false)));
        }
    });
}

/// Whether one of the player's units has nothing left to do this turn.
#[derive(Component, PartialEq)]
pub(super) struct Spent(pub(super) bool);

/// The units that the player sees, as they are drawn.
pub(super) type Shown<'w, 's> = Query<'w, 's, (&'static Unit, &'static Spent), Without<Concealed>>;

pub(super) fn draw(mut units: Query<(Ref<Unit>, &mut Figure, &mut Spent)>, seat: Seat) {
    for (unit, mut figure, mut spent) in &mut units {
        if seat.battle.is_changed() && !(seat.has_turn() && seat.battle.is_busy()) {
            let is_own = unit.team == seat.audience.0;
            spent.set_if_neq(Spent(is_own && seat.has_turn() && !seat.is_ready(&unit)));
        }
        if unit.is_changed() || spent.is_changed() {
            *figure = token(&unit, token_radius(seat.map.geometry()), spent.0);
        }
    }
}
