//! Maps, players, and a battle played out.

use hexfield::{
    generate::{Generator, Recipe},
    grid::{Geometry, GridSize, HexCoord, Layout},
    map::{Map, Terrain},
    rules::{Battle, BattleCommand, BattleEvent, Computer, TeamView, skirmish},
};
use rand::{rngs::Xoshiro256PlusPlus as Rng, seq::IteratorRandom};

pub const fn at(col: i32, row: i32) -> HexCoord {
    HexCoord::new(col, row)
}

pub fn painted(cells: &[(HexCoord, Terrain)]) -> Map {
    let mut map = Map::default();
    for &(cell, terrain) in cells {
        map.apply(map.paint([cell], terrain)).unwrap();
    }
    map
}

/// A skirmish that goes through every generator, layout and a few sizes as the seed counts up.
pub fn seeded(seed: u64) -> (Map, Battle) {
    let place = seed as usize;
    let (columns, rows) = [(40, 30), (24, 18), (70, 60)][place % 3];
    let recipe = Recipe {
        generator: Generator::ALL[place % 4],
        seed,
        size: GridSize::new(columns, rows).unwrap(),
        geometry: Geometry::regular(Layout::ALL[place % 5]),
        ..Recipe::default()
    };
    let map = recipe.generate();
    let battle = skirmish::deploy(&map, at(columns as i32 / 2, rows as i32 / 2), seed).unwrap();
    (map, battle)
}

pub enum Player {
    Computer(Computer),
    /// Gives each unit a random legal move, and fires at a random target whenever it can.
    Random(Rng),
}

impl Player {
    pub fn computer() -> Self {
        Self::Computer(Computer::default())
    }

    pub fn command(&mut self, view: TeamView) -> BattleCommand {
        let random = match self {
            Self::Computer(computer) => return computer.next_command(view),
            Self::Random(random) => random,
        };
        let attacks = view.own_units().flat_map(|unit| {
            view.enemies().map(|enemy| BattleCommand::Attack { unit: unit.id, target: enemy.id })
        });
        let moves = view.own_units().flat_map(|unit| {
            let places = view.reach(unit.id).unwrap().into_iter().skip(1);
            places.map(|place| BattleCommand::Move { unit: unit.id, to: place.cell })
        });
        let attack = attacks.filter(|&attack| view.check(attack).is_ok()).choose(random);
        attack.or_else(|| moves.choose(random)).unwrap_or(BattleCommand::EndTurn)
    }
}

/// Plays to the end. Every command must be legal.
pub fn play(map: &Map, battle: &mut Battle, mut players: [Player; 2]) -> Vec<BattleEvent> {
    let mut events = Vec::new();
    while battle.outcome().is_none() {
        let team = battle.active_team();
        let command = players[usize::from(team.0)].command(battle.view(map, team));
        events.extend(battle.execute(map, command).unwrap());
        assert!(battle.history().len() < 2000, "a turn never ends");
    }
    events
}
