/* The rig on real OpenGL, with the pixels of each frame. Any debug message fails the test. */
#ifndef TEST_BACKEND_EASEL_H
#define TEST_BACKEND_EASEL_H

#include "support/rig.h"

#define RED ((ce_color){255, 0, 0, 255})
#define GREEN ((ce_color){0, 255, 0, 255})
#define BLUE ((ce_color){0, 0, 255, 255})
#define WHITE ((ce_color){255, 255, 255, 255})
#define BLACK ((ce_color){0, 0, 0, 255})

typedef void (*easel_painter)(ce_frame_writer *frame, void *data);

/* `desc` may be NULL. Its prepare hook is the easel's. */
void easel_begin(const rig_desc *desc);

/* The same, with fixed steps. After easel_show_halfway() the picture is that between two. */
void easel_begin_interpolating(const rig_desc *desc);
void easel_show_halfway(easel_painter paint, void *data);

bool easel_is_on_es(void);

/* One step, with the frame that `paint` describes. */
ce_result easel_try(easel_painter paint, void *data);
#define easel_show(paint, data) assert_ok(easel_try(paint, data))

/* Ends a run that has failed with `result`. */
void easel_end_failed(ce_result result);

ce_color easel_pixel(int x, int y);

/* Compares red, green and blue. */
bool easel_matches(int x, int y, ce_color color, int tolerance);

#define assert_pixel(x, y, color, tolerance)                                                    \
    do {                                                                                        \
        const ce_color is_ = easel_pixel(x, y), to_be_ = (color);                               \
        if (!easel_matches(x, y, to_be_, tolerance))                                            \
            fail_msg("(%d, %d) is %d %d %d, not %d %d %d", x, y, is_.r, is_.g, is_.b, to_be_.r, \
                     to_be_.g, to_be_.b);                                                       \
    } while (0)

/* The picture is `inside` within the region, and `outside` everywhere else. */
void easel_assert_block(ce_region region, ce_color inside, ce_color outside);

ce_texture easel_texture(int width, int height, const ce_color *pixels, ce_filter filter);

/* Both release the pipeline, which the material keeps alive. */
ce_material easel_material(const ce_pipeline_desc *desc);
ce_material easel_blending(ce_blend blend);

/* A copy of the picture, to be freed with free(). */
ce_color *easel_keep(void);
void easel_assert_same(const ce_color *kept, int tolerance);

/* From `low` up to `high`, seeded. */
float easel_between(uint64_t *seed, float low, float high);
ce_color easel_any_color(uint64_t *seed);

/* Paints the ce_sprite that it is given. */
void easel_paint_sprite(ce_frame_writer *frame, void *sprite);

#endif
