//! Dustbowl's hills.

use super::{Dice, Plot, Settings, field::Field};
use crate::grid::HexCoord;
use crate::map::Terrain;

/// On large maps, hill country and open desert alternate over about this many cells.
const COUNTRY: f32 = 170.0;

pub(super) fn raise(plot: &mut Plot, settings: &Settings, dice: &mut Dice) {
    let wanted = (plot.cells.len() as f64 * settings.hills) as usize;
    let country = plot.is_large().then(|| Field::new(plot, COUNTRY, 0.5, dice));
    let mut raised = 0;
    for attempt in 0..wanted * 4 {
        if raised >= wanted {
            break;
        }
        let centre = plot.any_cell(dice);
        let is_hilly = country
            .as_ref()
            .is_none_or(|field| dice.share() < 0.3 + field.at(centre) * 1.2 || dice.share() < 0.06);
        // Starting clear of other hills spreads them out. The gap closes if room runs short.
        let gap = if attempt < wanted { 3 } else { 1 };
        if is_hilly && !plot.layout.range(centre, gap).any(|cell| plot.is(cell, Terrain::HILL)) {
            let most = wanted - raised + wanted.min(60) / 10;
            raised += grow(plot, centre, most, settings, dice);
        }
    }
}

/// Grows one hill breadth-first, until it has about `most` cells. Returns how many it has.
fn grow(
    plot: &mut Plot,
    centre: HexCoord,
    most: usize,
    settings: &Settings,
    dice: &mut Dice,
) -> usize {
    let layout = plot.layout;
    let radius = dice.whole(settings.hill_radius_min, settings.hill_radius_max);
    let ridge = dice.direction();
    let mut hill = vec![centre];
    plot.set(centre, Terrain::HILL);
    let mut next = 0;
    while next < hill.len() && hill.len() < most {
        for cell in layout.edge_neighbours(hill[next]) {
            if !plot.is(cell, Terrain::GROUND) || layout.steps(centre, cell) > radius {
                continue;
            }
            let away = layout.unit_centre(cell) - layout.unit_centre(centre);
            let across = ridge.perp_dot(away).abs() * settings.ridge as f32 * 2.4;
            let remoteness = (away.length() + across) / (radius as f32 + 0.5);
            let noise = dice.between(-0.5, 0.5) * settings.ragged as f32;
            if dice.share() < 1.9 * (1.0 - remoteness) + noise {
                plot.set(cell, Terrain::HILL);
                hill.push(cell);
            }
        }
        next += 1;
    }
    // A pit that nothing can reach would read as a mistake.
    let mut pits = 0;
    for cell in hill.iter().flat_map(|&cell| layout.edge_neighbours(cell)) {
        if plot.is(cell, Terrain::GROUND)
            && !layout.edge_neighbours(cell).any(|other| plot.is(other, Terrain::GROUND))
        {
            plot.set(cell, Terrain::HILL);
            pits += 1;
        }
    }
    hill.len() + pits
}
