use hexfield::{
    grid::HexCoord,
    map::{Map, Terrain},
    rules::{
        Battle,
        BattleCommand::{Attack, EndTurn, Move},
        BattleEvent, BattleSettings, CommandError, NoShot, Occupied, Outcome, Shot, Team, UnitId,
        UnitKind, Zones,
    },
};

use crate::play::{at, painted};

/// Plain units with no fog, on alternate teams.
fn set_up<const N: usize>(map: &Map, zones: Zones, cells: [HexCoord; N]) -> (Battle, [UnitId; N]) {
    let settings =
        BattleSettings { fog_of_war: false, zones, last_round: Some(30), ..Default::default() };
    let mut battle = Battle::new(settings);
    let ids = std::array::from_fn(|place| {
        battle.add_unit(map, Team(place as u8 % 2), UnitKind::new("unit"), cells[place]).unwrap()
    });
    (battle, ids)
}

#[test]
fn a_refused_command_says_why_and_changes_nothing() {
    let map = painted(&[(at(1, 2), Terrain::HILL)]);
    let (mut battle, [unit, near, friend, far, _, screened]) =
        set_up(&map, Zones::Off, [at(2, 2), at(4, 2), at(2, 3), at(9, 2), at(9, 9), at(0, 2)]);
    let before = format!("{battle:?}").split("pathfinder").next().unwrap().to_owned();
    for (command, error) in [
        (Move { unit: near, to: at(5, 2) }, CommandError::NotItsTurn),
        (Move { unit, to: at(4, 2) }, Occupied(at(4, 2)).into()),
        (Move { unit, to: at(6, 2) }, CommandError::TooFar { cost: 5, left: 4 }),
        (Attack { unit, target: friend }, CommandError::OwnTeam),
        (Attack { unit, target: far }, NoShot::OutOfRange { steps: 7, range: 4 }.into()),
        (Attack { unit, target: screened }, NoShot::Blocked(at(1, 2)).into()),
    ] {
        assert_eq!(battle.execute(&map, command), Err(error));
    }
    for to in [at(1, 2), at(-1, 0), at(i32::MAX, i32::MIN)] {
        assert!(matches!(battle.execute(&map, Move { unit, to }), Err(CommandError::NoPath(_))));
    }
    assert!(format!("{battle:?}").starts_with(&before));
}

#[test]
fn a_turn_allows_moves_and_then_one_attack() {
    let map = painted(&[(at(3, 2), Terrain::FOREST)]);
    let (mut battle, [unit, target]) = set_up(&map, Zones::Off, [at(2, 2), at(6, 2)]);
    let events = battle.execute(&map, Move { unit, to: at(3, 2) }).unwrap();
    assert_eq!(events, [BattleEvent::Stepped { unit, from: at(2, 2), to: at(3, 2) }]);
    assert_eq!(battle.unit(unit).unwrap().movement, 2);

    battle.execute(&map, Attack { unit, target }).unwrap();
    for command in [Attack { unit, target }, Move { unit, to: at(4, 2) }] {
        assert_eq!(battle.execute(&map, command), Err(CommandError::AlreadyAttacked));
    }
    battle.execute(&map, EndTurn).unwrap();
    let events = battle.execute(&map, EndTurn).unwrap();
    assert_eq!(events, [BattleEvent::TurnBegan { team: Team(0), round: 2 }]);
    assert_eq!(battle.unit(unit).unwrap().movement, 4);
}

#[test]
fn range_cover_and_height_change_the_chance() {
    let chance = |terrain: &[(HexCoord, Terrain)]| {
        let map = painted(terrain);
        let (battle, [a, b]) = set_up(&map, Zones::Off, [at(2, 2), at(4, 4)]);
        Shot::between(&map, battle.unit(a).unwrap(), battle.unit(b).unwrap()).unwrap().chance
    };
    assert_eq!(chance(&[]), 80);
    assert_eq!(chance(&[(at(4, 4), Terrain::FOREST)]), 55);
    assert_eq!(chance(&[(at(3, 4), Terrain::ASTEROID)]), 65, "a rock towards the attacker");
    assert_eq!(chance(&[(at(5, 4), Terrain::ASTEROID)]), 80, "a rock behind");
    assert_eq!(chance(&[(at(2, 2), Terrain::HILL)]), 95);
    assert_eq!(chance(&[(at(4, 4), Terrain::HILL)]), 65);
}

#[test]
fn shots_hit_as_often_as_promised() {
    let map = Map::default();
    let hits = (0..1000).filter(|&seed| {
        let mut battle = Battle::new(BattleSettings { seed, ..Default::default() });
        let [unit, target] = [0, 1].map(|team| {
            battle
                .add_unit(&map, Team(team), UnitKind::new("unit"), at(3 * i32::from(team), 0))
                .unwrap()
        });
        battle.execute(&map, Attack { unit, target }).unwrap();
        battle.unit(target).unwrap().health == 5
    });
    assert!((760..840).contains(&hits.count()));
}

#[test]
fn entering_a_zone_can_end_a_units_movement() {
    let map = Map::default();
    let (mut battle, [unit, _]) = set_up(&map, Zones::Stop, [at(2, 2), at(4, 2)]);
    battle.execute(&map, Move { unit, to: at(3, 2) }).unwrap();
    assert_eq!(battle.view(&map, Team(0)).reach(unit).unwrap().len(), 1);
}

#[test]
fn a_battle_ends_by_destruction_or_on_points() {
    let map = Map::default();
    let outlast = |mut battle: Battle| {
        while battle.execute(&map, EndTurn).is_ok() {}
        (battle.round(), battle.outcome().unwrap())
    };
    assert_eq!(outlast(set_up(&map, Zones::Off, [at(0, 0), at(5, 5)]).0), (30, Outcome::Draw));
    let (mut battle, [unit, enemy, _]) = set_up(&map, Zones::Off, [at(0, 0), at(5, 5), at(9, 9)]);
    assert_eq!(outlast(battle.clone()), (30, Outcome::OnPoints(Team(0))));

    let ended = BattleEvent::Ended(Outcome::Victory(Team(0)));
    assert_eq!(battle.remove_unit(&map, enemy), [BattleEvent::Destroyed { unit: enemy }, ended]);
    assert_eq!(battle.execute(&map, Move { unit, to: at(1, 0) }), Err(CommandError::Over));
}
