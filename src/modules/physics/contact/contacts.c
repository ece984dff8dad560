#include "contacts.h"

#include "base/memory.h"

#include <string.h>

void cei_contacts_free(cei_contacts *contacts) {
    void *blocks[] = {contacts->pairs.items,  contacts->awake.items,  contacts->pending.items,
                      contacts->listed.items, contacts->active.items, contacts->acting.items};
    for (size_t i = 0; i < CE_COUNT_OF(blocks); i++) ce_free(contacts->allocator, blocks[i]);
    cei_links_free(&contacts->links, contacts->allocator);
}

ce_result cei_contacts_copy(cei_contacts *to, const cei_contacts *from) {
    to->all = from->all;
    CE_TRY(CEI_COPY(to->allocator, &to->pairs, &from->pairs));
    CE_TRY(CEI_COPY(to->allocator, &to->awake, &from->awake));
    CE_TRY(CEI_COPY(to->allocator, &to->pending, &from->pending));
    CE_TRY(CEI_COPY(to->allocator, &to->listed, &from->listed));
    return cei_links_copy(&to->links, &from->links, to->allocator);
}

uint32_t cei_contacts_find(const cei_contacts *contacts, cei_ref a, cei_ref b) {
    const void *cursor = NULL;
    return cei_links_find(&contacts->links, a, b, &cursor);
}

static ce_result make_room_for_pair(cei_contacts *contacts) {
    const size_t count = contacts->pairs.count + 2;
    CE_TRY(CE_RESERVE(contacts->allocator, &contacts->pairs, count));
    CE_TRY(CE_RESERVE(contacts->allocator, &contacts->awake, count));
    CE_TRY(CE_RESERVE(contacts->allocator, &contacts->active, count));
    CE_TRY(CE_RESERVE(contacts->allocator, &contacts->acting, count));
    return cei_links_reserve(&contacts->links, contacts->allocator, count);
}

uint32_t cei_contacts_add(cei_contacts *contacts, const cei_fixture *a, const cei_fixture *b) {
    if (b->edge || (!a->edge && b->ref < a->ref)) {
        const cei_fixture *first = b;
        b = a;
        a = first;
    }
    if (make_room_for_pair(contacts) != CE_OK) {
        contacts->out_of_memory = true;
        return 0;
    }
    uint32_t index = contacts->all.first_free;
    if (index) {
        contacts->all.first_free = contacts->pairs.items[index].bodies[0];
    } else {
        index = contacts->pairs.count ? (uint32_t)contacts->pairs.count : 1;
        contacts->pairs.count = contacts->awake.count = index + 1;
    }
    contacts->pairs.items[index] = (cei_pair){{a->ref, b->ref},
                                              {cei_body_slot(a->body), cei_body_slot(b->body)},
                                              .watched = cei_is_watched(a, b)};
    contacts->awake.items[index] = 1;
    contacts->active.items[contacts->active.count++] = index;
    cei_links_add(&contacts->links, index, a->ref, b->ref);
    return index;
}

void cei_contacts_keep(cei_contacts *contacts, const cei_fixture *a, const cei_fixture *b,
                       cei_xy point, cei_xy normal, double speed) {
    uint32_t index = cei_contacts_find(contacts, a->ref, b->ref);
    if (!index) index = cei_contacts_add(contacts, a, b);
    if (!index) return;
    cei_pair *pair = &contacts->pairs.items[index];
    const ce_vec2 way = cei_vec2(pair->refs[0] == a->ref ? normal : cei_negate(normal));
    pair->point = cei_vec2(point);
    pair->grip.normal[0] = way.x;
    pair->grip.normal[1] = way.y;
    if (!pair->touching && !pair->found && !pair->pressed) pair->speed = (float)cei_max(speed, 0);
    pair->found = true;
    pair->lasts = false;
}

static ce_contact contact_of(const cei_space *space, const cei_pair *pair, int first) {
    const cei_fixture a = cei_fixture_of(space, pair->refs[first]);
    const cei_fixture b = cei_fixture_of(space, pair->refs[!first]);
    const ce_vec2 normal = {pair->grip.normal[0], pair->grip.normal[1]};
    return (ce_contact){.a = cei_fixture_get_part(space, &a),
                        .b = cei_fixture_get_part(space, &b),
                        .point = pair->point,
                        .normal = ce_vec2_scale(normal, first ? -1 : 1),
                        .speed = pair->speed};
}

