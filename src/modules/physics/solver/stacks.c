#include "stacks.h"

enum {
    LEAST_HEIGHT = 4, /* Of bodies in a row that stand free. The solver does well with fewer. */
    ROUNDS = 3
};

#define SEVERAL UINT32_MAX

/* The share of a gap or an overlap that goes in each step, and the most of it. That adds up along a
 * stack, whose top would otherwise jump into what is falling on it. */
static const double levelling = 0.2, most_lift = 0.15;

/* What a mover lies flat on. */
struct cei_support {
    uint32_t acting; /* One more than the contact's index, zero for none, or SEVERAL. */
    uint32_t first_load, next_load;
    float bracing; /* The impulses of the contacts at its sides. */
};

struct cei_stacked {
    uint32_t place, lower;
    uint32_t height;   /* How many stand free, from it downwards. */
    uint32_t base;     /* The lowest member that it is held to. */
    bool held, breaks; /* To the lower one, and from it. */
    int side;          /* Its own, in the contact with that. */
    cei_row row;
    const cei_grip *grip;
    cei_xy centre;
    double mass, moment; /* Zero if nothing can move it, or turn it. */

    cei_screw need;            /* The impulse that it and its load lack. */
    double more[2], more_drag; /* What its contact must add for that. */

    /* Of a base, with all that it holds: about its centre. */
    bool bears;
    double share; /* Of what is lacking, the most that all its contacts can give. */
    double all_mass, all_moment;
    cei_xy all_offset;
    cei_screw motion; /* First the momentum, and then the velocity. */
};

/* The side of the body that is above the other, or -1. */
static int find_upper(const cei_grip *grip, cei_xy down) {
    const double tilt = grip->normal[0] * down.x + grip->normal[1] * down.y;
    return fabs(tilt) < 0.9 ? -1 : tilt < 0;
}

static uint32_t place_under(const cei_contacts *contacts, const cei_support *support,
                            uint32_t own) {
    const uint32_t *places = contacts->acting.items[support->acting - 1].places;
    return places[places[0] == own];
}

static bool has_one(const cei_support *support) {
    return support->acting && support->acting != SEVERAL;
}

/* Returns how many have exactly one. */
static size_t find_supports(cei_support *supports, const cei_contacts *contacts,
                            const cei_bodies *bodies) {
    const cei_xy down = cei_normalize(bodies->all.gravity);
    memset(supports, 0, (bodies->awake.count + 1) * sizeof *supports);
    for (uint32_t i = 0; i < contacts->acting.count; i++) {
        const cei_acting *acting = &contacts->acting.items[i];
        const cei_grip *grip = &contacts->pairs.items[acting->pair].grip;
        const int upper = find_upper(grip, down);
        if (upper < 0) {
            for (int side = 0; side < 2; side++)
                supports[acting->places[side]].bracing += acting->pressure;
            continue;
        }
        if (!acting->flat) continue;
        cei_support *support = &supports[acting->places[upper]];
        support->acting = support->acting || grip->belt != 0 ? SEVERAL : i + 1;
    }
    supports[0].acting = 0; /* A ceiling lies on nothing. */
    size_t count = 0;
    for (uint32_t place = 1; place <= bodies->awake.count; place++) {
        cei_support *support = &supports[place];
        if (!has_one(support)) continue;
        if (cei_mover_body(bodies, place)->inverse_moment == 0) {
            support->acting = 0;
            continue;
        }
        cei_support *lower = &supports[place_under(contacts, support, place)];
        support->next_load = lower->first_load;
        lower->first_load = place;
        count++;
    }
    return count;
}

static cei_stacked *append(cei_stacks *stacks, const cei_bodies *bodies, uint32_t place) {
    const cei_body *body = cei_mover_body(bodies, place);
    cei_stacked *member = &stacks->members.items[stacks->members.count++];
    *member = (cei_stacked){.place = place,
                            .centre = body->centre,
                            .mass = body->mass,
                            .moment = body->inverse_moment > 0 ? 1 / body->inverse_moment : 0};
    return member;
}

