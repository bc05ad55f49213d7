use std::collections::HashSet;

use hexfield::art::{Distance, Theme, grid_colour, ground_colours, nebula_image, swatch};
use hexfield::generate::{Generator, Recipe};
use hexfield::grid::Geometry;
use hexfield::map::{Colour, Nebula, Terrain, TerrainKind};

use crate::{chunks, filled, sample_maps};

#[test]
fn a_cell_has_one_colour_from_any_region_and_is_clear_only_without_a_tile() {
    for map in sample_maps() {
        for distance in [Distance::Near, Distance::Far] {
            let whole = ground_colours(&map, map.size().region(), Theme::Light, distance);
            for region in chunks(&map, 7).map(|region| region.grown(2)) {
                let colours = ground_colours(&map, region, Theme::Light, distance);
                assert_eq!(colours.len(), region.cells().count());
                for (cell, colour) in region.cells().zip(colours) {
                    assert_eq!(
                        colour,
                        map.size().index(cell).map_or(Colour::CLEAR, |at| whole[at])
                    );
                    assert_eq!(
                        colour.a == 0,
                        map.terrain(cell).is_none_or(|at| at == Terrain::EMPTY)
                    );
                }
            }
        }
    }
}

#[test]
fn a_blocked_cell_is_tinted_red() {
    for map in sample_maps() {
        let colours = ground_colours(&map, map.size().region(), Theme::Dark, Distance::Near);
        for (cell, Colour { r, g, b, a }) in map.cells().iter().zip(colours) {
            assert!(!cell.blocked || a == 0 || r > g.max(b).saturating_add(20));
        }
    }
}

#[test]
fn space_shows_its_nebula_under_light_grid_lines() {
    let map = Recipe { generator: Generator::Space, ..Recipe::default() }.generate();
    for theme in Theme::ALL {
        let colours = ground_colours(&map, map.size().region(), theme, Distance::Near);
        assert!(colours.iter().all(|colour| colour.a < 64));
        assert!(grid_colour(&map, theme).g > 200);
    }
}

#[test]
fn the_nebula_is_opaque_and_follows_its_seed() {
    let [a, again, b] = [1, 1, 2].map(|seed| nebula_image(Nebula { seed, blobs: 40 }, 2.0));
    assert_eq!((a.width, a.height, a.rgba.len()), (512, 256, 512 * 256 * 4));
    assert!(a.rgba.chunks(4).all(|pixel| pixel[3] == u8::MAX));
    assert!(a == again && a != b);
    assert_eq!(nebula_image(Nebula { seed: 1, blobs: 0 }, 1.0 / 4096.0).width, 8);
}

#[test]
fn every_kind_has_its_own_swatch() {
    let mut map = filled(1, 1, Geometry::default(), Terrain::GROUND);
    let mut details = map.details().clone();
    let orange = Colour::hex(0xff_55_00);
    let lava = details.kinds.define(TerrainKind::new("lava").with_colour(orange)).unwrap();
    for name in ["swamp", "ice"] {
        details.kinds.define(TerrainKind::new(name)).unwrap();
    }
    map.apply(details.into()).unwrap();
    for theme in Theme::ALL {
        assert_eq!(swatch(&map, lava, theme), orange);
        let swatches: HashSet<_> =
            map.kinds().terrains().map(|at| swatch(&map, at, theme)).collect();
        assert_eq!(swatches.len(), map.kinds().terrains().len());
    }
}
