/* The arithmetic of COLR version 1: gradients, and the modes that combine two colours. */
#ifndef CEI_TEXT_COLOR_MIX_H
#define CEI_TEXT_COLOR_MIX_H

#include <ce/math.h>

/* Red, green, blue and alpha from 0 to 1, in premultiplied sRGB. */
typedef struct cei_tone {
    float part[4];
} cei_tone;

typedef struct cei_color_stop {
    float offset;
    size_t place; /* In the font. */
    cei_tone tone;
} cei_color_stop;

typedef enum cei_gradient_kind {
    CEI_GRADIENT_LINEAR,
    CEI_GRADIENT_RADIAL,
    CEI_GRADIENT_SWEEP
} cei_gradient_kind;

typedef struct cei_gradient {
    cei_gradient_kind kind;
    uint32_t extend;       /* It pads, repeats or reflects for 0, 1 or 2. */
    ce_vec2 start, end;    /* A line's ends, the centres of two circles, or a sweep's centre. */
    float from, to;        /* The circles' radii, or the sweep's angles. */
    cei_color_stop *stops; /* At least one. */
    size_t stop_count;
} cei_gradient;

/* Call it before cei_gradient_at(). */
void cei_gradient_sort(cei_gradient *gradient);
cei_tone cei_gradient_at(const cei_gradient *gradient, ce_vec2 point);

/* `mode` is a CompositeMode of OpenType. An unknown one clears. */
cei_tone cei_tone_composite(uint32_t mode, cei_tone source, cei_tone backdrop);

#endif
