// Expands one sprite record into a quad. The renderer puts the version and these before it:
//   MOVING    whether the records are ce_moving_sprite_record
//   TEXTURES  how many textures a batch may use

layout(location = 0) in vec4 a_position_size;
layout(location = 1) in vec4 a_source;
layout(location = 2) in vec4 a_tint;
layout(location = 3) in uint a_bits;
#if MOVING
layout(location = 4) in vec4 a_back_position_size;
layout(location = 5) in vec3 a_pivot_back_rotation;
uniform float u_back; // 1 - fraction
#endif

uniform mat4 u_world_to_clip;
uniform vec2 u_nudge;
uniform vec2 u_texel[TEXTURES];

out vec2 v_uv;
flat out vec4 v_limits;
flat out vec4 v_tint;
#if TEXTURES > 1
flat out uint v_texture;
#endif

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec4 position_size = a_position_size;
    vec2 local = corner - 0.5;
    float angle = float(int(a_bits) >> 8) * (6.283185307179586 / 16777216.0);
#if MOVING
    position_size += u_back * a_back_position_size;
    local -= a_pivot_back_rotation.xy;
    angle += u_back * a_pivot_back_rotation.z;
#endif
    // Drivers need not give exactly 1 for cos(0), and upright tiles must meet exactly.
    vec2 turn = angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
    local *= position_size.zw;
    vec2 world = position_size.xy + local.x * turn + local.y * vec2(-turn.y, turn.x);
    gl_Position = u_world_to_clip * vec4(world, 0.0, 1.0);

    // On half pixels, every texel's edge falls on a sample, and rounding would double one row and
    // lose another. A shift of a small part of a pixel settles all those ties the same way.
    if ((a_bits & 8u) == 0u) gl_Position.xy += u_nudge * gl_Position.w;

#if TEXTURES > 1
    v_texture = a_bits & 7u;
    vec2 texel = u_texel[v_texture];
#else
    vec2 texel = u_texel[0];
#endif
    v_uv = mix(a_source.xy, a_source.zw, corner) * texel;
    v_limits = vec4(min(a_source.xy, a_source.zw) + 0.5, max(a_source.xy, a_source.zw) - 0.5) *
               texel.xyxy;
    v_tint = vec4(a_tint.rgb * a_tint.a, a_tint.a);
}
