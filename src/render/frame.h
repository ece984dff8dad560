/* A prepared frame. One thread at a time has it: its writer, then platform until it is recycled.
 * Recycling keeps all capacity. A painting is a small frame of one pass. */
#ifndef CEI_RENDER_FRAME_H
#define CEI_RENDER_FRAME_H

#include <ce/frame.h>

#include "render/recorder.h"
#include "render/render.h"
#include "resource/texture.h"

typedef struct cei_frame_target {
    cei_texture *texture;
    cei_target_shape shape;
} cei_frame_target;

/* The writer is the frame itself, while `owner` is set. */
typedef struct ce_frame_writer {
    atomic_uintptr_t owner;
    atomic_bool in_parts; /* Only parts may be drawn into. */
    atomic_int misuse;    /* The ce_result of a draw that could not be latched. */
    cei_render *render;
    bool is_painting;

    uint64_t serial; /* Zero once recycled. */
    ce_view view;
    bool interpolates; /* Previous poses are kept. */
    cei_recorder recorder;
    /* In both, those past the count wait to be used again. */
    CE_ARRAY(ce_pass *) passes;
    CE_ARRAY(struct cei_part *) parts;

    ce_mutex mutex;   /* Guards these three while there are parts. */
    ce_block *blocks; /* The newest first. */
    size_t record_bytes;
    cei_arena small_blocks; /* A painting's. */

    /* Set when it ends. */
    bool moves; /* Something in it has a previous pose that differs. */
    bool replanned;
    uint64_t sprites, skipped;
    CE_ARRAY(cei_frame_target) targets;
    cei_plan plan;

    /* Platform's. */
    bool played;
    CE_ARRAY(ce_pass_view) pass_views;
} cei_frame;

/* `frame` is zeroed, and borrows `render`. */
void cei_frame_init(cei_frame *frame, cei_render *render);

/* Gives up the capacity of a recycled frame, but for its passes, which a game may still point to.
 */
void cei_frame_trim(cei_frame *frame);

/* Only frees memory: recycle it first, unless the resources are gone. */
void cei_frame_deinit(cei_frame *frame);

/* Opens a recycled frame to the calling thread. `serial` is above all before it. */
ce_result cei_frame_begin(cei_frame *frame, uint64_t serial, const ce_view *view,
                          bool interpolates);

/* Closes it, and returns its first failure. */
ce_result cei_frame_end(cei_frame *frame);

/* Drops its pins and its draws. One that was played is platform's to recycle, and the GPU may still
 * be at the first `draws`. */
void cei_frame_recycle(cei_frame *frame, uint64_t draws);

/* Takes up to `wanted` bytes for records, and at least `needed`, a multiple of 4 up to a quarter of
 * a block. Any thread that draws. */
ce_result cei_frame_take_room(cei_frame *frame, size_t needed, size_t wanted,
                              const ce_block **block, size_t *offset, size_t *size);

/* The error for a use of `frame` or its passes when `call` may not. Any thread. */
ce_result cei_frame_refuse(cei_frame *frame, const char *call);

/* What the cameras of a pass that writes `texture` see. */
ce_view cei_frame_view_of(const cei_frame *frame, const cei_texture *texture);

/* plan.c. Orders the closed passes, and gives the targets their storages. */
ce_result cei_frame_plan(cei_frame *frame);

/* play.c. Describes it for a renderer, with the screen's cameras resolved against today's `view`.
 * Platform. */
ce_result cei_frame_play(cei_frame *frame, const ce_view *view, float fraction,
                         ce_frame_view *played);

#endif