typedef struct gatherer {
    cei_stacks *stacks;
    const cei_contacts *contacts;
    const cei_colours *colours;
    const cei_movers *movers;
    const cei_bodies *bodies;
} gatherer;

/* One that is pressed from the side by more than its weight is part of a pile. That holds it up,
 * and would creep if some of its bodies were made rigid. */
static bool stands_free(const gatherer *gather, const cei_stacked *member) {
    const cei_xy pull = cei_screw_of(gather->movers->pulls[member->place]).along;
    return gather->stacks->supports.items[member->place].bracing < member->mass * cei_length(pull);
}

static ce_result add_load(const gatherer *gather, uint32_t place, size_t lower) {
    cei_stacks *stacks = gather->stacks;
    CE_TRY(CE_RESERVE(gather->contacts->allocator, &stacks->members, stacks->members.count + 1));
    const size_t index = stacks->supports.items[place].acting - 1;
    const cei_acting *acting = &gather->contacts->acting.items[index];
    cei_stacked *member = append(stacks, gather->bodies, place);
    member->lower = (uint32_t)lower;
    member->height = stands_free(gather, member) ? stacks->members.items[lower].height + 1 : 0;
    member->held = true;
    member->side = acting->places[1] == place;
    member->row = cei_colours_row_of(gather->colours, index);
    member->grip = &gather->contacts->pairs.items[acting->pair].grip;
    return CE_OK;
}

/* Adds the stack of `base` and its loads from `load` on. On ground that does not give way, each
 * load starts a stack of its own. */
static ce_result add_stack(const gatherer *gather, uint32_t base, uint32_t load, bool alone) {
    cei_stacks *stacks = gather->stacks;
    const cei_support *supports = stacks->supports.items;
    const size_t first = stacks->members.count;
    CE_TRY(CE_RESERVE(gather->contacts->allocator, &stacks->members, first + 1));
    cei_stacked *lowest = append(stacks, gather->bodies, base);
    lowest->height = stands_free(gather, lowest);
    /* Near its load, since static ground has no place of its own. */
    if (!base) lowest->centre = cei_mover_body(gather->bodies, load)->centre;
    for (; load; load = alone ? 0 : supports[load].next_load) CE_TRY(add_load(gather, load, first));
    for (size_t i = first + 1; i < stacks->members.count; i++) {
        for (load = supports[stacks->members.items[i].place].first_load; load;
             load = supports[load].next_load)
            CE_TRY(add_load(gather, load, i));
    }
    bool tall = false;
    for (size_t i = first; i < stacks->members.count; i++)
        tall |= stacks->members.items[i].height >= LEAST_HEIGHT;
    if (!tall) stacks->members.count = first;
    return CE_OK;
}

ce_result cei_stacks_find(cei_stacks *stacks, const cei_contacts *contacts,
                          const cei_colours *colours, const cei_movers *movers,
                          const cei_bodies *bodies) {
    stacks->members.count = 0;
    CE_TRY(CE_RESERVE(contacts->allocator, &stacks->supports, bodies->awake.count + 1));
    const cei_support *supports = stacks->supports.items;
    if (find_supports(stacks->supports.items, contacts, bodies) < LEAST_HEIGHT - 1) return CE_OK;
    const gatherer gather = {stacks, contacts, colours, movers, bodies};
    for (uint32_t base = 0; base <= bodies->awake.count; base++) {
        if (!supports[base].first_load || has_one(&supports[base])) continue;
        if (cei_mover_body(bodies, base)->type == CE_BODY_DYNAMIC) {
            CE_TRY(add_stack(&gather, base, supports[base].first_load, false));
            continue;
        }
        for (uint32_t load = supports[base].first_load; load; load = supports[load].next_load)
            if (supports[load].first_load) CE_TRY(add_stack(&gather, base, load, true));
    }
    return CE_OK;
}

