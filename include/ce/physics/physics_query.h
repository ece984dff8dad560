/** @file
 * Asking a world what is where. Queries see the `current` poses, and every change at once. */
#ifndef CE_PHYSICS_QUERY_H
#define CE_PHYSICS_QUERY_H

#include <ce/physics/collider.h>

CE_EXTERN_C_BEGIN

/** What a query finds. NULL or all zero is everything but sensors. */
typedef struct ce_physics_query {
    uint32_t categories; /**< Only what is one of these. Zero is any. */
    uint32_t group;      /**< Unless zero, nothing of this group. */
    bool sensors;        /**< Sensors too. */
} ce_physics_query;

typedef struct ce_physics_hit {
    bool found;
    ce_physics_part part;
    float fraction; /**< How much of the way was free: 1 if nothing was found. */
    ce_vec2 point;  /**< Where they touch, or else the end of the way. */
    ce_vec2 normal; /**< Out of what was hit. */
} ce_physics_hit;

/** The first thing on the way from `from` to `to`. It passes over what it starts inside, and hits
 * what is one-way only from above. */
ce_result ce_physics_cast_ray(const ce_physics *world, ce_vec2 from, ce_vec2 to,
                              const ce_physics_query *query, ce_physics_hit *hit);

/** The same for a shape that moves by `displacement` without turning. */
ce_result ce_physics_cast_shape(const ce_physics *world, const ce_physics_shape *shape,
                                ce_vec2 displacement, const ce_physics_query *query,
                                ce_physics_hit *hit);

/** All that overlaps a shape, with each piece of terrain on its own. Writes up to `capacity`, and
 * sets `count` to how many there are. */
ce_result ce_physics_find_in(const ce_physics *world, const ce_physics_shape *shape,
                             const ce_physics_query *query, ce_physics_part *parts, size_t capacity,
                             size_t *count);

/** The same for a point. */
ce_result ce_physics_find_at(const ce_physics *world, ce_vec2 point, const ce_physics_query *query,
                             ce_physics_part *parts, size_t capacity, size_t *count);

CE_EXTERN_C_END

#endif
