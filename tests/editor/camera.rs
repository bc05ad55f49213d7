use bevy::{
    input::{
        keyboard::Key,
        mouse::MouseScrollUnit::{Line, Pixel},
        touch::TouchPhase::{Ended, Moved, Started},
    },
    prelude::*,
};
use hexfield::{
    ecs::{Mode, Selection},
    grid::Projection,
    prelude::*,
};

use crate::harness::{Editor, at, blank};

const POINTER: Vec2 = Vec2::new(400.0, 250.0);

fn in_the_middle(zoom: f32) -> Editor {
    let mut editor = Editor::on(blank(200, 200));
    editor.look_at(at(100, 100), zoom);
    editor.move_to(POINTER);
    editor
}

#[test]
fn lines_and_pixels_zoom_alike_about_the_pointer() {
    let mut editor = in_the_middle(1.0);
    for (start, sign) in [(1.0, 1.0), (1.0, -1.0), (4.9, 1.0), (5.0, 1.0), (0.102, -1.0)] {
        let zooms =
            [(Line, 1.0, 1), (Pixel, 100.0, 1), (Pixel, 10.0, 10)].map(|(unit, y, events)| {
                editor.look_at(at(100, 100), start);
                let under = editor.viewport().to_map(POINTER);
                for _ in 0..events {
                    editor.wheel(unit, y * sign);
                    editor.app.update();
                }
                editor.settle();
                assert!(editor.viewport().to_window(under).distance(POINTER) < 0.1, "from {start}");
                editor.viewport().zoom
            });
        let expected = (start * 1.1_f32.powf(sign)).min(5.0);
        assert!(zooms.iter().all(|zoom| (zoom / expected - 1.0).abs() < 0.01), "{zooms:?}");
    }
}

#[test]
fn the_wheel_stops_at_a_tenth_unless_the_map_needs_more() {
    for (side, whole_map_needs_more) in [(20, false), (300, true)] {
        let mut editor = Editor::on(blank(side, side));
        editor.move_to(Vec2::new(640.0, 360.0));
        editor.wheel(Line, -200.0);
        editor.settle();
        let (viewport, size) = (editor.viewport(), editor.map().bounds().size());
        assert_eq!(viewport.zoom < 0.099, whole_map_needs_more);
        assert!(viewport.zoom <= 0.1 && (size * viewport.zoom).cmplt(viewport.size()).all());
    }
}

#[test]
fn twenty_lines_in_one_frame_glide() {
    let mut editor = in_the_middle(1.0);
    (0..20).for_each(|_| editor.wheel(Line, -1.0));
    editor.app.update();
    assert!((0.5..0.9).contains(&editor.viewport().zoom));
    editor.settle();
    assert!((editor.viewport().zoom / 1.1_f32.powi(-20) - 1.0).abs() < 0.01);
}

#[test]
fn a_key_after_a_sleep_moves_a_little() {
    let mut editor = in_the_middle(1.0);
    let before = editor.viewport().centre;
    editor.frame_time(60.0);
    editor.key(KeyCode::ArrowRight, Key::ArrowRight, true);
    editor.app.update();
    let moved = editor.viewport().centre - before;
    assert!(moved.y.abs() < 0.01 && (1.0..30.0).contains(&moved.x), "{moved}");
}

#[test]
fn two_fingers_pinch_about_their_midpoint_and_paint_nothing() {
    let mut editor = in_the_middle(1.0);
    editor.press("Paint");
    let under = editor.viewport().to_map(POINTER);
    for (phase, gap) in [(Started, 50.0), (Moved, 70.0), (Moved, 100.0)] {
        editor.touch(1, phase, POINTER - Vec2::X * gap);
        editor.touch(2, phase, POINTER + Vec2::X * gap);
        editor.app.update();
    }
    let pinched = editor.viewport();
    assert!((pinched.zoom - 2.0).abs() < 1e-3 && pinched.to_window(under).distance(POINTER) < 0.1);

    let left = POINTER - Vec2::X * 100.0;
    editor.touch(2, Ended, POINTER + Vec2::X * 100.0);
    editor.touch(1, Moved, left);
    editor.settle();
    assert_eq!(editor.viewport(), pinched);
    editor.touch(1, Moved, left + 80.0);
    editor.touch(1, Ended, left + 80.0);
    editor.settle();
    assert!(!editor.map().history().can_undo());
}

#[test]
fn a_tap_is_a_click_and_a_drag_is_not() {
    let mut editor = in_the_middle(1.0);
    let place = editor.place_of(at(101, 99));
    for (end, selected) in [(place + 40.0, None), (place + 3.0, Some(at(101, 99)))] {
        editor.look_at(at(100, 100), 1.0);
        editor.touch(7, Started, place);
        editor.touch(7, Moved, end);
        editor.touch(7, Ended, end);
        editor.settle();
        assert_eq!(editor.get::<Selection>().0, selected);
    }
}

#[test]
fn the_centre_of_the_last_of_a_million_cells_picks_it_at_any_zoom() {
    let mut editor = Editor::on(blank(1000, 1000));
    for zoom in [0.1, 0.37, 1.0, 1.94, 5.0] {
        editor.app.insert_resource(Selection(None));
        editor.look_at(at(998, 997), zoom);
        editor.click(at(999, 999));
        assert_eq!(editor.get::<Selection>().0, Some(at(999, 999)), "at {zoom}");
    }
}

#[test]
fn the_views_centre_stays_on_the_map() {
    for projection in Projection::ALL {
        let geometry = Geometry::standard(Layout::OddR, projection);
        let mut editor = Editor::on(Map::filled(GridSize::default(), geometry, Terrain::GROUND));
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_ONE, Vec2::new(1.0, -1.0)] {
            editor.drag(POINTER, POINTER + way * 9000.0);
            editor.settle();
            let centre = editor.viewport().centre;
            assert!(centre.distance(editor.map().bounds().centre()) > 400.0);
            let inward = centre.move_towards(editor.map().bounds().centre(), 1.0);
            assert!(editor.map().cell_at(inward).is_some(), "{projection} {centre}");
        }
    }
}

#[test]
fn build_mode_pans_at_each_edge_and_view_mode_does_not() {
    let mut editor = in_the_middle(1.0);
    let above_bar = 720.0 - editor.viewport().bottom_inset - 2.0;
    let edges = [[1.0, 300.0], [1279.0, 300.0], [900.0, 1.0], [1100.0, above_bar]];
    for mode in [Mode::View, Mode::Build] {
        editor.move_to(POINTER);
        editor.act(hexfield::editor::Action::Mode(mode));
        for (edge, way) in edges.into_iter().zip([Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y]) {
            let before = editor.viewport().centre;
            editor.move_to(edge.into());
            (0..20).for_each(|_| editor.app.update());
            let moved = (editor.viewport().centre - before).normalize_or_zero().round();
            assert_eq!(moved, if mode == Mode::Build { way } else { Vec2::ZERO });
        }
    }
}

#[test]
fn a_shortcut_does_not_pan_though_ctrl_is_let_go_first() {
    let mut editor = in_the_middle(1.0);
    let before = editor.viewport().centre;
    for (code, down) in
        [(KeyCode::ControlLeft, true), (KeyCode::KeyD, true), (KeyCode::ControlLeft, false)]
    {
        editor.key(
            code,
            if code == KeyCode::KeyD { Key::Character("d".into()) } else { Key::Control },
            down,
        );
        editor.app.update();
    }
    assert_eq!(editor.viewport().centre, before);
}
