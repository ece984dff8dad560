#include "ground.h"

enum {
    TRIES = 256 /* In each direction, each an eighth of the collider further. */
};

/* By its centre and, with `wholly`, the middles of its sides, a little inside them. */
static bool is_clear(const cei_ground *ground, const cei_collider *collider, cei_xy shift,
                     bool wholly) {
    const cei_xy centre = cei_add(cei_bounds_centre(collider->bounds), shift);
    const cei_xy reach = cei_scale(cei_subtract(collider->bounds.high, collider->bounds.low), 0.4);
    const cei_xy probes[] = {{0, 0}, {reach.x, 0}, {-reach.x, 0}, {0, reach.y}, {0, -reach.y}};
    for (size_t i = 0; i < (wholly ? CE_COUNT_OF(probes) : 1); i++) {
        if (cei_terrains_cover(ground->terrains, cei_add(centre, probes[i]),
                               collider->surface.filter))
            return false;
    }
    return true;
}

/* Only terrain's outline collides, so a body that new terrain closes over would fall through all of
 * the ground. It is put at the nearest free place instead. */
static void dig_out(const cei_ground *ground, const cei_collider *collider) {
    static const cei_xy ways[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    if (is_clear(ground, collider, CEI_ZERO, false)) return;
    cei_body *body = &ground->space->bodies->slots.items[collider->body];
    const cei_xy size = cei_subtract(collider->bounds.high, collider->bounds.low);
    for (int tried = 1; tried <= TRIES; tried++) {
        for (size_t i = 0; i < CE_COUNT_OF(ways); i++) {
            const cei_xy shift = cei_scale(ways[i], cei_max(size.x, size.y) / 8 * tried);
            const cei_xy place = cei_add(body->origin, shift);
            if (!is_clear(ground, collider, shift, true) ||
                !cei_equal(place, cei_limit_xy(place, CE_PHYSICS_EXTENT)))
                continue;
            cei_space_teleport(ground->space, body,
                               (ce_physics_pose){cei_vec2(place), body->track.current.rotation});
            cei_bindings_cut(ground->bindings, collider->body);
            return;
        }
    }
}

typedef struct loose_list {
    const cei_bodies *bodies;
    uint32_t first;
} loose_list;

static void list_loose(void *self, uint32_t slot) {
    loose_list *list = self;
    cei_collider *collider = &list->bodies->colliders.items[slot];
    if (list->bodies->slots.items[collider->body].type != CE_BODY_DYNAMIC ||
        collider->surface.sensor)
        return;
    collider->next_found = list->first;
    list->first = slot;
}

static void dig_out_of(const cei_ground *ground, cei_bounds area) {
    if (area.low.x > area.high.x) return;
    const cei_bodies *bodies = ground->space->bodies;
    loose_list list = {bodies, 0};
    cei_tree_search(&bodies->moving, &(cei_search){.bounds = area}, list_loose, &list);
    for (uint32_t slot = list.first; slot; slot = bodies->colliders.items[slot].next_found)
        dig_out(ground, &bodies->colliders.items[slot]);
}

static bool stays(const cei_edge *edge, const cei_edge_set *other, size_t index) {
    const cei_edge *twin = cei_edge_at(other, index);
    return twin && twin->serial == edge->serial;
}

/* While the old edges are still in place. */
static void announce(const cei_ground *ground, const cei_terrain_change *change) {
    const cei_edge_set *old = ground->terrains->slots.items[change->slot].edges;
    for (size_t i = 0; old && i < old->count; i++) {
        const cei_edge *edge = cei_edge_at(old, i);
        if (edge && !stays(edge, change->edges, i))
            cei_contacts_drop(ground->contacts, ground->space, cei_edge_ref(change->slot, i));
    }
    for (size_t i = 0; change->edges && i < change->edges->count; i++) {
        const cei_edge *edge = cei_edge_at(change->edges, i);
        if (edge && !stays(edge, old, i)) {
            cei_bodies_disturb(ground->space->bodies,
                               cei_tree_box_bounds(change->edges->catalog.boxes[i]),
                               (cei_sieve){edge->piece->surface.filter, 0});
        }
    }
}

ce_result cei_ground_finish(const cei_ground *ground, cei_terrain_edit *edit, ce_result so_far) {
    const ce_result result = so_far == CE_OK ? cei_edit_prepare(edit) : so_far;
    if (result == CE_OK) {
        for (size_t i = 0; i < edit->changes.count; i++) announce(ground, &edit->changes.items[i]);
        cei_edit_commit(edit);
        for (size_t i = 0; i < edit->changes.count; i++)
            dig_out_of(ground, edit->changes.items[i].covered);
    } else {
        cei_edit_abandon(edit);
    }
    cei_edit_free(edit);
    return result;
}
