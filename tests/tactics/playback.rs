//! Events played one at a time, and what the audience is kept from.

use bevy::prelude::*;
use hexfield::{
    prelude::*,
    rules::{BattleCommand, BattleEvent, FogState, skirmish},
    tactics::{Audience, ComputerPlayer, ComputerPlugin, Pace, WorldBattle},
};

use crate::game::{BLUE, Game, RED, at, paint};

fn paced() -> Game {
    let mut game = Game::new();
    game.insert_resource(Pace(|_| 0.19));
    game
}

#[test]
fn a_move_is_played_step_by_step_and_an_enemy_appears_as_it_is_spotted() {
    let mut game = paced();
    let scout = game.spawn(BLUE, at(2, 2));
    let guard = game.spawn(RED, at(11, 2));
    game.walk(scout, at(6, 2));
    let mut frames = Vec::new();
    while game.battle().is_busy() {
        frames.push((game.unit(scout).cell.col, game.is_concealed(guard)));
        game.update();
    }
    frames.dedup();
    assert_eq!(frames, [(3, true), (4, true), (4, false)]);
}

#[test]
fn edits_and_despawns_in_mid_move_take_effect_when_it_ends() {
    let mut game = paced();
    let [scout, deserter] = [2, 20].map(|row| game.spawn(BLUE, at(2, row)));
    let guard = game.spawn(RED, at(8, 2));
    game.walk(scout, at(4, 2));
    game.world_mut().despawn(deserter);
    paint(&mut game, at(6, 2), Terrain::HILL);
    assert!(game.battle().is_busy() && !game.is_concealed(guard));
    for _ in 0..10 {
        game.update();
    }
    assert!(game.is_concealed(guard));
    assert_eq!(game.battle().units().count(), 2);
}

#[test]
fn a_hidden_move_takes_no_time() {
    let mut game = paced();
    let guard = game.spawn(RED, at(30, 20));
    game.spawn(BLUE, at(2, 2));
    game.order(BLUE, BattleCommand::EndTurn);
    while game.battle().is_busy() {
        game.update();
    }
    game.walk(guard, at(27, 20));
    assert!(game.battle().awaits(RED) && game.is_concealed(guard));
    assert_eq!(game.unit(guard).cell, at(27, 20));
}

#[test]
fn a_new_audience_is_shown_only_its_own_view_even_in_mid_event() {
    let mut game = Game::new();
    let [blue, red] = [(BLUE, 2), (RED, 30)].map(|(team, col)| game.spawn(team, at(col, 2)));
    game.insert_resource(Pace(|_| 100.0));
    game.order(BLUE, BattleCommand::EndTurn);
    game.insert_resource(Audience(RED)).update();
    assert_eq!([blue, red].map(|unit| game.is_concealed(unit)), [true, false]);
}

#[test]
fn no_frame_of_a_skirmish_shows_an_enemy_on_a_hidden_cell() {
    let mut enemies_shown = 0;
    for seed in 0..6 {
        let generator = Generator::ALL[seed as usize % 3];
        let map = Recipe { generator, seed, ..default() }.generate();
        let mut game = paced();
        game.add_plugins(ComputerPlugin)
            .insert_resource(WorldBattle::new(skirmish::deploy(&map, at(20, 15), seed).unwrap()))
            .insert_resource(WorldMap::new(map.clone()));
        game.world_mut().spawn_batch(skirmish::TEAMS.map(ComputerPlayer::new));
        // What Blue could see before the command that is playing.
        let mut before = (**game.battle()).clone();
        while game.battle().outcome().is_none() {
            game.update();
            for (entity, unit) in game.units() {
                if unit.team == RED && !game.is_concealed(entity) {
                    let known = [&before, game.battle()].iter().any(|battle| {
                        let view = battle.view(&map, BLUE);
                        view.fog(unit.cell) == FogState::InSight
                            || view.unit(unit.id).is_some_and(|known| known.cell == unit.cell)
                    });
                    assert!(known, "seed {seed}: {unit:?}");
                    enemies_shown += 1;
                }
            }
            match game.battle().playing().map(|playing| playing.event) {
                None => before = (**game.battle()).clone(),
                Some(BattleEvent::Stepped { unit, from, to })
                    if game.battle().active_team() == RED =>
                {
                    let fog = [from, to].map(|cell| game.battle().view(&map, BLUE).fog(cell));
                    assert_eq!(fog, [FogState::InSight; 2], "seed {seed}: {unit:?}");
                }
                Some(_) => {}
            }
        }
    }
    assert!(enemies_shown > 100);
}
