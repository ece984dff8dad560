#ifndef CEI_FX_STATE_H
#define CEI_FX_STATE_H

#include <ce/fx/fx_state.h>
#include <ce/pass_extension.h>
#include <ce/service.h>
#include <ce/thread.h>

#include "modules/fx/common/programs.h"
#include "modules/fx/common/targets.h"
#include "modules/fx/lights/lists.h"

#include <stdatomic.h>

struct ce_fx {
    ce_context *context;
    ce_cleanup cleanup;
    cei_fx_programs programs;
    cei_fx_targets targets;
    CE_ARRAY(cei_light_lists) lists; /* One for each lit pass. Those past the count are spare. */
    ce_mutex lists_lock; /* Held to add to them, since a pass may be recorded in parallel. */
    atomic_bool has_normal_maps; /* It has created a material with one. */
    size_t unfinished;           /* Passes of this frame whose finisher is yet to be called. */
    /* The frame's latest stage of effects and the last pass that was begun for it, or NULL. */
    struct cei_stage *stage;
    const ce_pass *end_of_stage;
};

/* As ce_pass_extend(). The finisher must end with the next. */
ce_result cei_fx_extend(ce_fx *fx, ce_pass *pass, ce_pass_finisher finish, const void *data,
                        size_t size, void **copy);

/* Hands `result` back. After the last pass of a frame, its targets and lists are free again. */
ce_result cei_fx_finished(ce_fx *fx, ce_result result);

#endif
