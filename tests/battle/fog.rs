use std::collections::{BTreeMap, BTreeSet};

use hexfield::{
    grid::{Geometry, GridSize},
    map::{Changes, Map, Terrain},
    rules::{Eye, Fog, FogState, Occupancy, Occupied, Team, Watcher, field_of_view},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};

use crate::play::{at, seeded};

#[test]
fn fog_follows_moves_and_edits_and_lists_exactly_what_changed() {
    for seed in 0..15 {
        let (mut map, mut random) = (seeded(seed).0, Rng::seed_from_u64(seed));
        let (mut fog, mut watchers, size) = (Fog::default(), BTreeMap::new(), map.size());
        let mut expected = [(); 2].map(|()| vec![FogState::NeverSeen; size.area()]);
        for round in 0..50 {
            for _ in 0..3 {
                let (key, cell) = (random.random_range(0..8), random.random_range(0..size.area()));
                let eye = Eye { cell: size.cell(cell), height: random.random_range(0..2) };
                let watcher = Watcher { team: Team(random.random_range(0..2)), eye, range: key };
                match random.random_range(0..6) {
                    0 => {
                        watchers.remove(&key);
                        fog.remove(key);
                    }
                    1 | 2 => {
                        watchers.insert(key, watcher);
                        fog.set(key, watcher).unwrap();
                    }
                    _ => drop(map.apply(map.block([eye.cell], random.random())).unwrap()),
                }
            }
            fog.update(&map);

            for (team, states) in [Team(0), Team(1)].into_iter().zip(&mut expected) {
                let own = watchers.values().filter(|watcher| watcher.team == team);
                let seen: BTreeSet<_> =
                    own.flat_map(|w| field_of_view(&map, w.eye, w.range).unwrap()).collect();
                let mut changed = Vec::new();
                for (cell, state) in size.cells().zip(states) {
                    let faded = (*state).min(FogState::Remembered);
                    let now = if seen.contains(&cell) { FogState::InSight } else { faded };
                    changed.extend((std::mem::replace(state, now) != now).then_some(cell));
                    assert_eq!(fog.state(team, cell), now);
                }
                let mut explored: Vec<_> = fog.explored(team).collect();
                explored.sort();
                assert!(
                    size.cells()
                        .filter(|&at| fog.state(team, at) != FogState::NeverSeen)
                        .eq(explored)
                );
                match fog.take_changes(team) {
                    Changes::Everything => assert_eq!(round, 0),
                    Changes::Cells(mut cells) => {
                        cells.sort();
                        assert_eq!(cells, changed);
                    }
                }
            }
        }
    }
}

#[test]
fn a_map_of_another_size_clears_the_fog() {
    let mut fog = Fog::default();
    let watcher =
        |cell: hexfield::grid::HexCoord| Watcher { team: Team(0), eye: cell.into(), range: 5 };
    fog.set('a', watcher(at(12, 2))).unwrap();
    fog.set('b', watcher(at(0, 9))).unwrap();
    assert!(fog.set('c', Watcher { range: 257, ..watcher(at(0, 0)) }).is_err());
    fog.update(&Map::default());
    assert_eq!(fog.state(Team(0), at(9, 2)), FogState::InSight);

    fog.update(&Map::filled(GridSize::new(10, 10).unwrap(), Geometry::default(), Terrain::LAND));
    assert_eq!(fog.state(Team(0), at(9, 2)), FogState::NeverSeen);
    assert_eq!(fog.state(Team(0), at(1, 9)), FogState::InSight);
}

#[test]
fn a_cell_holds_one_occupant() {
    let mut occupancy = Occupancy::default();
    occupancy.place('a', at(0, 0)).unwrap();
    occupancy.place('b', at(1, 0)).unwrap();
    assert_eq!(occupancy.place('a', at(1, 0)), Err(Occupied(at(1, 0))));
    assert_eq!(occupancy.cell('a'), Some(at(0, 0)));
    occupancy.place('a', at(2, 0)).unwrap();
    assert_eq!([0, 2].map(|col| occupancy.occupant(at(col, 0))), [None, Some('a')]);
    assert_eq!((occupancy.remove('b'), occupancy.occupant(at(1, 0))), (Some(at(1, 0)), None));
}
