/** @file
 * Colliders: the shapes of a body, what they are made of, and what they meet. */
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

/** Start from one of the calls below. Sizes are at least 0.1. */
typedef struct ce_physics_shape {
    ce_physics_shape_kind kind;
    ce_vec2 position; /**< Of its own origin: on the body, or for a query in the world. */
    float rotation;   /**< About that origin. */
    /** A circle's. It rounds a box's corners within its size, and pads a polygon or a segment. */
    float radius;
    ce_vec2 size;          /**< Of a box, which is centred on its origin. */
    ce_vec2 from, to;      /**< Of a segment. */
    const ce_vec2 *points; /**< Of a convex polygon, wound either way. They are copied. */
    size_t point_count;
} ce_physics_shape;

ce_physics_shape ce_physics_circle(float radius);
ce_physics_shape ce_physics_box(float width, float height);
ce_physics_shape ce_physics_polygon(const ce_vec2 *points, size_t count);

/** A box whose two shorter sides are half circles. */
ce_physics_shape ce_physics_capsule(float width, float height);

/** With a radius it is a capsule too. A solid one on a dynamic body needs that. */
ce_physics_shape ce_physics_segment(ce_vec2 from, ce_vec2 to, float radius);

/** Start from ce_physics_material_default(). */
typedef struct ce_physics_material {
    float friction; /**< From 0 to 100. A pair has the geometric mean. */
    float bounce;   /**< From 0 to 1. A pair has the larger. Slow contacts do not bounce. */
    float density;  /**< Mass for each square pixel, from 0.0001 to 10,000. */
    /** Makes it a conveyor that runs clockwise, so that its top moves to the right. */
    float surface_speed;
} ce_physics_material;

/** A friction of 0.6, no bounce, and a density of 1. */
ce_physics_material ce_physics_material_default(void);

/** Two things meet unless either ignores a category of the other, or they share a group. All zero
 * meets everything. */
typedef struct ce_physics_filter {
    uint32_t categories; /**< The bits that it is. Zero is the lowest bit. */
    uint32_t ignores;    /**< The bits that it passes through. */
    uint32_t group;      /**< Zero is none. */
} ce_physics_filter;

typedef struct ce_collider_desc {
    ce_physics_shape shape;
    const ce_physics_material *material; /**< NULL is the default. It is copied. */
    ce_physics_filter filter;
    bool sensor;   /**< Reports contacts, stops nothing, and has no mass. */
    bool one_way;  /**< Stops only what comes down on it from above. */
    uint64_t user; /**< The game's own: an id, or a pointer as a uintptr_t. Zero is the body's. */
} ce_collider_desc;

/** Adds a collider to a body, whose mass follows. `collider` may be NULL. */
ce_result ce_collider_create(ce_physics *world, ce_body body, const ce_collider_desc *desc,
                             ce_collider *collider);

/** The null handle does nothing. */
ce_result ce_collider_destroy(ce_physics *world, ce_collider collider);

bool ce_collider_exists(const ce_physics *world, ce_collider collider);

typedef struct ce_collider_state {
    ce_body body;
    ce_rect bounds; /**< In the world. */
    /** What would make it again. It points into this struct, so use it in place. */
    ce_collider_desc desc;
    ce_physics_material material;
    ce_vec2 points[CE_PHYSICS_CORNER_LIMIT]; /**< A polygon's, on the body. */
} ce_collider_state;

ce_result ce_collider_get_state(const ce_physics *world, ce_collider collider,
                                ce_collider_state *state);

ce_result ce_collider_set_material(ce_physics *world, ce_collider collider,
                                   const ce_physics_material *material);
ce_result ce_collider_set_filter(ce_physics *world, ce_collider collider, ce_physics_filter filter);

/** What a contact or a query has found: a collider with its body, a character, or a piece of a
 * terrain. The other handles are null. */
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
