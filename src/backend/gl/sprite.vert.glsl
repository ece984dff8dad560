// Expands one sprite record into a quad. The renderer puts the version and these before it:
//   CE_MOVING    whether the records are ce_moving_sprite_record
//   CE_MIPMAPS   whether any may use mipmaps
//   CE_TEXTURES  how many textures a batch may use
//   CE_WHOLE     whether every source is a whole texture, which saves a GPU an eighth of its time
//   CE_CUSTOM    whether the fragment shader is a game's

layout(location = 0) in vec4 a_position_size;
layout(location = 1) in vec4 a_source;
layout(location = 2) in vec4 a_tint;
layout(location = 3) in uint a_bits;
#if CE_MOVING
layout(location = 4) in vec4 a_back_position_size;
layout(location = 5) in vec3 a_pivot_back_rotation;
uniform float ce_back; // 1 - fraction
#endif

uniform mat4 ce_to_clip;
uniform vec2 ce_viewport; // From clip space to pixels, with y down.
uniform vec2 ce_sizes[CE_TEXTURES];

out vec2 ce_uv;
flat out vec4 ce_limits;
flat out vec4 ce_tint;
#if CE_TEXTURES > 1
flat out uint ce_unit;
#endif
#if CE_MIPMAPS
flat out float ce_level;
#endif
#if CE_CUSTOM
out vec2 ce_local;
out vec2 ce_position;
flat out vec2 ce_texel;
#endif

// In pixels: more than a rasteriser rounds away, and too little to see.
const vec2 NUDGE = vec2(-1.0 / 64.0);

#if CE_MIPMAPS
// The centres of the outer texels of a level that lie wholly within the source. Where the level does
// not divide the texture evenly its texels are blurred further, so one more is left out.
vec4 limits_at(float level, vec4 source, vec2 size) {
    vec2 count = max(floor(size / exp2(level)), 1.0);
    vec2 span = size / count;
    vec2 spare = vec2(notEqual(count * exp2(level), size));
    vec2 low = ceil(source.xy / span - 0.001) + spare * vec2(greaterThan(source.xy, vec2(0.0)));
    vec2 high = floor(source.zw / span + 0.001) - spare * vec2(lessThan(source.zw, size));
    return vec4(low + 0.5, high - 0.5) * span.xyxy;
}
#endif

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec4 position_size = a_position_size;
    vec2 local = corner - 0.5;
    float angle = float(int(a_bits) >> 8) * (6.283185307179586 / 16777216.0);
#if CE_MOVING
    position_size += ce_back * a_back_position_size;
    local -= a_pivot_back_rotation.xy;
    angle += ce_back * a_pivot_back_rotation.z;
#endif
    // Drivers need not give exactly 1 for cos(0), and upright tiles must meet exactly.
    vec2 turn = angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
    local *= position_size.zw;
    vec2 world = position_size.xy + local.x * turn + local.y * vec2(-turn.y, turn.x);
    gl_Position = ce_to_clip * vec4(world, 0.0, 1.0);

    // On half pixels, edges of the quad and of its texels fall on samples. Rounding would double one
    // row and lose another, and not alike on the screen and in a target. A shift of a small part of a
    // pixel settles all those ties the same way.
    gl_Position.xy += NUDGE / ce_viewport * gl_Position.w;

#if CE_TEXTURES > 1
    ce_unit = a_bits & 7u;
    vec2 size = ce_sizes[ce_unit];
#else
    vec2 size = ce_sizes[0];
#endif
    vec4 source = vec4(min(a_source.xy, a_source.zw), max(a_source.xy, a_source.zw));
    vec4 limits = source + vec4(0.5, 0.5, -0.5, -0.5);
#if CE_CUSTOM
    ce_local = corner;
    ce_position = world;
    ce_texel = 1.0 / size;
#endif
#if CE_MIPMAPS
    ce_level = 0.0;
#endif

    if ((a_bits & 8u) != 0u) {
        // A smooth picture would show the shift, so it moves back within its quad.
        mat2 to_pixels = mat2(ce_to_clip[0].xy * ce_viewport, ce_to_clip[1].xy * ce_viewport);
        mat2 sides = to_pixels * mat2(turn * position_size.z, vec2(-turn.y, turn.x) * position_size.w);
        corner += inverse(sides) * NUDGE * gl_Position.w;
#if CE_MIPMAPS
        if ((a_bits & 16u) != 0u) {
            vec2 texels = (source.zw - source.xy) / vec2(length(sides[0]), length(sides[1]));
            float level = clamp(log2(max(texels.x, texels.y) * abs(gl_Position.w)), 0.0, 14.0);
            for (; level > 0.0; level = ceil(level) - 1.0) {
                vec4 inner = limits_at(ceil(level), source, size);
                if (any(greaterThan(inner.xy, inner.zw))) continue;
                limits = inner;
                break;
            }
            ce_level = level;
        }
#endif
    }
    if ((a_bits & 32u) != 0u) {
        vec2 wraps = max(step(size, source.zw - source.xy), step(size + 0.5, source.zw));
        limits += 1e9 * vec4(-wraps, wraps);
    }

    vec2 texel = 1.0 / size;
    ce_uv = mix(a_source.xy, a_source.zw, corner) * texel;
    ce_limits = limits * texel.xyxy;
    ce_tint = vec4(a_tint.rgb * a_tint.a, a_tint.a);
}
