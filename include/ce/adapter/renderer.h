/** @file
 * The renderer table. Only adapters need this. platform.h gives the rules that all tables share. */
#ifndef CE_RENDERER_H
#define CE_RENDERER_H

#include <ce/adapter/platform.h>
#include <ce/adapter/playback.h>

CE_EXTERN_C_BEGIN

/** What a renderer tells of itself as it starts. */
typedef struct ce_renderer_limits {
    int max_texture_side;
    bool lends_blocks;
} ce_renderer_limits;

/** What one draw cost. */
typedef struct ce_draw_cost {
    uint64_t draw_calls;
    /** The wait for the GPU to finish an earlier frame, by ce_time_now(). */
    int64_t wait_start_ns, wait_ns;
} ce_draw_cost;

/** The most passes of a frame that are timed apart. The last takes in all that follow. */
#define CE_TIMED_PASS_LIMIT 32

typedef struct ce_pass_time {
    char label[64];
    int64_t ns;
} ce_pass_time;

/** How long the GPU took over one draw. */
typedef struct ce_gpu_time {
    uint64_t serial;  /**< Of the frame. */
    int64_t start_ns; /**< As ce_time_now() gives it. */
    int64_t total_ns;
    size_t pass_count;
    ce_pass_time passes[CE_TIMED_PASS_LIMIT]; /**< In the order that they ran. */
} ce_gpu_time;

/** The pixels of a texture, or if that is NULL of a frame, which is drawn off screen for it. */
typedef struct ce_read_source {
    const ce_texture_view *texture;
    const ce_frame_view *frame;
    ce_region region;
} ce_read_source;

typedef struct ce_renderer_vtable {
    const char *name;
    ce_graphics_api api; /**< What its surface must offer. CE_GRAPHICS_NONE takes any surface. */
    /** `surface` is attached, and stays valid until `stop` returns. */
    ce_result (*start)(void *self, const ce_surface *surface, ce_renderer_limits *limits);
    /** Undoes `start`, even one that failed. Every resource, block and read has been destroyed. */
    void (*stop)(void *self);
    /** Draws on the surface, and adds to the zeroed `cost`. */
    ce_result (*draw)(void *self, const ce_frame_view *frame, ce_draw_cost *cost);
    /** Draws a frame whose one pass writes a texture. Its blocks are on the heap. It does not count
     * in the progress, so the renderer must itself keep what the GPU still needs of it. */
    ce_result (*paint)(void *self, const ce_frame_view *frame, ce_draw_cost *cost);
    /** Blocks until the GPU has done all that was submitted. */
    ce_result (*finish)(void *self);
    ce_provider_vtable provider;

    /** Needed with `lends_blocks`. Sets `memory` to `size` bytes that any thread may write and the
     * GPU reads in place, and `object` to anything but zero. */
    ce_result (*lend_block)(void *self, size_t size, ce_block *block);
    void (*destroy_block)(void *self, const ce_block *block);

    /** Optional, all three or none. Beginning does not count in the progress: after the reads of a
     * frame, `draw` or `finish` comes next. Polling does not wait for the GPU, and sets `done` once
     * it has filled `pixels` as CE_PIXEL_RGBA, which after `finish` it must. */
    ce_result (*begin_read)(void *self, const ce_read_source *source, uint64_t *read);
    ce_result (*poll_read)(void *self, uint64_t read, uint8_t *pixels, bool *done);
    void (*destroy_read)(void *self, uint64_t read);

    /** Optional. They come before and after a game's own use of the graphics API, which follows
     * `draw`. */
    void (*hand_over)(void *self, const ce_frame_view *frame);
    void (*take_back)(void *self);

    /** Optional. Gives the time of the oldest draw that is finished and not yet told, or returns
     * false. It never blocks, and may leave draws out. */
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
