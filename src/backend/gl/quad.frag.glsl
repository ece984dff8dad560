// Colours a quad. quad.glsl and mask.glsl come before it, and a game's shader may follow.

uniform sampler2D ce_textures[CE_TEXTURES];

out vec4 ce_result;

// GLSL 3.30 indexes samplers by constants only.
#define CE_FROM(index) case uint(index): texel = textureLod(ce_textures[index], uv, level); break;

vec4 ce_sample(vec2 uv) {
    bool textured = ce_is_sprite(ce_bits) || (CE_CORNERS && ce_kind(ce_bits) == CE_RIBBON);
    if (!(CE_COLORS || CE_GLYPHS) || !textured) return vec4(1.0);
    // Between the centres of the source's outer texels, so that no filter reaches a neighbour.
    if (CE_CUTS) uv = clamp(uv, ce_limits.xy, ce_limits.zw);
    float level = CE_MIPMAPS ? ce_level : 0.0;
#if CE_TEXTURES == 1
    vec4 texel = textureLod(ce_textures[0], uv, level);
#else
    vec4 texel = vec4(0.0);
    switch (ce_bits & 7u) {
        CE_FROM(0) CE_FROM(1)
#if CE_TEXTURES > 2
        CE_FROM(2) CE_FROM(3)
#endif
#if CE_TEXTURES > 4
        CE_FROM(4) CE_FROM(5) CE_FROM(6) CE_FROM(7)
#endif
    }
#endif
    return CE_GLYPHS && (!CE_COLORS || (ce_bits & CE_IS_GLYPH) != 0u) ? texel.rrrr : texel;
}

// How much of the pixel the shape covers, which is exact for an upright rectangle, however thin. And
// the same across its nearest edge alone, which is a half or more where the pixel's centre is inside.
vec2 ce_cover(vec2 half_size, float radius) {
    vec2 pixel = ce_limits.zw;
    vec2 point = abs(ce_point);
    vec2 sides = clamp((half_size - point) / pixel + 0.5, 0.0, 1.0) -
                 clamp((-half_size - point) / pixel + 0.5, 0.0, 1.0);
    vec2 in_corner = point - half_size + radius;
    float curved = 1.0;
    if (CE_OUTLINES && ce_kind(ce_bits) == CE_ELLIPSE) {
        vec2 radii = max(half_size, 1e-3 * pixel);
        float away = max(length(point / radii), 1e-6);
        curved = (1.0 - away) * away / max(length(point / radii * pixel / radii), 1e-12) + 0.5;
    } else if (radius > 0.0 && in_corner.x >= 0.0 && in_corner.y >= 0.0) {
        curved = (radius - length(in_corner)) / (0.5 * (pixel.x + pixel.y)) + 0.5;
    }
    return clamp(vec2(curved), vec2(0.0), vec2(sides.x * sides.y, min(sides.x, sides.y)));
}

vec2 ce_cover_shape() {
    vec2 covered = ce_cover(ce_limits.xy, ce_rim.x);
    if (CE_OUTLINES && ce_rim.y > 0.0)
        covered -= ce_cover(max(ce_limits.xy - ce_rim.y, 0.0), ce_rim.x - ce_rim.y);
    return max(covered, 0.0);
}

// Two shapes that each cover half of a pixel would let a quarter of the background through. So each
// lets through only that power of what the whole would. For opaque ones that would leave no smooth
// edge, so they are whole up to their edge, and fade over half a pixel beyond it.
float ce_seal(vec2 covered, float alpha) {
    alpha = clamp(alpha, 0.004, 1.0);
    float sealed = (1.0 - pow(max(1.0 - alpha, 1e-30), covered.x)) / alpha;
    return mix(covered.x, min(sealed, 2.0 * covered.y), ce_rim.z);
}

vec4 ce_graded(vec4 color) {
    uint gradient = (ce_bits >> 8) & 3u;
    float along = gradient == 1u ? ce_local.y
                : gradient == 2u ? ce_local.x : length(2.0 * ce_local - 1.0);
    return gradient == 0u ? color : mix(color, ce_premultiply(ce_accent), clamp(along, 0.0, 1.0));
}

// Not a variable that `main` sets, because a game's globals may start from it before `main` runs.
vec4 ce_find_tint() {
    vec4 tint = CE_ACCENTS && !ce_is_sprite(ce_bits) ? ce_graded(ce_color) : ce_color;
    return CE_CORNERS && ce_kind(ce_bits) == CE_RIBBON ? tint * ce_paint : tint;
}
#define ce_tint ce_find_tint()

#if CE_CUSTOM
vec4 shade();
#endif

vec4 ce_shade() {
#if CE_CUSTOM
    if (!CE_UNSHADED || (ce_bits & CE_SHADED) != 0u) return shade();
#endif
    return ce_sample(ce_uv) * ce_tint;
}

void main() {
    bool is_sprite = ce_is_sprite(ce_bits);
    vec2 covered = vec2(1.0);
    if (ce_is_shape(ce_bits)) {
        covered = ce_cover_shape();
    } else if (!is_sprite && ce_kind(ce_bits) != CE_RIBBON) {
        covered = ce_paint.aa;
    }

    vec4 color = ce_shade();
    if (CE_ACCENTS && is_sprite) color.rgb = mix(color.rgb, ce_accent.rgb * color.a, ce_accent.a);
    float share = covered.x;
    if (!is_sprite && ce_rim.z > 0.0) share = ce_seal(covered, color.a);
    float masked = CE_MASKED ? ce_masked() : 1.0;
    if (CE_ADDS_LATE && (ce_bits & CE_ADDS) != 0u) color.a = 0.0;

    // These come last, so that a game's shader still has its neighbours for derivatives.
    bool hard = (CE_SHAPES || CE_MASKED) && ce_edges == CE_HARD;
    if (hard && min(covered.y, masked) < 0.499) discard;
    if (CE_CLIPS && (any(lessThan(gl_FragCoord.xy, ce_clip.xy)) ||
                     any(greaterThan(gl_FragCoord.xy, ce_clip.zw)))) discard;
    ce_result = hard ? color : color * (share * masked);
}

