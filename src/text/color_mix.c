#include "text/color_mix.h"

#include <ce/trig.h>

#include <math.h>
#include <stdlib.h>

static int compare_stops(const void *first, const void *second) {
    const cei_color_stop *a = first, *b = second;
    if (a->offset != b->offset) return a->offset < b->offset ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

void cei_gradient_sort(cei_gradient *gradient) {
    qsort(gradient->stops, gradient->stop_count, sizeof *gradient->stops, compare_stops);
}

/* The last circle between and beyond the two that passes through the point. NaN if none does. */
static float radial_offset(const cei_gradient *g, ce_vec2 away, ce_vec2 axis) {
    const double growth = (double)g->to - g->from;
    const double a = (double)ce_vec2_dot(axis, axis) - growth * growth;
    const double b = ce_vec2_dot(away, axis) + g->from * growth;
    const double c = (double)ce_vec2_dot(away, away) - (double)g->from * g->from;
    if (b * b < a * c || (a == 0 && b == 0)) return NAN;
    const double root = sqrt(b * b - a * c);
    const double one = a == 0 ? c / (2 * b) : (b + root) / a, other = a == 0 ? one : (b - root) / a;
    if (g->from + fmax(one, other) * growth >= 0) return (float)fmax(one, other);
    return g->from + fmin(one, other) * growth >= 0 ? (float)fmin(one, other) : NAN;
}

static float offset_at(const cei_gradient *g, ce_vec2 point) {
    const ce_vec2 away = ce_vec2_subtract(point, g->start),
                  axis = ce_vec2_subtract(g->end, g->start);
    if (g->kind == CEI_GRADIENT_RADIAL) return radial_offset(g, away, axis);
    if (g->kind == CEI_GRADIENT_LINEAR) {
        const float square = ce_vec2_dot(axis, axis);
        return square > 0 ? ce_vec2_dot(away, axis) / square : NAN;
    }
    float angle = ce_atan2(away.y, away.x);
    if (angle < 0) angle += 2 * CE_PI;
    if (g->to == g->from) return angle < g->from ? -INFINITY : INFINITY;
    return (angle - g->from) / (g->to - g->from);
}

cei_tone cei_gradient_at(const cei_gradient *gradient, ce_vec2 point) {
    const cei_color_stop *low = gradient->stops, *high = low + gradient->stop_count - 1;
    float offset = offset_at(gradient, point);
    const float span = high->offset - low->offset;
    if (low < high && (gradient->extend == 1 || gradient->extend == 2)) {
        const float turns = span > 0 ? (offset - low->offset) / span : NAN;
        const float within = gradient->extend == 1 ? turns - floorf(turns)
                                                   : fabsf(turns - 2 * floorf(turns / 2 + 0.5f));
        offset = low->offset + within * span;
    }
    if (isnan(offset)) return (cei_tone){{0}};
    if (offset < low->offset) return low->tone;
    if (offset >= high->offset) return high->tone;
    while (high - low > 1) {
        const cei_color_stop *middle = low + (high - low) / 2;
        *(middle->offset <= offset ? &low : &high) = middle;
    }
    const float fraction = (offset - low->offset) / (high->offset - low->offset);
    cei_tone tone = low->tone;
    for (int i = 0; i < 4; i++) tone.part[i] += (high->tone.part[i] - tone.part[i]) * fraction;
    return tone;
}

enum {
    SCREEN = 13, /* Those before it only weigh the two colours. */
    OVERLAY,
    DARKEN,
    LIGHTEN,
    DODGE,
    BURN,
    HARD_LIGHT,
    SOFT_LIGHT,
    DIFFERENCE,
    EXCLUSION,
    MULTIPLY,
    HUE,
    SATURATION,
    COLOR,
    LUMINOSITY
};

static float hard_light(float s, float b) {
    return s <= 0.5f ? 2 * s * b : 1 - 2 * (1 - s) * (1 - b);
}

static float blend_channel(uint32_t mode, float s, float b) {
    switch (mode) {
    case SCREEN:
        return s + b - s * b;
    case OVERLAY:
        return hard_light(b, s);
    case DARKEN:
        return fminf(s, b);
    case LIGHTEN:
        return fmaxf(s, b);
    case DODGE:
        return b <= 0 ? 0 : b >= 1 - s ? 1 : b / (1 - s);
    case BURN:
        return b >= 1 ? 1 : 1 - b >= s ? 0 : 1 - (1 - b) / s;
    case HARD_LIGHT:
        return hard_light(s, b);
    case SOFT_LIGHT:
        if (s <= 0.5f) return b - (1 - 2 * s) * b * (1 - b);
        return b + (2 * s - 1) * ((b <= 0.25f ? ((16 * b - 12) * b + 4) * b : sqrtf(b)) - b);
    case DIFFERENCE:
        return fabsf(s - b);
    case EXCLUSION:
        return s + b - 2 * s * b;
    default:
        return s * b;
    }
}

static float luminosity(cei_tone t) {
    return 0.3f * t.part[0] + 0.59f * t.part[1] + 0.11f * t.part[2];
}

static float least(cei_tone t) {
    return fminf(t.part[0], fminf(t.part[1], t.part[2]));
}

static float saturation(cei_tone t) {
    return fmaxf(t.part[0], fmaxf(t.part[1], t.part[2])) - least(t);
}

/* Takes each quality from one colour, and gives up saturation where it would leave the range. */
static cei_tone combine(cei_tone hue, cei_tone saturated, cei_tone lit) {
    const float own = luminosity(hue), light = luminosity(lit), spread = saturation(hue);
    const float below = own - least(hue), above = spread - below;
    float scale = spread > 0 ? saturation(saturated) / spread : 0;
    if (below > 0) scale = fminf(scale, light / below);
    if (above > 0) scale = fminf(scale, (1 - light) / above);
    for (int i = 0; i < 3; i++) hue.part[i] = light + (hue.part[i] - own) * scale;
    return hue;
}

static cei_tone straight(cei_tone t) {
    for (int i = 0; i < 3; i++) t.part[i] = t.part[3] > 0 ? fminf(t.part[i] / t.part[3], 1) : 0;
    return t;
}

static cei_tone blend(uint32_t mode, cei_tone s, cei_tone b) {
    if (mode >= HUE)
        return combine(mode == HUE || mode == COLOR ? s : b,
                       mode == SATURATION || mode == COLOR ? s : b, mode == LUMINOSITY ? s : b);
    for (int i = 0; i < 3; i++) s.part[i] = blend_channel(mode, s.part[i], b.part[i]);
    return s;
}

cei_tone cei_tone_composite(uint32_t mode, cei_tone source, cei_tone backdrop) {
    const float s = source.part[3], b = backdrop.part[3];
    cei_tone result = {{0}};
    if (mode > LUMINOSITY) return result;
    if (mode < SCREEN) {
        /* Clear, source and backdrop; over, in, out and atop both ways; exclusive or, and plus. */
        const float weights[SCREEN][2] = {
            {0, 0},     {1, 0},     {0, 1},     {1, 1 - s}, {1 - b, 1},     {b, 0}, {0, s},
            {1 - b, 0}, {0, 1 - s}, {b, 1 - s}, {1 - b, s}, {1 - b, 1 - s}, {1, 1}};
        for (int i = 0; i < 4; i++)
            result.part[i] =
                fminf(weights[mode][0] * source.part[i] + weights[mode][1] * backdrop.part[i], 1);
        return result;
    }
    cei_tone mixed = blend(mode, straight(source), straight(backdrop));
    mixed.part[3] = 1;
    for (int i = 0; i < 4; i++)
        result.part[i] =
            (1 - b) * source.part[i] + (1 - s) * backdrop.part[i] + s * b * mixed.part[i];
    return result;
}
