//! Orders, and what a game may do in the middle of a battle.

use bevy::prelude::*;
use hexfield::{
    prelude::*,
    rules::{BattleCommand, BattleEvent, CommandError, Outcome, UnitKind, skirmish},
    tactics::{ComputerPlayer, ComputerPlugin, Recruit, Refused, Report, WorldBattle},
};

use crate::game::{BLUE, Game, RED, at, paint};

#[test]
fn an_order_moves_the_entity_and_is_reported_to_those_who_see_it() {
    let mut game = Game::new();
    let scout = game.spawn(BLUE, at(2, 2));
    game.spawn(RED, at(30, 20));
    game.walk(scout, at(3, 2));
    let unit = game.unit(scout).clone();
    assert_eq!((unit.cell, unit.movement), (at(3, 2), 3));
    let event = BattleEvent::Stepped { unit: unit.id, from: at(2, 2), to: at(3, 2) };
    assert_eq!(game.take::<Report>(), [Report { event, witnesses: vec![BLUE] }]);
}

#[test]
fn an_order_that_breaks_a_rule_is_refused_with_the_reason() {
    let mut game = Game::new();
    let scout = game.spawn(BLUE, at(2, 2));
    game.spawn(RED, at(30, 20));
    game.walk(scout, at(9, 2));
    assert_eq!(game.take::<Refused>()[0].error, CommandError::TooFar { cost: 7, left: 4 });
    game.order(RED, BattleCommand::EndTurn);
    assert_eq!(game.take::<Refused>()[0].error, CommandError::NotItsTurn);
    assert!(game.battle().history().is_empty());
}

#[test]
fn units_join_and_leave_in_mid_battle() {
    let mut game = Game::new();
    game.spawn(BLUE, at(2, 2));
    let guard = game.spawn(RED, at(5, 2));
    game.order(BLUE, BattleCommand::EndTurn);

    let crowded = game.spawn(RED, at(5, 2));
    assert!(game.world().get_entity(crowded).is_err());

    game.world_mut().despawn(guard);
    let relief = game.spawn(RED, at(6, 2));
    assert_eq!((game.battle().units().count(), game.battle().outcome()), (2, None));
    game.walk(relief, at(5, 2));
    assert_eq!(game.unit(relief).cell, at(5, 2));

    game.world_mut().despawn(relief);
    game.update();
    assert_eq!(game.battle().outcome(), Some(Outcome::Victory(BLUE)));
    let last = game.take::<Report>().pop().unwrap();
    assert_eq!(last.event, BattleEvent::Ended(Outcome::Victory(BLUE)));
    assert_eq!(last.witnesses, [BLUE, RED]);
}

#[test]
fn a_recruit_takes_the_cell_of_a_unit_that_leaves_in_the_same_frame() {
    let mut game = Game::new();
    let [old, _] = [2, 3].map(|col| game.spawn(BLUE, at(col, 2)));
    game.spawn(RED, at(9, 9));
    game.world_mut().despawn(old);
    let new = game.spawn(BLUE, at(2, 2));
    assert_eq!(game.battle().occupancy().occupant(at(2, 2)), Some(game.unit(new).id));
}

#[test]
fn an_edit_of_the_map_changes_sight_and_paths_at_once() {
    let mut game = Game::new();
    let scout = game.spawn(BLUE, at(2, 2));
    let guard = game.spawn(RED, at(6, 2));
    assert!(!game.is_concealed(guard));
    paint(&mut game, at(4, 2), Terrain::HILL);
    assert!(game.is_concealed(guard));
    game.walk(scout, at(4, 2));
    assert!(matches!(game.take::<Refused>()[0].error, CommandError::NoPath(_)));
}

#[test]
fn a_new_battle_despawns_the_last_ones_units() {
    let mut game = Game::new();
    let old = game.spawn(BLUE, at(2, 2));
    let battle = skirmish::deploy(&Map::default(), at(20, 15), 1).unwrap();
    game.insert_resource(WorldBattle::new(battle)).update();
    assert!(game.world().get_entity(old).is_err());
    assert_eq!((game.units().len(), game.battle().units().count()), (10, 10));

    game.world_mut().remove_resource::<WorldBattle>();
    game.update();
    assert!(game.units().is_empty());
}

#[test]
fn computers_play_to_the_end_and_the_fallen_are_despawned() {
    let mut game = Game::new();
    game.add_plugins(ComputerPlugin);
    for (team, col) in [(BLUE, 10), (RED, 22)] {
        game.world_mut().spawn(ComputerPlayer::new(team));
        let recruits = [8, 10].map(|row| Recruit::new(team, UnitKind::new("Guard"), at(col, row)));
        game.world_mut().spawn_batch(recruits);
    }
    for _ in 0..500 {
        game.update();
        assert_eq!(game.take::<Refused>(), []);
    }
    let winner = game.battle().outcome().and_then(Outcome::winner).unwrap();
    let left = game.units();
    assert_eq!(left.len(), game.battle().units().count());
    assert!(left.iter().all(|(_, unit)| unit.team == winner));
}
