// Colours a sprite. sprite.vert.glsl lists what the renderer puts before it.

uniform sampler2D u_textures[TEXTURES];

in vec2 v_uv;
flat in vec4 v_limits;
flat in vec4 v_tint;
#if TEXTURES > 1
flat in uint v_texture;
#endif

out vec4 o_color;

// GLSL 3.30 indexes samplers by constants only.
#define FROM(index) case uint(index): texel = textureLod(u_textures[index], uv, 0.0); break;

void main() {
    // Between the centres of the source's outer texels, so that no filter reaches a neighbour.
    vec2 uv = clamp(v_uv, v_limits.xy, v_limits.zw);
#if TEXTURES == 1
    vec4 texel = textureLod(u_textures[0], uv, 0.0);
#else
    vec4 texel = vec4(0.0);
    switch (v_texture) {
        FROM(0) FROM(1)
#if TEXTURES > 2
        FROM(2) FROM(3)
#endif
#if TEXTURES > 4
        FROM(4) FROM(5) FROM(6) FROM(7)
#endif
    }
#endif
    o_color = texel * v_tint;
}
