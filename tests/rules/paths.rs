use std::collections::{BTreeMap, BTreeSet};

use hexfield::{
    grid::{HexCoord, Layout},
    map::{CellEdit, Edit, Map, Terrain, TerrainKind},
    rules::{MoveRule, NoPath, Path, Pathfinder, Reachable, TerrainCosts, ZoneEffect},
};
use pathfinding::prelude::dijkstra_reach;
use rand::RngExt;

use crate::maps::{any_cell, any_content, at, open, random_maps, walled};

fn moves(map: &Map, rule: &dyn MoveRule, from: HexCoord) -> Vec<(HexCoord, u32)> {
    let rounds_corner = |to: &HexCoord| {
        let sides = [at(from.col, to.row), at(to.col, from.row)];
        map.layout().manhattan(from, *to) == 1
            || sides
                .iter()
                .all(|&side| rule.is_open(map, from, side) && rule.is_open(map, side, *to))
    };
    let priced = |to| Some((to, rule.cost(map, from, to)?.max(1).into()));
    map.neighbours(from).filter(rounds_corner).filter_map(priced).collect()
}

fn plain_costs(map: &Map, rule: &dyn MoveRule, from: HexCoord) -> BTreeMap<HexCoord, u32> {
    let reached = dijkstra_reach(&from, |&cell| moves(map, rule, cell));
    reached.map(|item| (item.node, item.total_cost)).collect()
}

/// The cost of a path, after checking that it can be walked for that.
fn walk(map: &Map, rule: &dyn MoveRule, ends: [HexCoord; 2], path: &Path) -> u32 {
    assert_eq!([path.cells[0], *path.cells.last().unwrap()], ends);
    let price = |pair: &[HexCoord]| {
        moves(map, rule, pair[0]).iter().find(|(cell, _)| *cell == pair[1]).unwrap().1
    };
    assert_eq!(path.cells.windows(2).map(price).sum::<u32>(), path.cost);
    path.cost
}

fn assert_reach(mut found: Vec<Reachable>, costs: &BTreeMap<HexCoord, u32>, budget: u32) {
    assert!(found.is_sorted_by_key(|reached| reached.cost));
    found.sort_by_key(|reached| reached.cell);
    let all = costs.iter().map(|(&cell, &cost)| Reachable { cell, cost });
    assert_eq!(found, all.filter(|reached| reached.cost <= budget).collect::<Vec<_>>());
}

#[test]
fn paths_and_ranges_match_dijkstra_through_edits() {
    let mut finder = Pathfinder::default();
    for (mut map, mut random) in random_maps(150, 16).chain(random_maps(10, 90)) {
        for _ in 0..12 {
            let from = any_cell(&map, &mut random);
            let mut costs = plain_costs(&map, &TerrainCosts, from);
            costs.retain(|_, _| map.cost(from).is_some());
            let budget = [0, 1, 4, 9, 300, u32::MAX][random.random_range(0..6)];
            assert_reach(finder.reach(&map, from, budget).unwrap(), &costs, budget);
            for seed in 0..8 {
                let to = any_cell(&map, &mut random);
                let path = finder.path(&map, from, to);
                assert_eq!(path, Pathfinder::default().path(&map, from, to));
                for path in [path, finder.varied_path(&map, from, to, seed)] {
                    let cost = path.ok().map(|path| walk(&map, &TerrainCosts, [from, to], &path));
                    assert_eq!(cost, costs.get(&to).copied(), "{} {from} {to}", map.layout());
                }
            }
            let edits = (0..5).map(|_| CellEdit {
                at: any_cell(&map, &mut random),
                cell: any_content(&map, &mut random),
            });
            map.apply(Edit::Cells(edits.collect())).unwrap();
        }
    }
}

#[test]
fn a_games_own_rule_matches_dijkstra() {
    let slopes_and_fences = |map: &Map, from: HexCoord, to: HexCoord| {
        let fenced = (from.col * 7 + from.row * 3 + to.col * 5 + to.row) % 6 == 0;
        let climb = map.height(to).saturating_sub(map.height(from));
        (!fenced && !map.get(to).unwrap().blocked).then_some(climb)
    };
    let mut finder = Pathfinder::default();
    for (map, mut random) in random_maps(150, 16).chain(random_maps(5, 90)) {
        let [from, enemy] = [0; 2].map(|_| any_cell(&map, &mut random));
        let effect =
            if random.random() { ZoneEffect::Slow(3) } else { ZoneEffect::Stop { start: from } };
        let is_enemy = |cell| cell == enemy;
        let rule = slopes_and_fences.with_blockers(is_enemy).with_zones(effect, is_enemy);
        let costs = plain_costs(&map, &rule, from);
        assert_reach(finder.reach_with(&map, &rule, from, 7).unwrap(), &costs, 7);
        for seed in 0..10 {
            let to = any_cell(&map, &mut random);
            let varied = finder.varied_path_with(&map, &rule, from, to, seed);
            for path in [varied, finder.path_with(&map, &rule, from, to)] {
                let cost = path.ok().map(|path| walk(&map, &rule, [from, to], &path));
                assert_eq!(cost, costs.get(&to).copied());
            }
        }
    }
}

