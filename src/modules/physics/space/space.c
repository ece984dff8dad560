#include "space.h"

typedef struct finder {
    const cei_space *space;
    cei_visit visit;
    void *self;
} finder;

static void offer(const finder *find, cei_ref ref) {
    const cei_fixture fixture = cei_fixture_of(find->space, ref);
    find->visit(find->self, &fixture);
}

static void offer_collider(void *self, uint32_t slot) {
    offer(self, slot);
}

static void offer_edge(void *self, const cei_terrain *terrain, const cei_edge *edge) {
    offer(self,
          cei_edge_ref(cei_slot_index(terrain->handle), (size_t)(edge - terrain->edges->items)));
}

void cei_space_search(const cei_space *space, const cei_search *search, int among, cei_visit visit,
                      void *self) {
    finder find = {space, visit, self};
    if (among & CEI_STATIC) {
        cei_terrains_search_edges(space->terrains, search, offer_edge, &find);
        cei_tree_search(&space->bodies->still, search, offer_collider, &find);
    }
    if (among & CEI_MOVING) cei_tree_search(&space->bodies->moving, search, offer_collider, &find);
}

static void disturb_around(cei_bodies *bodies, const cei_body *body) {
    for (CEI_EACH_COLLIDER(collider, bodies, body)) cei_collider_disturb(bodies, collider);
}

void cei_space_teleport(const cei_space *space, cei_body *body, ce_physics_pose pose) {
    cei_bodies *bodies = space->bodies;
    cei_bodies_wake(bodies, body);
    for (const cei_joint *joint = NULL;
         (joint = cei_joints_next_of(space->joints, cei_body_slot(body), joint));)
        cei_joint_wake(bodies, joint);
    disturb_around(bodies, body);
    const cei_xy arm = cei_rotate(body->local_centre, cei_direction(pose.rotation));
    cei_body_place(body, cei_add(cei_vector(pose.position), arm), pose.rotation);
    cei_track_place(&body->track, pose);
    body->has_target = false;
    cei_body_relocate(bodies, body);
    disturb_around(bodies, body);
}

ce_physics_part cei_fixture_get_part(const cei_space *space, const cei_fixture *fixture) {
    ce_physics_part part = {.user = fixture->surface->user, .sensor = fixture->surface->sensor};
    if (!fixture->collider) {
        part.terrain.id = space->terrains->slots.items[(fixture->ref >> 32) - 1].handle;
    } else if (fixture->body->character) {
        part.character.id = fixture->body->user;
    } else {
        part.collider.id = fixture->collider->handle;
        part.body.id = fixture->body->handle;
    }
    return part;
}

cei_meeting cei_fixture_find_nearest(const cei_space *space, const cei_fixture *fixture,
                                     cei_xy point) {
    cei_hull own, hull;
    cei_hull_of_circle(&own, point, 0);
    cei_fixture_get_hull(space, fixture, &hull);
    return cei_hull_distance(&own, &hull);
}

uint32_t cei_ref_get_serial(const cei_space *space, cei_ref ref) {
    const uint32_t index = (uint32_t)ref;
    if (ref == index) return space->bodies->colliders.items[index].serial;
    const cei_edge *edge = cei_edge_at(space->terrains->slots.items[(ref >> 32) - 1].edges, index);
    return edge ? edge->serial : 0;
}
