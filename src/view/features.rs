//! Hills, roads, asteroids, icons and text, as meshes for the chunks in view.

use bevy::prelude::*;

use super::{
    MapStyle,
    chunks::{Chunks, Lattice, Order, Part, Stage},
    depth,
    mesher::{Frame, Mesher},
    sprites::MapSprites,
    style::Look,
    to_world,
};
use crate::{
    art::{self, Distance, Layer, Mark, Theme},
    ecs::{HexfieldSystems, WorldMap},
    map::Changes,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_features.in_set(HexfieldSystems::Draw));
}

const CHUNK_SIDE: i32 = 8;
/// Cell numbers are legible from this many logical pixels a cell.
const NUMBER_PIXELS: f32 = 26.0;
/// The depth between layers.
const LAYER_GAP: f32 = 0.5;

/// Everything besides the cells that the chunks were built from.
#[derive(Clone, Copy, PartialEq)]
struct Built {
    theme: Theme,
    tolerance: f32,
    numbers: bool,
}

/// What one mesh was made from.
struct Drawn {
    layer: usize,
    marks: Vec<Mark>,
}

#[derive(Default)]
struct Features {
    chunks: Chunks<Drawn, CHUNK_SIDE, { art::OVERHANG }>,
    built: Option<Built>,
}

fn draw_features(
    mut stage: Stage,
    mut features: Local<Features>,
    mut mesher: Mesher,

    map: Res<WorldMap>,
    style: Res<MapStyle>,
    look: Res<Look>,
    art: Res<MapSprites>,
) {
    if look.distance() == Distance::Far {
        features.chunks.clear(&mut stage);
        return;
    }
    let built = Built {
        theme: style.theme,
        tolerance: stage.viewport.curve_tolerance(),
        numbers: map.details().numbers.is_some() && look.cell_pixels >= NUMBER_PIXELS,
    };
    let changes = features.chunks.changes(&map);
    let restyled = features.built.replace(built) != Some(built);
    features.chunks.invalidate(if restyled { &Changes::Everything } else { &changes }, art::REACH);

    features.chunks.refresh(
        &mut stage,
        Lattice::of(&map),
        |commands, Order { region, old, .. }| {
            let drawing = art::features_among(&map, &art.sprites, region, built.theme);
            let numbers =
                if built.numbers { art::numbers(&map, region, built.theme) } else { vec![] };
            let (below, labels) = Layer::ALL.split_at(Layer::Halos as usize);
            let marks = |&layer| drawing.marks(layer);
            let layers =
                below.iter().map(marks).chain([&numbers[..]]).chain(labels.iter().map(marks));
            let origin = map.geometry().centre(region.first);
            // Within a layer, chunks further down the screen are drawn later, as their icons are.
            let bounds = map.bounds();
            let lowness = ((origin - bounds.min) / bounds.size()).dot(Vec2::new(0.001, 0.9));
            let parts = layers.enumerate().filter_map(|(layer, marks)| {
                // An edit leaves most layers as they were, and tessellating is the slow part.
                let is_same =
                    |part: &Part<Drawn>| part.source.layer == layer && part.source.marks == marks;
                if let Some(same) = old.iter().position(is_same) {
                    return Some(old.swap_remove(same));
                }
                let mesh = mesher.mesh(marks, Frame { origin, tolerance: built.tolerance })?;
                let z = depth::FEATURES + (layer as f32 + lowness) * LAYER_GAP;
                let place = Transform::from_translation(to_world(origin).extend(z));
                Some(Part {
                    entity: commands.spawn((mesh, place)).id(),
                    source: Drawn { layer, marks: marks.to_vec() },
                })
            });
            parts.collect()
        },
    );
}
