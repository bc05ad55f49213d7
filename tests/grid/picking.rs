use hexfield::{
    grid::{Bounds, Geometry, GridSize, Layout, Preset, Projection, Vec2},
    map::Map,
};
use rand::RngExt;

use crate::{Dice, any_cell, at, dice};

/// Every layout in both views, at its own size and at random ones, and every preset.
fn geometries(dice: &mut Dice) -> Vec<Geometry> {
    let mut all = Preset::ALL.map(Preset::geometry).to_vec();
    for layout in Layout::ALL {
        for projection in Projection::ALL {
            all.push(Geometry::standard(layout, projection));
            for share in [0.0, 0.3, 0.8, 1.0] {
                let pitch = Vec2::new(dice.random_range(8.0..120.0), dice.random_range(8.0..120.0));
                let side = share * if layout.is_flat_top() { pitch.x } else { pitch.y };
                all.push(Geometry::new(layout, projection, pitch, Some(side)).unwrap());
            }
        }
    }
    all
}

#[test]
fn points_near_corners_and_beside_the_map() {
    let map = Map::default();
    let pick = |x, y| map.cell_at(Vec2::new(x, y));
    assert_eq!(pick(27.0, 15.0), Some(at(0, 0)));
    assert_eq!(pick(27.0, 17.0), Some(at(0, 1)));
    assert_eq!(pick(28.0, 0.0), Some(at(1, 0)));
    assert_eq!((pick(-28.0, 0.0), pick(0.0, -33.0)), (None, None));
    assert_eq!((pick(f32::MAX, 0.0), pick(0.0, f32::MIN)), (None, None));
}

#[test]
fn centres_follow_the_stated_formulas() {
    let expected = Vec2::new(3.0_f32.sqrt() * 32.0 * 2.5, 144.0);
    assert!(Geometry::default().centre(at(2, 3)).abs_diff_eq(expected, 1e-3));
    // Column 2 and a half, row 3, at a pitch of 98 by 46.
    let isometric = Preset::IsometricPointyHex.geometry();
    assert_eq!(isometric.centre(at(2, 3)), Vec2::new(-0.5 * 49.0, 5.5 * 23.0));
}

#[test]
fn a_centre_picks_its_own_cell() {
    let dice = &mut dice(3);
    for geometry in geometries(dice) {
        for cell in (0..300).map(|_| any_cell(dice, 4095)).chain([at(999, 999)]) {
            assert_eq!(geometry.cell_at(geometry.centre(cell)), cell, "{geometry:?}");
        }
    }
}

#[test]
fn a_point_lies_inside_the_outline_of_the_cell_it_picks() {
    let dice = &mut dice(4);
    for geometry in geometries(dice) {
        for _ in 0..2000 {
            let point =
                Vec2::new(dice.random_range(-500.0..500.0), dice.random_range(-500.0..500.0));
            for edge in geometry.edges(geometry.cell_at(point)) {
                let inward = (edge.to - edge.from).normalize_or_zero().perp_dot(point - edge.from);
                assert!(inward > -1e-2, "{point} in {geometry:?}");
            }
        }
    }
}

#[test]
fn neighbours_share_their_edge() {
    let dice = &mut dice(5);
    for geometry in geometries(dice) {
        let cell = any_cell(dice, 9);
        for edge in geometry.edges(cell) {
            let back = geometry.edges(edge.neighbour).find(|back| back.neighbour == cell).unwrap();
            assert!(back.from.abs_diff_eq(edge.to, 1e-2) && back.to.abs_diff_eq(edge.from, 1e-2));
        }
    }
}

#[test]
fn bounds_are_tight_and_the_region_under_them_holds_every_cell() {
    let dice = &mut dice(6);
    for geometry in geometries(dice) {
        let size = GridSize::new(dice.random_range(1..9), dice.random_range(1..9)).unwrap();
        let bounds = geometry.bounds(size.region());
        let every_corner = Bounds::of(size.cells().flat_map(|cell| geometry.corners(cell)));
        assert!(bounds.min.abs_diff_eq(every_corner.min, 1e-3), "{geometry:?}");
        assert!(bounds.max.abs_diff_eq(every_corner.max, 1e-3), "{geometry:?}");
        assert!(size.cells().all(|cell| geometry.region_under(bounds).contains(cell)));
    }
}
