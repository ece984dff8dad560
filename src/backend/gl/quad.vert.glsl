// Expands one ce_quad into four vertices. quad.glsl comes before it.

// A GPU pays for each attribute that it fetches from mapped memory, so there are as few as can be.
layout(location = 0) in vec4 ce_a_position_size;
layout(location = 1) in uvec4 ce_a_words;
layout(location = 2) in vec3 ce_a_motion;
layout(location = 3) in vec4 ce_a_stretch;
layout(location = 4) in uvec3 ce_a_style;

#define ce_a_bits ce_a_words.w

uniform mat4 ce_to_clip;
uniform vec2 ce_viewport; // From clip space to pixels, with y down.
uniform vec3 ce_window;   // gl_FragCoord of the picture's top left corner, and the sign of down.
uniform float ce_back;    // 1 - fraction
uniform bool ce_is_mask;  // A mask is made of alpha, so there an additive quad keeps its own.
uniform bvec3 ce_layout;  // Whether the records have motion, stretch and a style.
uniform uvec3 ce_style;   // For records that have none.
uniform vec3 ce_slots[CE_TEXTURES];        // Each texture's size and flags.
uniform highp usampler2D ce_rows;

const uint CE_IS_SMOOTH = 1u, CE_IS_MIPMAPPED = 2u, CE_WRAPS = 4u, CE_IS_COVERAGE = 8u;

// In pixels: more than a rasteriser rounds away, and too little to see.
const vec2 CE_NUDGE = vec2(-1.0 / 64.0);

// The quad's transform.
mat2 ce_axes;
vec2 ce_origin;

// The renderer defines it after this file. It hands the packed parameters to a game's shader.
void ce_pass_values(uvec3 style);

uvec4 ce_row(uint number) {
    return texelFetch(ce_rows, ivec2(number & 2047u, number >> 11), 0);
}

// One of the rows of the quad's packed parameters.
uvec4 ce_values(uvec3 style, uint row) {
    uvec4 replaced = uvec4(equal(uvec4(style.y >> 24), 4u * row + uvec4(1, 2, 3, 4)));
    return ce_row((style.y & 0xFFFFFFu) + row) * (1u - replaced) + style.z * replaced;
}

vec4 ce_unpack_color(uint word) {
    return vec4(ivec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u)) * (1.0 / 255.0);
}

vec2 ce_unpack_pair(uint word) {
    return vec2(int(word & 65535u), int(word >> 16));
}

void ce_take_place(uint row) {
    ce_axes = mat2(1.0);
    ce_origin = vec2(0.0);
    ce_clip = vec4(-1e9, -1e9, 1e9, 1e9);
    if (!(CE_TRANSFORMS || CE_CLIPS) || row == 0u) return;
    uvec4 second = ce_row(row + 1u);
    if (CE_TRANSFORMS) {
        ce_axes = mat2(uintBitsToFloat(ce_row(row)));
        ce_origin = uintBitsToFloat(second.xy);
    }
    vec2 from = ce_window.xy + ce_unpack_pair(second.z) * vec2(1.0, ce_window.z);
    vec2 to = ce_window.xy + ce_unpack_pair(second.w) * vec2(1.0, ce_window.z);
    ce_clip = vec4(min(from, to), max(from, to));
}

vec2 ce_to_world(vec2 point) {
    return CE_TRANSFORMS ? ce_axes * point + ce_origin : point;
}

void ce_put(vec2 point) {
    ce_position = ce_to_world(point);
    gl_Position = ce_to_clip * vec4(ce_position, 0.0, 1.0);
}

// From the quad's own space to pixels, at a w of 1.
mat2 ce_to_pixels() {
    mat2 of_world = mat2(ce_to_clip[0].xy * ce_viewport, ce_to_clip[1].xy * ce_viewport);
    return CE_TRANSFORMS ? of_world * ce_axes : of_world;
}

// Drivers need not give exactly 1 for cos(0), and upright tiles must meet exactly.
vec2 ce_turn(float angle) {
    return angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
}

