use hexfield::{
    grid::{Geometry, GridSize, Layout},
    map::{Details, Map, Terrain, TerrainKind},
    rules::{
        Battle, BattleCommand, Pathfinder, Team,
        skirmish::{NoRoom, Role, deploy},
    },
};

use crate::play::{Player, at, painted, play, seeded};

fn assert_all_can_meet(map: &Map, battle: &Battle) {
    let mut finder = Pathfinder::default();
    assert_eq!(battle.units().count(), 10);
    for unit in battle.units() {
        let enemy = battle.units().find(|other| other.team != unit.team).unwrap();
        assert!(finder.path_with(map, &unit.kind.rule, unit.cell, enemy.cell).is_ok());
    }
}

fn sea(layout: Layout, side: u32) -> Map {
    Map::filled(GridSize::new(side, side).unwrap(), Geometry::regular(layout), Terrain::WATER)
}

#[test]
fn the_squads_can_reach_each_other() {
    for (map, battle) in (0..60).map(seeded) {
        assert_all_can_meet(&map, &battle);
    }
}

#[test]
fn ten_joined_cells_are_enough_wherever_they_are() {
    for layout in Layout::ALL {
        let mut map = sea(layout, 300);
        let islets = (0..9).map(|col| at(col, 0)).chain((0..9).map(|col| at(290 + col, 299)));
        map.apply(map.paint(islets, Terrain::LAND)).unwrap();
        assert_eq!(deploy(&map, at(0, 0), 1).err(), Some(NoRoom));

        map.apply(map.paint([at(299, 299)], Terrain::FOREST)).unwrap();
        let mut battle = deploy(&map, at(-5, i32::MIN), 1).unwrap();
        assert_all_can_meet(&map, &battle);
        play(&map, &mut battle, [Player::computer(), Player::computer()]);
    }
    assert_eq!(deploy(&sea(Layout::OddR, 1), at(0, 0), 1).err(), Some(NoRoom));
}

#[test]
fn on_a_huge_map_the_fight_is_where_it_was_asked_for() {
    let map = Map::filled(GridSize::new(1000, 1000).unwrap(), Geometry::default(), Terrain::LAND);
    let battle = deploy(&map, at(700, 200), 3).unwrap();
    let field = battle.settings().field.unwrap();
    assert!(field.contains(at(700, 200)) && field.columns().max(field.rows()) < 32);
    assert!(battle.units().all(|unit| field.contains(unit.cell)));
}

#[test]
fn each_role_moves_in_its_own_way() {
    let costs = |terrain| {
        let map = painted(&[(at(1, 0), terrain)]);
        Role::ALL.map(|role| role.kind().rule.cost(&map, at(0, 0), at(1, 0)).unwrap_or(0))
    };
    assert_eq!(costs(Terrain::ROAD), [1, 1, 1, 1]);
    assert_eq!(costs(Terrain::GROUND), [1, 1, 2, 1]);
    assert_eq!(costs(Terrain::FOREST), [2, 3, 3, 1]);
    assert_eq!(costs(Terrain::HILL), [2, 0, 0, 1]);
    assert_eq!(costs(Terrain::WATER), [0, 0, 0, 1]);
    for solid in [Terrain::MOUNTAIN, Terrain::ASTEROID, Terrain::EMPTY] {
        assert_eq!(costs(solid), [0; 4]);
    }
    assert_eq!(Role::ALL.map(|role| Role::of(&role.kind())), Role::ALL.map(Some));
}

#[test]
fn a_turn_buys_a_step_into_the_dearest_terrain_from_beside_an_enemy() {
    let mut details = Details::default();
    let bog = details.kinds.define(TerrainKind::new("bog").with_cost(200)).unwrap();
    let size = GridSize::new(12, 12).unwrap();
    let map = Map::new(size, vec![bog.into(); size.area()], details).unwrap();
    for role in Role::ALL {
        let mut battle = Battle::new(*deploy(&map, at(6, 6), 1).unwrap().settings());
        let unit = battle.add_unit(&map, Team(0), role.kind(), at(5, 5)).unwrap();
        battle.add_unit(&map, Team(1), role.kind(), at(6, 5)).unwrap();
        battle.execute(&map, BattleCommand::Move { unit, to: at(4, 5) }).unwrap();
        assert_eq!(battle.view(&map, Team(0)).unit(unit).unwrap().cell, at(4, 5));
    }
}
