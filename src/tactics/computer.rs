//! The computer player.

use bevy::prelude::*;

use super::{BattlePlugin, Order, WorldBattle, battle::BattleSystems};
use crate::{
    ecs::{WorldMap, require, was_built},
    rules::{Computer, Team},
};

/// Gives the orders of each [`ComputerPlayer`], one a frame.
#[derive(Debug, Default)]
pub struct ComputerPlugin;

impl Plugin for ComputerPlugin {
    fn build(&self, app: &mut App) {
        if was_built::<Self>(app) {
            return;
        }
        require::<BattlePlugin>(app);
        app.add_observer(forget).add_systems(Update, decide.in_set(BattleSystems::Decide));
    }
}

/// Plays a team for as long as its entity lives. It knows only what that team's units see.
#[derive(Component, Debug, Clone)]
pub struct ComputerPlayer {
    team: Team,
    computer: Computer,
}

impl ComputerPlayer {
    /// A player for `team`.
    pub fn new(team: Team) -> Self {
        Self { team, computer: Computer::default() }
    }
}

fn decide(
    mut players: Query<&mut ComputerPlayer>,
    mut orders: MessageWriter<Order>,
    battle: Res<WorldBattle>,
    map: Res<WorldMap>,
) {
    if let Some(mut player) = players.iter_mut().find(|player| battle.awaits(player.team)) {
        let team = player.team;
        orders
            .write(Order { team, command: player.computer.next_command(battle.view(&map, team)) });
    }
}

fn forget(_: On<Discard, WorldBattle>, mut players: Query<&mut ComputerPlayer>) {
    for mut player in &mut players {
        player.computer = Computer::default();
    }
}
