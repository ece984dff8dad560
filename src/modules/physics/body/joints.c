#include "joints.h"

static uint64_t end_of(uint32_t body) {
    return (uint64_t)body + 1;
}

ce_result cei_joints_start(cei_joints *joints, const ce_allocator *allocator) {
    joints->allocator = allocator;
    CE_TRY(cei_slot_reserve(&joints->slots.table, allocator, sizeof(cei_joint)));
    cei_slot_add(&joints->slots.table);
    return CE_OK;
}

void cei_joints_free(cei_joints *joints) {
    ce_free(joints->allocator, joints->slots.items);
    cei_links_free(&joints->links, joints->allocator);
}

ce_result cei_joints_save(const cei_joints *joints, cei_joints *copy) {
    CE_TRY(cei_slot_save(&copy->slots.table, &joints->slots.table, copy->allocator));
    return cei_links_copy(&copy->links, &joints->links, copy->allocator);
}

void cei_joints_restore(cei_joints *joints, const cei_joints *copy) {
    cei_slot_restore(&joints->slots.table, &copy->slots.table);
    cei_links_copy(&joints->links, &copy->links, joints->allocator);
}

void cei_joint_wake(cei_bodies *bodies, const cei_joint *joint) {
    for (int i = 0; i < 2; i++) cei_bodies_wake(bodies, &bodies->slots.items[joint->bodies[i]]);
}

ce_result cei_joints_add(cei_joints *joints, cei_bodies *bodies, const ce_joint_desc *desc,
                         cei_joint **joint) {
    CE_TRY(cei_slot_reserve(&joints->slots.table, joints->allocator, sizeof(cei_joint)));
    CE_TRY(cei_links_reserve(&joints->links, joints->allocator, joints->slots.count));
    const cei_body *other = &bodies->slots.items[cei_slot_index(desc->other.id)];
    const cei_body *body = &bodies->slots.items[cei_slot_index(desc->body.id)];
    const ce_vec2 other_anchor =
        cei_joint_has_two_anchors(desc->kind) ? desc->other_anchor : desc->anchor;
    const uint32_t slot = cei_slot_add(&joints->slots.table);
    cei_joint *made = *joint = &joints->slots.items[slot];
    *made = (cei_joint){made->handle,
                        *desc,
                        {cei_body_slot(other), cei_body_slot(body)},
                        {cei_body_from_world(other, cei_vector(other_anchor)),
                         cei_body_from_world(body, cei_vector(desc->anchor))},
                        cei_unrotate(cei_normalize(cei_vector(desc->axis)), other->turn),
                        .angle = body->angle - other->angle};
    cei_links_add(&joints->links, slot, end_of(made->bodies[0]), end_of(made->bodies[1]));
    cei_joint_wake(bodies, made);
    return CE_OK;
}

void cei_joints_remove(cei_joints *joints, cei_bodies *bodies, cei_joint *joint) {
    const uint32_t slot = cei_slot_index(joint->handle);
    cei_joint_wake(bodies, joint);
    cei_links_remove(&joints->links, slot);
    joint->bodies[0] = joint->bodies[1] = 0; /* So a free slot is never found to be awake. */
    cei_slot_remove(&joints->slots.table, slot);
}

void cei_joints_wake_driven(const cei_joints *joints, cei_bodies *bodies) {
    for (size_t i = 1; i < joints->slots.count; i++) {
        const cei_joint *joint = &joints->slots.items[i];
        if (cei_body_is_driven(&bodies->slots.items[joint->bodies[0]]) ||
            cei_body_is_driven(&bodies->slots.items[joint->bodies[1]]))
            cei_joint_wake(bodies, joint);
    }
}

cei_joint *cei_joints_next_of(const cei_joints *joints, uint32_t body, const cei_joint *after) {
    const uint32_t slot =
        after ? cei_links_next(&joints->links, cei_slot_index(after->handle), end_of(body))
              : cei_links_first(&joints->links, end_of(body));
    return slot ? &joints->slots.items[slot] : NULL;
}

bool cei_joints_keep_apart(const cei_joints *joints, uint32_t a, uint32_t b) {
    const void *cursor = NULL;
    for (uint32_t slot;
         a && b && (slot = cei_links_find(&joints->links, end_of(a), end_of(b), &cursor));)
        if (!joints->slots.items[slot].desc.collide) return true;
    return false;
}
