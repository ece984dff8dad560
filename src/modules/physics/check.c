/* Checks who calls, and keeps the failures of setters. */
#include "world.h"

#include <ce/task.h>

#include "base/problems.h"

/* Its address names a thread. ce_is_owner() takes a lock, too much for each change of a body. */
static _Thread_local char this_thread;

void cei_physics_note_thread(ce_physics *world) {
    atomic_store_explicit(&world->thread, &this_thread, memory_order_relaxed);
}

static CEI_COLD ce_result check_thread(const ce_physics *world) {
    if (ce_is_owner(world->context, CE_OWNER_SIMULATION)) return CE_OK;
    const ce_stage stage = ce_runtime_get_status(ce_context_get_runtime(world->context)).stage;
    if (stage != CE_STAGE_RUNNING) return CE_OK;
    return ce_fail(CE_ERROR_THREAD, "only simulation may change a world that the run steps");
}

ce_result cei_physics_check_edit(ce_physics *world) {
    CEI_REQUIRE_AS(world, "the world");
    return world->thread == &this_thread || !world->services[0].id ? CE_OK : check_thread(world);
}

ce_result cei_physics_keep(ce_physics *world, ce_result failure) {
    if (!world || !world->context) return failure;
    if (cei_blames_values(failure)) {
        ce_report_problem(world->context, failure);
    } else {
        cei_latch_keep(&world->latch, failure);
    }
    return failure;
}

ce_result ce_physics_take_error(ce_physics *world) {
    CE_TRY(cei_physics_check_edit(world));
    return cei_latch_take(&world->latch);
}
