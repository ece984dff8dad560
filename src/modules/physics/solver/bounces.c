#include "bounces.h"

enum {
    ROUNDS = 6
};

/* A hop that gravity would keep below this is left out, so that things come to rest. With no
 * gravity, the slowest ball bounces. */
static const double least_hop = 0.8;

static double find_least_speed(const cei_bodies *bodies, const cei_pair *pair) {
    const cei_xy normal = {pair->grip.normal[0], pair->grip.normal[1]};
    const cei_xy gravity = bodies->all.gravity;
    const double scale = cei_max(fabsf(bodies->slots.items[pair->bodies[0]].gravity_scale),
                                 fabsf(bodies->slots.items[pair->bodies[1]].gravity_scale));
    /* The weight of a pile presses sideways too. */
    const double pull = cei_max(fabs(cei_dot(gravity, normal)), cei_length(gravity) / 16);
    return cei_max(cei_sqrt(2 * least_hop * scale * pull), 0.01);
}

ce_result cei_bouncers_find(cei_bouncers *bouncers, const cei_contacts *contacts,
                            const cei_colours *colours, const cei_bodies *bodies) {
    bouncers->count = 0;
    for (size_t i = 0; i < contacts->acting.count; i++) {
        const cei_acting *acting = &contacts->acting.items[i];
        if (!acting->bounces) continue;
        const cei_pair *pair = &contacts->pairs.items[acting->pair];
        CE_TRY(CE_RESERVE(contacts->allocator, bouncers, bouncers->count + 1));
        bouncers->items[bouncers->count++] =
            (cei_bouncer){cei_colours_row_of(colours, i),
                          &pair->grip,
                          {acting->places[0], acting->places[1]},
                          .least_speed = find_least_speed(bodies, pair)};
    }
    return CE_OK;
}

static cei_xy normal_of(const cei_bouncer *bouncer) {
    return (cei_xy){bouncer->grip->normal[0], bouncer->grip->normal[1]};
}

static double closing_at(const cei_bouncer *bouncer, const cei_movers *movers, int point) {
    const cei_screw a = cei_screw_of(movers->velocities[bouncer->places[0]]);
    const cei_screw b = cei_screw_of(movers->velocities[bouncer->places[1]]);
    const float *arms = bouncer->grip->arms[point];
    return cei_dot(cei_subtract(a.along, b.along), normal_of(bouncer)) + a.about * arms[0] -
           b.about * arms[1];
}

void cei_bouncers_watch(const cei_bouncers *bouncers, const cei_movers *movers) {
    for (size_t i = 0; i < bouncers->count; i++) {
        cei_bouncer *bouncer = &bouncers->items[i];
        for (int point = 0; point < 2; point++)
            bouncer->closing[point] = closing_at(bouncer, movers, point);
    }
}

/* What impulses at the two points and along the tangent do to the velocity of one side. */
static cei_wide effect_of(const cei_bouncer *bouncer, const cei_movers *movers, int side,
                          const double impulses[2], double drag) {
    const cei_grip *grip = bouncer->grip;
    const double sign = side ? 1 : -1;
    const cei_screw push = {
        cei_rotate((cei_xy){sign * (impulses[0] + impulses[1]), sign * drag}, normal_of(bouncer)),
        sign * (impulses[0] * grip->arms[0][side] + impulses[1] * grip->arms[1][side] +
                drag * grip->tangent_arms[side])};
    return cei_wide_times(cei_screw_to_wide(push), movers->lightness[bouncer->places[side]]);
}

/* Returns whether it has hit. The impulses that stopped it are then not repeated. */
static bool take_hit(cei_bouncer *bouncer, const cei_movers *movers) {
    const cei_row row = bouncer->row;
    const double stops[] = {CEI_ROW(row, impulses[0]), CEI_ROW(row, impulses[1])};
    for (int point = 0; point < 2; point++) {
        bouncer->hits[point] = stops[point] > 0 && bouncer->closing[point] > bouncer->least_speed;
        bouncer->impulses[point] = 0;
    }
    if (!bouncer->hits[0] && !bouncer->hits[1]) return false;
    for (int side = 0; side < 2; side++) {
        cei_wide *unheld = &movers->unheld[bouncer->places[side]];
        *unheld =
            cei_wide_add(*unheld, effect_of(bouncer, movers, side, stops, CEI_ROW(row, drag)));
    }
    CEI_ROW(row, impulses[0]) = CEI_ROW(row, impulses[1]) = CEI_ROW(row, drag) = 0;
    return true;
}

/* A velocity lags its place by half a sub-step of gravity, before the bounce and after. A ball
 * would otherwise lose height each time. */
static double parting_speed(const cei_bouncer *bouncer, const cei_movers *movers, int point) {
    const cei_wide pull =
        cei_wide_subtract(movers->pulls[bouncer->places[0]], movers->pulls[bouncer->places[1]]);
    const double lag = cei_dot(cei_screw_of(pull).along, normal_of(bouncer)) / 2;
    return bouncer->grip->bounce * (bouncer->closing[point] + lag) + lag;
}

static void send_back(cei_bouncer *bouncer, const cei_movers *movers, int point) {
    const double lacking =
        closing_at(bouncer, movers, point) + parting_speed(bouncer, movers, point);
    double more[2] = {0, 0};
    more[point] =
        cei_max(lacking * CEI_ROW(bouncer->row, masses[point]), -bouncer->impulses[point]);
    bouncer->impulses[point] += more[point];
    for (int side = 0; side < 2; side++)
        cei_mover_kick(movers, bouncer->places[side], effect_of(bouncer, movers, side, more, 0));
}

void cei_bouncers_rebound(const cei_bouncers *bouncers, const cei_movers *movers) {
    bool any = false;
    for (size_t i = 0; i < bouncers->count; i++) any |= take_hit(&bouncers->items[i], movers);
    for (int round = 0; any && round < ROUNDS; round++) {
        for (size_t i = 0; i < bouncers->count; i++) {
            for (int point = 0; point < 2; point++)
                if (bouncers->items[i].hits[point]) send_back(&bouncers->items[i], movers, point);
        }
    }
}
