//! Paths and movement ranges.

use std::time::Duration;

use hexfield::{
    grid::HexCoord,
    map::Map,
    rules::{NoPath, Pathfinder},
};
use rand::rngs::Xoshiro256PlusPlus as Rng;

use crate::{
    peers::{PATH_PEERS, PathPeer, Peers},
    report::{Report, race, time, time_each},
    world::{World, open_cells},
};

/// Between random passable cells that a route joins.
pub fn paths(report: &mut Report, world: &World, random: &mut Rng) {
    let Some(row) = report.row("path", &world.name) else { return };
    let (map, mut finder) = (world.map(), Pathfinder::default());
    let peers = &Peers::new(map);
    let mut cells = open_cells(map, random);
    let queries: Vec<_> = std::iter::from_fn(|| cells.next().zip(cells.next()))
        .filter_map(|(from, to)| Some((from, to, finder.path(map, from, to).ok()?.cost)))
        .take(20_000 / world.side as usize)
        .collect();
    let run = |search: &mut dyn FnMut(HexCoord, HexCoord) -> Option<u32>| {
        time_each(&queries, |(from, to, cost)| assert_eq!(search(from, to), Some(cost)))
    };
    let [ours, first, second] = race([
        &mut || run(&mut |from, to| finder.path(map, from, to).ok().map(|path| path.cost)),
        &mut || run(&mut |from, to| PATH_PEERS[0].1(peers, from, to)),
        &mut || run(&mut |from, to| PATH_PEERS[1].1(peers, from, to)),
    ]);
    let faster = PATH_PEERS[usize::from(second < first)].0;
    report.compare(row, queries.len(), ours, faster, first.min(second));
}

pub fn ranges(report: &mut Report, world: &World, random: &mut Rng) {
    for budget in [6, 30] {
        let case = format!("budget {budget}, {}", world.name);
        let Some(row) = report.row("movement range", &case) else { continue };
        let (map, mut finder) = (world.map(), Pathfinder::default());
        let peers = Peers::new(map);
        let starts: Vec<_> = open_cells(map, random).take(3000 / budget as usize).collect();
        for &from in &starts {
            let ours = finder.reach(map, from, budget).unwrap();
            let mut ours: Vec<_> = ours.iter().map(|place| (place.cell, place.cost)).collect();
            let mut theirs = peers.reach(from, budget);
            ours.sort_unstable();
            theirs.sort_unstable();
            assert_eq!(ours, theirs);
        }
        let [ours, theirs] =
            race([&mut || time_each(&starts, |from| finder.reach(map, from, budget)), &mut || {
                time_each(&starts, |from| peers.reach(from, budget))
            }]);
        report.compare(row, starts.len(), ours, "pathfinding::dijkstra_reach", theirs);
    }
}

const DEAD_ENDS: usize = 30;

/// Ends that cannot be reached: each ringed by walls, or all beyond a wall across the map.
pub fn dead_ends(report: &mut Report, world: &World, random: &mut Rng) {
    for ringed in [true, false] {
        let case = format!("{}, {}", if ringed { "ringed" } else { "map cut in two" }, world.name);
        let Some(row) = report.row("unreachable end", &case) else { continue };
        let mut map = world.map().clone();
        let (size, layout, middle) = (map.size(), map.layout(), world.side as i32 / 2);
        let mut pick = |side: i32| -> Vec<_> {
            let cells = open_cells(world.map(), random);
            cells.filter(|cell| (cell.row - middle) * side > 10).take(DEAD_ENDS).collect()
        };
        let (starts, ends, mut edits) = (pick(-1), pick(1), pick(-1));
        edits.retain(|edit| !starts.contains(edit));
        let walls: Vec<_> = if ringed {
            ends.iter().flat_map(|&end| layout.ring(end, 5)).collect()
        } else {
            size.cells().filter(|cell| cell.row == middle).collect()
        };
        let walls = walls.into_iter().filter(|cell| size.contains(*cell) && !ends.contains(cell));
        map.apply(map.block(walls, true)).unwrap();

        let queries: Vec<_> = starts.into_iter().zip(ends).collect();
        let peers = Peers::new(&map);
        let trial = |peer: &&(_, PathPeer)| time(|| peer.1(&peers, queries[0].0, queries[0].1));
        let (peer, search) = *PATH_PEERS.iter().min_by_key(trial).unwrap();
        let [ours, theirs] =
            race([&mut || our_dead_ends(map.clone(), &queries, &edits), &mut || {
                let mut peers = peers.clone();
                time(|| {
                    for (batch, &edit) in queries.chunks(10).zip(&edits) {
                        peers.block(edit);
                        for &(from, to) in batch {
                            assert_eq!(search(&peers, from, to), None);
                        }
                    }
                })
            }]);
        report.compare(row, queries.len(), ours, peer, theirs);
    }
}

/// Starts knowing the map's costs, as the peers do, but nothing of what is cut off.
fn our_dead_ends(mut map: Map, queries: &[(HexCoord, HexCoord)], edits: &[HexCoord]) -> Duration {
    let mut finder = Pathfinder::default();
    finder.reach(&map, queries[0].0, 0).unwrap();
    time(|| {
        for (batch, &edit) in queries.chunks(10).zip(edits) {
            map.apply(map.block([edit], true)).unwrap();
            for &(from, to) in batch {
                assert_eq!(finder.path(&map, from, to), Err(NoPath::NoRoute));
            }
        }
    })
}
