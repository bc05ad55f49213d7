use std::collections::BTreeSet;

use hexfield::generate::Generator::Space;
use hexfield::grid::{Bounds, Layout};
use hexfield::map::Terrain;

use crate::{cells_of, ordinary, recipe, share_of};

#[test]
fn asteroids_keep_their_counts_and_match_the_cells() {
    for recipe in ordinary(Space) {
        let map = recipe.generate();
        let rocks = map.details().asteroids.all();
        assert!((40..=70).contains(&rocks.len()), "{} in {recipe:?}", rocks.len());
        assert!(share_of(&map, Terrain::ASTEROID) <= 0.25, "{recipe:?}");
        assert!((30..=50).contains(&map.details().nebula.unwrap().blobs));

        let mut covered = BTreeSet::new();
        for rock in rocks {
            assert!((5..=12).contains(&rock.outline.len()));
            assert!(Bounds::of(rock.unit_corners()).size().max_element() <= 3.8);
            assert!(rock.cells(map.layout()).count() > 0, "{recipe:?}");
            covered.extend(rock.cells(map.layout()));
        }
        assert_eq!(covered, cells_of(&map, Terrain::ASTEROID), "{recipe:?}");
        assert_eq!(covered.len() + cells_of(&map, Terrain::SPACE).len(), map.size().area());
    }
}

#[test]
fn asteroids_grow_in_number_with_the_area() {
    let map = recipe(Space, 1, [250, 100], Layout::EvenQ).generate();
    assert!((400..=700).contains(&map.details().asteroids.all().len()));
}
