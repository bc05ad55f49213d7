use hexfield::{
    formats::hexmap,
    generate::{Generator, Recipe},
    grid::{Geometry, GridSize, HexCoord, Layout},
    map::{
        Changes, Details, Edit, History, Map, MapError, Margins, NumberStyle, Terrain, TerrainKind,
    },
};
use pathfinding::prelude::bfs_reach;
use rand::{RngExt, seq::IteratorRandom};

use crate::{Dice, at, dice, sorted};

fn any_edit(map: &Map, dice: &mut Dice) -> Edit {
    let [from, to] = [(); 2].map(|()| map.size().cell(dice.random_range(0..map.size().area())));
    let terrain = map.kinds().terrains().choose(dice).unwrap();
    match dice.random_range(0..8) {
        0 => map.block(map.brush(from, to, 0), dice.random()),
        1 => map.paint(map.patch(from), terrain),
        2 => Edit::Label { at: from, text: ["", "Fort", "Ψ <&>"][dice.random_range(0..3)].into() },
        3 => {
            let [left, top, right, bottom] = [(); 4].map(|()| dice.random_range(-3..=3));
            map.resized(Margins { left, top, right, bottom }).map_or(Edit::NOTHING, Edit::from)
        }
        4 => {
            let generator = Generator::ALL[dice.random_range(0..4)];
            let geometry = Geometry::regular(Layout::ALL[dice.random_range(0..5)]);
            let size = GridSize::new(14, 11).unwrap();
            Recipe { generator, seed: dice.random(), size, geometry, ..Recipe::default() }
                .generate()
                .into()
        }
        5 => {
            let mut details = map.details().clone();
            let name = format!("kind {}", dice.random_range(0..3));
            details.kinds.define(TerrainKind::new(name).with_cost(dice.random())).unwrap();
            details.into()
        }
        _ => map.paint(map.brush(from, to, dice.random_range(0..3)), terrain),
    }
}

#[test]
fn undoing_everything_gives_the_first_bytes_and_redoing_the_last() {
    for seed in 0..40 {
        let dice = &mut dice(seed);
        let mut map = Recipe { generator: Generator::Space, seed, ..Recipe::default() }.generate();
        let (first, mut history) = (hexmap::write(&map), History::default());
        for _ in 0..30 {
            history.record(map.apply(any_edit(&map, dice)).unwrap());
            if dice.random_bool(0.6) {
                history.end_step();
            }
        }
        let last = hexmap::write(&map);
        assert_ne!(first, last);
        while history.undo(&mut map) {}
        assert_eq!(hexmap::write(&map), first, "seed {seed}");
        while history.redo(&mut map) {}
        assert_eq!(hexmap::write(&map), last, "seed {seed}");
    }
}

#[test]
fn the_changes_cover_every_cell_that_differs() {
    let (dice, mut map) = (&mut dice(7), Map::default());
    let mut listed = 0;
    for _ in 0..300 {
        let before = map.clone();
        for _ in 0..2 {
            map.apply(any_edit(&map, dice)).unwrap();
        }
        if let Changes::Cells(cells) = map.changes_since(before.revision()) {
            let differs = |cell: &HexCoord| map.get(*cell) != before.get(*cell);
            assert!(map.size().cells().filter(differs).all(|cell| cells.contains(&cell)));
            assert_eq!(map.details(), before.details());
            listed += 1;
        }
    }
    assert!(listed > 50);
    assert_eq!(map.changes_since(Map::default().revision()), Changes::Everything);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut map = Map::default();
    let good = map.paint([at(1, 1)], Terrain::HILL);
    let bad = map.paint([at(2, 2), at(40, 0)], Terrain::HILL);
    let error = map.apply(Edit::Batch(vec![good, bad])).unwrap_err();
    assert_eq!(error.to_string(), "cell 40,0 is off the map, which runs from 0,0 to 39,29");

    let foreign = Details::default().kinds.define(TerrainKind::new("lava")).unwrap();
    assert_eq!(map.apply(map.paint([at(0, 0)], foreign)), Err(MapError::UnknownTerrain(at(0, 0))));
    assert_eq!(map, Map::default());
}

#[test]
fn history_keeps_to_its_budget() {
    let (mut map, mut history) = (Map::default(), History::with_budget(100_000));
    for terrain in [Terrain::HILL, Terrain::WATER].repeat(50) {
        history.record(map.apply(map.paint(map.size().cells(), terrain)).unwrap());
        history.end_step();
        assert!(history.bytes() <= 100_000);
    }
    let steps = (0..100).take_while(|_| history.undo(&mut map)).count();
    assert!((2..10).contains(&steps), "{steps} steps");
}

#[test]
fn growing_at_the_top_left_keeps_neighbours_and_numbers() {
    for layout in Layout::ALL {
        let map = Recipe { geometry: Geometry::regular(layout), ..Recipe::default() }.generate();
        let grown = map.resized(Margins { left: 1, top: 1, ..Margins::default() }).unwrap();
        let moved = |cell: HexCoord| cell.offset(1, 1);
        for cell in map.size().cells() {
            assert_eq!(grown.get(moved(cell)), map.get(cell));
            let around = sorted(grown.layout().neighbours(moved(cell)));
            assert_eq!(around, sorted(layout.neighbours(cell).map(moved)));
            for style in NumberStyle::ALL {
                assert_eq!(
                    grown.details().number(moved(cell), style),
                    map.details().number(cell, style)
                );
            }
        }
        assert_eq!(grown.details().number(at(3, 5), NumberStyle::Wargame), "0305");
    }
}

#[test]
fn brushes_and_fills_cover_what_they_should() {
    let mut map = Map::default();
    let sizes = [0, 1, 2].map(|radius| map.brush(at(9, 9), at(9, 9), radius).len());
    assert_eq!(sizes, [1, 7, 19]);
    // Down the border, half of the line's cells lie beside the map.
    for col in [0, 39] {
        assert_eq!(map.brush(at(col, 0), at(col, 28), 0).len(), 29);
        assert_eq!(map.brush(at(col, 1), at(col, 29), 0).len(), 29);
    }
    map.apply(map.paint(map.layout().ring(at(9, 9), 2), Terrain::HILL)).unwrap();
    assert_eq!(sorted(map.patch(at(9, 9))), sorted(map.layout().range(at(9, 9), 1)));
}

#[test]
fn counts_and_fills_agree_with_a_plain_search_after_any_edits() {
    let (dice, mut map) = (&mut dice(11), Map::default());
    for _ in 0..400 {
        map.apply(any_edit(&map, dice)).unwrap();
        for terrain in map.kinds().terrains() {
            let cells = map.cells().iter().filter(|cell| cell.terrain == terrain);
            assert_eq!(map.count(terrain), cells.count());
        }
        let start = map.size().cell(dice.random_range(0..map.size().area()));
        let alike = |cell: &HexCoord| map.get(*cell) == map.get(start);
        let joined = bfs_reach(start, |&cell| map.layout().edge_neighbours(cell).filter(alike));
        assert_eq!(sorted(map.patch(start)), sorted(joined), "{} {start}", map.layout());
    }
}
