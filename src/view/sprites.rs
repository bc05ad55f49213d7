//! A map's sprite layers, as textured meshes for the part of the picture in view.

use bevy::{
    asset::{RenderAssetUsages, load_internal_asset, uuid_handle},
    image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor},
    mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin},
};

use super::{
    ViewSystems, Viewport,
    cell_material::image,
    chunks::{Chunks, Lattice, Order, Part, Stage},
    depth,
    style::Look,
    to_world,
};
use crate::{
    art::{
        Distance,
        sprites::{Atlas, Batch, Page, Sprites},
    },
    ecs::{HexfieldSystems, WorldMap},
    grid::{Geometry, Layout, Projection, Region},
    map::{Changes, Map, Revision},
};

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "sprites.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<PageMaterial>::default())
        .init_resource::<MapSprites>()
        .add_systems(
            Update,
            (
                (prepare, choose_sampling).chain().in_set(ViewSystems::Prepare),
                draw_sprites.in_set(HexfieldSystems::Draw),
            ),
        );
}

const SHADER: Handle<Shader> = uuid_handle!("c2a94e57-31fb-4d06-8b7a-5e90d4f2c618");
/// About this many cells along a chunk's side.
const CHUNK_CELLS: f32 = 16.0;
/// The atlas's padding allows this many halvings without bleeding.
const MIPMAPS: u32 = Atlas::PADDING.ilog2();

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Magnified)]
struct PageMaterial {
    magnified: Magnified,
    #[texture(0)]
    #[sampler(1)]
    page: Handle<Image>,
}

/// Whether no sprite is drawn smaller than it is, which spares each pixel the choice of a mipmap.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
struct Magnified(bool);

impl From<&PageMaterial> for Magnified {
    fn from(material: &PageMaterial) -> Self {
        material.magnified
    }
}

impl Material2d for PageMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let (Some(fragment), Magnified(true)) = (&mut descriptor.fragment, key.bind_group_data) {
            fragment.shader_defs.push("MAGNIFIED".into());
        }
        Ok(())
    }
}

/// The map's art, ready to draw.
#[derive(Resource, Default)]
pub(super) struct MapSprites {
    pub(super) sprites: Sprites,
    atlas: Option<Atlas>,
    materials: Vec<Handle<PageMaterial>>,
    /// Chunks are upright squares of the picture rather than blocks of cells, and sprites are cut
    /// at their borders, so the painter's order holds across them.
    lattice: Option<Lattice>,
    revision: Revision,
}

fn prepare(
    mut art: ResMut<MapSprites>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<PageMaterial>>,
    map: Res<WorldMap>,
) {
    if map.changes_since(std::mem::replace(&mut art.revision, map.revision()))
        != Changes::Everything
    {
        return;
    }
    art.sprites = Sprites::new(&map);
    art.lattice = lattice(&map, &art.sprites);
    if art.atlas.as_ref().is_none_or(|atlas| !atlas.serves(&art.sprites)) {
        let atlas = Atlas::new(&art.sprites);
        let material = |page| {
            materials.add(PageMaterial { magnified: default(), page: images.add(texture(page)) })
        };
        art.materials = atlas.pages().iter().map(material).collect();
        art.atlas = Some(atlas);
    }
}

fn choose_sampling(
    mut materials: ResMut<Assets<PageMaterial>>,
    art: Res<MapSprites>,
    viewport: Res<Viewport>,
) {
    let magnified =
        Magnified(!art.sprites.is_stretched() && viewport.zoom * viewport.pixel_ratio >= 1.0);
    for handle in &art.materials {
        if let Some(mut material) = materials.get_mut(handle)
            && material.magnified != magnified
        {
            material.magnified = magnified;
        }
    }
}