float ce_angle(uint bits) {
    return float(int(bits) >> 8) * (6.283185307179586 / 16777216.0);
}

// Gives the size of the quad's texture, and its flags.
vec2 ce_take_slot(out uint flags) {
    vec3 slot = ce_slots[CE_TEXTURES > 1 ? ce_a_bits & 7u : 0u];
    flags = uint(slot.z);
    if (CE_GLYPHS && (flags & CE_IS_COVERAGE) != 0u) ce_bits |= CE_IS_GLYPH;
    ce_texel = 1.0 / slot.xy;
    return slot.xy;
}

// The centres of the outer texels of a level that lie wholly within the source. Where the level does
// not divide the texture evenly its texels are blurred further, so one more is left out.
vec4 ce_limits_at(float level, vec4 source, vec2 size) {
    vec2 count = max(floor(size / exp2(level)), 1.0);
    vec2 span = size / count;
    vec2 spare = vec2(notEqual(count * exp2(level), size));
    vec2 low = ceil(source.xy / span - 0.001) + spare * vec2(greaterThan(source.xy, vec2(0.0)));
    vec2 high = floor(source.zw / span + 0.001) - spare * vec2(lessThan(source.zw, size));
    return vec4(low + 0.5, high - 0.5) * span.xyxy;
}

void ce_choose_level(mat2 sides, vec4 source, vec2 size, inout vec4 limits) {
    vec2 texels = (source.zw - source.xy) / vec2(length(sides[0]), length(sides[1]));
    float level = clamp(log2(max(texels.x, texels.y) * abs(gl_Position.w)), 0.0, 14.0);
    for (; level > 0.0; level = ceil(level) - 1.0) {
        vec4 inner = ce_limits_at(ceil(level), source, size);
        if (any(greaterThan(inner.xy, inner.zw))) continue;
        limits = inner;
        break;
    }
    ce_level = level;
}

void ce_make_sprite(vec2 corner) {
    vec4 position_size = ce_a_position_size;
    vec2 local = corner - 0.5;
    float angle = ce_angle(ce_a_bits);
    if (CE_MOTION && ce_layout.x) {
        position_size.xy += ce_back * ce_a_motion.xy;
        angle += ce_back * ce_a_motion.z;
    }
    if (CE_STRETCH && ce_layout.y) {
        position_size.zw += ce_back * ce_a_stretch.xy;
        local -= ce_a_stretch.zw;
    }
    vec2 turn = ce_turn(angle);
    local *= position_size.zw;
    ce_put(position_size.xy + local.x * turn + local.y * vec2(-turn.y, turn.x));

    // On half pixels, edges of the quad and of its texels fall on samples. Rounding would double one
    // row and lose another, and not alike on the screen and in a target. A shift of a small part of a
    // pixel settles all those ties the same way.
    gl_Position.xy += CE_NUDGE / ce_viewport * gl_Position.w;

    uint flags;
    vec2 size = ce_take_slot(flags);
    vec4 edges = vec4(ce_unpack_pair(ce_a_words.x), ce_unpack_pair(ce_a_words.y));
    vec4 source = vec4(min(edges.xy, edges.zw), max(edges.xy, edges.zw));
    vec4 limits = source + vec4(0.5, 0.5, -0.5, -0.5);
    ce_local = corner;
    if (CE_SMOOTH && (flags & CE_IS_SMOOTH) != 0u) {
        // A smooth picture would show the shift, so it moves back within its quad.
        mat2 sides =
            ce_to_pixels() * mat2(turn * position_size.z, vec2(-turn.y, turn.x) * position_size.w);
        corner += inverse(sides) * CE_NUDGE * gl_Position.w;
        if (CE_MIPMAPS && (flags & CE_IS_MIPMAPPED) != 0u)
            ce_choose_level(sides, source, size, limits);
    }
    if ((flags & CE_WRAPS) != 0u) {
        vec2 wraps = max(step(size, source.zw - source.xy), step(size + 0.5, source.zw));
        limits += 1e9 * vec4(-wraps, wraps);
    }
    ce_uv = mix(edges.xy, edges.zw, corner) * ce_texel;
    ce_limits = limits * ce_texel.xyxy;
}

