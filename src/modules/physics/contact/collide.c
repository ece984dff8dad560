/* Works out how each pair meets, whether that counts, and how it acts. */
#include "contacts.h"
#include "edge_contact.h"

#include "modules/physics/common/crew.h"

/* Two begin to touch within the first of these distances, and go on within the second. */
static const double meeting_gap = 0.02, parting_gap = 0.15;

typedef struct collision {
    cei_contacts *contacts;
    const cei_space *space;
} collision;

/* One pair, during its update. */
typedef struct encounter {
    const cei_space *space;
    cei_pair *pair;
    cei_fixture a, b;
    cei_hull hulls[2];
    cei_manifold manifold;
    bool held; /* In the step before. */
} encounter;

static double closing_speed(const encounter *now, cei_xy point, cei_xy normal) {
    return cei_dot(cei_subtract(cei_body_velocity_at(now->a.body, point),
                                cei_body_velocity_at(now->b.body, point)),
                   normal);
}

static void describe(const encounter *now, cei_xy point, cei_xy normal) {
    cei_pair *pair = now->pair;
    pair->point = cei_vec2(point);
    pair->grip.normal[0] = (float)normal.x;
    pair->grip.normal[1] = (float)normal.y;
    if (!pair->touching) pair->speed = (float)cei_max(closing_speed(now, point, normal), 0);
}

static void sense(const encounter *now) {
    const cei_meeting meeting = cei_hull_distance(&now->hulls[1], &now->hulls[0]);
    if (meeting.distance >= 0 || cei_are_joined(now->space, now->a.body, now->b.body)) return;
    now->pair->found = true;
    describe(now, meeting.point, meeting.normal);
}

/* `up` is how much the normal out of what is one-way points up. */
static bool lands(const encounter *now, double up) {
    if (up < 0.0999) return false;
    if (now->held) return true;
    const cei_manifold *manifold = &now->manifold;
    const int deepest = cei_manifold_deepest(manifold);
    const double closing = closing_speed(now, manifold->points[deepest], manifold->normal);
    return -manifold->gaps[deepest] <=
           CEI_ONE_WAY_DEPTH + cei_max(closing, 0) * now->space->steps->dt;
}

/* To a body, a character is a wall with no grip and a floor with some. What it stands on feels only
 * its weight: a wall there would hold a seesaw down. */
static bool meet_character(encounter *now, float *friction) {
    const bool first = now->a.body->character;
    const cei_fixture *own = first ? &now->a : &now->b, *other = first ? &now->b : &now->a;
    const double down = first ? now->manifold.normal.y : -now->manifold.normal.y;
    for (int i = 0; i < now->manifold.count; i++) now->manifold.gaps[i] += CEI_SKIN;
    *friction = down < -0.7 ? other->surface->material.friction : 0;
    return !other->surface->one_way && down < own->body->footing;
}

static bool counts(encounter *now, float *friction) {
    if (now->a.body->character || now->b.body->character) return meet_character(now, friction);
    const cei_surface *a = now->a.surface, *b = now->b.surface;
    if (now->a.edge && !cei_edge_mend_contact(now->space->terrains, now->a.edge, now->b.collider,
                                              &now->hulls[1], &now->manifold, &now->pair->spans))
        return false;
    if (a->one_way && !lands(now, -now->manifold.normal.y)) return false;
    if (b->one_way && !lands(now, now->manifold.normal.y)) return false;
    *friction = sqrtf(a->material.friction * b->material.friction);
    return !cei_are_joined(now->space, now->a.body, now->b.body);
}

/* The impulses of the last step are the solver's first guess. If the number of points has changed,
 * they all go to the deepest. */
static void carry_impulses(const encounter *now, int deepest) {
    cei_grip *grip = &now->pair->grip;
    if (now->held && (grip->gaps[1] == CEI_NO_GAP) == (now->manifold.count == 1)) return;
    grip->impulses[deepest] = now->held ? grip->impulses[0] + grip->impulses[1] : 0;
    grip->impulses[!deepest] = 0;
    if (!now->held) grip->drag = 0;
}

