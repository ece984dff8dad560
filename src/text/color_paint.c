#include "text/color_paint.h"

#include "base/memory.h"
#include "text/color_mix.h"

#include <ce/trig.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <math.h>

enum {
    /* Where the table's header has the offsets of its lists. */
    GLYPH_LIST = 14,
    LAYER_LIST = 18,
    CLIP_LIST = 22,

    DEEPEST = 64,
    LARGEST_AREA = 1 << 21,
    MOST_LAYER_PIXELS = 1 << 23, /* In the layers that blends hold at one time. */
    MOST_PAINTS = 1 << 15,
    MOST_WORK = 1 << 27, /* In pixels. */
    FARTHEST = 1 << 14   /* Pixels from the pen. */
};

/* The formats of paints. From SOLID to SWEEP and from AFFINE on, the next number is the same paint
 * with variations, which are passed over. */
enum {
    LAYERS = 1,
    SOLID = 2,
    LINEAR = 4,
    RADIAL = 6,
    SWEEP = 8,
    OUTLINE = 10,
    OTHER_GLYPH = 11,
    AFFINE = 12,
    TRANSLATE = 14,
    SCALE = 16, /* It and the next three are each followed by a form with a centre. */
    UNIFORM_SCALE = 20,
    ROTATE = 24,
    SKEW = 28,
    COMPOSITE = 32
};

typedef struct affine {
    ce_vec2 x, y, origin;
} affine;

/* Pixels from the pen, with y up. The ends are left out. */
typedef struct box {
    int left, bottom, right, top;
} box;

/* Where a paint goes. Both arrays have their top row first. */
typedef struct target {
    affine to_pixels;
    cei_tone *tones; /* NULL while the glyph is only measured. */
    box tones_box;
    const uint8_t *mask; /* NULL lets all through. */
    box mask_box;
    box clip; /* Within both. */
    int depth;
} target;

typedef struct painter {
    cei_sfnt table, palettes;
    const ce_allocator *allocator;
    FT_Face face;
    box ink;
    size_t paints, work, layer_pixels;
} painter;

static uint32_t byte_at(cei_sfnt table, size_t at) {
    return at < table.size ? table.bytes[at] : 0;
}

/* Follows an offset of 24 bits that is `field` bytes into the paint. */
static size_t child_of(cei_sfnt table, size_t paint, size_t field) {
    return paint + (byte_at(table, paint + field) << 16 | cei_sfnt_16(table, paint + field + 1));
}

static float signed_at(cei_sfnt table, size_t at) {
    return (float)(int16_t)cei_sfnt_16(table, at);
}

static float fraction_at(cei_sfnt table, size_t at) {
    return signed_at(table, at) / 16384;
}

static ce_vec2 point_at(cei_sfnt table, size_t at) {
    return (ce_vec2){signed_at(table, at), signed_at(table, at + 2)};
}

