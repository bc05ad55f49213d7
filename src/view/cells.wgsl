// Finds the cell under each pixel, and the one across its nearest edge, and blends the two.
// The mesh's uv is in lattice units from the texture's first cell, with rows shifted along x.

#import bevy_sprite::{mesh2d_functions::get_world_from_local, mesh2d_view_bindings::view}

struct Settings {
    line: vec4<f32>,
    // A scale (xy) and an offset (zw).
    backdrop_from_world: vec4<f32>,
    // Where a step along u leads (xy), and one along v (zw).
    local_from_uv: vec4<f32>,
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

struct Corner {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(2) uv: vec2<f32>,
}

// What is the same all over a quad is worked out at its corners, and not for each pixel.
struct Pixel {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) on_backdrop: vec2<f32>,
    // The grid lines' colour, faded for this zoom.
    @location(2) @interpolate(flat) line: vec4<f32>,
    // Pixels for each unit of distance from an upright edge (x) and from the two slanted ones (yz).
    // w is how far a line reaches from its edge, in pixels.
    @location(3) @interpolate(flat) scales: vec4<f32>,
    // A slanted edge is where x * |u| + |v| = y, from the cell's centre. z is the hatching.
    @location(4) @interpolate(flat) shape: vec3<f32>,
}

@vertex
fn vertex(corner: Corner) -> Pixel {
    let world_from_local = get_world_from_local(corner.instance);
    let world = world_from_local * vec4(corner.position, 1.0);
    let clip_from_local = view.clip_from_world * world_from_local;
    let to_pixels = 0.5 * view.viewport.zw;
    let u = (clip_from_local * vec4(settings.local_from_uv.xy, 0.0, 0.0)).xy * to_pixels;
    let v = (clip_from_local * vec4(settings.local_from_uv.zw, 0.0, 0.0)).xy * to_pixels;
    let slope = 2.0 - 2.0 * settings.side_share;
    let edges = vec3(length(v), length(slope * v - u), length(slope * v + u));
    let scales = abs(u.x * v.y - u.y * v.x) / edges;
    // Lines fade out before they are close enough to shimmer.
    let fade = saturate((scales.x / settings.pixel_ratio - 7.0) / 20.0);
    return Pixel(
        view.clip_from_world * world,
        corner.uv,
        world.xy * settings.backdrop_from_world.xy + settings.backdrop_from_world.zw,
        vec4(settings.line.rgb, settings.line.a * fade),
        vec4(scales, 0.5 + 0.5 * settings.pixel_ratio),
        vec3(slope, 1.0 - 0.5 * settings.side_share, settings.hatching),
    );
}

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
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
    let row = floor(in.uv.y + 0.5);
    let shift = row_shift(row);
    let cell = vec2(floor(in.uv.x - shift + 0.5), row);
    let within = in.uv - cell - vec2(shift, 0.0);
    let side = select(vec2(-1.0), vec2(1.0), within > vec2(0.0));
    let diagonal = vec2(side.x * SHIFT + shift - row_shift(row + 1.0), side.y);
    let inside_slanted = in.shape.y - in.shape.x * abs(within.x) - abs(within.y);
    let holder = select(cell, cell + diagonal, inside_slanted < 0.0);

#ifdef PLAIN
    return vec4(colour_of(holder).rgb, 1.0);
#else
    // Distances in pixels to the upright edge and to the slanted one, negative beyond it.
    let to_upright = (0.5 - abs(within.x)) * in.scales.x;
    let to_slanted = inside_slanted * select(in.scales.z, in.scales.y, side.x == side.y);
    let to_edge = min(to_upright, to_slanted);
    let line = in.line.a * saturate(in.scales.w - abs(to_edge));

#ifdef LINES
    return vec4(in.line.rgb, select(0.0, line, colour_of(holder).a > 0.0));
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
    let stripe_pixels = in.scales.x / stripes_per_cell;
    let stripe = saturate((0.16 - off_stripe) * stripe_pixels * 0.7 + 0.5);
    let hatch = stripe * saturate(stripe_pixels - 2.0) * in.shape.z;
    let stripe_opacity = clamp(opacity * 5.0, opacity, max(opacity, 0.7));
    return vec4(tint * (1.0 - 0.3 * hatch), mix(opacity, stripe_opacity, hatch));
#else
#ifdef BACKDROP
    let behind = textureSampleLevel(backdrop, backdrop_sampler, in.on_backdrop, 0.0).rgb;
    let fill = mix(over_backdrop(other, behind), over_backdrop(own, behind), own_share);
#else
    let fill = mix(other.rgb, own.rgb, own_share);
#endif
    return vec4(mix(fill, in.line.rgb, select(0.0, line, own.a + other.a > 0.0)), 1.0);
#endif
#endif
#endif
}
