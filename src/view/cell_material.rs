//! Draws a block of cells as one quad, from a texture with one texel for each cell.

use bevy::{
    asset::{RenderAssetUsages, load_internal_asset, uuid_handle},
    ecs::system::SystemParam,
    image::ImageSampler,
    math::Vec2Swizzles,
    mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology},
    prelude::*,
    render::render_resource::{
        AsBindGroup, Extent3d, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
        TextureDimension, TextureFormat,
    },
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin},
};

use super::to_world;
use crate::{
    grid::{HexCoord, Layout, Region},
    map::Map,
};

const SHADER: Handle<Shader> = uuid_handle!("6f1b7d0e-52c4-4a8e-9d35-0b7c3e41a9f2");

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "cells.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<CellMaterial>::default());
}

/// The cells around a block that its texture also holds, for the edges it shares with them. It is
/// even, so that shifted rows stay shifted.
pub(super) const APRON: u32 = 2;
/// How far a cell and its smoothing reach from its column and row, in lattice units.
const CELL_EXTENT: f32 = 1.1;

/// Which of the shader's variants draws a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(super) enum Finish {
    /// Opaque fills and grid lines.
    #[default]
    Ground,
    /// The same, where the fills may let a backdrop through.
    GroundOnBackdrop,
    /// Opaque fills with no smoothing or lines, where those would not show.
    Plain,
    /// See-through fills.
    Tint,
    /// Grid lines alone.
    Lines,
}

/// The shader's `Settings`, whose fields are explained there.
#[derive(ShaderType, Debug, Clone, Default)]
pub(super) struct Settings {
    pub(super) line: Vec4,
    pub(super) backdrop_from_world: Vec4,
    local_from_uv: Vec4,
    pub(super) pixel_ratio: f32,
    pub(super) hatching: f32,
    side_share: f32,
}

#[derive(Asset, TypePath, AsBindGroup, Debug, Clone, Default)]
#[bind_group_data(Variant)]
pub(super) struct CellMaterial {
    #[uniform(0)]
    pub(super) settings: Settings,
    #[texture(1)]
    cells: Handle<Image>,
    #[texture(3)]
    #[sampler(4)]
    pub(super) backdrop: Option<Handle<Image>>,
    pub(super) finish: Finish,
    layout: Layout,
}

/// What is compiled into the shader.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    finish: Finish,
    layout: Layout,
}

impl From<&CellMaterial> for Variant {
    fn from(material: &CellMaterial) -> Self {
        Self { finish: material.finish, layout: material.layout }
    }
}

impl Material2d for CellMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        if matches!(self.finish, Finish::Tint | Finish::Lines) {
            AlphaMode2d::Blend
        } else {
            AlphaMode2d::Opaque
        }
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Variant { finish, layout } = key.bind_group_data;
        let finish = match finish {
            Finish::Ground => "GROUND",
            Finish::GroundOnBackdrop => "BACKDROP",
            Finish::Plain => "PLAIN",
            Finish::Tint => "TINT",
            Finish::Lines => "LINES",
        };
        let switches = [
            (finish, true),
            ("HEX", layout.is_hex()),
            ("FLAT_TOP", layout.is_flat_top()),
            ("EVEN", layout.is_shifted(HexCoord::ORIGIN)),
        ];
        for (name, _) in switches.into_iter().filter(|&(_, on)| on) {
            descriptor.vertex.shader_defs.push(name.into());
            if let Some(fragment) = &mut descriptor.fragment {
                fragment.shader_defs.push(name.into());
            }
        }
        Ok(())
    }
}

/// One block of cells to draw.
pub(super) struct Block {
    /// The cells that it stands for. Blocks meet exactly, with no gap or overlap.
    pub(super) region: Region,
    /// The cells that have anything to show; the quad is cut down to them.
    pub(super) used: Region,
    /// Its [`texture`](BlockAssets::texture).
    pub(super) cells: Handle<Image>,
    pub(super) depth: f32,
}

/// The asset stores that blocks are made in.
#[derive(SystemParam)]
pub(super) struct BlockAssets<'w> {
    pub(super) images: ResMut<'w, Assets<Image>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<CellMaterial>>,
}

impl BlockAssets<'_> {
    /// A texture of one sRGB texel for each cell of `region` grown by the [`APRON`]. It can be edited.
    pub(super) fn texture(&mut self, region: Region, texels: Vec<[u8; 4]>) -> Handle<Image> {
        let textured = region.grown(APRON);
        let image = image(
            UVec2::new(textured.columns(), textured.rows()),
            texels.into_flattened(),
            ImageSampler::Default,
        );
        self.images.add(Image { asset_usage: RenderAssetUsages::all(), ..image })
    }

    /// The components that draw a block.
    pub(super) fn bundle(
        &mut self,
        map: &Map,
        block: Block,
        mut material: CellMaterial,
    ) -> impl Bundle + use<> {
        let mesh = quad(map, &block, lattice(block.region.grown(APRON).first));
        (material.cells, material.layout) = (block.cells, map.layout());
        material.settings.side_share = map.geometry().side_share();
        let to_pixels = map.geometry().lattice_to_pixels();
        let [u, v] = [Vec2::X, Vec2::Y].map(|axis| to_world(to_pixels * upright(map, axis)));
        material.settings.local_from_uv = Vec4::new(u.x, u.y, v.x, v.y);
        (
            Mesh2d(self.meshes.add(mesh)),
            MeshMaterial2d(self.materials.add(material)),
            Transform::from_xyz(0.0, 0.0, block.depth),
        )
    }
}

/// An sRGB image that lives on the GPU alone.
pub(super) fn image(size: UVec2, rgba: Vec<u8>, sampler: ImageSampler) -> Image {
    let size = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    Image { sampler, ..Image::new(size, TextureDimension::D2, rgba, format, usage) }
}

fn lattice(cell: HexCoord) -> Vec2 {
    Vec2::new(cell.col as f32, cell.row as f32)
}

/// The shader knows only pointy-top hexes; flat-top ones are those with the axes swapped.
fn upright(map: &Map, lattice: Vec2) -> Vec2 {
    if map.layout().is_flat_top() { lattice.yx() } else { lattice }
}

/// Its corners are in world coordinates, so that neighbouring quads share them to the bit.
fn quad(map: &Map, block: &Block, texture_origin: Vec2) -> Mesh {
    let (first, last) = (lattice(block.region.first), lattice(block.region.last));
    // Past the map's border there is no other block to draw the outer half of the last cells.
    let reach =
        |at_border: BVec2| Vec2::select(at_border, Vec2::splat(CELL_EXTENT), Vec2::splat(0.5));
    let min = first - reach(first.cmpeq(Vec2::ZERO));
    let max = last + reach(last.cmpeq(lattice(map.size().region().last)));
    let min = min.max(lattice(block.used.first) - CELL_EXTENT);
    let max = max.min(lattice(block.used.last) + CELL_EXTENT).max(min);

    let corners = [min, min.with_y(max.y), min.with_x(max.x), max];
    let to_pixels = map.geometry().lattice_to_pixels();
    let positions = corners.map(|corner| to_world(to_pixels * corner).extend(0.0));
    let uvs = corners.map(|corner| upright(map, corner - texture_origin));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions.to_vec())
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs.to_vec())
        .with_inserted_indices(Indices::U16(vec![0, 1, 2, 2, 1, 3]))
}
