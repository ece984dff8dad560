/* Only terrain's outline collides, so a body that new terrain closes over would fall through all of
 * the ground. It is put at the nearest free place instead. */
#include "terrain.h"

enum {
    TRIES = 256 /* In each direction, each an eighth of the collider further. */
};

typedef struct search {
    const ce_physics *world;
    cei_collider *found;
} search;

static bool is_buried(const ce_physics *world, const cpShape *shape) {
    return cei_terrain_covers(world, cpBBCenter(shape->bb), shape->filter);
}

static void list_buried(void *self, void *item) {
    search *s = self;
    cei_collider *collider = item;
    if (collider->body->type != CE_BODY_DYNAMIC || collider->part.sensor ||
        !is_buried(s->world, collider->shape))
        return;
    collider->next_found = s->found;
    s->found = collider;
}

/* By its centre and the middles of its sides, a little inside them. */
static bool is_clear(const ce_physics *world, const cpShape *shape, cpVect shift) {
    const cpVect centre = cpvadd(cpBBCenter(shape->bb), shift);
    const double x = 0.4 * (shape->bb.r - shape->bb.l), y = 0.4 * (shape->bb.t - shape->bb.b);
    const cpVect probes[] = {{0, 0}, {x, 0}, {-x, 0}, {0, y}, {0, -y}};
    for (size_t i = 0; i < CE_COUNT_OF(probes); i++)
        if (cei_terrain_covers(world, cpvadd(centre, probes[i]), shape->filter)) return false;
    return true;
}

static void dig_out(ce_physics *world, const cei_collider *collider) {
    static const cpVect ways[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    const cpShape *shape = collider->shape;
    if (!is_buried(world, shape)) return; /* It came out with another of its body. */
    const double pace = fmax(shape->bb.r - shape->bb.l, shape->bb.t - shape->bb.b) / 8;
    for (int tried = 1; tried <= TRIES; tried++) {
        for (size_t i = 0; i < CE_COUNT_OF(ways); i++) {
            const cpVect shift = cpvmult(ways[i], pace * tried);
            if (!is_clear(world, shape, shift)) continue;
            ce_physics_pose pose = collider->body->track.current;
            pose.position = ce_vec2_add(pose.position, cei_vec2(shift));
            if (ce_body_teleport(world, collider->body->handle, pose) == CE_OK) return;
        }
    }
}

void cei_bodies_dig_out(ce_physics *world, cei_terrain_pieces pieces) {
    cpBB area = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < pieces.count; i++) {
        if (!pieces.items[i].unchanged && cei_piece_is_solid(&pieces.items[i]))
            area = cpBBMerge(area, cei_piece_bounds(&pieces.items[i]));
    }
    search s = {world, NULL};
    if (area.l <= area.r) cei_physics_query(world, area, list_buried, &s);
    /* Teleporting links the sleepers nearby into a list of its own, so none of these may be one. */
    for (const cei_collider *each = s.found; each; each = each->next_found)
        cpBodyActivate(&each->body->cp);
    for (const cei_collider *each = s.found; each; each = each->next_found) dig_out(world, each);
}
