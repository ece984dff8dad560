/* The easel with a ce_fx, 128 by 96 pixels. A program's tests share one, since compiling its
 * shaders takes longer than they do. */
#ifndef TEST_FX_STUDIO_H
#define TEST_FX_STUDIO_H

#include "backend/easel.h"

#include <ce/fx.h>

#include <math.h>

enum {
    WIDTH = 128,
    HEIGHT = 96
};

extern ce_fx *fx;

/* Of the last frame that was drawn. */
typedef struct studio_cost {
    int passes, draws;
} studio_cost;

extern studio_cost cost;
void studio_count(void *game, const ce_frame_view *frame);

/* For a CMocka group. */
int studio_open(void **state);
int studio_close(void **state);

/* Shows the frame as it is between its previous poses and its current ones. */
#define studio_show(paint, data) easel_show_halfway(paint, (void *)(data))

/* The run that stands for a browser which cannot render to floats turns that extension off. */
static inline bool studio_has_floats(void) {
    return !getenv("MESA_EXTENSION_OVERRIDE");
}

/* Paints all that the pass sees. */
void studio_fill(ce_pass *pass, ce_color color);

static inline ce_color grey(double level) {
    const uint8_t byte = (uint8_t)lround(255 * fmin(fmax(level, 0), 1));
    return (ce_color){byte, byte, byte, 255};
}

/* What the manual says that a light gives at a distance. */
static inline double falloff(double distance, double radius) {
    const double squared = fmin(distance * distance / (radius * radius), 1);
    return (1 - squared) * (1 - squared) / (1 + 3 * squared);
}

static inline ce_vec2 middle_of(int x, int y) {
    return (ce_vec2){(float)x + 0.5f, (float)y + 0.5f};
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares them.
#define for_each_pixel(x, y)                     \
    for (int y = 0; y < rig.picture.height; y++) \
        for (int x = 0; x < rig.picture.width; x++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