static int rank_of(const cei_space *space, cei_ref ref) {
    const cei_fixture fixture = cei_fixture_of(space, ref);
    return 2 * fixture.surface->sensor + (fixture.body->character != 0);
}

static void report(cei_contacts *contacts, const cei_space *space, cei_pair *pair, bool touching) {
    ce_contact *contact = &contacts->pending.items[contacts->pending.count++];
    *contact =
        contact_of(space, pair, rank_of(space, pair->refs[1]) > rank_of(space, pair->refs[0]));
    contact->ended = !touching;
    pair->touching = touching;
    contacts->all.touching += touching ? 1 : SIZE_MAX;
}

static void begin(cei_contacts *contacts, const cei_space *space, cei_pair *pair) {
    const size_t reports = contacts->pending.count + contacts->all.touching + 2;
    if (CE_RESERVE(contacts->allocator, &contacts->pending, reports) == CE_OK &&
        CE_RESERVE(contacts->allocator, &contacts->listed, contacts->listed.count + reports) ==
            CE_OK) {
        report(contacts, space, pair, true);
    } else {
        contacts->out_of_memory = true;
    }
}

static void let_go(cei_contacts *contacts, uint32_t index) {
    cei_links_remove(&contacts->links, index);
    contacts->pairs.items[index] = (cei_pair){.bodies = {contacts->all.first_free}};
    contacts->awake.items[index] = 0;
    contacts->all.first_free = index;
}

void cei_contacts_drop(cei_contacts *contacts, const cei_space *space, cei_ref ref) {
    for (uint32_t index; (index = cei_links_first(&contacts->links, ref));) {
        cei_pair *pair = &contacts->pairs.items[index];
        for (int side = 0; side < 2 && pair->holds; side++)
            cei_bodies_wake(space->bodies, &space->bodies->slots.items[pair->bodies[side]]);
        if (pair->touching) report(contacts, space, pair, false);
        let_go(contacts, index);
    }
}

/* All that begin are listed before all that end. */
void cei_contacts_finish_step(cei_contacts *contacts, const cei_space *space) {
    const cei_body *bodies = space->bodies->slots.items;
    const bool any_asleep = space->bodies->all.asleep > 0;
    size_t leaving = 0;
    for (size_t i = 0; i < contacts->active.count; i++) {
        const uint32_t index = contacts->active.items[i];
        cei_pair *pair = &contacts->pairs.items[index];
        const bool found = pair->found || pair->pressed ||
                           (pair->leader && contacts->pairs.items[pair->leader].pressed);
        if (found && !pair->touching) begin(contacts, space, pair);
        contacts->active.items[leaving] = index;
        leaving += (!found) & (pair->touching | pair->apart);
        if (any_asleep && !bodies[pair->bodies[0]].place && !bodies[pair->bodies[1]].place)
            contacts->awake.items[index] = 0;
    }
    for (size_t i = 0; i < leaving; i++) {
        cei_pair *pair = &contacts->pairs.items[contacts->active.items[i]];
        if (pair->touching) report(contacts, space, pair, false);
        if (pair->apart) let_go(contacts, contacts->active.items[i]);
    }

    cei_contact_list *listed = &contacts->listed, *pending = &contacts->pending;
    contacts->all.listed_from = listed->count;
    if (!pending->count) return;
    memcpy(listed->items + listed->count, pending->items, pending->count * sizeof(ce_contact));
    listed->count += pending->count;
    pending->count = 0;
}

void cei_contacts_get(const cei_contacts *contacts, const cei_space *space, cei_ref ref,
                      ce_contact *items, size_t capacity, size_t *count) {
    for (uint32_t index = cei_links_first(&contacts->links, ref); index;
         index = cei_links_next(&contacts->links, index, ref)) {
        const cei_pair *pair = &contacts->pairs.items[index];
        if (!pair->touching) continue;
        if (*count < capacity) items[*count] = contact_of(space, pair, pair->refs[1] == ref);
        ++*count;
    }
}
