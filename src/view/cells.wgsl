// Finds the cell under each pixel, and the one across its nearest edge, and blends the two.
// The mesh's uv is in lattice units from the texture's first cell, with rows shifted along x.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Settings {
    line: vec4<f32>,
    // A scale (xy) and an offset (zw).
    backdrop_from_world: vec4<f32>,
    pixel_ratio: f32,
    // 1 to stripe a tint.
    hatching: f32,
    // A hex's straight side as a share of the row pitch; 1 for squares.
    side_share: f32,
}

// How far shifted rows move.
#ifdef HEX
const SHIFT: f32 = 0.5;
#else
const SHIFT: f32 = 0.0;
#endif

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> settings: Settings;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var cells: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var backdrop: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var backdrop_sampler: sampler;

fn row_shift(row: f32) -> f32 {
#ifdef EVEN
    return 2.0 * SHIFT * fract(row * 0.5 + 0.5);
#else
    return 2.0 * SHIFT * fract(row * 0.5);
#endif
}

// An alpha of 0 means that there is no cell. The ground's colour there is the page's.
fn colour_of(cell: vec2<f32>) -> vec4<f32> {
#ifdef FLAT_TOP
    let texel = vec2<i32>(cell.yx);
#else
    let texel = vec2<i32>(cell);
#endif
    // Far out, a multisampled pixel's centre may lie several cells beyond the quad.
    return textureLoad(cells, clamp(texel, vec2(0), vec2<i32>(textureDimensions(cells)) - 1), 0);
}

fn over_backdrop(colour: vec4<f32>, behind: vec3<f32>) -> vec3<f32> {
    return select(colour.rgb, mix(behind, colour.rgb, colour.a), colour.a > 0.0);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let row = floor(in.uv.y + 0.5);
    let shift = row_shift(row);
    let cell = vec2(floor(in.uv.x - shift + 0.5), row);
    let within = in.uv - cell - vec2(shift, 0.0);
    let side = select(vec2(-1.0), vec2(1.0), within > vec2(0.0));
    let diagonal = vec2(side.x * SHIFT + shift - row_shift(row + 1.0), side.y);
    let slope = vec2(2.0 - 2.0 * settings.side_share, 1.0);
    let inside_slanted = 1.0 - 0.5 * settings.side_share - dot(slope, abs(within));
    let holder = select(cell, cell + diagonal, inside_slanted < 0.0);

#ifdef PLAIN
    return vec4(colour_of(holder).rgb, 1.0);
#else
    // Distances in pixels to the upright edge and to the slanted one, negative beyond it.
    let per_pixel = mat2x2(dpdx(in.uv), dpdy(in.uv));
    let across = vec2(1.0, 0.0) * per_pixel;
    let along = (slope * side) * per_pixel;
    let cell_pixels = inverseSqrt(dot(across, across));
    let to_upright = (0.5 - abs(within.x)) * cell_pixels;
    let to_slanted = inside_slanted * inverseSqrt(dot(along, along));
    let to_edge = min(to_upright, to_slanted);

    // Lines fade out before they are close enough to shimmer.
    let fade = saturate((cell_pixels / settings.pixel_ratio - 7.0) / 20.0);
    let line = settings.line.a * fade * saturate(0.5 + 0.5 * settings.pixel_ratio - abs(to_edge));

#ifdef LINES
    return vec4(settings.line.rgb, select(0.0, line, colour_of(holder).a > 0.0));
#else
    let own = colour_of(cell);
    let other = colour_of(cell + select(vec2(side.x, 0.0), diagonal, to_slanted < to_upright));
    let own_share = saturate(0.5 + to_edge);

#ifdef TINT
    let opacities = vec2(own.a * own_share, other.a * (1.0 - own_share));
    let opacity = opacities.x + opacities.y;
    let tint = (own.rgb * opacities.x + other.rgb * opacities.y) / max(opacity, 1e-4);
    let stripes_per_cell = 4.0;
    let off_stripe = abs(fract((in.uv.x + in.uv.y) * stripes_per_cell) - 0.5);
    let stripe_pixels = cell_pixels / stripes_per_cell;
    let stripe = saturate((0.16 - off_stripe) * stripe_pixels * 0.7 + 0.5);
    let hatch = stripe * saturate(stripe_pixels - 2.0) * settings.hatching;
    let stripe_opacity = clamp(opacity * 5.0, opacity, max(opacity, 0.7));
    return vec4(tint * (1.0 - 0.3 * hatch), mix(opacity, stripe_opacity, hatch));
#else
#ifdef BACKDROP
    let place = in.world_position.xy * settings.backdrop_from_world.xy + settings.backdrop_from_world.zw;
    let behind = textureSampleLevel(backdrop, backdrop_sampler, place, 0.0).rgb;
    let fill = mix(over_backdrop(other, behind), over_backdrop(own, behind), own_share);
#else
    let fill = mix(other.rgb, own.rgb, own_share);
#endif
    return vec4(mix(fill, settings.line.rgb, select(0.0, line, own.a + other.a > 0.0)), 1.0);
#endif
#endif
#endif
}
