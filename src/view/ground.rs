//! Cell fills, grid lines and the nebula behind them.

use bevy::{image::ImageSampler, prelude::*};

use super::{
    MapStyle,
    cell_material::{APRON, Block, BlockAssets, CellMaterial, Finish, image},
    chunks::{Chunks, Lattice, Order, Part, Stage},
    depth,
    sprites::MapSprites,
    style::{Look, linear_opacity, to_linear},
};
use crate::{
    art::{self, Distance, Palette, sprites::Sprites},
    ecs::{HexfieldSystems, WorldMap},
    grid::Region,
    map::{Changes, Colour, Map, Nebula, Terrain},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_ground.in_set(HexfieldSystems::Draw));
}

const CHUNK_SIDE: i32 = 128;
/// Below this many device pixels across, a cell's shape does not show.
const SHAPELESS_PIXELS: f32 = 6.0;

/// Everything besides the cells that the chunks were built from.
#[derive(Clone, Copy, PartialEq)]
struct Built {
    style: MapStyle,
    distance: Distance,
    finish: Finish,
    pixel_ratio: f32,
}

#[derive(Default)]
struct Ground {
    chunks: Chunks<Handle<Image>, CHUNK_SIDE, 1>,
    built: Option<Built>,
    nebula: Option<(Nebula, f32, Handle<Image>)>,
}

impl Ground {
    /// The map's nebula, painted when it is first needed.
    fn nebula(&mut self, map: &Map, images: &mut Assets<Image>) -> Option<Handle<Image>> {
        let size = map.bounds().size();
        let wanted = map.details().nebula.map(|nebula| (nebula, size.x / size.y));
        if self.nebula.as_ref().map(|&(nebula, aspect, _)| (nebula, aspect)) != wanted {
            self.nebula = wanted.map(|(nebula, aspect)| {
                let pixels = art::nebula_image(nebula, aspect);
                let size = UVec2::new(pixels.width, pixels.height);
                (nebula, aspect, images.add(image(size, pixels.rgba, ImageSampler::linear())))
            });
        }
        self.nebula.as_ref().map(|(.., handle)| handle.clone())
    }
}

fn draw_ground(
    mut stage: Stage,
    mut ground: Local<Ground>,
    mut assets: BlockAssets,

    map: Res<WorldMap>,
    style: Res<MapStyle>,
    look: Res<Look>,
    art: Res<MapSprites>,
) {
    let sprites = &art.sprites;
    let backdrop = ground.nebula(&map, &mut assets.images);
    let cell_pixels = look.cell_pixels * stage.viewport.pixel_ratio;
    let finish = match backdrop {
        Some(_) => Finish::GroundOnBackdrop,
        None if cell_pixels < SHAPELESS_PIXELS || !sprites.is_empty() => Finish::Plain,
        None => Finish::Ground,
    };
    let built = Built {
        style: *style,
        distance: look.distance(),
        finish,
        pixel_ratio: stage.viewport.pixel_ratio,
    };
    let changes = ground.chunks.changes(&map);
    let restyled = ground.built.replace(built) != Some(built);
    ground
        .chunks
        .invalidate(if restyled { &Changes::Everything } else { &changes }, art::REACH + APRON);

    ground.chunks.refresh(
        &mut stage,
        Lattice::of(&map),
        |commands, Order { region, edited, old }| {
            let textured = region.grown(APRON);
            if let Some(mut image) =
                old.first().and_then(|part| assets.images.get_mut(&part.source))
            {
                let edited = edited.intersection(textured);
                let all = image.data.get_or_insert_default().as_chunks_mut().0;
                for (cell, texel) in
                    edited.cells().zip(texels(&map, sprites, edited, built, look.backdrop))
                {
                    all[textured.index(cell)] = texel;
                }
                return std::mem::take(old);
            }
            let cells =
                assets.texture(region, texels(&map, sprites, textured, built, look.backdrop));
            let mut spawn = |material, depth| {
                let block = Block { region, used: textured, cells: cells.clone(), depth };
                Part {
                    entity: commands.spawn(assets.bundle(&map, block, material)).id(),
                    source: cells.clone(),
                }
            };
            let mut material = material(&map, built, look.backdrop);
            let mut parts = Vec::new();
            // Sprites would hide the ground's own lines.
            if !sprites.is_empty() && built.distance == Distance::Near && style.grid_opacity > 0.0 {
                let mut lines = material.clone();
                (lines.finish, material.settings.line) = (Finish::Lines, Vec4::ZERO);
                parts.push(spawn(lines, depth::GRID));
            }
            material.backdrop.clone_from(&backdrop);
            parts.push(spawn(material, depth::GROUND));
            parts
        },
    );
}

fn texels(
    map: &Map,
    sprites: &Sprites,
    region: Region,
    built: Built,
    backdrop: Colour,
) -> Vec<[u8; 4]> {
    let mut colours = art::ground_colours(map, region, built.style.theme, built.distance);
    sprites.recolour(map, region, built.distance, &mut colours);
    let page = Palette::of(built.style.theme).background;
    let mut last = (Colour::CLEAR, Colour::CLEAR);
    let cells = colours.iter_mut().zip(region.cells());
    for (colour, cell) in cells.filter(|(colour, _)| colour.a < u8::MAX) {
        *colour = if map.terrain(cell).is_none_or(|terrain| terrain == Terrain::EMPTY) {
            page.with_alpha(0)
        } else if built.finish != Finish::GroundOnBackdrop {
            page.mix(colour.with_alpha(u8::MAX), f32::from(colour.a) / 255.0)
        } else if last.0 == *colour && colour.a > 0 {
            last.1
        } else {
            // The shader takes an alpha of 0 for no cell at all.
            let opacity = (linear_opacity(*colour, backdrop) * 255.0) as u8;
            last = (*colour, colour.with_alpha(opacity.max(1)));
            last.1
        };
    }
    colours.into_iter().map(Colour::to_array).collect()
}

fn material(map: &Map, built: Built, backdrop: Colour) -> CellMaterial {
    let mut material = CellMaterial::default();
    material.finish = built.finish;
    let (settings, theme) = (&mut material.settings, built.style.theme);
    let line = art::grid_colour(map, theme);
    let line = line.with_alpha((f32::from(line.a) * built.style.grid_opacity) as u8);
    settings.line = to_linear(line, backdrop);

    settings.pixel_ratio = built.pixel_ratio;
    let bounds = map.bounds();
    let (scale, offset) = (bounds.size().recip(), -bounds.min / bounds.size());
    settings.backdrop_from_world = Vec4::new(scale.x, -scale.y, offset.x, offset.y);
    material
}
