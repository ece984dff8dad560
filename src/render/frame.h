/* A prepared frame. One thread at a time has it: the simulation owner while it is written, then
 * platform until it is recycled. Recycling keeps all capacity. */
#ifndef CEI_RENDER_FRAME_H
#define CEI_RENDER_FRAME_H

#include <ce/frame.h>
#include <ce/renderer.h>

#include "base/error.h"
#include "base/memory.h"
#include "resource/texture.h"

struct cei_text;

/* What a frame knows of a resource that it pinned. Valid if `serial` is the frame's. */
typedef struct cei_pin {
    uint64_t handle;
    uint64_t serial;
    cei_resource *entry;
    const cei_resource_type *type;
    cei_grid grid;
    uint64_t batch_stamp; /* The batch in which `record_bits` holds. */
    uint32_t record_bits;
} cei_pin;

/* The writer is the frame itself, while `owner` is set. */
typedef struct ce_frame_writer {
    atomic_uintptr_t owner;
    atomic_bool misused; /* Another thread tried to draw. */
    cei_table *table;
    struct cei_text *text;

    uint64_t serial; /* Zero once recycled. */
    ce_view view;
    bool interpolates; /* Previous poses are kept. */
    bool moves;        /* Something in it has one that differs. */
    uint64_t sprites, skipped;
    cei_error failure;

    CEI_ARRAY(ce_pass *) passes; /* Those past the count wait to be used again. */
    CEI_ARRAY(ce_pass_view) pass_views;
    CEI_ARRAY(cei_pin) pins;    /* By a handle's index. Its count is not used. */
    CEI_ARRAY(uint32_t) pinned; /* The indices of the valid pins. */
    uint64_t batch_stamp;
    size_t record_bytes; /* Of the blocks in use. */
} cei_frame;

/* `frame` is zeroed, and borrows both. */
void cei_frame_init(cei_frame *frame, cei_table *table, struct cei_text *text);
void cei_frame_deinit(cei_frame *frame);

/* Opens a recycled frame to the calling thread. `serial` is above all before it. */
ce_result cei_frame_begin(cei_frame *frame, uint64_t serial, const ce_view *view,
                          bool interpolates);

/* Closes it, and returns its first failure. */
ce_result cei_frame_end(cei_frame *frame);

/* Drops its pins and its draws. */
void cei_frame_recycle(cei_frame *frame);

/* Describes it for a renderer, with the cameras resolved against today's `view`. Allocates
 * nothing. */
ce_frame_view cei_frame_play(cei_frame *frame, const ce_view *view, float fraction);

/* Keeps `result` and the thread's message if it is the frame's first failure, and returns it. */
ce_result cei_frame_latch(cei_frame *frame, ce_result result);

/* The error for a use of `frame` or its passes when `call` may not. Any thread. */
ce_result cei_frame_refuse(cei_frame *frame, const char *call);

/* Pins a texture or a sheet for the frame, if it is not yet pinned. */
ce_result cei_frame_pin(cei_frame *frame, const cei_resource_type *type, uint64_t handle,
                        cei_pin **pin);

/* The frame's pin of a resource that the game still owns, or NULL. Valid until the next pin. */
static inline cei_pin *cei_frame_find_pin(const cei_frame *frame, const cei_resource_type *type,
                                          uint64_t handle) {
    const uint32_t index = cei_handle_index(handle);
    if (index >= frame->pins.capacity) return NULL;
    cei_pin *pin = &frame->pins.items[index];
    const bool valid = pin->handle == handle && pin->serial == frame->serial && pin->type == type;
    return valid && cei_resource_is_owned(pin->entry) ? pin : NULL;
}

#endif
