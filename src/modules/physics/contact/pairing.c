/* Two fixtures are a pair for as long as their boxes overlap. Boxes have room to spare, so only a
 * collider that has been given a new one looks for neighbours. */
#include "contacts.h"

#include <string.h>

typedef struct seeker {
    cei_contacts *contacts;
    cei_fixture own;
} seeker;

static void pair_with(void *self, const cei_fixture *other) {
    seeker *seek = self;
    /* If both have moved, one of them is enough to find the other. */
    if (other->collider && other->collider->moved && other->ref < seek->own.ref) return;
    if (cei_is_watched(&seek->own, other) &&
        !cei_contacts_find(seek->contacts, seek->own.ref, other->ref))
        cei_contacts_add(seek->contacts, &seek->own, other);
}

static void list_awake(cei_contacts *contacts) {
    const uint8_t *awake = contacts->awake.items;
    uint32_t *active = contacts->active.items;
    size_t count = 0;
    for (size_t first = 0, all = contacts->awake.count; first < all; first += sizeof(uint64_t)) {
        const size_t end = all - first < sizeof(uint64_t) ? all : first + sizeof(uint64_t);
        uint64_t any = 1;
        if (end - first == sizeof any) memcpy(&any, awake + first, sizeof any);
        for (size_t i = first; any && i < end; i++) {
            active[count] = (uint32_t)i;
            count += awake[i];
        }
    }
    contacts->active.count = count;
}

void cei_contacts_pair_up(cei_contacts *contacts, const cei_space *space) {
    cei_bodies *bodies = space->bodies;
    contacts->out_of_memory = false;
    list_awake(contacts);
    for (size_t i = 0; i < bodies->moved.count; i++) {
        const uint32_t slot = bodies->moved.items[i];
        if (!CEI_SLOT_IS_LIVE(&bodies->colliders, slot)) continue;
        seeker seek = {contacts, cei_fixture_of(space, slot)};
        const cei_search search = {cei_tree_box_bounds(*seek.own.box),
                                   .sieve = cei_collider_sieve(seek.own.collider)};
        /* The slot may have gone to a static one since it was listed. */
        if (seek.own.body->type == CE_BODY_STATIC) {
            cei_space_search(space, &search, CEI_MOVING, pair_with, &seek);
        } else {
            cei_space_search(space, &search, seek.own.body->character ? CEI_MOVING : CEI_ALL,
                             pair_with, &seek);
        }
    }
    if (contacts->out_of_memory) return; /* The next step tries them all again. */
    for (size_t i = 0; i < bodies->moved.count; i++)
        bodies->colliders.items[bodies->moved.items[i]].moved = false;
    bodies->moved.count = 0;
}

static void activate(cei_contacts *contacts, cei_ref ref) {
    for (uint32_t index = cei_links_first(&contacts->links, ref); index;
         index = cei_links_next(&contacts->links, index, ref)) {
        if (!contacts->awake.items[index]) contacts->active.items[contacts->active.count++] = index;
        contacts->awake.items[index] = 1;
    }
}

void cei_contacts_rouse(cei_contacts *contacts, const cei_space *space) {
    cei_bodies *bodies = space->bodies;
    for (size_t i = 0; bodies->all.any_roused && i < bodies->awake.count; i++) {
        cei_body *body = cei_awake_body(bodies, i);
        if (!body->roused) continue;
        body->roused = false;
        for (CEI_EACH_COLLIDER(collider, bodies, body))
            activate(contacts, cei_collider_slot(collider));
    }
    bodies->all.any_roused = false;
}