// The quad reaches a little over half a pixel past the shape, as far as a pixel's centre can be.
void ce_make_shape(vec2 corner) {
    vec2 center = ce_a_position_size.xy;
    vec2 half_size = 0.5 * ce_a_position_size.zw;
    vec2 turn = ce_turn(ce_angle(ce_a_bits & ~0x300u));
    vec2 rim = uintBitsToFloat(ce_a_words.xy);
    if (CE_MOTION && ce_layout.x) center += ce_back * ce_a_motion.xy;
    if (ce_kind(ce_a_bits) == CE_LINE) {
        float reach = length(half_size);
        if (reach > 0.0) turn = half_size / reach;
        half_size = vec2(reach + rim.x, 0.5 * rim.y);
        rim.y = 0.0;
    }
    mat2 sides = mat2(turn, -turn.y, turn.x);
    mat2 in_pixels = ce_to_pixels() * sides;
    float w = abs((ce_to_clip * vec4(ce_to_world(center), 0.0, 1.0)).w);
    vec2 pixel = w / max(vec2(length(in_pixels[0]), length(in_pixels[1])), 1e-18);

    ce_point = (2.0 * corner - 1.0) * (half_size + 0.5625 * pixel);
    ce_put(center + sides * ce_point);
    ce_local = 0.5 + 0.5 * ce_point / half_size;
    ce_uv = ce_local;
    ce_limits = vec4(half_size, pixel);
    vec2 pixels = 2.0 * half_size / pixel;
    bool tiles = ce_kind(ce_a_bits) == CE_BOX && rim == vec2(0.0);
    ce_rim = vec3(rim, tiles ? clamp(min(pixels.x, pixels.y) - 1.0, 0.0, 1.0) : 0.0);
}

void ce_make_corner() {
    uint row = uint(ce_a_position_size[gl_VertexID & 3]);
    uvec4 first = ce_row(row);
    vec2 back = uintBitsToFloat(ce_a_words.xy);
    ce_paint = ce_premultiply(ce_unpack_color(first.z));
    ce_local = ce_unpack_pair(first.w) / 65535.0;
    ce_uv = ce_local;
    ce_rim.z = float(ce_kind(ce_a_bits) == CE_FILL);
    if (ce_kind(ce_a_bits) == CE_RIBBON) {
        vec4 second = uintBitsToFloat(ce_row(row + 1u));
        uint flags;
        ce_take_slot(flags);
        ce_uv = second.xy;
        ce_limits = vec4(-1e9, 0.5 * ce_texel.y, 1e9, 1.0 - 0.5 * ce_texel.y);
        back = second.zw;
    }
    ce_put(uintBitsToFloat(first.xy) + ce_back * back);
}

void main() {
    uvec3 style = ce_layout.z ? ce_a_style : ce_style;
    ce_bits = ce_a_bits & (ce_is_mask ? 1023u & ~CE_ADDS : 1023u);
    bool adds = (ce_bits & CE_ADDS) != 0u;
    ce_color = ce_premultiply(ce_unpack_color(ce_a_words.z));
    if (adds && !CE_ADDS_LATE) ce_color.a = 0.0;
    ce_accent = ce_unpack_color(style.y >> 24 == 0u ? style.z : 0u);
    ce_point = vec2(0.0);
    ce_paint = vec4(1.0);
    ce_limits = vec4(0.0);
    ce_rim = vec3(0.0);
    ce_texel = vec2(1.0);
    ce_level = 0.0;
    ce_take_place(style.x);
    ce_pass_values(style);

    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    if (ce_is_sprite(ce_a_bits)) {
        ce_make_sprite(corner);
    } else if (ce_has_corners(ce_a_bits)) {
        ce_make_corner();
    } else {
        ce_make_shape(corner);
    }
    if (adds || ce_edges != CE_SEALED) ce_rim.z = 0.0;
}

