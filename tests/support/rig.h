/* A context and a runtime on real adapters that the test can watch, steer and break. There is one
 * at a time. */
#ifndef TEST_SUPPORT_RIG_H
#define TEST_SUPPORT_RIG_H

#include "support/await.h"
#include "support/heap.h"
#include "support/test.h"

#include <ce/testing.h>

typedef struct rig_desc {
    bool opengl;             /* Through EGL, with debug messages. Otherwise the null renderer. */
    ce_context_desc context; /* 64x48 and the manual clock, unless set. */
    ce_runtime_desc runtime;
    ce_game_vtable hooks;
    void *game;
    /* Comes before each adapter call, such as "present". A failure takes the call's place. */
    ce_result (*on_call)(void *game, const char *name);
    void (*on_draw)(void *game, const ce_frame_view *frame);
    ce_graphics_function (*replace_gl)(const char *name, ce_graphics_function real);
    long long refuse_request; /* As in test_heap. */
} rig_desc;

typedef struct test_rig {
    rig_desc desc;
    test_heap heap;
    ce_context *context;
    ce_runtime *runtime;
    ce_test test; /* For the calls of <ce/testing.h>, whose failures count as complaints. */
    ce_adapters real;

    /* Platform's. */
    ce_display_state display; /* What the next poll reports. */
    ce_refresh_sink refresh;  /* Of the poll that is under way. */
    ce_event_sink sink;
    char text_input[256]; /* What the display has heard of it, as "KIND@X,Y,WxH " and "stop ". */
    uint64_t gpu_lag;     /* Draws that the GPU seems to be behind, on top of the real ones. */
    int textures;         /* That the renderer holds. */
    size_t lent_bytes;    /* In all, so far. */
    int gl_objects;       /* That were left when it had stopped. */
    bool keeps_pictures;
    ce_image picture; /* Of the last draw, if so. */

    atomic_int complaints; /* Warnings and errors in the log. */
    bool expects_complaints;
} test_rig;

extern test_rig rig;

/* Call rig_destroy() even if it fails. */
ce_result rig_create(const rig_desc *desc);

/* Asserts that no byte, texture or GL object is left, and that nothing was logged unexpectedly. */
void rig_destroy(void);

/* These assert success. */
void rig_begin(const rig_desc *desc);
void rig_step(int count);
void rig_end(void); /* Also destroys. */

/* For a clock's `now`. */
int64_t rig_real_time(void *self);

/* As the input source sends it. */
void rig_key(ce_key key, bool down);

/* One colour all over. */
ce_texture rig_texture(int width, int height, ce_color color);

ce_graphics_function rig_gl_function(const char *name);

/* Registers a test once for each run mode, which it gets from test_mode(state). */
#define in_both_modes(test)                                                        \
    {#test ", sequential", test, NULL, NULL, &(ce_run_mode){CE_RUN_SEQUENTIAL}}, { \
#test ", concurrent", test, NULL, NULL, &(ce_run_mode) {                   \
            CE_RUN_CONCURRENT                                                      \
        }                                                                          \
    }
#define test_mode(state) (*(const ce_run_mode *)*(state))

#endif