void cei_stacks_free(cei_stacks *stacks, const ce_allocator *allocator) {
    ce_free(allocator, stacks->members.items);
    ce_free(allocator, stacks->supports.items);
}

static void sum_up(const cei_stacks *stacks, const cei_movers *movers) {
    cei_stacked *members = stacks->members.items;
    for (uint32_t i = 0; i < stacks->members.count; i++) {
        cei_stacked *own = &members[i];
        own->base = own->held ? members[own->lower].base : i;
        cei_stacked *base = &members[own->base];
        if (!own->held) {
            base->all_mass = base->all_moment = 0;
            base->all_offset = CEI_ZERO;
            base->motion = (cei_screw){0};
            base->share = 1;
        }
        const cei_xy offset = cei_subtract(own->centre, base->centre);
        const cei_screw velocity = cei_screw_of(movers->velocities[own->place]);
        const cei_xy momentum = cei_scale(velocity.along, own->mass);
        base->bears = own->held;
        base->all_mass += own->mass;
        base->all_moment += own->moment + own->mass * cei_length_squared(offset);
        base->all_offset = cei_add(base->all_offset, cei_scale(offset, own->mass));
        base->motion.along = cei_add(base->motion.along, momentum);
        base->motion.about += own->moment * velocity.about + cei_cross(offset, momentum);
    }
}

/* That of the base, or if that is dynamic, the one that keeps the momentum of all. */
static void find_motion(cei_stacked *base, const cei_movers *movers) {
    if (base->mass == 0) {
        base->motion = cei_screw_of(movers->velocities[base->place]);
        return;
    }
    const cei_xy centre = cei_scale(base->all_offset, 1 / base->all_mass);
    const double moment = base->all_moment - base->all_mass * cei_length_squared(centre);
    const double spin = base->moment > 0
                            ? (base->motion.about - cei_cross(centre, base->motion.along)) / moment
                            : 0;
    base->motion = (cei_screw){cei_subtract(cei_scale(base->motion.along, 1 / base->all_mass),
                                            cei_scale(cei_perp(centre), spin)),
                               spin};
}

static cei_screw velocity_of(const cei_stacked *base, const cei_stacked *own) {
    const cei_xy offset = cei_subtract(own->centre, base->centre);
    return (cei_screw){cei_add(base->motion.along, cei_scale(cei_perp(offset), base->motion.about)),
                       base->motion.about};
}

/* The share of `more` that leaves `value` at zero or above. */
static double share_within(double value, double more) {
    return value + more >= 0 ? 1 : value > 0 ? value / -more : 0;
}

/* Divides what a body and its load lack between the two points that it lies on, and passes that on.
 * Returns the share of it that they can give without pulling or slipping. */
static double divide(cei_stacked *own, cei_stacked *lower) {
    const cei_grip *grip = own->grip;
    const int side = own->side;
    const double sign = side ? 1 : -1, span = grip->arms[1][side] - grip->arms[0][side];
    const cei_xy more =
        cei_unrotate(cei_scale(own->need.along, sign), (cei_xy){grip->normal[0], grip->normal[1]});
    own->more[1] = (sign * own->need.about - more.y * grip->tangent_arms[side] -
                    more.x * grip->arms[0][side]) /
                   span;
    own->more[0] = more.x - own->more[1];
    own->more_drag = more.y;
    lower->need.along = cei_add(lower->need.along, own->need.along);
    lower->need.about +=
        sign * (own->more[0] * grip->arms[0][!side] + own->more[1] * grip->arms[1][!side] +
                more.y * grip->tangent_arms[!side]);

    const double pressures[] = {CEI_ROW(own->row, impulses[0]), CEI_ROW(own->row, impulses[1])};
    const double hold = grip->friction * (pressures[0] + pressures[1]),
                 drag = CEI_ROW(own->row, drag);
    return cei_min(
        cei_min(share_within(pressures[0], own->more[0]), share_within(pressures[1], own->more[1])),
        cei_min(share_within(hold - drag, grip->friction * more.x - more.y),
                share_within(hold + drag, grip->friction * more.x + more.y)));
}

