use hexfield::grid::{Axial, Direction, Geometry, GridSize, Layout, Region, SizeError};

use crate::{any_cell, at, cells, dice, sorted};

#[test]
fn neighbours_follow_the_shifted_rows_and_columns() {
    assert_eq!(sorted(Layout::OddR.neighbours(at(4, 4))), cells("3,3 4,3 3,4 5,4 3,5 4,5"));
    assert_eq!(sorted(Layout::OddR.neighbours(at(4, 5))), cells("4,4 5,4 3,5 5,5 4,6 5,6"));
    assert_eq!(sorted(Layout::OddQ.neighbours(at(2, 2))), cells("1,1 2,1 3,1 1,2 3,2 2,3"));
    assert_eq!(Layout::Square.neighbours(at(2, 2)).count(), 8);
}

#[test]
fn negative_rows_have_the_right_axial_coordinates() {
    assert_eq!(Layout::OddR.to_axial(at(0, -1)), Axial::new(1, -1));
    assert_eq!(Layout::OddR.to_axial(at(0, -3)), Axial::new(2, -3));
}

#[test]
fn distances() {
    assert_eq!(Layout::OddR.steps(at(3, 1), at(4, 2)), 1);
    assert_eq!(Layout::EvenR.steps(at(3, 1), at(4, 2)), 2);
    assert!((Layout::OddR.euclidean(at(0, 0), at(0, 2)) - 3.0_f64.sqrt()).abs() < 1e-12);
    let (a, b) = (at(1, 1), at(4, 5));
    assert_eq!((Layout::Square.steps(a, b), Layout::Square.manhattan(a, b)), (4, 7));
    for layout in Layout::ALL {
        let between_centres = layout.unit_centre(a).distance(layout.unit_centre(b));
        assert!((layout.euclidean(a, b) - f64::from(between_centres)).abs() < 1e-5, "{layout}");
    }
}

#[test]
fn each_neighbour_is_drawn_where_its_name_says() {
    let signs = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
    for layout in Layout::ALL {
        let geometry = Geometry::regular(layout);
        for cell in Region::around(at(0, 0), 1).cells() {
            for &direction in layout.directions() {
                let neighbour = layout.neighbour(cell, direction).unwrap();
                let offset =
                    (geometry.centre(neighbour) - geometry.centre(cell)).round().as_ivec2();
                let expected = signs[Direction::ALL.iter().position(|&d| d == direction).unwrap()];
                assert_eq!(offset.signum().to_array(), expected, "{layout} {direction:?}");
                assert_eq!(layout.neighbour(neighbour, direction.opposite()), Some(cell));
            }
        }
    }
    assert_eq!(Layout::OddR.neighbour(at(0, 0), Direction::North), None);
}

#[test]
fn steps_rings_and_ranges_agree_with_a_flood() {
    let dice = &mut dice(1);
    for layout in Layout::ALL {
        let centre = any_cell(dice, 50);
        let (mut reached, mut frontier) = (vec![centre], vec![centre]);
        for radius in 0..7 {
            assert_eq!(sorted(layout.ring(centre, radius)), frontier, "{layout}");
            assert_eq!(sorted(layout.range(centre, radius)), sorted(reached.clone()));
            assert!(frontier.iter().all(|&cell| layout.steps(centre, cell) == radius));
            let beyond = frontier.iter().flat_map(|&cell| layout.neighbours(cell));
            frontier = sorted(beyond.filter(|cell| !reached.contains(cell)));
            frontier.dedup();
            reached.extend(&frontier);
        }
    }
}

#[test]
fn a_line_is_joined_straight_and_the_same_both_ways_and_anywhere() {
    let dice = &mut dice(2);
    for layout in Layout::ALL {
        for _ in 0..2000 {
            let (from, to) = (any_cell(dice, 12), any_cell(dice, 12));
            let line: Vec<_> = layout.line(from, to).cells().collect();
            let steps = layout.steps(from, to) as usize;
            assert_eq!((line.len(), line[0], line[steps]), (steps + 1, from, to));
            assert!(line.windows(2).all(|pair| layout.steps(pair[0], pair[1]) == 1));
            assert!(layout.line(to, from).cells().rev().eq(line.iter().copied()));
            for (step, &cell) in line.iter().enumerate() {
                let share = step as f32 / steps.max(1) as f32;
                let point = layout.unit_centre(from).lerp(layout.unit_centre(to), share);
                assert!(point.distance(layout.unit_centre(cell)) < 0.501);
            }
            let by = layout.to_axial(any_cell(dice, 4000));
            let moved = |cell| layout.to_cell(layout.to_axial(cell) + by);
            assert!(layout.line(moved(from), moved(to)).cells().eq(line.into_iter().map(moved)));
        }
    }
}

#[test]
fn sizes_are_read_as_typed_and_kept_within_the_limits() {
    for text in ["40x30", "40X30", "40×30", " 40 x 30 "] {
        assert_eq!(text.parse(), GridSize::new(40, 30));
    }
    assert_eq!("0x5".parse::<GridSize>(), Err(SizeError::Empty));
    for text in ["4097x1", "2049x2048", "18446744073709551615x2"] {
        assert!(matches!(text.parse::<GridSize>(), Err(SizeError::TooLarge { .. })), "{text}");
    }
    assert!(GridSize::new(4096, 1024).is_ok());
}
