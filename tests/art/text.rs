use std::collections::HashSet;

use hexfield::art::{self, Layer, Mark, Theme, text, text_width};
use hexfield::grid::{Geometry, Vec2};
use hexfield::map::{Colour, Terrain};

use crate::{filled, label, number, paint};

#[test]
fn accents_greek_and_cyrillic_have_their_own_outlines() {
    // The last character is not in the font, so it shows what a missing one looks like.
    let letters = "éñøßŁΩλЖя漢";
    let icon = |mark| if let Mark::Stamp { icon, .. } = mark { Some(icon) } else { None };
    let marks = text(letters, Vec2::ZERO, 20.0, Colour::BLACK);
    let icons: HashSet<_> = marks.into_iter().filter_map(icon).collect();
    assert_eq!(icons.len(), letters.chars().count());
    assert!(icons.iter().all(|icon| !icon.shapes(Theme::Light).is_empty()));
}

#[test]
fn text_is_centred() {
    let marks = text("Mill Road", Vec2::new(100.0, 50.0), 30.0, Colour::BLACK);
    let Mark::Stamp { at, .. } = marks[0] else { panic!("letters are stamps") };
    assert!((at.x + text_width("Mill Road", 30.0) / 2.0 - 100.0).abs() < 0.01);
    assert!(text_width("iii", 30.0) < text_width("MMM", 30.0));
}

#[test]
fn a_long_label_keeps_every_letter() {
    let mut map = filled(3, 3, Geometry::default(), Terrain::GROUND);
    for text in ["Ж".repeat(1000), "one two\r\nthree ".repeat(60), "\n".repeat(999) + "x"] {
        label(&mut map, [1, 1], &text);
        let drawing = art::features(&map, map.size().region(), Theme::Light);
        let letters = text.chars().filter(|letter| !letter.is_whitespace()).count();
        assert_eq!([Layer::Halos, Layer::Labels].map(|at| drawing.marks(at).len()), [letters; 2]);
    }
}

#[test]
fn cells_with_a_tile_are_numbered_once_a_style_is_set() {
    let mut map = filled(3, 2, Geometry::default(), Terrain::GROUND);
    paint(&mut map, &[[0, 0]], Terrain::EMPTY);
    let region = map.size().region().grown(1);
    assert!(art::numbers(&map, region, Theme::Light).is_empty());
    number(&mut map);
    assert_eq!(art::numbers(&map, region, Theme::Light).len(), 5 * "0305".len());
}

#[test]
fn a_label_on_the_border_stays_on_the_map() {
    let mut map = hexfield::map::Map::default();
    for corner in [[0, 0], [39, 29]] {
        label(&mut map, corner, "The far end of the long road");
    }
    let (drawing, bounds) = (art::features(&map, map.size().region(), Theme::Light), map.bounds());
    let inside = |mark: &Mark| matches!(mark, Mark::Stamp { at, .. } if at.clamp(bounds.min, bounds.max) == *at);
    assert_eq!(drawing.marks(Layer::Labels).iter().filter(|mark| inside(mark)).count(), 44);
}
