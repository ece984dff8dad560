#include "bodies.h"

#include "base/check.h"
#include "modules/physics/geometry/manifold.h"

#include <string.h>

/* A moving collider's box has this much room to spare, and more in the way that it goes, so that it
 * seldom needs a new one. */
static const double spare = 0.75, steps_ahead = 3, most_ahead = 64;

static cei_body *body_of(const cei_bodies *bodies, const cei_collider *collider) {
    return &bodies->slots.items[collider->body];
}

static cei_tree *tree_of(cei_bodies *bodies, const cei_body *body) {
    return body->type == CE_BODY_STATIC ? &bodies->still : &bodies->moving;
}

static const cei_xy *points_of(const cei_bodies *bodies, const cei_collider *collider) {
    return collider->count > CEI_INLINE_CORNERS ? bodies->corners.items[collider->more].points
                                                : collider->points;
}

static const cei_xy *normals_of(const cei_bodies *bodies, const cei_collider *collider) {
    return collider->count > CEI_INLINE_CORNERS ? bodies->corners.items[collider->more].normals
                                                : collider->normals;
}

static CEI_INLINE void place_hull(const cei_bodies *bodies, const cei_collider *collider,
                                  cei_xy origin, cei_xy turn, cei_hull *hull) {
    const cei_xy *points = points_of(bodies, collider), *normals = normals_of(bodies, collider);
    hull->count = collider->count;
    hull->radius = collider->radius;
    for (int i = 0; i < collider->count; i++) {
        hull->points[i] = cei_add(origin, cei_rotate(points[i], turn));
        hull->normals[i] = cei_rotate(normals[i], turn);
    }
}

void cei_collider_get_own_hull(const cei_bodies *bodies, const cei_collider *collider,
                               cei_hull *hull) {
    place_hull(bodies, collider, CEI_ZERO, (cei_xy){1, 0}, hull);
}

void cei_collider_get_hull(const cei_bodies *bodies, const cei_collider *collider, cei_hull *hull) {
    const cei_body *body = body_of(bodies, collider);
    place_hull(bodies, collider, body->origin, body->turn, hull);
}

static void bound(const cei_bodies *bodies, const cei_body *body, cei_collider *collider) {
    const cei_xy *points = points_of(bodies, collider);
    cei_bounds bounds = CEI_NOWHERE;
    for (int i = 0; i < collider->count; i++)
        bounds = cei_bounds_include(bounds, cei_body_to_world(body, points[i]));
    collider->bounds = cei_bounds_grow(bounds, collider->radius);
}

/* What its box must hold. What a kinematic body has passed over must find it. */
static cei_bounds needed_by(const cei_body *body, const cei_collider *collider, cei_xy shift) {
    const cei_bounds bounds = cei_bounds_grow(collider->bounds, CEI_MARGIN);
    if (body->type != CE_BODY_KINEMATIC) return bounds;
    const cei_bounds before = cei_bounds_stretch(bounds, cei_negate(shift));
    if (body->swing == 0) return before;
    const double reach =
        cei_apart(cei_bounds_centre(bounds), body->centre) + cei_apart(bounds.low, bounds.high) / 2;
    return cei_bounds_grow(before, cei_min(fabs(body->swing), 2) * reach);
}

static cei_tree_box box_for(const cei_body *body, const cei_collider *collider, cei_xy shift) {
    if (body->type == CE_BODY_STATIC) return cei_tree_box_of(collider->bounds);
    const cei_xy ahead = cei_limit_xy(cei_scale(shift, steps_ahead), most_ahead);
    return cei_tree_box_of(
        cei_bounds_stretch(cei_bounds_grow(needed_by(body, collider, shift), spare), ahead));
}

/* It is also too large once a quick body has stopped, and would keep pairs that are far apart. */
static bool fits(cei_tree_box box, cei_bounds needed, cei_xy shift) {
    const double excess = (double)box.right - box.left + box.bottom - box.top -
                          (needed.high.x - needed.low.x + needed.high.y - needed.low.y);
    return (box.left <= needed.low.x) & (box.top <= needed.low.y) & (box.right >= needed.high.x) &
           (box.bottom >= needed.high.y) &
           (excess <= 8 * spare + 2 * steps_ahead * (fabs(shift.x) + fabs(shift.y)));
}

bool cei_body_bound(const cei_bodies *bodies, const cei_body *body, cei_xy shift) {
    bool any = false;
    for (CEI_EACH_COLLIDER(collider, bodies, body)) {
        bound(bodies, body, collider);
        collider->outgrown = !fits(collider->box, needed_by(body, collider, shift), shift);
        any |= collider->outgrown;
    }
    return any;
}

void cei_collider_mark_moved(cei_bodies *bodies, cei_collider *collider) {
    if (!collider->moved) bodies->moved.items[bodies->moved.count++] = cei_collider_slot(collider);
    collider->moved = true;
}

static void update_leaf(cei_bodies *bodies, cei_collider *collider) {
    const cei_body *body = body_of(bodies, collider);
    cei_tree_move(tree_of(bodies, body), collider->leaf, collider->box,
                  cei_collider_sieve(collider));
    if (body->type != CE_BODY_STATIC) cei_collider_mark_moved(bodies, collider);
}

void cei_body_refit(cei_bodies *bodies, const cei_body *body, cei_xy shift) {
    for (CEI_EACH_COLLIDER(collider, bodies, body)) {
        if (!collider->outgrown) continue;
        collider->outgrown = false;
        collider->box = box_for(body, collider, shift);
        update_leaf(bodies, collider);
    }
}

