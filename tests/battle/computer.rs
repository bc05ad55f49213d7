use hexfield::{
    map::{Map, Terrain},
    rules::{
        Battle, BattleCommand, BattleEvent, BattleSettings, Computer, Outcome, Team, UnitKind,
        Weapon,
    },
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Rng};

use crate::play::{Player, at, painted, play, seeded};

#[test]
fn computer_battles_are_quick_fair_and_fought_to_the_end() {
    let (mut lengths, mut contacts, mut first_wins) = (Vec::new(), Vec::new(), 0);
    for seed in 0..200 {
        let (map, mut battle) = seeded(seed);
        let events = play(&map, &mut battle, [Player::computer(), Player::computer()]);
        let Some(Outcome::Victory(winner)) = battle.outcome() else {
            panic!("battle {seed} ran out of rounds");
        };
        let calm = events.iter().take_while(|event| !matches!(event, BattleEvent::Attacked { .. }));
        contacts.push(1 + calm.filter(|e| matches!(e, BattleEvent::TurnBegan { .. })).count() / 2);
        lengths.push(battle.round());
        first_wins += u32::from(winner == Team(0));
    }
    lengths.sort_unstable();
    contacts.sort_unstable();
    assert!((6..=12).contains(&lengths[100]) && lengths[180] <= 12, "rounds: {lengths:?}");
    assert!(contacts[180] <= 3, "rounds of the first shot: {contacts:?}");
    assert!((70..=130).contains(&first_wins), "the first team won {first_wins}");
}

#[test]
fn it_beats_a_random_player_nine_times_in_ten() {
    let won = (0..100).filter(|&seed| {
        let (map, mut battle) = seeded(seed);
        let side = (seed / 4 % 2) as u8;
        let mut players = [Player::computer(), Player::Random(Rng::seed_from_u64(seed))];
        players.rotate_left(side.into());
        play(&map, &mut battle, players);
        battle.outcome().unwrap().winner() == Some(Team(side))
    });
    let won = won.count();
    assert!(won >= 90, "it won {won} of 100");
}

#[test]
fn the_same_seed_and_commands_replay_the_battle() {
    for seed in 0..20 {
        let (map, mut battle) = seeded(seed);
        let players = [Player::computer(), Player::Random(Rng::seed_from_u64(seed))];
        let events = play(&map, &mut battle, players);

        let saved = serde_json::to_string(battle.history()).unwrap();
        let commands: Vec<BattleCommand> = serde_json::from_str(&saved).unwrap();
        let (map, mut again) = seeded(seed);
        let replayed =
            commands.into_iter().flat_map(|command| again.execute(&map, command).unwrap());
        assert_eq!(replayed.collect::<Vec<_>>(), events);
        let state = |battle: &Battle| {
            let fog: Vec<_> =
                map.size().cells().map(|c| battle.view(&map, Team(0)).fog(c)).collect();
            (format!("{:?}", battle.units().collect::<Vec<_>>()), battle.outcome(), fog)
        };
        assert_eq!(state(&again), state(&battle));
    }
}

#[test]
fn it_shoots_from_cover() {
    let map = painted(&[(at(11, 12), Terrain::VILLAGE)]);
    let mut battle = Battle::new(BattleSettings::default());
    let unit = battle.add_unit(&map, Team(0), UnitKind::new("a"), at(10, 10)).unwrap();
    battle.add_unit(&map, Team(1), UnitKind::new("b"), at(13, 11)).unwrap();
    let command = Computer::default().next_command(battle.view(&map, Team(0)));
    assert_eq!(command, BattleCommand::Move { unit, to: at(11, 12) });
}

#[test]
fn it_fires_on_the_target_nearest_to_falling() {
    let (map, mut battle) = (Map::default(), Battle::new(BattleSettings::default()));
    let kind = |health| UnitKind { health, movement: 0, ..UnitKind::new("post") };
    let unit = battle.add_unit(&map, Team(0), kind(8), at(10, 10)).unwrap();
    let target = battle.add_unit(&map, Team(1), kind(5), at(14, 10)).unwrap();
    battle.add_unit(&map, Team(1), kind(8), at(9, 10)).unwrap();
    let command = Computer::default().next_command(battle.view(&map, Team(0)));
    assert_eq!(command, BattleCommand::Attack { unit, target });
}

#[test]
fn it_finds_an_enemy_that_keeps_still_in_a_corner() {
    let (map, mut computer) = (Map::default(), Computer::default());
    let mut battle = Battle::new(BattleSettings { last_round: Some(80), ..Default::default() });
    battle.add_unit(&map, Team(0), UnitKind::new("seeker"), at(3, 3)).unwrap();
    battle.add_unit(&map, Team(1), UnitKind::new("hider"), at(1, 28)).unwrap();
    while battle.outcome().is_none() {
        let command = match battle.active_team() {
            Team(0) => computer.next_command(battle.view(&map, Team(0))),
            _ => BattleCommand::EndTurn,
        };
        battle.execute(&map, command).unwrap();
    }
    assert_eq!(battle.outcome(), Some(Outcome::Victory(Team(0))));
}

#[test]
fn it_scouts_on_after_a_kill_beyond_its_sight() {
    let (map, mut computer) = (Map::default(), Computer::default());
    let mut battle = Battle::new(BattleSettings::default());
    let weapon = Some(Weapon { range: 7, damage: 1, accuracy: 100, falloff: 0 });
    let kind =
        |health, sight| UnitKind { health, sight, weapon, movement: 1, ..UnitKind::new("gun") };
    let gun = battle.add_unit(&map, Team(0), kind(9, 2), at(10, 10)).unwrap();
    let sniper = battle.add_unit(&map, Team(1), kind(1, 7), at(16, 10)).unwrap();
    battle.add_unit(&map, Team(1), kind(1, 1), at(35, 25)).unwrap();
    let end = BattleCommand::EndTurn;
    for command in [end, BattleCommand::Attack { unit: sniper, target: gun }, end] {
        battle.execute(&map, command).unwrap();
    }
    while battle.active_team() == Team(0) {
        battle.execute(&map, computer.next_command(battle.view(&map, Team(0)))).unwrap();
    }
    assert_eq!(battle.units().count(), 2);
    battle.execute(&map, end).unwrap();
    let command = computer.next_command(battle.view(&map, Team(0)));
    assert!(matches!(command, BattleCommand::Move { .. }), "{command:?}");
}
