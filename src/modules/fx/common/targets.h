/* Targets that are taken for one frame and found again in the next. */
#ifndef CEI_FX_TARGETS_H
#define CEI_FX_TARGETS_H

#include <ce/memory.h>
#include <ce/target.h>

typedef struct cei_fx_target {
    ce_target_desc desc;
    ce_texture texture;
    unsigned idle_frames; /* Zero while it is taken. */
} cei_fx_target;

/* Set `context` in a zeroed one. */
typedef struct cei_fx_targets {
    ce_context *context;
    CE_ARRAY(cei_fx_target) all;
} cei_fx_targets;

/* A target with a linear filter that nothing else has in this frame. The label is a literal. */
ce_result cei_fx_targets_take(cei_fx_targets *targets, ce_target_desc desc, ce_texture *target);

/* One of the size that the pass draws on, in which a camera sees just the same. */
ce_result cei_fx_targets_take_like(cei_fx_targets *targets, const ce_pass *pass, const char *label,
                                   ce_texture *target);

/* Gives all of them back, and releases those that have long been idle. */
void cei_fx_targets_end_frame(cei_fx_targets *targets);

void cei_fx_targets_deinit(cei_fx_targets *targets);

#endif
