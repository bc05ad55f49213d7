use hexfield::art::{self, Layer, Mark, OVERHANG, REACH, Segment, Theme};
use hexfield::generate::{Generator, Recipe};
use hexfield::grid::{Geometry, HexCoord, Layout, Region, Vec2};
use hexfield::map::{Map, Margins, Terrain};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{any_terrain, chunks, filled, paint, sample_maps};

fn whole(map: &Map, layer: Layer) -> Vec<Mark> {
    art::features(map, map.size().region(), Theme::Light).marks(layer).to_vec()
}

fn runs(outline: &[Segment]) -> impl Iterator<Item = &[Segment]> {
    outline.chunk_by(|_, next| !matches!(next, Segment::Move(_)))
}

fn run_count(marks: &[Mark]) -> usize {
    marks
        .iter()
        .map(|mark| if let Mark::Shape(shape) = mark { runs(&shape.outline).count() } else { 0 })
        .sum()
}

/// The points that marks pass through.
fn points(marks: &[Mark]) -> Vec<Vec2> {
    let ends = |outline: &[Segment]| -> Vec<_> {
        let end = |segment: &Segment| match *segment {
            Segment::Move(to) | Segment::Line(to) | Segment::Quad(_, to) => Some(to),
            Segment::Close => None,
        };
        outline.iter().filter_map(end).collect()
    };
    let of_mark = |mark: &Mark| match mark {
        Mark::Shape(shape) => ends(&shape.outline),
        Mark::Stamp { icon, at, scale } => {
            let shapes = icon.shapes(Theme::Light);
            shapes.iter().flat_map(|shape| ends(&shape.outline)).map(|to| at + to * scale).collect()
        }
    };
    marks.iter().flat_map(of_mark).collect()
}

/// Every run and stamp of some regions, however they are grouped.
fn inventory(map: &Map, regions: impl Iterator<Item = Region>) -> Vec<String> {
    let mut items = Vec::new();
    for drawing in regions.map(|region| art::features(map, region, Theme::Dark)) {
        for layer in Layer::ALL {
            for mark in drawing.marks(layer) {
                match mark {
                    Mark::Shape(shape) => items.extend(
                        runs(&shape.outline)
                            .map(|run| format!("{layer:?} {} {run:?}", shape.colour)),
                    ),
                    stamp @ Mark::Stamp { .. } => items.push(format!("{layer:?} {stamp:?}")),
                }
            }
        }
    }
    items.sort();
    items
}

#[test]
fn one_land_hex_has_six_coast_edges_and_two_have_ten() {
    let mut map = filled(6, 6, Geometry::default(), Terrain::WATER);
    for (cell, edges) in [([2, 2], 6), ([3, 2], 10)] {
        paint(&mut map, &[cell], Terrain::LAND);
        assert_eq!(map.size().cells().flat_map(|cell| art::coast_edges(&map, cell)).count(), edges);
        assert_eq!(run_count(&whole(&map, Layer::Beaches)), edges);
    }
}

#[test]
fn each_piece_of_beach_starts_where_another_ends() {
    let islands = sample_maps().filter(|map| {
        map.details().provenance.as_ref().is_some_and(|from| from.generator == "island")
    });
    for map in islands {
        // A piece runs along its outer side, then back along its inner side.
        let points = points(&whole(&map, Layer::Beaches));
        let pieces = points.as_chunks::<4>().0;
        assert!(pieces.len() > 20);
        for [start, _, _, inner_start] in pieces {
            assert!(
                pieces
                    .iter()
                    .any(|[_, end, inner_end, _]| end == start && inner_end == inner_start)
            );
        }
    }
}

#[test]
fn hills_have_thin_inner_and_bold_outer_edges() {
    let mut map = filled(6, 6, Geometry::default(), Terrain::GROUND);
    paint(&mut map, &[[2, 2], [3, 2]], Terrain::HILL);
    let edges = |layer, width| {
        let mut marks = whole(&map, layer);
        marks.retain(|mark| matches!(mark, Mark::Shape(shape) if shape.stroke == Some(width)));
        run_count(&marks)
    };
    assert_eq!((edges(Layer::Hills, 1.0), edges(Layer::HillEdges, 4.5)), (1, 10));
}

