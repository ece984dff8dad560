/* Which colliders touch, and the list of changes to that.
 *
 * Chipmunk's own reports would not do: it ends contacts in an order that depends on addresses, and
 * ends those of a sensor whenever a body in it is woken. */
#include "character.h"

#include <string.h>

static int side_of(const cei_touch *touch, const cei_collider *collider) {
    return touch->colliders[1] == collider;
}

static bool joins(const cei_touch *touch, const cei_collider *a, const cei_collider *b) {
    const int side = side_of(touch, a);
    return touch->colliders[side] == a && touch->colliders[!side] == b;
}

uint32_t cei_touch_find(const ce_physics *world, const cei_collider *a, const cei_collider *b) {
    const cei_touch *touches = world->touches.items;
    const cei_collider *fewer = a->touch_count < b->touch_count ? a : b;
    uint32_t index = fewer->first_touch;
    while (index && !joins(&touches[index], a, b))
        index = touches[index].next[side_of(&touches[index], fewer)];
    return index;
}

static ce_contact contact_of(const cei_touch *touch, int first) {
    return (ce_contact){.a = touch->colliders[first]->part,
                        .b = touch->colliders[!first]->part,
                        .point = touch->point,
                        .normal = ce_vec2_scale(touch->normal, first ? -1 : 1),
                        .speed = touch->speed};
}

static int rank_of(const cei_collider *collider) {
    return 2 * collider->sensor + (collider->body->character != NULL);
}

static void report(ce_physics *world, const cei_touch *touch, bool ended) {
    ce_contact *contact = &world->pending.items[world->pending.count++];
    *contact = contact_of(touch, rank_of(touch->colliders[1]) > rank_of(touch->colliders[0]));
    contact->ended = ended;
}

static ce_result make_room(ce_physics *world) {
    const size_t reports = world->pending.count + world->touch_count + 2;
    CE_TRY(CE_RESERVE(&world->allocator, &world->touches, world->touch_count + 2));
    CE_TRY(CE_RESERVE(&world->allocator, &world->pending, reports));
    return CE_RESERVE(&world->allocator, &world->listed, world->listed.count + reports);
}

static uint32_t begin(ce_physics *world, cei_collider *a, cei_collider *b) {
    if (make_room(world) != CE_OK) {
        world->out_of_memory = true;
        return 0;
    }
    cei_touch *touches = world->touches.items;
    uint32_t index = world->first_free_touch;
    if (index) {
        world->first_free_touch = touches[index].next[0];
    } else {
        index = (uint32_t)world->touch_count + 1;
        world->touches.count = index + 1;
    }
    world->touch_count++;
    touches[index] = (cei_touch){.colliders = {a, b}};
    for (int side = 0; side < 2; side++) {
        cei_collider *collider = touches[index].colliders[side];
        const uint32_t next = touches[index].next[side] = collider->first_touch;
        if (next) touches[next].previous[side_of(&touches[next], collider)] = index;
        collider->first_touch = index;
        collider->touch_count++;
    }
    return index;
}

static void end(ce_physics *world, uint32_t index) {
    cei_touch *touches = world->touches.items, *touch = &touches[index];
    report(world, touch, true);
    for (int side = 0; side < 2; side++) {
        cei_collider *collider = touch->colliders[side];
        const uint32_t next = touch->next[side], previous = touch->previous[side];
        if (next) touches[next].previous[side_of(&touches[next], collider)] = previous;
        if (previous) {
            touches[previous].next[side_of(&touches[previous], collider)] = next;
        } else {
            collider->first_touch = next;
        }
        collider->touch_count--;
    }
    *touch = (cei_touch){.next = {world->first_free_touch}};
    world->first_free_touch = index;
    world->touch_count--;
}

uint32_t cei_touch_keep(ce_physics *world, uint32_t index, cei_collider *a, cei_collider *b,
                        cpVect point, cpVect normal, double speed) {
    const bool is_new = !index;
    if (is_new) index = begin(world, a, b);
    if (!index) return 0;
    cei_touch *touch = &world->touches.items[index];
    touch->step = world->step;
    touch->point = cei_vec2(point);
    /* Only characters and sensors come either way round. Others are spared a read from memory. */
    const bool swapped = (b->body->character || a->sensor || b->sensor) && side_of(touch, a);
    touch->normal = cei_vec2(swapped ? cpvneg(normal) : normal);
    if (is_new) {
        touch->speed = (float)fmax(speed, 0);
        report(world, touch, false);
    }
    return index;
}

void cei_touches_end(ce_physics *world, cei_collider *collider) {
    for (uint32_t index = collider->first_touch; index;) {
        const cei_touch *touch = &world->touches.items[index];
        const uint32_t next = touch->next[side_of(touch, collider)];
        end(world, index);
        index = next;
    }
}

void cei_touches_wake(const ce_physics *world, const cei_collider *collider) {
    for (uint32_t index = collider->first_touch; index;) {
        const cei_touch *touch = &world->touches.items[index];
        const int side = side_of(touch, collider);
        const cei_collider *other = touch->colliders[!side];
        if (!collider->sensor && !other->sensor) cpBodyActivate(&other->body->cp);
        index = touch->next[side];
    }
}

void cei_touches_finish_step(ce_physics *world) {
    for (uint32_t i = 1; i < world->touches.count; i++) {
        const cei_touch *touch = &world->touches.items[i];
        if (touch->step == world->step || !touch->colliders[0]) continue;
        if (touch->colliders[0]->body->awake_step == world->step ||
            touch->colliders[1]->body->awake_step == world->step)
            end(world, i);
    }
    world->listed_from = world->listed.count;
    if (!world->pending.count) return;
    memcpy(world->listed.items + world->listed.count, world->pending.items,
           world->pending.count * sizeof(ce_contact));
    world->listed.count += world->pending.count;
    world->pending.count = 0;
}

ce_contacts ce_physics_get_contacts(const ce_physics *world) {
    if (!world || world->frozen || !world->listed.count) return (ce_contacts){0};
    return (ce_contacts){world->listed.items + world->listed_from,
                         world->listed.count - world->listed_from};
}

static ce_result get_contacts(const ce_physics *world, const cei_body *body, ce_contact *contacts,
                              size_t capacity, size_t *count) {
    CEI_REQUIRE_AS(count, "the place for the count");
    if (capacity) CEI_REQUIRE_AS(contacts, "the array for the contacts");
    for (const cpShape *shape = body->cp.shapeList; shape; shape = shape->next) {
        const cei_collider *collider = cei_collider_of(shape);
        for (uint32_t index = collider->first_touch; index; ++*count) {
            const cei_touch *touch = &world->touches.items[index];
            const int side = side_of(touch, collider);
            if (*count < capacity) contacts[*count] = contact_of(touch, side);
            index = touch->next[side];
        }
    }
    return CE_OK;
}

ce_result ce_body_get_contacts(const ce_physics *world, ce_body body, ce_contact *contacts,
                               size_t capacity, size_t *count) {
    if (count) *count = 0;
    CEI_FIND(const cei_body, found, world, CEI_BODY, body);
    return get_contacts(world, found, contacts, capacity, count);
}

ce_result ce_character_get_contacts(const ce_physics *world, ce_character character,
                                    ce_contact *contacts, size_t capacity, size_t *count) {
    if (count) *count = 0;
    CEI_FIND(const cei_physics_character, found, world, CEI_CHARACTER, character);
    return get_contacts(world, &found->body, contacts, capacity, count);
}
