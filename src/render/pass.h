/* A pass: its camera, and its sprite records cut into batches. */
#ifndef CEI_RENDER_PASS_H
#define CEI_RENDER_PASS_H

#include "os/thread_id.h"
#include "render/frame.h"

/* Records lie in blocks that never move, so a growing pass copies nothing. */
typedef struct cei_block {
    struct cei_block *next;
    size_t size;
    unsigned char records[];
} cei_block;

struct ce_pass {
    atomic_uintptr_t owner;
    cei_frame *frame;

    /* The open batch. Its count is only set when it ends. */
    unsigned char *cursor;
    size_t room;
    uint64_t batch_stamp;
    bool moving;
    uint32_t still_run; /* Sprites that don't move, at the end of a moving batch. */

    CEI_ARRAY(ce_sprite_batch) batches;
    cei_block *blocks;
    cei_block *block; /* The one that `cursor` is in. */
    ce_camera camera;
    bool clear;
    ce_color clear_color;
};

ce_result cei_pass_create(cei_frame *frame, ce_pass **pass);
void cei_pass_destroy(ce_pass *pass);
void cei_pass_open(ce_pass *pass, const ce_pass_desc *desc);

/* Returns how many sprites it holds. */
uint64_t cei_pass_close(ce_pass *pass);

/* Leaves the open batch with room for one record of the kind, and with `pin`'s texture. */
ce_result cei_pass_make_room(ce_pass *pass, cei_pin *pin, bool moving);

static inline size_t cei_record_size(bool moving) {
    return moving ? sizeof(ce_moving_sprite_record) : sizeof(ce_sprite_record);
}

/* Every draw call starts with this. `pass` may be NULL. */
static inline ce_result cei_pass_check(const ce_pass *pass, const char *call) {
    if (pass && atomic_load_explicit(&pass->owner, memory_order_relaxed) == cei_thread_id())
        return CE_OK;
    const ce_result refusal = cei_frame_refuse(pass ? pass->frame : NULL, call);
    return refusal != CE_OK ? refusal : CE_ERROR_STATE;
}

#endif
