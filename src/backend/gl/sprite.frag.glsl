// Colours a sprite. sprite.vert.glsl lists what the renderer puts before it. A game's shader follows
// it, so every name here starts with ce_.

uniform sampler2D ce_textures[CE_TEXTURES];

in vec2 ce_uv;
flat in vec4 ce_limits;
flat in vec4 ce_tint;
#if CE_TEXTURES > 1
flat in uint ce_unit;
#endif
#if CE_MIPMAPS
flat in float ce_level;
#else
const float ce_level = 0.0;
#endif
#if CE_CUSTOM
in vec2 ce_local;
in vec2 ce_position;
flat in vec2 ce_texel;
#endif

out vec4 ce_color;

// GLSL 3.30 indexes samplers by constants only.
#define CE_FROM(index) case uint(index): texel = textureLod(ce_textures[index], uv, ce_level); break;

vec4 ce_sample(vec2 uv) {
#if !CE_WHOLE
    // Between the centres of the source's outer texels, so that no filter reaches a neighbour.
    uv = clamp(uv, ce_limits.xy, ce_limits.zw);
#endif
#if CE_TEXTURES == 1
    return textureLod(ce_textures[0], uv, ce_level);
#else
    vec4 texel = vec4(0.0);
    switch (ce_unit) {
        CE_FROM(0) CE_FROM(1)
#if CE_TEXTURES > 2
        CE_FROM(2) CE_FROM(3)
#endif
#if CE_TEXTURES > 4
        CE_FROM(4) CE_FROM(5) CE_FROM(6) CE_FROM(7)
#endif
    }
    return texel;
#endif
}

#if CE_CUSTOM
vec4 shade();

void main() {
    ce_color = shade();
}
#else
void main() {
    ce_color = ce_sample(ce_uv) * ce_tint;
}
#endif
