/* A prepared frame. One thread at a time has it: its writer, then platform until it is recycled.
 * Recycling keeps all capacity. A painting is a small frame of one pass. */
#ifndef CEI_RENDER_FRAME_H
#define CEI_RENDER_FRAME_H

#include "render/pass.h"
#include "render/plan.h"
#include "render/storage.h"
#include "task/hub.h"

/* What all the frames and paintings of a context use. */
typedef struct cei_frame_tools {
    ce_context *context;
    cei_resources *resources;
    struct cei_text *text;
    cei_hub *hub;
    size_t threads; /* That may record at once. */
    cei_blocks blocks;
    cei_rounds rounds;
    cei_planner planner;
    cei_storages storages;
} cei_frame_tools;

/* A pass that one thread records as a part of another. */
typedef struct cei_part {
    ce_pass pass;
    cei_recorder recorder;
    char gap[64]; /* Keeps the next part's thread off these cache lines. */
} cei_part;

/* The writer is the frame itself, while it has an owner. */
typedef struct ce_frame_writer {
    cei_writing writing;
    cei_frame_tools *tools;
    uint64_t serial; /* Zero once recycled. */
    /* In both, those past the count wait to be used again. */
    CE_ARRAY(ce_pass *) passes;
    CE_ARRAY(cei_part *) parts;

    /* Set when it ends. */
    bool moves; /* Something in it has a previous pose that differs. */
    uint64_t sprites, skipped;
    cei_batch_tally tally;
    cei_frame_plan plan;

    /* Platform's. */
    bool played;
    CE_ARRAY(ce_pass_view) pass_views;
} cei_frame;

static inline cei_frame *cei_frame_of(const ce_pass *pass) {
    return (cei_frame *)pass->writing;
}

/* `frame` is zeroed, and borrows `tools`. */
void cei_frame_init(cei_frame *frame, cei_frame_tools *tools, bool is_painting);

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

/* play.c. Describes it for a renderer, with the screen's cameras resolved against today's `view`.
 * Platform. */
ce_result cei_frame_play(cei_frame *frame, const ce_view *view, float fraction,
                         ce_frame_view *played);

#endif
