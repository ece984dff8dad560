/* Checks of the values that a game gives. */
#ifndef CEI_PHYSICS_VALUES_H
#define CEI_PHYSICS_VALUES_H

#include <ce/physics/collider.h>

#include "base/check.h"

#define CEI_SPIN_LIMIT 1000

/* `what` names the value in the message. */
ce_result cei_check_range(double value, double min, double max, const char *what);
ce_result cei_check_vector(ce_vec2 value, double limit, const char *what);
ce_result cei_check_pose(ce_physics_pose pose);

/* For a call that writes up to `capacity` items and their count. */
static inline ce_result cei_check_list(const void *items, size_t capacity, const size_t *count) {
    if (count && (items || !capacity)) return CE_OK;
    ce_fail(CE_ERROR_ARGUMENT, "%s is NULL",
            count ? "the array to fill" : "the place for the count");
    return CE_ERROR_ARGUMENT;
}

/* `given` may be NULL. `material` gets the defaults. */
ce_result cei_check_material(const ce_physics_material *given, ce_physics_material *material);

#endif