#[test]
fn zones_of_control_stop_or_slow_and_units_block() {
    let (map, start) = (open(Layout::OddR, 7, 2), at(0, 0));
    let is_enemy = |cell| cell == at(3, 1);
    let cost = |rule: &dyn MoveRule, from, to| {
        Pathfinder::default().path_with(&map, rule, from, to).ok().map(|path| path.cost)
    };
    let blocked = TerrainCosts.with_blockers(is_enemy);
    assert_eq!(cost(&blocked, at(2, 1), at(3, 1)), None);
    assert_eq!(cost(&blocked, at(2, 1), at(4, 1)), Some(3));
    assert_eq!(cost(&blocked.with_zones(ZoneEffect::Slow(2), is_enemy), start, at(5, 0)), Some(9));
    let stop = |start| blocked.with_zones(ZoneEffect::Stop { start }, is_enemy);
    assert_eq!(cost(&stop(start), start, at(3, 0)), Some(3));
    assert_eq!(cost(&stop(start), start, at(4, 0)), None);
    assert_eq!(cost(&stop(at(3, 0)), at(3, 0), start), Some(3));
}

#[test]
fn open_ground_gives_a_straight_path() {
    let mut finder = Pathfinder::default();
    for (seed, (shape, mut random)) in random_maps(100, 40).enumerate() {
        let (layout, size) = (shape.layout(), shape.size());
        let mut map = open(layout, size.columns(), size.rows());
        if seed % 2 == 0 {
            // Dear ground, with one cheap cell that makes the search's estimate too low.
            map.apply(map.paint(size.cells().skip(1), Terrain::FOREST)).unwrap();
        }
        for _ in 0..20 {
            let [from, to] = [0; 2].map(|_| any_cell(&map, &mut random));
            let path = finder.path(&map, from, to).unwrap();
            let mut pairs = path.cells.iter().zip(layout.line(from, to).cells());
            let straight = pairs.all(|(&cell, on_line)| layout.steps(cell, on_line) <= 1);
            assert!(straight || seed % 2 == 0 && path.cells.contains(&at(0, 0)), "{from} {to}");
        }
    }
}

#[test]
fn variance_finds_every_cheapest_path_and_repeats_by_seed() {
    let (map, mut finder) = (open(Layout::OddR, 8, 8), Pathfinder::default());
    let mut path = |seed| finder.varied_path(&map, at(1, 2), at(4, 4), seed).unwrap().cells;
    assert_eq!(path(7), path(7));
    assert_eq!((0..200).map(path).collect::<BTreeSet<_>>().len(), 6);
}

#[test]
fn a_longer_road_wins_when_it_is_cheaper() {
    let mut map = open(Layout::OddR, 8, 3);
    let mut details = map.details().clone();
    details.kinds.define(TerrainKind::new("ground").with_cost(2)).unwrap();
    map.apply(details.into()).unwrap();
    map.apply(map.paint((0..7).map(|col| at(col, 1)), Terrain::ROAD)).unwrap();
    let path = Pathfinder::default().path(&map, at(0, 0), at(7, 0)).unwrap();
    assert_eq!((path.cost, path.cells.len()), (9, 9));
}

#[test]
fn no_path_gives_its_reason() {
    let map = walled(open(Layout::Square, 10, 10), (0..10).map(|i| at(i, i)));
    let mut finder = Pathfinder::default();
    let mut path = |from, to| finder.path(&map, from, to);
    assert_eq!(path(at(1, 0), at(0, 1)), Err(NoPath::NoRoute));
    assert_eq!(path(at(1, 1), at(0, 1)), Err(NoPath::StartImpassable(at(1, 1))));
    assert_eq!(path(at(1, 0), at(2, 2)), Err(NoPath::EndImpassable(at(2, 2))));
    assert!(matches!(path(at(1, 0), at(10, 0)), Err(NoPath::OffMap(_))));
    assert_eq!(path(at(1, 0), at(1, 0)), Ok(Path { cells: vec![at(1, 0)], cost: 0 }));
}

#[test]
fn a_walled_in_end_is_found_without_searching_the_map() {
    let (start, end) = (at(10, 10), at(900, 900));
    let mut map = walled(open(Layout::OddR, 1000, 1000), Layout::OddR.ring(end, 3));
    let mut finder = Pathfinder::default();
    let asked = std::cell::Cell::new(0);
    let counting = |map: &Map, _, to| {
        asked.set(asked.get() + 1);
        map.cost(to)
    };
    assert_eq!(finder.path_with(&map, &counting, start, end), Err(NoPath::NoRoute));
    assert!(asked.get() < 10_000, "asked about {} steps", asked.get());

    assert_eq!(finder.path(&map, start, end), Err(NoPath::NoRoute));
    map.apply(map.block([at(897, 900)], false)).unwrap();
    assert!(finder.path(&map, start, end).is_ok());
}