fn lattice(map: &Map, sprites: &Sprites) -> Option<Lattice> {
    let side = (map.geometry().cell_span() * CHUNK_CELLS).ceil().min(Geometry::MAX_PITCH);
    let geometry =
        Geometry::new(Layout::Square, Projection::TopDown, Vec2::splat(side), None).ok()?;
    (!sprites.is_empty())
        .then(|| Lattice { geometry, extent: geometry.region_under(sprites.bounds(map)) })
}

/// Crisp when magnified, and smoothed through mipmaps when small.
fn texture(page: &Page) -> Image {
    let sampler = ImageSamplerDescriptor {
        min_filter: ImageFilterMode::Linear,
        ..ImageSamplerDescriptor::nearest()
    };
    let mut texture = image(page.size, page.rgba.clone(), ImageSampler::Descriptor(sampler));
    let mut level = page.clone();
    for _ in 0..MIPMAPS {
        level = halved(&level);
        texture.data.get_or_insert_default().extend(&level.rgba);
        texture.texture_descriptor.mip_level_count += 1;
    }
    texture
}

fn halved(page: &Page) -> Page {
    let (size, pixels) = (page.size / 2, page.rgba.as_chunks::<4>().0);
    let mean = |index: u32| {
        let corner = 2 * (index / size.x * page.size.x + index % size.x);
        let four =
            [0, 1, page.size.x, page.size.x + 1].map(|step| pixels[(corner + step) as usize]);
        // Clear pixels count for a little, since they hold the colour that edges blend toward.
        let weights = four.map(|pixel| u32::from(pixel[3]) + 1);
        let total: u32 = weights.iter().sum();
        let part = |part: usize| {
            (0..4).map(|n| u32::from(four[n][part]) * weights[n]).sum::<u32>() / total
        };
        [part(0), part(1), part(2), (total - 2) / 4].map(|part| part as u8)
    };
    Page { size, rgba: (0..size.element_product()).flat_map(mean).collect() }
}

fn mesh(batch: Batch) -> Mesh {
    let positions: Vec<_> =
        batch.positions.into_iter().map(|at| to_world(at).extend(0.0)).collect();
    let colours: Vec<_> =
        batch.opacities.into_iter().map(|alpha| Vec4::ONE.with_w(alpha)).collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, batch.uvs)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_inserted_indices(Indices::U32(batch.indices))
}

fn draw_sprites(
    mut stage: Stage,
    mut chunks: Local<Chunks<(), 1, 0>>,
    mut meshes: ResMut<Assets<Mesh>>,
    art: Res<MapSprites>,
    map: Res<WorldMap>,
    look: Res<Look>,
) {
    let (Some(lattice), Some(atlas), Distance::Near) = (art.lattice, &art.atlas, look.distance())
    else {
        chunks.clear(&mut stage);
        return;
    };
    let changes = match chunks.changes(&map) {
        Changes::Cells(cells) => {
            let touched = cells.into_iter().map(|cell| art.sprites.touched_by(&map, cell));
            let squares = touched.flat_map(|bounds| {
                let [first, last] = [bounds.min, bounds.max].map(|at| lattice.geometry.cell_at(at));
                Region { first, last }.cells()
            });
            Changes::Cells(squares.collect())
        }
        Changes::Everything => Changes::Everything,
    };
    chunks.invalidate(&changes, 0);
    chunks.refresh(&mut stage, lattice, |commands, Order { region, .. }| {
        let bounds = lattice.geometry.bounds(region);
        let batches = atlas.batches(&art.sprites.within(&map, bounds), bounds);
        let gap = (depth::GRID - depth::SPRITES) / batches.len() as f32;
        let spawn = |(place, batch): (usize, Batch)| {
            let material = MeshMaterial2d(art.materials[batch.page].clone());
            let transform = Transform::from_xyz(0.0, 0.0, depth::SPRITES + place as f32 * gap);
            let entity =
                commands.spawn((Mesh2d(meshes.add(mesh(batch))), material, transform)).id();
            Part { entity, source: () }
        };
        batches.into_iter().enumerate().map(spawn).collect()
    });
}
