/* A text system and one frame, over textures in main memory. It fails the test if a texel with ink
 * is overwritten, or if anything leaks. */
#ifndef TEST_TEXT_STAGE_H
#define TEST_TEXT_STAGE_H

#include "render/frame.h"
#include "support/heap.h"
#include "support/test.h"
#include "text/system.h"

enum {
    STAGE_WIDTH = 400,
    STAGE_HEIGHT = 200
};

typedef struct stage {
    test_heap heap;
    ce_allocator allocator;
    cei_resources resources;
    cei_text *text;
    cei_frame frame;
    uint64_t serial;
    ce_view view;
    bool interpolates;
    int textures, writes; /* Those alive, and all so far. */
} stage;

/* One sprite of the frame. */
typedef struct stage_glyph {
    ce_rect pixels; /* In the framebuffer, if the camera is upright. */
    ce_region source;
    const uint8_t *page;
    ce_color tint;
    ce_vec2 back;
} stage_glyph;

typedef struct stage_picture {
    uint8_t ink[STAGE_HEIGHT][STAGE_WIDTH];
} stage_picture;

stage *stage_create(void);
void stage_destroy(stage *s);

/* For CMocka: `*state` is a stage. */
int stage_set_up(void **state);
int stage_tear_down(void **state);
#define stage_test(test) cmocka_unit_test_setup_teardown(test, stage_set_up, stage_tear_down)

/* Recycles the last frame and begins one with a single pass. `camera` may be NULL. */
ce_pass *stage_begin(stage *s, const ce_camera *camera);

/* Ends the frame and makes its uploads. */
ce_result stage_end(stage *s);

/* A whole frame of one text, which must succeed. */
void stage_show(stage *s, const ce_camera *camera, const char *text, ce_vec2 position, float size);

stage_glyph stage_glyph_at(stage *s, size_t index);

/* Adds up the frame's glyphs, each of which must map texels to whole pixels. */
void stage_paint(stage *s, stage_picture *picture);

/* Valid until the stage's text is next used. */
cei_layout stage_lay_out(stage *s, const char *text);

ce_text_style style_of_size(float size);

/* `head`, then `unit` as often as fits in `length` bytes in all. The caller frees it. */
char *repeated(const char *head, const char *unit, size_t length);

#endif
