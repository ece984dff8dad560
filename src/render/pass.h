/* A pass ties together what one thread needs to draw into it. The drawing calls use only this. */
#ifndef CEI_RENDER_PASS_H
#define CEI_RENDER_PASS_H

#include "base/color.h"
#include "render/sort.h"
#include "render/source.h"

struct ce_pass {
    cei_pass_head head;
    cei_batcher batcher;
    cei_writing *writing;
    cei_recorder *recorder;
    const cei_pass_setup *setup;
    bool is_part;
    uint64_t shape_stamp; /* A plain shape may join the batch whose head has it. */
    cei_pen pen;
    cei_pen_log log;
    cei_resolver resolver;
    cei_draw_sorter sorter;
    /* What ce_pass_get_camera() last gave under a transform. */
    const cei_pen_transform *camera_transform;
    ce_camera camera_within;
    /* From ce_pass_extend(), or NULL. */
    ce_result (*finish)(void *data, ce_pass *pass);
    void *extension;
};

_Static_assert(offsetof(ce_pass, batcher.head) == sizeof(cei_pass_head),
               "the inline call finds the batch there");

/* `pass` is zeroed or closed. */
ce_result cei_pass_open(ce_pass *pass, cei_writing *writing, const ce_pass_desc *desc);

/* Opens it to no thread yet. */
void cei_pass_open_part(ce_pass *part, cei_recorder *recorder, const ce_pass *whole);

/* Appends what a part has drawn, which is closed. */
ce_result cei_pass_join(ce_pass *pass, const ce_pass *part);

/* A part's draws are sorted when the whole is closed. A failure is latched. */
void cei_pass_close(ce_pass *pass);
void cei_pass_trim(ce_pass *pass, const ce_allocator *allocator);

/* Zero lets no thread draw into it. */
static inline void cei_pass_set_owner(ce_pass *pass, uintptr_t thread) {
    *(atomic_uintptr_t *)&pass->head.owner = thread;
}

/* Every draw call starts with this. `pass` may be NULL. */
static inline ce_result cei_pass_check(const ce_pass *pass, const char *call) {
    if (pass && CEI_PEEK(uintptr_t, &pass->head.owner) == cei_thread_id()) return CE_OK;
    const ce_result refusal = cei_writing_refuse(pass ? pass->writing : NULL, call);
    return refusal != CE_OK ? refusal : CE_ERROR_STATE;
}

ce_result cei_pass_latch_failure(const ce_pass *pass, const char *what, ce_result result);

/* Ends a draw. If content or a computed value is to blame, the draw counts as skipped and the
 * problem is reported. Any other failure is latched. `what` goes before the message. */
static inline ce_result cei_pass_latch(const ce_pass *pass, const char *what, ce_result result) {
    return result == CE_OK ? CE_OK : cei_pass_latch_failure(pass, what, result);
}

/* For what is likely a mistake but may be meant, so it is no problem. It names the pass. */
CEI_COLD void cei_pass_warn(const ce_pass *pass, const char *message);

/* Takes the place of the pen, such as with one that was saved. */
static inline void cei_pass_set_pen(ce_pass *pass, cei_pen pen) {
    pass->pen = pen;
    cei_batcher_restamp(&pass->batcher);
}

/* The entry is valid until the next is found. */
static CEI_INLINE ce_result cei_pass_find_source(ce_pass *pass, const cei_source_key *key,
                                                 cei_source **source) {
    *source = cei_sources_peek(&pass->head, key);
    if (*source) return CE_OK;
    cei_source *added = NULL;
    const ce_result result = cei_sources_add(&pass->head.sources, &pass->resolver, *key, &added);
    *source = added;
    return result;
}

/* Under the transform. */
static inline float cei_pass_pixels_in_a_unit(const ce_pass *pass) {
    return pass->setup->pixels_in_a_unit * cei_pen_scale(&pass->pen);
}

/* Whether something of that size is large, as cei_draw means it. */
static inline bool cei_pass_is_large(const ce_pass *pass, ce_vec2 size) {
    const float scale = cei_pass_pixels_in_a_unit(pass);
    return fabsf(size.x * size.y) * scale * scale > 256 * 256;
}

/* Whether draws wait to be sorted. */
static inline bool cei_pass_sorts(const ce_pass *pass) {
    return pass->setup->sort != CE_SORT_NONE && !pass->pen.makes_mask;
}

static inline uint64_t cei_pass_sort_key(const ce_pass *pass, ce_vec2 foot) {
    const cei_pen *pen = &pass->pen;
    return cei_sort_key(pen->layer, pass->setup->sort == CE_SORT_Y ? cei_pen_sort_y(pen, foot) : 0);
}

/* Makes the draws that follow sort as one, by `foot` unless the game has said otherwise. Give what
 * it returns to ce_pass_set_sort_y() to end that. */
static inline float cei_pass_group(ce_pass *pass, ce_vec2 foot) {
    const float before = pass->pen.sort_y;
    pass->pen.sort_y = cei_pen_sort_y(&pass->pen, foot);
    return before;
}

/* Gives room for a draw's quads, in their turn or to be sorted by the point `foot`. */
static CEI_INLINE ce_result cei_pass_claim(ce_pass *pass, cei_draw draw, ce_vec2 foot,
                                           cei_room *room) {
    if (!pass->pen.state) CE_TRY(cei_pen_settle(&pass->pen, &pass->log, pass->recorder));
    draw.pen = pass->pen.state;
    draw.features |= draw.brush->features | draw.pen->features;
    if (draw.features & CE_HAS_MOTION) pass->recorder->moves = true;
    if (!cei_pass_sorts(pass)) return cei_batcher_claim(&pass->batcher, &draw, room);
    return cei_sorter_claim(&pass->sorter, pass->recorder, cei_pass_sort_key(pass, foot), &draw,
                            room);
}

/* The same for a mesh's records. */
ce_result cei_pass_claim_mesh(ce_pass *pass, cei_mesh_draw draw, ce_vec2 foot, void **records);

/* As ce_pass_push_transform() and ce_pass_pop_transform(), with no check and no latch. Unless the
 * result is CE_ERROR_MEMORY, one was pushed. */
ce_result cei_pass_push_transform(ce_pass *pass, ce_pose pose, const ce_pose *previous);
ce_result cei_pass_pop_transform(ce_pass *pass);

#endif