static void find_impulses(const cei_stacks *stacks, const cei_movers *movers) {
    cei_stacked *members = stacks->members.items;
    for (size_t i = 0; i < stacks->members.count; i++) {
        cei_stacked *own = &members[i];
        if (!own->held) find_motion(own, movers);
        const cei_screw now = cei_screw_of(movers->velocities[own->place]);
        const cei_screw wanted = velocity_of(&members[own->base], own);
        own->need = (cei_screw){cei_scale(cei_subtract(wanted.along, now.along), own->mass),
                                (wanted.about - now.about) * own->moment};
    }
    for (size_t i = stacks->members.count; i--;) {
        cei_stacked *own = &members[i], *base = &members[own->base];
        if (!own->held) continue;
        const double share = divide(own, &members[own->lower]);
        own->breaks = share < 1;
        base->share = cei_min(share, base->share);
    }
}

/* A stack that would come apart gets as much as holds, so that one which rocks is pressed back with
 * all its weight. It is then cut where it gave way. Returns whether any was. */
static bool apply(const cei_stacks *stacks, const cei_movers *movers) {
    bool cut = false;
    for (size_t i = 0; i < stacks->members.count; i++) {
        cei_stacked *own = &stacks->members.items[i];
        const cei_stacked *base = &stacks->members.items[own->base];
        if (!base->bears || own->mass == 0) continue;
        const double share = base->share;
        const cei_screw now = cei_screw_of(movers->velocities[own->place]),
                        wanted = velocity_of(base, own);
        movers->velocities[own->place] =
            cei_screw_to_wide((cei_screw){cei_lerp(now.along, wanted.along, share),
                                          now.about + (wanted.about - now.about) * share});
        if (!own->held) continue;
        for (int point = 0; point < 2; point++) {
            const double pressure = CEI_ROW(own->row, impulses[point]) + own->more[point] * share;
            CEI_ROW(own->row, impulses[point]) = (float)cei_max(pressure, 0);
        }
        CEI_ROW(own->row, drag) += (float)(own->more_drag * share);
        own->held = !own->breaks;
        cut |= own->breaks;
    }
    return cut;
}

void cei_stacks_settle(const cei_stacks *stacks, const cei_movers *movers) {
    bool again = true;
    for (int round = 0; again && round < ROUNDS; round++) {
        sum_up(stacks, movers);
        find_impulses(stacks, movers);
        again = apply(stacks, movers);
    }
}

/* Straight out of the one under it, and with no speed: the impulses to turn a whole tower in time
 * would be more than its weight can give. */
void cei_stacks_level(const cei_stacks *stacks, const cei_movers *movers) {
    for (size_t i = 0; i < stacks->members.count; i++) {
        cei_stacked *own = &stacks->members.items[i];
        own->need = (cei_screw){0};
        if (!own->held) continue;
        const cei_grip *grip = own->grip;
        const int side = own->side;
        /* One that is about to topple is left to the solver. */
        if (grip->arms[0][side] * grip->arms[1][side] >= 0) continue;
        const cei_xy normal = {grip->normal[0], grip->normal[1]};
        const cei_screw lower = stacks->members.items[own->lower].need;
        const double depth = -cei_min(grip->gaps[0], grip->gaps[1]);
        const double share = depth * levelling > most_lift ? most_lift / depth : levelling;
        double ways[2];
        for (int point = 0; point < 2; point++) {
            ways[point] = cei_dot(lower.along, normal) + lower.about * grip->arms[point][!side] -
                          (side ? share : -share) * grip->gaps[point];
        }
        const double turn = (ways[1] - ways[0]) / (grip->arms[1][side] - grip->arms[0][side]);
        own->need = (cei_screw){cei_scale(normal, ways[0] - turn * grip->arms[0][side]), turn};
        movers->moves[own->place] =
            cei_wide_add(movers->moves[own->place], cei_screw_to_wide(own->need));
    }
}
