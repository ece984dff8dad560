/* Checks callers and their values. Chipmunk aborts on a value that is not finite. */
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

ce_result cei_check_range(double value, double min, double max, const char *what) {
    /* A limit that was written as a float is within it. */
    if (value >= fmin(min, (float)min) && value <= fmax(max, (float)max)) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "%s is %g, and must be from %g to %g", what, value, min, max);
}

ce_result cei_check_vector(ce_vec2 value, double limit, const char *what) {
    if (fabsf(value.x) <= limit && fabsf(value.y) <= limit) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "%s is (%g, %g), and each must be from %g to %g", what,
                   value.x, value.y, -limit, limit);
}

ce_result cei_check_pose(ce_physics_pose pose) {
    CE_TRY(cei_check_vector(pose.position, CE_PHYSICS_EXTENT, "the position"));
    return cei_check_range(pose.rotation, -1e12, 1e12, "the rotation");
}

ce_physics_material ce_physics_material_default(void) {
    return (ce_physics_material){.friction = 0.6f, .density = 1};
}

ce_result cei_check_material(const ce_physics_material *given, ce_physics_material *material) {
    *material = given ? *given : ce_physics_material_default();
    if (material->density == 0) material->density = 1;
    CE_TRY(cei_check_range(material->friction, 0, 100, "the friction"));
    CE_TRY(cei_check_range(material->bounce, 0, 1, "the bounce"));
    CE_TRY(cei_check_range(material->density, 1e-4, 1e4, "the density"));
    return cei_check_range(material->surface_speed, -CE_PHYSICS_SPEED_LIMIT, CE_PHYSICS_SPEED_LIMIT,
                           "the surface speed");
}
