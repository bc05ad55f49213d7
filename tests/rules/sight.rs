use hexfield::{
    grid::{HexCoord, Layout},
    map::{Map, Terrain, Top},
    rules::{Eye, RuleError, Sight, Viewer, field_of_view, line_of_sight},
};
use rand::RngExt;

use crate::maps::{any_cell, at, open, random_maps, walled};

fn sees(map: &Map, from: impl Into<Eye>, to: impl Into<Eye>) -> bool {
    line_of_sight(map, from, to).unwrap().is_clear()
}

/// The rule as written, finding each sample's cells as the centres nearest to it.
fn plainly_sees(map: &Map, from: Eye, to: Eye) -> bool {
    let layout = map.layout();
    let steps = layout.steps(from.cell, to.cell) as i32;
    let (start, end) = (layout.to_axial(from.cell), layout.to_axial(to.cell));
    let [a, b] = [from, to].map(|eye| i32::from(map.height(eye.cell)) + i32::from(eye.height));
    let blocks = |cell: HexCoord, halves: i32| match map.top(cell) {
        Top::Opaque => true,
        Top::At(top) => {
            top > 0 && i32::from(top) * 2 * steps >= a * (2 * steps - halves) + b * halves
        }
    };
    let mut chain = vec![from.cell];
    for i in 1..=steps {
        let point = start * (steps - i) + end * i;
        let distance = |cell: HexCoord| {
            let gap = layout.to_axial(cell) * steps - point;
            gap.x * gap.x + gap.y * gap.y + if layout.is_hex() { gap.x * gap.y } else { 0 }
        };
        let near: Vec<_> = layout.range(chain[0], 2).collect();
        let least = near.iter().map(|&cell| distance(cell)).min().unwrap();
        let joins = |last: HexCoord, cell: HexCoord| {
            let sides = [at(last.col, cell.row), at(cell.col, last.row)];
            layout.is_hex()
                || layout.manhattan(last, cell) == 1
                || !sides.iter().all(|&side| blocks(side, 2 * i - 1))
        };
        chain = (near.into_iter())
            .filter(|&cell| distance(cell) == least && (i == steps || !blocks(cell, 2 * i)))
            .filter(|&cell| chain.iter().any(|&last| joins(last, cell)))
            .collect();
        if chain.is_empty() {
            return false;
        }
    }
    true
}

#[test]
fn heights_along_a_row() {
    let seen = ["^...^", "M.^.M", "M^..."];
    for row in seen.into_iter().chain(["..^..", "^.^.^", "^.^..", "M.^.."]) {
        let mut map = open(Layout::OddR, 5, 1);
        for (symbol, terrain) in [('^', Terrain::HILL), ('M', Terrain::MOUNTAIN)] {
            let cells = row.match_indices(symbol).map(|(col, _)| at(col as i32, 0));
            map.apply(map.paint(cells, terrain)).unwrap();
        }
        assert_eq!(sees(&map, at(0, 0), at(4, 0)), seen.contains(&row), "{row}");
    }
}

#[test]
fn a_line_along_an_edge_needs_both_sides_to_block() {
    let look = |walls: &[HexCoord], to| {
        line_of_sight(&walled(open(Layout::OddR, 4, 4), walls.to_vec()), at(0, 0), to).unwrap()
    };
    assert_eq!(look(&[at(1, 0)], at(1, 1)), Sight::Clear);
    assert_eq!(look(&[at(0, 1)], at(1, 1)), Sight::Clear);
    assert_eq!(look(&[at(0, 1), at(1, 0)], at(1, 1)), Sight::Blocked(at(1, 0)));
    assert_eq!(look(&[at(0, 1)], at(0, 2)), Sight::Blocked(at(0, 1)), "along the map's edge");
}

#[test]
fn a_diagonal_wall_on_squares_is_solid() {
    let map = walled(open(Layout::Square, 10, 10), (0..10).map(|i| at(i, i)));
    for from in map.size().cells().filter(|cell| cell.col > cell.row) {
        assert!(field_of_view(&map, from, 10).unwrap().iter().all(|cell| cell.col >= cell.row));
    }
}

#[test]
fn sight_is_mutual_and_follows_the_plain_rule() {
    for (map, mut random) in random_maps(300, 16) {
        for _ in 0..150 {
            let [from, to] = [0; 2].map(|_| Eye {
                cell: any_cell(&map, &mut random),
                height: random.random_range(0..8_u8).saturating_sub(3),
            });
            let sight = line_of_sight(&map, from, to).unwrap();
            assert_eq!(sight.is_clear(), plainly_sees(&map, from, to), "{from:?} {to:?}");
            assert_eq!(sight.is_clear(), sees(&map, to, from));
            if let Some(blocker) = sight.blocker() {
                assert!(map.size().contains(blocker) && map.top(blocker) > Top::At(0));
            }
        }
    }
}

#[test]
fn the_field_of_view_is_the_pairwise_test_at_any_range() {
    let mut viewer = Viewer::default();
    for (map, mut random) in random_maps(300, 32).chain(random_maps(5, 300)) {
        for _ in 0..4 {
            let [height, target] =
                [0; 2].map(|_| [0, 0, 0, 1, 2, 5, 255][random.random_range(0..7)]);
            let from = Eye { cell: any_cell(&map, &mut random), height };
            let range = if random.random() { 256 } else { random.random_range(0..12) };
            let mut field = viewer.field_of_view(&map, from, range, target).unwrap().to_vec();
            field.sort();
            let in_range = |&cell: &HexCoord| map.layout().steps(from.cell, cell) <= range;
            let cells = map.size().cells().filter(in_range);
            let seen = cells.filter(|&cell| sees(&map, from, Eye { cell, height: target }));
            assert!(seen.eq(field), "{} {from:?} {target}", map.layout());
        }
    }
}

#[test]
fn bad_questions_are_refused() {
    let map = Map::default();
    assert_eq!(field_of_view(&map, at(0, 0), 257), Err(RuleError::Range(257)));
    assert!(field_of_view(&map, at(-1, 0), 5).is_err());
    let error = line_of_sight(&map, at(0, 0), at(i32::MAX, 0)).unwrap_err();
    assert!(error.to_string().contains("off the map"));
}
