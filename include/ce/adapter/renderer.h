/** @file
 * The renderer's table of functions. Only adapters need this. See platform.h for the rules that all
 * adapter tables share. */
#ifndef CE_RENDERER_H
#define CE_RENDERER_H

#include <ce/adapter/platform.h>
#include <ce/adapter/playback.h>

CE_EXTERN_C_BEGIN

/** The capabilities that a renderer reports when it starts. */
typedef struct ce_renderer_limits {
    int max_texture_side;
    bool lends_blocks;
} ce_renderer_limits;

/** The cost of drawing one frame. */
typedef struct ce_draw_cost {
    uint64_t draw_calls;
    /** The start and length of the wait for the GPU to finish an earlier frame, measured by
     * ce_time_now(). */
    int64_t wait_start_ns, wait_ns;
} ce_draw_cost;

/** The maximum number of passes in a frame that are timed separately. The last entry includes all
 * later passes. */
#define CE_TIMED_PASS_LIMIT 32

typedef struct ce_pass_time {
    char label[64];
    int64_t ns;
} ce_pass_time;

/** How long the GPU took to draw one frame. */
typedef struct ce_gpu_time {
    uint64_t serial;  /**< The frame's serial. */
    int64_t start_ns; /**< On the clock of ce_time_now(). */
    int64_t total_ns;
    size_t pass_count;
    ce_pass_time passes[CE_TIMED_PASS_LIMIT]; /**< In the order in which they ran. */
} ce_gpu_time;

/** The pixels to read back. They come from `texture`, or if that is NULL from `frame`, which is
 * drawn off screen for the purpose. */
typedef struct ce_read_source {
    const ce_texture_view *texture;
    const ce_frame_view *frame;
    ce_region region;
} ce_read_source;

typedef struct ce_renderer_vtable {
    const char *name;
    /** The API that the surface must offer. CE_GRAPHICS_NONE accepts any surface. */
    ce_graphics_api api;
    /** Starts the renderer. `surface` is already attached, and stays valid until `stop` returns. */
    ce_result (*start)(void *self, const ce_surface *surface, ce_renderer_limits *limits);
    /** Undoes `start`, and is called even if `start` failed. By then, every resource, block and
     * read has been destroyed. */
    void (*stop)(void *self);
    /** Draws a frame on the surface, and adds to `cost`, which starts zeroed. */
    ce_result (*draw)(void *self, const ce_frame_view *frame, ce_draw_cost *cost);
    /** Draws a frame whose single pass writes to a texture. The frame's blocks are on the heap.
     * Painting does not count in ce_gpu_progress, so the renderer itself must keep whatever the GPU
     * still needs from the frame. */
    ce_result (*paint)(void *self, const ce_frame_view *frame, ce_draw_cost *cost);
    /** Blocks until the GPU has finished all the work that was submitted. */
    ce_result (*finish)(void *self);
    ce_provider_vtable provider;

    /** Required if `lends_blocks` is set. Sets the block's `memory` to `size` bytes that any thread
     * may write and that the GPU reads in place. Sets its `object` to any value except zero. */
    ce_result (*lend_block)(void *self, size_t size, ce_block *block);
    void (*destroy_block)(void *self, const ce_block *block);

    /** The three read functions are optional, but supply either all or none. `begin_read` does not
     * count in ce_gpu_progress, and a frame's reads are always followed by `draw` or `finish`.
     * `poll_read` must not wait for the GPU. It sets `done` once it has filled `pixels` as
     * CE_PIXEL_RGBA, which it must do if it is called after `finish`. */
    ce_result (*begin_read)(void *self, const ce_read_source *source, uint64_t *read);
    ce_result (*poll_read)(void *self, uint64_t read, uint8_t *pixels, bool *done);
    void (*destroy_read)(void *self, uint64_t read);

    /** Optional. `hand_over` is called before a game's own use of the graphics API, which follows
     * `draw`, and `take_back` is called after it. */
    void (*hand_over)(void *self, const ce_frame_view *frame);
    void (*take_back)(void *self);

    /** Optional. Gets the time of the oldest finished draw that has not been reported yet, or
     * returns false if there is none. It must never block, and may skip draws. */
    bool (*take_time)(void *self, ce_gpu_time *time);

    /** Optional. */
    void (*destroy)(void *self);
} ce_renderer_vtable;

typedef struct ce_renderer {
    const ce_renderer_vtable *vtable;
    void *self;
} ce_renderer;

CE_EXTERN_C_END

#endif
