#include "values.h"

#include <math.h>

ce_result cei_check_range(double value, double min, double max, const char *what) {
    /* A limit that was written as a float is within it. */
    if ((value >= min || value >= (float)min) && (value <= max || value <= (float)max))
        return CE_OK;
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
