//! Islands: coasts from noise, then ranges, woods and villages.

use std::cmp::Reverse;

use super::{Dice, Plot, Settings, field::Field};
use crate::grid::{HexCoord, Vec2};
use crate::map::Terrain;

/// The stated number of villages is for this many cells of land.
const VILLAGE_LAND: f64 = 450.0;
/// A cut-off is estimated from at most about this many cells.
const SURVEY: usize = 20_000;

pub(super) fn shape(plot: &mut Plot, settings: &Settings, dice: &mut Dice) {
    let mut heights = noise(plot, settings, dice);
    if settings.falloff > 0.0 {
        fall_off(plot, &mut heights, settings.falloff as f32);
    }
    let mut land = Vec::new();
    plot.fill(Terrain::WATER);
    for (index, cell) in plot.size.cells().enumerate() {
        if f64::from(heights[index]) > settings.water {
            plot.cells[index] = Terrain::LAND;
            land.push(cell);
        }
    }
    let size = plot.size;
    let height = |cell| size.index(cell).map_or(0.0, |index| heights[index]);
    // Ranges and woods grow more slowly than the island, so a large one has many of them.
    let wavelength = libm::powf(wavelength(plot, settings) / 12.0, 0.6) * 12.0;

    // Ranges follow the lines where a second noise crosses zero, on the higher ground.
    let folds = Field::new(plot, wavelength * 1.3, 0.5, dice);
    let ruggedness = |cell| height(cell) - folds.at(cell).abs() * 0.75;
    cover(plot, &land, Terrain::MOUNTAIN, settings.mountains, &ruggedness);

    let moisture = Field::new(plot, wavelength * 0.6, 0.62, dice);
    let lushness = |cell| moisture.at(cell) + height(cell) * 0.8;
    cover(plot, &land, Terrain::FOREST, settings.forests, &lushness);

    settle(plot, &land, settings, dice);
}

/// The length of the longest waves, in cells.
fn wavelength(plot: &Plot, settings: &Settings) -> f32 {
    (plot.cells.len() as f32).sqrt() * settings.scale as f32
}

pub(super) fn noise(plot: &Plot, settings: &Settings, dice: &mut Dice) -> Vec<f32> {
    let field = Field::new(plot, wavelength(plot, settings), settings.roughness as f32, dice);
    plot.size.cells().map(|cell| (0.5 + field.at(cell) * 0.4).clamp(0.0, 1.0)).collect()
}

/// Lifts the middle of the map and sinks its rim.
fn fall_off(plot: &Plot, heights: &mut [f32], strength: f32) {
    let half = Vec2::new(plot.size.columns() as f32, plot.size.rows() as f32) / 2.0;
    for (cell, height) in plot.size.cells().zip(heights) {
        let out = ((plot.layout.lattice_centre(cell) + 0.4 - half) / half).abs();
        let rim = ((out.max_element() - 0.75) * 4.0).max(0.0);
        *height +=
            strength * (0.36 - 0.8 * out.length_squared()) - strength.sqrt() * rim * rim * 0.4;
        if plot.is_border(cell) {
            *height = 0.0;
        }
    }
}

/// Gives `terrain` to about `share` of the land: the open cells that score highest.
fn cover(
    plot: &mut Plot,
    land: &[HexCoord],
    terrain: Terrain,
    share: f64,
    score: &dyn Fn(HexCoord) -> f32,
) {
    let open = land.iter().copied().filter(|&cell| plot.is(cell, Terrain::LAND));
    let stride = land.len() / SURVEY + 1;
    let mut survey: Vec<_> = open.clone().step_by(stride).map(score).collect();
    let wanted = (((land.len() / stride) as f64 * share) as usize).min(survey.len());
    if wanted == 0 {
        return;
    }
    let cut_off = *survey.select_nth_unstable_by(wanted - 1, |a, b| b.total_cmp(a)).1;
    let fits = |cell| terrain != Terrain::MOUNTAIN || plot.around(cell, Terrain::WATER) == 0;
    let chosen: Vec<_> = open.filter(|&cell| score(cell) >= cut_off && fits(cell)).collect();
    for &cell in &chosen {
        plot.set(cell, terrain);
    }
    // A cell on its own is speckle, not a range or a wood.
    for cell in chosen {
        if plot.around(cell, terrain) == 0 {
            plot.set(cell, Terrain::LAND);
        }
    }
}

/// Puts villages on the best open sites: by the sea or a wood, with fields around them.
fn settle(plot: &mut Plot, land: &[HexCoord], settings: &Settings, dice: &mut Dice) {
    let abundance = libm::pow(land.len() as f64 / VILLAGE_LAND, 0.65);
    let wanted = (f64::from(settings.villages) * abundance).round() as usize;
    let mut sites = Vec::new();
    for _ in 0..wanted * 30 {
        let cell = land[dice.index(land.len())];
        let around = |terrain| plot.around(cell, terrain) as u32;
        if plot.is(cell, Terrain::LAND) && around(Terrain::LAND) >= 2 {
            let appeal = around(Terrain::WATER).min(1) * 4
                + around(Terrain::FOREST).min(1) * 2
                + around(Terrain::MOUNTAIN).min(1) * 2
                + around(Terrain::LAND).min(3);
            sites.push((Reverse(appeal + dice.whole(0, 4)), cell));
        }
    }
    sites.sort_by_key(|&(appeal, _)| appeal);
    let layout = plot.layout;
    let mut settled = 0;
    for (_, cell) in sites {
        let mut near = layout.range(cell, settings.village_gap);
        if settled < wanted && !near.any(|other| plot.is(other, Terrain::VILLAGE)) {
            plot.set(cell, Terrain::VILLAGE);
            settled += 1;
        }
    }
}
