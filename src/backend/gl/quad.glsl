// What both shaders of a quad start with. The renderer puts these before it:
//   CE_TEXTURES   how many textures a batch may use
//   CE_CUSTOM     whether a game's shader follows
//   CE_VARYING    `out` or `in`
// and a constant bool for each feature that programs.c lists. The compiler drops the code and the
// varyings of those that are false. A game's names share this scope, so all of ours start with ce_.

CE_VARYING vec2 ce_uv;
CE_VARYING vec2 ce_local;
CE_VARYING vec2 ce_position;
CE_VARYING vec2 ce_point;      // Of a shape: from its centre, along its own axes.
CE_VARYING vec4 ce_paint;      // Of corners.
flat CE_VARYING vec4 ce_color;
flat CE_VARYING vec4 ce_limits; // Of a texture's source, or a shape's half size and a pixel's size.
flat CE_VARYING vec3 ce_rim;    // A shape's radius and stroke, and how far it seals its edges.
flat CE_VARYING vec4 ce_accent;
flat CE_VARYING vec4 ce_clip;
flat CE_VARYING vec2 ce_texel;
flat CE_VARYING float ce_level;
flat CE_VARYING uint ce_bits;

// As adapter/playback.h has them. The last is set here, for a texture that holds only coverage.
const uint CE_ADDS = 8u, CE_SHADED = 16u, CE_IS_GLYPH = 1024u;
const uint CE_BOX = 1u, CE_ELLIPSE = 2u, CE_LINE = 3u, CE_FILL = 4u, CE_RIBBON = 6u;

// How shapes end under the batch's blend.
const int CE_SEALED = 1, CE_HARD = 2;
uniform int ce_edges;

// Whether alpha is needed after the tint, so that additive quads cannot drop it early.
const bool CE_ADDS_LATE = CE_ACCENTS || CE_CUSTOM != 0;

uint ce_kind(uint bits) {
    return (bits >> 5) & 7u;
}

bool ce_is_sprite(uint bits) {
    return CE_SPRITES && (!(CE_SHAPES || CE_CORNERS) || ce_kind(bits) == 0u);
}

bool ce_has_corners(uint bits) {
    return CE_CORNERS && (!(CE_SPRITES || CE_SHAPES) || ce_kind(bits) >= CE_FILL);
}

bool ce_is_shape(uint bits) {
    return CE_SHAPES && !ce_is_sprite(bits) && !ce_has_corners(bits);
}

vec4 ce_premultiply(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}

