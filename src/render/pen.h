/* What later draws inherit: a transform, a clip, a mask, a layer and a sorting y. Whatever of that
 * depends on the fraction or on the window goes into a log, which playback works through. */
#ifndef CEI_RENDER_PEN_H
#define CEI_RENDER_PEN_H

#include "base/affine.h"
#include "render/recorder.h"

typedef enum cei_pen_entry_kind {
    CEI_PEN_TRANSFORM,
    CEI_PEN_CLIP,
    CEI_PEN_MASK,
    CEI_PEN_STATE,
    CEI_PEN_MODEL
} cei_pen_entry_kind;

/* How each entry of the log begins. It comes after all that it depends on. */
typedef struct cei_pen_entry {
    cei_pen_entry_kind kind;
    struct cei_pen_entry *next;
} cei_pen_entry;

typedef struct cei_pen_log {
    cei_pen_entry *first, **end;
} cei_pen_log;

typedef struct cei_pen_transform {
    cei_pen_entry entry;
    const struct cei_pen_transform *outer;
    ce_pose pose, previous;
    cei_affine now, before; /* With the outer ones. */
    cei_affine played;
    float scale; /* The most that it enlarges by. */
    bool moves;  /* It or an outer one. */
} cei_pen_transform;

typedef struct cei_pen_clip {
    cei_pen_entry entry;
    const struct cei_pen_clip *outer;
    const cei_pen_transform *transform;
    ce_rect area;
    ce_region played;
} cei_pen_clip;

typedef struct cei_pen_mask {
    cei_pen_entry entry;
    const struct cei_pen_mask *outer;
    const ce_mask *applied; /* Its own, or the outer one's if it is too deep. */
    ce_batch *batches;
    ce_mask mask;
} cei_pen_mask;

/* The top of each stack. NULL is none. */
typedef struct cei_pen_stacks {
    const cei_pen_transform *transform;
    const cei_pen_clip *clip;
    const cei_pen_mask *mask;
} cei_pen_stacks;

/* What a draw keeps of the pen. It does not change. */
typedef struct cei_pen_state {
    cei_pen_entry entry;
    const cei_pen_transform *transform;
    const cei_pen_clip *clip;
    const ce_mask *mask;
    ce_place *place; /* NULL with neither a transform nor a clip. */
    uint32_t row;    /* Of that. */
    uint32_t features;
} cei_pen_state;

typedef struct cei_pen {
    cei_pen_stacks top;
    cei_pen_stacks floor; /* These may not be popped. */
    bool makes_mask;      /* Draws go into one. */
    bool began_mask;      /* It may end that. */
    size_t first_mask_batch;
    int layer;
    float sort_y;               /* NAN for each draw's own. */
    const cei_pen_state *state; /* NULL after a change, until it is settled. */
    const cei_pen_state *last_state;
} cei_pen;

cei_pen cei_pen_plain(void);

/* A copy that can pop nothing of `outer`. */
cei_pen cei_pen_within(const cei_pen *outer);

/* A copy with no transform. */
cei_pen cei_pen_untransformed(const cei_pen *pen);

/* It gives CEI_BAD_VALUE for a pose that is not finite, after pushing one that hides all. */
ce_result cei_pen_push_transform(cei_pen *pen, cei_pen_log *log, cei_recorder *recorder,
                                 ce_pose pose, ce_pose previous);
ce_result cei_pen_pop_transform(cei_pen *pen);

/* The same for an area that is not finite, after pushing one that confines nothing. */
ce_result cei_pen_push_clip(cei_pen *pen, cei_pen_log *log, cei_recorder *recorder, ce_rect area);
ce_result cei_pen_pop_clip(cei_pen *pen);

/* `first_batch` is where the mask's batches will start. */
ce_result cei_pen_begin_mask(cei_pen *pen, size_t first_batch);

/* Copies the batches. It gives CE_ERROR_LIMIT for a mask that is too deep, after pushing one that
 * confines nothing. */
ce_result cei_pen_end_mask(cei_pen *pen, cei_pen_log *log, cei_recorder *recorder,
                           const ce_batch *batches, size_t count, bool inverted);
ce_result cei_pen_pop_mask(cei_pen *pen);

/* Sets `state`. */
ce_result cei_pen_settle(cei_pen *pen, cei_pen_log *log, cei_recorder *recorder);

static inline float cei_pen_scale(const cei_pen *pen) {
    return pen->top.transform ? pen->top.transform->scale : 1;
}

/* The y at which a draw sorts whose own point for that is `foot`. */
static inline float cei_pen_sort_y(const cei_pen *pen, ce_vec2 foot) {
    if (!isnan(pen->sort_y)) return pen->sort_y;
    return pen->top.transform ? cei_affine_apply(&pen->top.transform->now, foot).y : foot.y;
}

static inline void cei_pen_log_clear(cei_pen_log *log) {
    *log = (cei_pen_log){NULL, &log->first};
}

void cei_pen_log_join(cei_pen_log *log, const cei_pen_log *part);

/* Keeps a mesh's matrix, which playback interpolates to from `previous`. */
ce_result cei_pen_log_model(cei_pen_log *log, cei_recorder *recorder, const ce_mat4 *model,
                            const ce_mat4 *previous, const ce_mat4 **kept);

/* Sets every place and model for the fraction, and the list of masks. `pass` has its viewport and
 * its matrices. Platform. */
void cei_pen_log_play(const cei_pen_log *log, float fraction, ce_pass_view *pass);

#endif
