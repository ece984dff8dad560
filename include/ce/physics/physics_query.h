/** @file
 * Ray casts, shape casts and overlap queries. Part of ce::physics. Queries use the `current` poses,
 * and see every change at once. */
#ifndef CE_PHYSICS_QUERY_H
#define CE_PHYSICS_QUERY_H

#include <ce/physics/collider.h>

CE_EXTERN_C_BEGIN

/** A filter for queries. NULL or all zero finds everything except sensors. */
typedef struct ce_physics_query {
    uint32_t categories; /**< Finds only objects in one of these categories. Zero means any. */
    uint32_t group;      /**< Skips the objects in this group, unless it is zero. */
    bool sensors;        /**< Also finds sensors. */
} ce_physics_query;

typedef struct ce_physics_hit {
    bool found;
    ce_physics_part part;
    float fraction; /**< The fraction of the path before the hit, or 1 if nothing was hit. */
    ce_vec2 point;  /**< The point of contact, or the end of the path if nothing was hit. */
    ce_vec2 normal; /**< Points out of the object that was hit. */
} ce_physics_hit;

/** Finds the first object that a ray from `from` to `to` hits. The ray ignores objects that it
 * starts inside, and hits one-way objects only from above. */
ce_result ce_physics_cast_ray(const ce_physics *world, ce_vec2 from, ce_vec2 to,
                              const ce_physics_query *query, ce_physics_hit *hit);

/** Finds the first object that a shape hits as it moves by `displacement` without rotating. The
 * rules of ce_physics_cast_ray() apply. */
ce_result ce_physics_cast_shape(const ce_physics *world, const ce_physics_shape *shape,
                                ce_vec2 displacement, const ce_physics_query *query,
                                ce_physics_hit *hit);

/** Finds everything that overlaps a shape, with each piece of terrain listed separately. Writes up
 * to `capacity` results, and sets `count` to the total number. */
ce_result ce_physics_find_in(const ce_physics *world, const ce_physics_shape *shape,
                             const ce_physics_query *query, ce_physics_part *parts, size_t capacity,
                             size_t *count);

/** Finds everything that contains a point, as ce_physics_find_in() does for a shape. */
ce_result ce_physics_find_at(const ce_physics *world, ce_vec2 point, const ce_physics_query *query,
                             ce_physics_part *parts, size_t capacity, size_t *count);

CE_EXTERN_C_END

#endif