void cei_body_relocate(cei_bodies *bodies, const cei_body *body) {
    for (CEI_EACH_COLLIDER(collider, bodies, body)) {
        bound(bodies, body, collider);
        collider->box = box_for(body, collider, CEI_ZERO);
        collider->serial = ++bodies->all.serials;
        update_leaf(bodies, collider);
    }
}

/* What a dynamic body touches wakes with it, and so does what it comes to touch. */
void cei_collider_disturb(cei_bodies *bodies, const cei_collider *collider) {
    cei_body *body = body_of(bodies, collider);
    cei_bodies_wake(bodies, body);
    if (body->type != CE_BODY_DYNAMIC)
        cei_bodies_disturb(bodies, collider->bounds, cei_collider_sieve(collider));
}

static void store(cei_collider *collider, const cei_hull *hull, cei_xy *points, cei_xy *normals) {
    collider->count = (uint8_t)hull->count;
    collider->radius = hull->radius;
    collider->centre = cei_hull_centre(hull);
    collider->inner_radius = cei_hull_inner_radius(hull, collider->centre);
    memcpy(points, hull->points, (size_t)hull->count * sizeof *points);
    memcpy(normals, hull->normals, (size_t)hull->count * sizeof *normals);
}

void cei_collider_set_hull(cei_collider *collider, const cei_hull *hull) {
    store(collider, hull, collider->points, collider->normals);
}

static ce_result make_room(cei_bodies *bodies, cei_tree *tree, const cei_hull *hull) {
    const ce_allocator *allocator = bodies->allocator;
    CE_TRY(cei_slot_reserve(&bodies->colliders.table, allocator, sizeof(cei_collider)));
    CE_TRY(CE_RESERVE(allocator, &bodies->moved, bodies->colliders.count + 1));
    if (hull->count > CEI_INLINE_CORNERS)
        CE_TRY(cei_slot_reserve(&bodies->corners.table, allocator, sizeof(cei_many_corners)));
    return cei_tree_reserve(tree, allocator, tree->leaf_count + 1);
}

static void append(cei_bodies *bodies, cei_body *body, uint32_t slot) {
    cei_collider *all = bodies->colliders.items;
    if (body->first_collider) {
        all[slot].previous = all[body->first_collider].previous;
        all[all[slot].previous].next = slot;
    } else {
        body->first_collider = slot;
    }
    all[body->first_collider].previous = slot;
    body->collider_count++;
}

static void take_out(cei_bodies *bodies, cei_body *body, const cei_collider *collider) {
    cei_collider *all = bodies->colliders.items;
    all[collider->next ? collider->next : body->first_collider].previous = collider->previous;
    const bool first = body->first_collider == cei_collider_slot(collider);
    *(first ? &body->first_collider : &all[collider->previous].next) = collider->next;
    body->collider_count--;
}

ce_result cei_colliders_add(cei_bodies *bodies, cei_body *body, const cei_hull *hull,
                            const cei_surface *surface, cei_collider **collider) {
    cei_tree *tree = tree_of(bodies, body);
    CE_TRY(make_room(bodies, tree, hull));
    const uint32_t slot = cei_slot_add(&bodies->colliders.table);
    cei_collider *made = *collider = &bodies->colliders.items[slot];
    *made = (cei_collider){.handle = made->handle,
                           .body = cei_body_slot(body),
                           .moved = made->moved,
                           .surface = *surface,
                           .serial = ++bodies->all.serials};
    if (hull->count > CEI_INLINE_CORNERS) {
        made->more = cei_slot_add(&bodies->corners.table);
        cei_many_corners *corners = &bodies->corners.items[made->more];
        store(made, hull, corners->points, corners->normals);
    } else {
        cei_collider_set_hull(made, hull);
    }
    append(bodies, body, slot);
    cei_body_add_weight(bodies, body, made);
    bound(bodies, body, made);
    made->box = box_for(body, made, CEI_ZERO);
    made->leaf = cei_tree_insert(tree, slot, made->box, cei_collider_sieve(made));
    bodies->all.sensors += surface->sensor;
    bodies->all.moving_sensors += surface->sensor && body->type != CE_BODY_STATIC;
    /* Static colliders are found by those that move. */
    if (body->type != CE_BODY_STATIC) cei_collider_mark_moved(bodies, made);
    cei_collider_disturb(bodies, made);
    return CE_OK;
}

void cei_colliders_remove(cei_bodies *bodies, cei_collider *collider) {
    cei_body *body = body_of(bodies, collider);
    cei_bodies_wake(bodies, body);
    cei_body_remove_weight(bodies, body, collider);
    take_out(bodies, body, collider);
    cei_tree_remove(tree_of(bodies, body), collider->leaf);
    bodies->all.sensors -= collider->surface.sensor;
    bodies->all.moving_sensors -= collider->surface.sensor && body->type != CE_BODY_STATIC;
    if (collider->count > CEI_INLINE_CORNERS)
        cei_slot_remove(&bodies->corners.table, collider->more);
    collider->serial = 0;
    cei_slot_remove(&bodies->colliders.table, cei_collider_slot(collider));
}

void cei_collider_set_material(cei_bodies *bodies, cei_collider *collider,
                               ce_physics_material material) {
    cei_body *body = body_of(bodies, collider);
    const bool reweighs = material.density != collider->surface.material.density;
    if (reweighs) cei_body_remove_weight(bodies, body, collider);
    collider->surface.material = material;
    if (reweighs) cei_body_add_weight(bodies, body, collider);
    cei_collider_disturb(bodies, collider);
}

void cei_collider_set_filter(cei_bodies *bodies, cei_collider *collider, ce_physics_filter filter) {
    cei_collider_disturb(bodies, collider);
    collider->surface.filter = cei_filter(filter);
    update_leaf(bodies, collider);
    cei_collider_disturb(bodies, collider);
}