static void take_hold(const encounter *now, float friction) {
    const cei_manifold *manifold = &now->manifold;
    const cei_xy normal = manifold->normal, centres[] = {now->a.body->centre, now->b.body->centre};
    const int deepest = cei_manifold_deepest(manifold);
    cei_grip *grip = &now->pair->grip;
    carry_impulses(now, deepest);
    for (int side = 0; side < 2; side++) {
        const cei_xy arm = cei_subtract(manifold->points[deepest], centres[side]);
        grip->tangent_arms[side] = (float)cei_dot(arm, normal);
        grip->arms[1][side] = 0;
        for (int i = 0; i < manifold->count; i++)
            grip->arms[i][side] =
                (float)cei_cross(cei_subtract(manifold->points[i], centres[side]), normal);
    }
    grip->gaps[0] = (float)manifold->gaps[0];
    grip->gaps[1] = manifold->count == 2 ? (float)manifold->gaps[1] : CEI_NO_GAP;

    const ce_physics_material *a = &now->a.surface->material, *b = &now->b.surface->material;
    grip->friction = friction;
    grip->belt = a->surface_speed + b->surface_speed;
    grip->bounce = a->bounce > b->bounce ? a->bounce : b->bounce;
    const bool flat = manifold->count == 2 && manifold->gaps[!deepest] <= parting_gap;
    describe(now,
             flat ? cei_lerp(manifold->points[0], manifold->points[1], 0.5)
                  : manifold->points[deepest],
             normal);
    now->pair->holds = true;
}

static void meet(encounter *now) {
    cei_pair *pair = now->pair;
    if (!cei_manifold_find(&now->hulls[0], &now->hulls[1], &now->manifold)) return;
    const double own_gap = cei_manifold_gap(&now->manifold);
    float friction = 0;
    if (!counts(now, &friction)) return;
    take_hold(now, friction);
    pair->gap = (float)cei_max(own_gap, 0);
    pair->found = !now->a.body->character && !now->b.body->character &&
                  own_gap <= (pair->touching ? parting_gap : meeting_gap);
}

/* Between bodies that have hardly moved, the points stay as they are and only their gaps follow.
 * That is most of a pile, which is then quicker and calmer. */
static void follow(cei_pair *pair, const cei_body *a, const cei_body *b) {
    pair->pressed = false;
    pair->leader = 0;
    if (!pair->holds) return;
    cei_grip *grip = &pair->grip;
    const double along =
        cei_dot(cei_subtract(b->shift, a->shift), (cei_xy){grip->normal[0], grip->normal[1]});
    for (int i = 0; i < 2; i++)
        grip->gaps[i] += (float)(along + b->swing * grip->arms[i][1] - a->swing * grip->arms[i][0]);
    const double gap = cei_min(grip->gaps[0], grip->gaps[1]);
    if (!pair->spans) pair->found = gap <= (pair->touching ? parting_gap : meeting_gap);
}

static void update(const cei_space *space, cei_pair *pair) {
    encounter now;
    now.space = space;
    now.pair = pair;
    now.held = pair->holds;
    now.a = cei_fixture_of(space, pair->refs[0]);
    now.b = cei_fixture_of(space, pair->refs[1]);
    pair->holds = pair->spans = pair->found = pair->pressed = false;
    pair->lasts = pair->watched && !now.a.surface->sensor && !now.b.surface->sensor;
    pair->leader = 0;
    pair->apart = !pair->watched || !cei_tree_boxes_overlap(now.a.box, now.b.box) ||
                  cei_filters_part(now.a.surface->filter, now.b.surface->filter);
    const cei_bounds bounds =
        now.a.collider ? now.a.collider->bounds : cei_tree_box_bounds(*now.a.box);
    if (pair->apart ||
        !cei_bounds_overlap(cei_bounds_grow(bounds, CEI_MARGIN), now.b.collider->bounds))
        return;
    cei_fixture_get_hull(space, &now.a, &now.hulls[0]);
    cei_fixture_get_hull(space, &now.b, &now.hulls[1]);
    if (now.a.surface->sensor || now.b.surface->sensor) {
        sense(&now);
    } else {
        meet(&now);
    }
}

