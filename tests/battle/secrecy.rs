//! Nothing that a team is told depends on a unit that it cannot see.

use hexfield::{
    map::Map,
    rules::{
        Battle, BattleCommand, BattleEvent, BattleSettings, CommandError, Computer, FogState, Team,
        UnitKind,
    },
};

use crate::play::{Player, at, seeded};

const US: Team = Team(0);
const THEM: Team = Team(1);

#[test]
fn previews_and_the_computer_are_the_same_with_or_without_hidden_units() {
    let mut within_reach = 0;
    for seed in 0..40 {
        let (map, mut plain) = seeded(seed);
        let mut player = Player::computer();
        for _ in 0..seed % 5 {
            plain.execute(&map, player.command(plain.view(&map, US))).unwrap();
        }
        let (view, mut haunted) = (plain.view(&map, US), plain.clone());
        let around = view.own_units().flat_map(|unit| map.layout().range(unit.cell, 7));
        let unseen: Vec<_> = around.filter(|&cell| view.fog(cell) != FogState::InSight).collect();
        let add = |&cell| haunted.add_unit(&map, THEM, UnitKind::new("ghost"), cell).ok();
        let ghosts: Vec<_> = unseen.iter().filter_map(add).collect();

        let other = haunted.view(&map, US);
        assert!(view.units().map(|unit| unit.id).eq(other.units().map(|unit| unit.id)));
        assert_eq!(Computer::default().next_command(view), Computer::default().next_command(other));
        for unit in view.own_units().map(|unit| unit.id) {
            assert_eq!(view.reach(unit), other.reach(unit));
            for &to in unseen.iter().step_by(23) {
                let command = BattleCommand::Move { unit, to };
                assert_eq!(view.path(unit, to), other.path(unit, to));
                assert_eq!(view.check(command), other.check(command));
                assert!(other.unit_at(to).is_none());
                within_reach += u32::from(view.check(command).is_ok());
            }
            for &ghost in &ghosts {
                assert_eq!(view.shot(unit, ghost), other.shot(unit, ghost));
                assert_eq!(view.reach(ghost), other.reach(ghost));
            }
        }
    }
    assert!(within_reach > 20, "only {within_reach} hidden units were in anyone's way");
}

#[test]
fn a_move_into_an_unseen_enemy_is_cut_short() {
    for (sight, stop) in [(2, 3), (0, 4)] {
        let (map, mut battle) = (Map::default(), Battle::new(BattleSettings::default()));
        let kind = UnitKind { sight, movement: 6, ..UnitKind::new("unit") };
        let unit = battle.add_unit(&map, US, kind.clone(), at(1, 2)).unwrap();
        let enemy = battle.add_unit(&map, THEM, kind, at(5, 2)).unwrap();
        let events = battle.execute(&map, BattleCommand::Move { unit, to: at(7, 2) }).unwrap();
        assert_eq!(events.last(), Some(&BattleEvent::Halted { unit }));
        assert!(events.contains(&BattleEvent::Spotted { unit, enemy }));
        assert!(battle.view(&map, US).unit(enemy).is_some());
        let unit = battle.unit(unit).unwrap();
        assert_eq!((unit.cell, unit.movement as i32), (at(stop, 2), 7 - stop));
    }
}

#[test]
fn an_enemy_shows_only_in_sight_or_after_it_attacks() {
    let (map, mut battle) = (Map::default(), Battle::new(BattleSettings::default()));
    let unit = battle.add_unit(&map, US, UnitKind::new("hunter"), at(1, 2)).unwrap();
    let short_sighted = UnitKind { sight: 2, ..UnitKind::new("prey") };
    let target = battle.add_unit(&map, THEM, short_sighted, at(7, 2)).unwrap();

    let events = battle.execute(&map, BattleCommand::Move { unit, to: at(4, 2) }).unwrap();
    assert!(events.iter().all(|event| battle.view(&map, US).notices(event)));
    assert!(!events.iter().any(|event| battle.view(&map, THEM).notices(event)));

    let events = battle.execute(&map, BattleCommand::Attack { unit, target }).unwrap();
    assert!(battle.view(&map, THEM).notices(&events[0]));
    battle.execute(&map, BattleCommand::EndTurn).unwrap();
    assert!(battle.view(&map, THEM).shot(target, unit).is_ok());
    battle.execute(&map, BattleCommand::EndTurn).unwrap();
    assert_eq!(battle.view(&map, THEM).shot(target, unit), Err(CommandError::NoSuchUnit));
}
