//! Answers from an independent exact model, on one map for each hex layout.

use hexfield::{
    formats::hexmap,
    grid::HexCoord,
    rules::{Pathfinder, field_of_view},
};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    map: serde_json::Value,
    sight: Vec<SightCase>,
    path: Vec<PathCase>,
    reach: Vec<ReachCase>,
}

#[derive(Deserialize)]
struct SightCase {
    from: HexCoord,
    range: u32,
    visible: Vec<HexCoord>,
}

#[derive(Deserialize)]
struct PathCase {
    from: HexCoord,
    to: HexCoord,
    cost: Option<u32>,
}

#[derive(Deserialize)]
struct ReachCase {
    from: HexCoord,
    budget: u32,
    cells: Vec<HexCoord>,
}

fn sorted(mut cells: Vec<HexCoord>) -> Vec<HexCoord> {
    cells.sort();
    cells
}

#[test]
fn every_recorded_answer_is_reproduced() {
    let cases: [Case; 4] = serde_json::from_str(include_str!("rules.json")).unwrap();
    let mut finder = Pathfinder::default();
    for case in cases {
        let map = hexmap::read(case.map.to_string()).unwrap();
        for SightCase { from, range, visible } in case.sight {
            assert_eq!(sorted(field_of_view(&map, from, range).unwrap()), sorted(visible));
        }
        for PathCase { from, to, cost } in case.path {
            assert_eq!(finder.path(&map, from, to).ok().map(|path| path.cost), cost);
        }
        for ReachCase { from, budget, cells } in case.reach {
            let reach = finder.reach(&map, from, budget).unwrap();
            assert_eq!(sorted(reach.iter().map(|place| place.cell).collect()), sorted(cells));
        }
    }
}