static void update_range(void *self, size_t begin, size_t end) {
    const collision *work = self;
    const cei_contacts *contacts = work->contacts;
    const cei_body *bodies = work->space->bodies->slots.items;
    for (size_t i = begin; i < end; i++) {
        cei_pair *pair = &contacts->pairs.items[contacts->active.items[i]];
        const cei_body *a = &bodies[pair->bodies[0]], *b = &bodies[pair->bodies[1]];
        if (pair->lasts && !a->unsettled && !b->unsettled) {
            follow(pair, a, b);
        } else {
            update(work->space, pair);
        }
    }
}

static void wake_pushed(const cei_contacts *contacts, cei_bodies *bodies, size_t from) {
    for (size_t i = from; bodies->all.asleep && i < contacts->active.count; i++) {
        const cei_pair *pair = &contacts->pairs.items[contacts->active.items[i]];
        for (int side = 0; side < 2 && pair->holds; side++) {
            cei_body *body = &bodies->slots.items[pair->bodies[side]];
            const cei_body *other = &bodies->slots.items[pair->bodies[!side]];
            if (cei_body_is_asleep(body) &&
                (other->type == CE_BODY_DYNAMIC ? other->place : cei_body_is_driven(other)))
                cei_bodies_wake(bodies, body);
        }
    }
}

static bool have_one_grip(const cei_pair *a, const cei_pair *b) {
    const cei_grip *one = &a->grip, *two = &b->grip;
    bool same = a->holds && a->spans &&
                one->normal[0] * two->normal[0] + one->normal[1] * two->normal[1] > 1 - 1e-6f;
    for (int i = 0; same && i < 2; i++)
        same = fabsf(one->gaps[i] - two->gaps[i]) < 0.05f &&
               fabsf(one->arms[i][1] - two->arms[i][1]) < 0.05f;
    return same;
}

/* Of the edges of one run that a collider lies across, the nearest does the work of all. */
static bool leaves_work_to_another(cei_contacts *contacts, uint32_t index) {
    cei_pair *pairs = contacts->pairs.items, *own = &pairs[index];
    uint32_t best = index;
    for (uint32_t i = cei_links_first(&contacts->links, own->refs[1]); i;
         i = cei_links_next(&contacts->links, i, own->refs[1])) {
        const bool nearer =
            pairs[i].gap != pairs[best].gap ? pairs[i].gap < pairs[best].gap : i < best;
        if (nearer && have_one_grip(&pairs[i], own)) best = i;
    }
    if (best == index) return false;
    if (own->gap - pairs[best].gap < 0.01f) own->leader = best;
    for (int i = 0; i < 2; i++) {
        pairs[best].grip.impulses[i] += own->grip.impulses[i];
        own->grip.impulses[i] = 0;
    }
    pairs[best].grip.drag += own->grip.drag;
    own->grip.drag = 0;
    return true;
}

static void list_acting(cei_contacts *contacts, const cei_bodies *bodies) {
    size_t count = 0;
    for (size_t i = 0; i < contacts->active.count; i++) {
        const uint32_t index = contacts->active.items[i];
        const cei_pair *pair = &contacts->pairs.items[index];
        if (pair->spans && pair->holds && leaves_work_to_another(contacts, index)) continue;
        const cei_body *a = &bodies->slots.items[pair->bodies[0]];
        const cei_body *b = &bodies->slots.items[pair->bodies[1]];
        contacts->acting.items[count] =
            (cei_acting){index,
                         {a->place, b->place},
                         pair->grip.impulses[0] + pair->grip.impulses[1],
                         (pair->grip.gaps[0] < parting_gap) & (pair->grip.gaps[1] < parting_gap),
                         pair->grip.bounce > 0};
        count += pair->holds &&
                 !(bodies->all.asleep && (cei_body_is_asleep(a) || cei_body_is_asleep(b)));
    }
    contacts->acting.count = count;
}

void cei_contacts_collide(cei_contacts *contacts, const cei_space *space, ce_context *context) {
    collision work = {contacts, space};
    size_t done = 0;
    do {
        cei_contacts_rouse(contacts, space);
        cei_crew_share(context, done, contacts->active.count, update_range, &work);
        wake_pushed(contacts, space->bodies, done);
        done = contacts->active.count;
    } while (space->bodies->all.any_roused);
    list_acting(contacts, space->bodies);
}
