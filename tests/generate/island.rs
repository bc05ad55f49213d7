use hexfield::generate::Generator::Island;
use hexfield::grid::Layout;
use hexfield::map::{Map, Terrain};

use crate::{cells_of, ordinary, patches, recipe, share_of, sides};

fn land(map: &Map) -> Vec<bool> {
    map.cells().iter().map(|cell| cell.terrain != Terrain::WATER).collect()
}

#[test]
fn without_falloff_land_is_where_the_noise_is_above_the_threshold() {
    for mut recipe in ordinary(Island).take(60).chain([recipe(Island, 1, [400, 300], Layout::OddR)])
    {
        recipe.settings.falloff = 0.0;
        recipe.settings.water = 0.3 + (recipe.seed % 5) as f64 / 10.0;
        let above = |&noise: &f32| f64::from(noise) > recipe.settings.water;
        let expected: Vec<_> = recipe.island_noise().iter().map(above).collect();
        assert!(land(&recipe.generate()) == expected, "{recipe:?}");
    }
}

#[test]
fn raising_the_water_never_adds_land() {
    for mut recipe in ordinary(Island).take(30) {
        recipe.settings.falloff = (recipe.seed % 3) as f64 / 2.0;
        let mut before = vec![true; recipe.size.area()];
        for tenths in 0..=10 {
            recipe.settings.water = f64::from(tenths) / 10.0;
            let now = land(&recipe.generate());
            assert!(now.iter().zip(&before).all(|(now, before)| now <= before), "{recipe:?}");
            before = now;
        }
    }
}

#[test]
fn islands_lie_in_the_sea_with_ranges_woods_and_villages() {
    for recipe in ordinary(Island).chain([recipe(Island, 1, [400, 300], Layout::OddR)]) {
        let map = recipe.generate();
        assert!((0.3..0.8).contains(&share_of(&map, Terrain::WATER)), "{recipe:?}");
        let mut border = map.size().cells().filter(|&cell| sides(&map, cell).count() > 0);
        assert!(border.all(|cell| map.terrain(cell) == Some(Terrain::WATER)), "{recipe:?}");

        for terrain in [Terrain::MOUNTAIN, Terrain::FOREST] {
            let smallest = patches(&map, terrain).iter().map(Vec::len).min();
            assert!(smallest >= Some(2), "{terrain:?} is missing or speckled in {recipe:?}");
        }
        let villages = cells_of(&map, Terrain::VILLAGE);
        assert!(!villages.is_empty(), "{recipe:?}");
        for &village in &villages {
            let near = map.layout().range(village, recipe.settings.village_gap);
            assert_eq!(near.filter(|cell| villages.contains(cell)).count(), 1, "{recipe:?}");
        }
    }
}
