/** @file
 * Colliders: a body's shapes, with their materials and collision filters. Part of ce::physics. */
#ifndef CE_COLLIDER_H
#define CE_COLLIDER_H

#include <ce/physics/physics_world.h>

CE_EXTERN_C_BEGIN

/** The most corners of a polygon on a body or in a query. */
#define CE_PHYSICS_CORNER_LIMIT 16

typedef enum ce_physics_shape_kind {
    CE_PHYSICS_NO_SHAPE,
    CE_PHYSICS_CIRCLE,
    CE_PHYSICS_BOX,
    CE_PHYSICS_POLYGON,
    CE_PHYSICS_SEGMENT
} ce_physics_shape_kind;

/** A shape for a collider or a query. Start from ce_physics_circle(), ce_physics_box() or one of
 * the functions beside them. Sizes must be at least 0.1. */
typedef struct ce_physics_shape {
    ce_physics_shape_kind kind;
    /** The shape's origin: relative to the body, or in world space for a query. */
    ce_vec2 position;
    float rotation; /**< About that origin. */
    /** The radius of a circle. For a box, it rounds the corners without changing the size. For a
     * polygon or a segment, it adds padding all around. */
    float radius;
    ce_vec2 size;     /**< The size of a box, which is centred on its origin. */
    ce_vec2 from, to; /**< The ends of a segment. */
    /** The corners of a convex polygon, in either winding order. They are copied. */
    const ce_vec2 *points;
    size_t point_count;
} ce_physics_shape;

/** Returns a circle, centred on its origin. */
ce_physics_shape ce_physics_circle(float radius);

/** Returns a box, centred on its origin. */
ce_physics_shape ce_physics_box(float width, float height);

/** Returns a convex polygon with these corners, in either winding order. */
ce_physics_shape ce_physics_polygon(const ce_vec2 *points, size_t count);

/** Returns a capsule: a box whose two shorter sides are half circles. */
ce_physics_shape ce_physics_capsule(float width, float height);

/** Returns a line segment, which is a capsule if it has a radius. A solid segment on a dynamic body
 * must have a radius. */
ce_physics_shape ce_physics_segment(ce_vec2 from, ce_vec2 to, float radius);

/** The surface and density of a collider. Start from ce_physics_material_default(). */
typedef struct ce_physics_material {
    float friction; /**< From 0 to 100. A contact uses the geometric mean of the two values. */
    /** Restitution, from 0 to 1. A contact uses the larger of the two values. Slow contacts do not
     * bounce. */
    float bounce;
    float density; /**< Mass per square pixel, from 0.0001 to 10,000. */
    /** Makes the surface a conveyor that runs clockwise at this speed, so that its top moves to the
     * right. */
    float surface_speed;
} ce_physics_material;

/** Returns the default material: a friction of 0.6, no bounce, and a density of 1. */
ce_physics_material ce_physics_material_default(void);

/** A collision filter. Two objects collide unless either one ignores a category of the other, or
 * they are in the same group. An all-zero filter collides with everything. */
typedef struct ce_physics_filter {
    uint32_t categories; /**< The category bits of this object. Zero means the lowest bit. */
    uint32_t ignores;    /**< The category bits that this object passes through. */
    uint32_t group;      /**< Zero means no group. */
} ce_physics_filter;

typedef struct ce_collider_desc {
    ce_physics_shape shape;
    const ce_physics_material *material; /**< NULL uses the default. It is copied. */
    ce_physics_filter filter;
    bool sensor;   /**< Reports contacts, but blocks nothing and has no mass. */
    bool one_way;  /**< Blocks only what comes down on it from above. */
    uint64_t user; /**< Your own id, or a pointer as a uintptr_t. Zero uses the body's value. */
} ce_collider_desc;

/** Adds a collider to a body, and updates the body's mass. `collider` may be NULL. */
ce_result ce_collider_create(ce_physics *world, ce_body body, const ce_collider_desc *desc,
                             ce_collider *collider);

/** Destroys a collider. The null handle does nothing. */
ce_result ce_collider_destroy(ce_physics *world, ce_collider collider);

/** Returns true if the handle refers to a collider in this world. */
bool ce_collider_exists(const ce_physics *world, ce_collider collider);

typedef struct ce_collider_state {
    ce_body body;
    ce_rect bounds; /**< In world space. */
    /** A descriptor that would recreate the collider. It points into this struct, so use it in
     * place. */
    ce_collider_desc desc;
    ce_physics_material material;
    ce_vec2 points[CE_PHYSICS_CORNER_LIMIT]; /**< A polygon's corners, relative to the body. */
} ce_collider_state;

/** Gets a collider's body, bounds and description. */
ce_result ce_collider_get_state(const ce_physics *world, ce_collider collider,
                                ce_collider_state *state);

/** Sets a collider's material. */
ce_result ce_collider_set_material(ce_physics *world, ce_collider collider,
                                   const ce_physics_material *material);

/** Sets a collider's collision filter. */
ce_result ce_collider_set_filter(ce_physics *world, ce_collider collider, ce_physics_filter filter);

/** An object that a contact or a query has found: a collider with its body, a character, or a piece
 * of terrain. The handles that do not apply are null. */
typedef struct ce_physics_part {
    ce_collider collider;
    ce_body body;
    ce_character character;
    ce_terrain terrain;
    uint64_t user;
    bool sensor;
} ce_physics_part;

CE_EXTERN_C_END

#endif