#[test]
fn a_road_runs_out_to_the_edge_and_ends_where_it_is_painted_over() {
    for layout in [Layout::OddR, Layout::Square] {
        let mut map = filled(5, 5, Geometry::regular(layout), Terrain::GROUND);
        paint(&mut map, &[[0, 2], [1, 2], [2, 2], [3, 2], [4, 2]], Terrain::ROAD);
        let left = points(&whole(&map, Layer::Roads)).into_iter().fold(Vec2::MAX, Vec2::min).x;
        assert!((left - map.bounds().min.x).abs() < 0.01);

        paint(&mut map, &[[2, 2]], Terrain::GROUND);
        let points = points(&whole(&map, Layer::Roads));
        assert!(points.iter().all(|&at| map.cell_at(at) != Some(HexCoord::new(2, 2))));
    }
}

#[test]
fn an_asteroid_keeps_its_outline_until_part_of_it_is_painted_over() {
    let mut map = Recipe { generator: Generator::Space, ..Recipe::default() }.generate();
    let (geometry, layout) = (*map.geometry(), map.layout());
    let rocks = map.details().asteroids.all();
    let rock = rocks.iter().max_by_key(|rock| rock.cells(layout).count()).unwrap().clone();
    let is_outlined = |map: &Map| {
        let points = points(&whole(map, Layer::Asteroids));
        rock.unit_corners().all(|corner| {
            let corner = geometry.centre(rock.anchor) + geometry.unit_to_pixels() * corner;
            points.iter().any(|at| at.distance(corner) < 0.01)
        })
    };
    assert!(is_outlined(&map));

    let cells: Vec<_> = rock.cells(layout).collect();
    paint(&mut map, &[cells[0].into()], Terrain::SPACE);
    assert!(!is_outlined(&map));
    for (index, &cell) in cells.iter().enumerate() {
        let drawing = art::features(&map, Region::around(cell, 0), Theme::Light);
        assert_eq!(drawing.marks(Layer::Asteroids).is_empty(), index == 0);
    }
}

#[test]
fn regions_tile_with_nothing_lost_or_drawn_twice() {
    for map in sample_maps().step_by(3) {
        let whole = inventory(&map, [map.size().region().grown(3)].into_iter());
        assert!(!whole.is_empty() && whole == inventory(&map, chunks(&map, 5)));
    }
}

#[test]
fn marks_stay_within_the_overhang() {
    for map in sample_maps() {
        for region in chunks(&map, 4) {
            let drawing = art::features(&map, region, Theme::Light);
            for layer in Layer::ALL {
                for point in points(drawing.marks(layer)) {
                    let is_near = region.grown(OVERHANG).contains(map.geometry().cell_at(point));
                    assert!(point.is_finite() && is_near, "{layer:?} on {:?}", map.geometry());
                }
            }
        }
    }
}

#[test]
fn an_edit_changes_nothing_beyond_its_reach() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for mut map in sample_maps() {
        let at = map.size().cell(rng.random_range(0..map.size().area()));
        let look = |map: &Map| -> Vec<_> {
            let far = map.size().cells().filter(|&cell| !Region::around(at, REACH).contains(cell));
            let look = |region| {
                let ground = art::ground_colours(map, region, Theme::Light, art::Distance::Far);
                (art::features(map, region, Theme::Light), ground)
            };
            far.map(|cell| look(Region::around(cell, 0))).collect()
        };
        let before = look(&map);
        paint(&mut map, &[at.into()], any_terrain(&mut rng));
        assert!(before == look(&map));
    }
}

#[test]
fn trees_stay_put_when_the_map_grows() {
    let map = filled(6, 6, Geometry::default(), Terrain::FOREST);
    let grown = map.resized(Margins { top: 1, left: 1, ..Margins::default() }).unwrap();
    let trees = |map: &Map, cell| -> Vec<_> {
        let drawing = art::features(map, Region::around(cell, 0), Theme::Light);
        let centre = map.geometry().centre(cell);
        points(drawing.marks(Layer::Icons)).into_iter().map(|at| at - centre).collect()
    };
    let (before, after) = (trees(&map, HexCoord::new(2, 2)), trees(&grown, HexCoord::new(3, 3)));
    assert!(!before.is_empty() && before.len() == after.len());
    assert!(before.iter().zip(after).all(|(a, b)| a.distance(b) < 0.01));
}