/* Of sorted records that start with a glyph, the last that is not past `glyph`. Zero is none. */
static size_t find_record(cei_sfnt table, size_t counter, size_t size, uint32_t glyph) {
    const size_t count = cei_sfnt_32(table, counter);
    size_t low = 0;
    for (size_t high = count < table.size / size ? count : table.size / size; low < high;) {
        const size_t middle = (low + high) / 2;
        if (cei_sfnt_16(table, counter + 4 + middle * size) <= glyph) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? counter + 4 + (low - 1) * size : 0;
}

static size_t root_of(cei_sfnt table, uint32_t glyph) {
    const size_t list = cei_sfnt_32(table, GLYPH_LIST), record = find_record(table, list, 6, glyph);
    return record && cei_sfnt_16(table, record) == glyph ? list + cei_sfnt_32(table, record + 2)
                                                         : 0;
}

cei_paints cei_paints_of(cei_sfnt file, int index) {
    const cei_sfnt table = cei_sfnt_table(file, index, "COLR");
    if (cei_sfnt_16(table, 0) != 1 || !cei_sfnt_32(table, GLYPH_LIST)) return (cei_paints){0};
    return (cei_paints){table, cei_sfnt_table(file, index, "CPAL")};
}

bool cei_paints_have(const cei_paints *paints, uint32_t glyph) {
    return root_of(paints->trees, glyph) != 0;
}

static ce_vec2 turn(const affine *a, ce_vec2 v) {
    return ce_vec2_add(ce_vec2_scale(a->x, v.x), ce_vec2_scale(a->y, v.y));
}

static ce_vec2 apply(const affine *a, ce_vec2 point) {
    return ce_vec2_add(a->origin, turn(a, point));
}

/* NaN too becomes a number. */
static float tamed(float pixels) {
    return fminf(fmaxf(pixels, -FARTHEST), FARTHEST);
}

static const box no_box = {FARTHEST, FARTHEST, -FARTHEST, -FARTHEST};

static void include(box *b, ce_vec2 point) {
    b->left = (int)fminf((float)b->left, floorf(tamed(point.x)));
    b->bottom = (int)fminf((float)b->bottom, floorf(tamed(point.y)));
    b->right = (int)fmaxf((float)b->right, ceilf(tamed(point.x)));
    b->top = (int)fmaxf((float)b->top, ceilf(tamed(point.y)));
}

static box overlap(box a, box b) {
    return (box){a.left > b.left ? a.left : b.left, a.bottom > b.bottom ? a.bottom : b.bottom,
                 a.right < b.right ? a.right : b.right, a.top < b.top ? a.top : b.top};
}

static size_t area_of(box b) {
    if (b.left >= b.right || b.bottom >= b.top) return 0;
    return (size_t)(b.right - b.left) * (size_t)(b.top - b.bottom);
}

static size_t place_in(box b, int x, int y) {
    return (size_t)(b.top - 1 - y) * (size_t)(b.right - b.left) + (size_t)(x - b.left);
}

static ce_result damaged(const char *cause) {
    return ce_fail(CE_ERROR_FORMAT, "it is damaged: a glyph in colour %s", cause);
}

static void lay_over(const target *t, int x, int y, cei_tone tone) {
    const float cover = t->mask ? (float)t->mask[place_in(t->mask_box, x, y)] / 255 : 1;
    const float kept = 1 - cover * tone.part[3];
    float *under = t->tones[place_in(t->tones_box, x, y)].part;
    for (int i = 0; i < 4; i++) under[i] = cover * tone.part[i] + kept * under[i];
}

/* An entry of the first palette and an alpha. The text's own colour is black, as in version 0. */
static cei_tone tone_at(const painter *p, size_t at) {
    const uint32_t entry = cei_sfnt_16(p->table, at);
    float alpha = fminf(fmaxf(fraction_at(p->table, at + 2), 0), 1);
    if (entry >= cei_sfnt_16(p->palettes, 2)) return (cei_tone){{0, 0, 0, alpha}};
    const size_t bgra =
        cei_sfnt_32(p->palettes, 8) + 4 * (size_t)(cei_sfnt_16(p->palettes, 12) + entry);
    alpha *= (float)byte_at(p->palettes, bgra + 3) / 255;
    cei_tone tone = {{0, 0, 0, alpha}};
    for (size_t i = 0; i < 3; i++)
        tone.part[i] = alpha * (float)byte_at(p->palettes, bgra + 2 - i) / 255;
    return tone;
}

static cei_gradient gradient_at(cei_sfnt table, size_t at, uint32_t format) {
    cei_gradient g = {(cei_gradient_kind)((format - LINEAR) / 2), .start = point_at(table, at + 4)};
    if (g.kind == CEI_GRADIENT_SWEEP) {
        g.from = (fraction_at(table, at + 8) + 1) * CE_PI;
        g.to = (fraction_at(table, at + 10) + 1) * CE_PI;
    } else if (g.kind == CEI_GRADIENT_RADIAL) {
        g.from = (float)cei_sfnt_16(table, at + 8);
        g.end = point_at(table, at + 10);
        g.to = (float)cei_sfnt_16(table, at + 14);
    } else {
        /* Each colour runs parallel to the line from the start to a third point. */
        const ce_vec2 along = ce_vec2_subtract(point_at(table, at + 12), g.start);
        const ce_vec2 axis = ce_vec2_subtract(point_at(table, at + 8), g.start);
        const float square = ce_vec2_dot(along, along);
        const float slide = square > 0 ? ce_vec2_dot(axis, along) / square : 0;
        g.end = ce_vec2_add(g.start, ce_vec2_subtract(axis, ce_vec2_scale(along, slide)));
    }
    return g;
}

static ce_result paint_gradient(painter *p, size_t at, uint32_t format, const target *t) {
    const size_t line = child_of(p->table, at, 1), stop_size = format % 2 ? 10 : 6;
    const affine *m = &t->to_pixels;
    const float area = ce_vec2_cross(m->x, m->y);
    cei_gradient g = gradient_at(p->table, at, format);
    g.extend = byte_at(p->table, line);
    g.stop_count = cei_sfnt_16(p->table, line + 1);
    if (g.stop_count == 0 || area == 0) return CE_OK;
    p->work += 16 * g.stop_count;
    g.stops = ce_allocate(p->allocator, g.stop_count * sizeof *g.stops);
    if (!g.stops) return CE_ERROR_MEMORY;
    for (size_t i = 0, stop = line + 3; i < g.stop_count; i++, stop += stop_size)
        g.stops[i] = (cei_color_stop){fraction_at(p->table, stop), i, tone_at(p, stop + 2)};
    cei_gradient_sort(&g);
    for (int y = t->clip.bottom; y < t->clip.top; y++) {
        for (int x = t->clip.left; x < t->clip.right; x++) {
            if (t->mask && !t->mask[place_in(t->mask_box, x, y)]) continue;
            const ce_vec2 away = {(float)x + 0.5f - m->origin.x, (float)y + 0.5f - m->origin.y};
            const ce_vec2 own = {ce_vec2_cross(away, m->y) / area,
                                 ce_vec2_cross(m->x, away) / area};
            lay_over(t, x, y, cei_gradient_at(&g, own));
        }
    }
    ce_free(p->allocator, g.stops);
    return CE_OK;
}

static ce_result paint_fill(painter *p, size_t at, uint32_t format, const target *t) {
    if (!t->tones) return CE_OK;
    p->work += area_of(t->clip);
    if (format >= LINEAR) return paint_gradient(p, at, format, t);
    const cei_tone tone = tone_at(p, at + 1);
    for (int y = t->clip.bottom; y < t->clip.top; y++)
        for (int x = t->clip.left; x < t->clip.right; x++) lay_over(t, x, y, tone);
    return CE_OK;
}

static ce_result paint(painter *p, size_t at, target t);

/* Fills `mask`, which covers `b`, with the outline that is loaded, as far as `t` lets it through.
 */
static ce_result fill_mask(const painter *p, const target *t, box b, uint8_t *mask) {
    FT_GlyphSlot slot = p->face->glyph;
    const FT_Bitmap bitmap = {.rows = (unsigned)(b.top - b.bottom),
                              .width = (unsigned)(b.right - b.left),
                              .pitch = b.right - b.left,
                              .buffer = mask,
                              .num_grays = 256,
                              .pixel_mode = FT_PIXEL_MODE_GRAY};
    FT_Outline_Translate(&slot->outline, (FT_Pos)-64 * b.left, (FT_Pos)-64 * b.bottom);
    if (FT_Outline_Get_Bitmap(slot->library, &slot->outline, &bitmap))
        return damaged("has an outline that cannot be filled");
    for (int y = b.top - 1; t->mask && y >= b.bottom; y--) {
        for (int x = b.left; x < b.right; x++, mask++)
            *mask = (uint8_t)((*mask * t->mask[place_in(t->mask_box, x, y)] + 127) / 255);
    }
    return CE_OK;
}

static ce_result paint_outline(painter *p, size_t at, target t) {
    if (FT_Load_Glyph(p->face, cei_sfnt_16(p->table, at + 4), FT_LOAD_NO_SCALE))
        return damaged("has an outline that cannot be read");
    const FT_Outline *outline = &p->face->glyph->outline;
    box b = no_box;
    for (int i = 0; i < (int)outline->n_points; i++) {
        FT_Vector *point = &outline->points[i];
        const ce_vec2 pixel = apply(&t.to_pixels, (ce_vec2){(float)point->x, (float)point->y});
        include(&b, pixel);
        *point = (FT_Vector){lroundf(64 * tamed(pixel.x)), lroundf(64 * tamed(pixel.y))};
    }
    b = overlap(b, t.clip);
    p->work += 64 * (size_t)outline->n_points;
    if (area_of(b) == 0) return CE_OK;
    if (!t.tones) {
        include(&p->ink, (ce_vec2){(float)b.left, (float)b.bottom});
        include(&p->ink, (ce_vec2){(float)b.right, (float)b.top});
        return CE_OK;
    }
    p->work += area_of(b);
    uint8_t *mask = ce_allocate(p->allocator, area_of(b));
    ce_result result = mask ? fill_mask(p, &t, b, mask) : CE_ERROR_MEMORY;
    t.mask = mask;
    t.mask_box = t.clip = b;
    if (result == CE_OK) result = paint(p, child_of(p->table, at, 1), t);
    ce_free(p->allocator, mask);
    return result;
}

static ce_result paint_composite(painter *p, size_t at, const target *t) {
    const size_t area = t->tones ? area_of(t->clip) : 0;
    p->work += 4 * area;
    p->layer_pixels += 2 * area;
    if (p->layer_pixels > MOST_LAYER_PIXELS) return damaged("has too many blends in one another");
    cei_tone *source = area ? ce_allocate(p->allocator, 2 * area * sizeof *source) : NULL;
    if (area && !source) return CE_ERROR_MEMORY;
    target layer = {t->to_pixels, source, t->clip, .clip = t->clip, .depth = t->depth};
    ce_result result = paint(p, child_of(p->table, at, 1), layer);
    if (source) layer.tones += area;
    if (result == CE_OK) result = paint(p, child_of(p->table, at, 5), layer);
    const uint32_t mode = byte_at(p->table, at + 4);
    for (int y = t->clip.bottom; source && y < t->clip.top; y++) {
        for (int x = t->clip.left; x < t->clip.right; x++) {
            const size_t place = place_in(t->clip, x, y);
            lay_over(t, x, y, cei_tone_composite(mode, source[place], source[area + place]));
        }
    }
    ce_free(p->allocator, source);
    p->layer_pixels -= 2 * area;
    return result;
}

static float tangent(float half_turns) {
    const float cosine = ce_cos(half_turns * CE_PI);
    return cosine == 0 ? 0 : ce_sin(half_turns * CE_PI) / cosine;
}

static affine transform_at(cei_sfnt table, size_t at, uint32_t format) {
    if (format < TRANSLATE) {
        float v[6];
        for (size_t i = 0; i < 6; i++)
            v[i] = (float)(int32_t)cei_sfnt_32(table, child_of(table, at, 4) + 4 * i) / 65536;
        return (affine){{v[0], v[1]}, {v[2], v[3]}, {v[4], v[5]}};
    }
    if (format < SCALE) return (affine){{1, 0}, {0, 1}, point_at(table, at + 4)};
    const uint32_t kind = format & ~3u;
    const bool has_two = kind == SCALE || kind == SKEW;
    const float first = fraction_at(table, at + 4);
    const float second = has_two ? fraction_at(table, at + 6) : first;
    affine a = {{first, 0}, {0, second}, {0, 0}};
    if (kind == SKEW) a = (affine){{1, tangent(second)}, {-tangent(first), 1}, {0, 0}};
    if (kind == ROTATE) {
        a.x = (ce_vec2){ce_cos(first * CE_PI), ce_sin(first * CE_PI)};
        a.y = (ce_vec2){-a.x.y, a.x.x};
    }
    const ce_vec2 centre = format & 2 ? point_at(table, at + (has_two ? 8 : 6)) : a.origin;
    a.origin = ce_vec2_subtract(centre, turn(&a, centre));
    return a;
}

static ce_result paint_glyph(painter *p, uint32_t glyph, target t) {
    const size_t root = root_of(p->table, glyph), list = cei_sfnt_32(p->table, CLIP_LIST);
    const size_t record = list ? find_record(p->table, list + 1, 7, glyph) : 0;
    if (!root) return damaged("is made of one that the font lacks");
    if (record && glyph <= cei_sfnt_16(p->table, record + 2)) {
        const size_t clip = child_of(p->table, record, 4) - record + list;
        box b = no_box;
        for (size_t i = 0; i < 4; i++) {
            const ce_vec2 corner = {signed_at(p->table, clip + 1 + 4 * (i % 2)),
                                    signed_at(p->table, clip + 3 + 4 * (i / 2))};
            include(&b, apply(&t.to_pixels, corner));
        }
        t.clip = overlap(t.clip, b);
        if (!t.tones && t.depth == 0) {
            p->ink = t.clip;
            return CE_OK;
        }
    }
    return paint(p, root, t);
}

static ce_result paint(painter *p, size_t at, target t) {
    if (++t.depth > DEEPEST || ++p->paints > MOST_PAINTS || p->work > MOST_WORK)
        return damaged("has too many parts, or contains itself");
    const uint32_t format = byte_at(p->table, at);
    if (format == 0) return damaged("has a part that is not there");
    /* Formats of later versions are to be passed over. */
    if (format > COMPOSITE || area_of(t.clip) == 0) return CE_OK;
    if (format == COMPOSITE) return paint_composite(p, at, &t);
    if (format == OUTLINE) return paint_outline(p, at, t);
    if (format == OTHER_GLYPH) return paint_glyph(p, cei_sfnt_16(p->table, at + 1), t);
    if (format == LAYERS) {
        const size_t list = cei_sfnt_32(p->table, LAYER_LIST),
                     first = cei_sfnt_32(p->table, at + 2);
        for (size_t i = 0; i < byte_at(p->table, at + 1); i++)
            CE_TRY(paint(p, list + cei_sfnt_32(p->table, list + 4 + 4 * (first + i)), t));
        return CE_OK;
    }
    if (format < OUTLINE) return paint_fill(p, at, format, &t);
    const affine outer = t.to_pixels, inner = transform_at(p->table, at, format);
    t.to_pixels =
        (affine){turn(&outer, inner.x), turn(&outer, inner.y), apply(&outer, inner.origin)};
    return paint(p, child_of(p->table, at, 1), t);
}

/* In place: the bytes of a pixel never pass its own tone. */
static void to_straight_bytes(cei_tone *tones, size_t count) {
    uint8_t *rgba = (uint8_t *)tones;
    for (size_t i = 0; i < count; i++) {
        const cei_tone tone = tones[i];
        for (int j = 0; j < 4; j++) {
            const float value =
                j < 3 && tone.part[3] > 0 ? tone.part[j] / tone.part[3] : tone.part[j];
            *rgba++ = (uint8_t)(255 * fminf(fmaxf(value, 0), 1) + 0.5f);
        }
    }
}

ce_result cei_paints_draw(const cei_paints *paints, const ce_allocator *allocator, FT_Face face,
                          cei_glyph_shape shape, void **memory, cei_bitmap *bitmap) {
    painter p = {paints->trees, paints->palettes, allocator, face, .ink = no_box};
    const float scale = (float)shape.size / CEI_SUBPIXELS / (float)face->units_per_EM;
    target t = {{{scale, 0}, {0, scale}, {(float)shape.shift / CEI_SUBPIXELS, 0}},
                .clip = {-FARTHEST, -FARTHEST, FARTHEST, FARTHEST}};
    CE_TRY(paint_glyph(&p, shape.id, t));
    const size_t area = area_of(p.ink);
    if (area == 0) return CE_OK;
    const int width = p.ink.right - p.ink.left, height = p.ink.top - p.ink.bottom;
    if (area > LARGEST_AREA || width >= CEI_LARGEST_BITMAP_SIDE ||
        height >= CEI_LARGEST_BITMAP_SIDE)
        return damaged("is far larger than its font");
    *memory = t.tones = ce_allocate(allocator, area * sizeof *t.tones);
    if (!t.tones) return CE_ERROR_MEMORY;
    t.tones_box = t.clip = p.ink;
    CE_TRY(paint_glyph(&p, shape.id, t));
    to_straight_bytes(t.tones, area);
    *bitmap = (cei_bitmap){*memory, 4 * (size_t)width, width, height, p.ink.left, -p.ink.top, true};
    return CE_OK;
}
