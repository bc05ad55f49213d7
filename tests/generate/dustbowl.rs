use std::collections::BTreeSet;

use hexfield::generate::Generator::Dustbowl;
use hexfield::grid::Layout;
use hexfield::map::Terrain;

use crate::{cells_of, ordinary, patches, recipe, share_of, sides};

#[test]
fn hills_roads_and_zones_keep_their_counts() {
    for recipe in ordinary(Dustbowl) {
        let map = recipe.generate();
        let hills = share_of(&map, Terrain::HILL);
        assert!((0.14..0.2).contains(&hills), "hills cover {hills} of {recipe:?}");

        assert_eq!(patches(&map, Terrain::ROAD).len(), 1, "{recipe:?}");
        let mut entries = cells_of(&map, Terrain::ROAD);
        entries.retain(|&cell| sides(&map, cell).count() > 0);
        let runs = entries.iter().filter(|&&cell| {
            !map.neighbours(cell).any(|other| other < cell && entries.contains(&other))
        });
        assert!((3..=6).contains(&runs.count()), "entries {entries:?} of {recipe:?}");
        let reached: BTreeSet<_> = entries.iter().flat_map(|&cell| sides(&map, cell)).collect();
        assert!(reached.len() >= 2, "{recipe:?}");

        let zones = patches(&map, Terrain::BUILDING);
        assert!((1..=8).contains(&zones.len()), "{recipe:?}");
        for zone in zones {
            let mut beside = zone.iter().flat_map(|&cell| map.neighbours(cell));
            assert!(zone.len() >= 3, "{recipe:?}");
            assert!(beside.any(|cell| map.terrain(cell) == Some(Terrain::ROAD)), "{recipe:?}");
        }
    }
}

#[test]
fn roads_go_round_hills() {
    let mut cut = 0;
    for mut recipe in ordinary(Dustbowl).take(100) {
        let roads = cells_of(&recipe.generate(), Terrain::ROAD);
        (recipe.settings.entries_min, recipe.settings.entries_max) = (0, 0);
        cut += usize::from(!cells_of(&recipe.generate(), Terrain::HILL).is_disjoint(&roads));
    }
    assert!(cut <= 3, "only a road that is walled in cuts a pass, but {cut} in 100 did");
}

#[test]
fn entries_favour_the_middle_of_a_side() {
    let (mut middle, mut all) = (0, 0);
    for seed in 0..100 {
        let map = recipe(Dustbowl, seed, [30, 30], Layout::OddR).generate();
        for cell in cells_of(&map, Terrain::ROAD) {
            if sides(&map, cell).count() > 0 {
                all += 1;
                middle += usize::from([cell.col, cell.row].iter().any(|at| (10..20).contains(at)));
            }
        }
    }
    assert!(middle * 100 > all * 45, "{middle} of {all} are in the middle third");
}

#[test]
fn large_maps_get_more_hills_and_zones() {
    let map = recipe(Dustbowl, 1, [400, 300], Layout::OddR).generate();
    assert!((0.15..0.19).contains(&share_of(&map, Terrain::HILL)));
    assert_eq!(patches(&map, Terrain::ROAD).len(), 1);
    assert!(patches(&map, Terrain::BUILDING).len() > 8);
}
