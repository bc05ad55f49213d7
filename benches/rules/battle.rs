//! Fog and the computer player, which have budgets and no peers.

use std::time::Duration;

use hexfield::{
    grid::HexCoord,
    map::Map,
    rules::{Battle, BattleCommand, Computer, Fog, Team, Watcher, skirmish},
};
use rand::{RngExt, rngs::Xoshiro256PlusPlus as Rng};

use crate::{
    report::{Report, race, time},
    world::{World, open_cells},
};

const UNITS: usize = 1000;

/// Moves so many units one step each, and times the fog's updates, made after every `batch`.
fn march(map: &Map, fog: &mut Fog<usize>, cells: &mut [HexCoord], batch: usize) -> Duration {
    time(|| {
        for (unit, cell) in cells.iter_mut().enumerate() {
            *cell = map.neighbours(*cell).find(|&next| map.cost(next).is_some()).unwrap_or(*cell);
            let team = Team(unit as u8 % 2);
            fog.set(unit, Watcher { team, eye: (*cell).into(), range: 12 }).unwrap();
            if (unit + 1) % batch == 0 {
                fog.update(map);
                std::hint::black_box([0, 1].map(|team| fog.take_changes(Team(team))));
            }
        }
    })
}

pub fn fog(report: &mut Report, world: &World, random: &mut Rng) {
    for (case, batch, micros) in [("one moves", 1, 50), ("all move", UNITS, 16_000)] {
        let case = format!("{case}, {}", world.name);
        let Some(row) = report.row("fog of 1,000 units with sight 12", &case) else { continue };
        let (map, mut fog) = (world.map(), Fog::default());
        let mut cells: Vec<_> = open_cells(map, random).take(UNITS).collect();
        march(map, &mut fog, &mut cells, UNITS);
        let [took] = race([&mut || march(map, &mut fog, &mut cells, batch)]);
        report.budget(row, took / (UNITS / batch) as u32, Duration::from_micros(micros));
    }
}

/// The slowest turn of a whole battle between squads of ten.
pub fn computer_turn(report: &mut Report, world: &World, random: &mut Rng) {
    let Some(row) = report.row("slowest computer turn of 10 units", &world.name) else { return };
    let (map, seed) = (world.map(), random.random());
    let near = open_cells(map, random).next().unwrap();
    let mut start = skirmish::deploy(map, near, seed).unwrap();
    for unit in start.units().cloned().collect::<Vec<_>>() {
        let mut beside = map.layout().range(unit.cell, 9).filter(|&cell| map.cost(cell).is_some());
        beside.find_map(|cell| start.add_unit(map, unit.team, unit.kind.clone(), cell).ok());
    }
    let [took] = race([&mut || slowest_turn(map, start.clone())]);
    report.budget(row, took, Duration::from_millis(50));
}

fn slowest_turn(map: &Map, mut battle: Battle) -> Duration {
    let mut players = [Computer::default(), Computer::default()];
    let mut slowest = Duration::ZERO;
    while battle.outcome().is_none() {
        let team = battle.active_team();
        slowest = slowest.max(time(|| {
            let mut command = None;
            while battle.outcome().is_none() && command != Some(BattleCommand::EndTurn) {
                let next = players[usize::from(team.0)].next_command(battle.view(map, team));
                battle.execute(map, *command.insert(next)).unwrap();
            }
        }));
    }
    slowest
}
