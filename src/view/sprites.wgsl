#import bevy_sprite::mesh2d_vertex_output::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var page: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var page_sampler: sampler;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
#ifdef MAGNIFIED
    let texel = textureSampleLevel(page, page_sampler, in.uv, 0.0);
#else
    let texel = textureSample(page, page_sampler, in.uv);
#endif
    return vec4(texel.rgb, texel.a * in.color.a);
}
