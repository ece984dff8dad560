/* What is in a character's way. */
#include "character.h"

#include "modules/physics/terrain/corners.h"

/* Two things that it would reach within this distance of each other are met at once. */
static const double tie = 1e-4;

void cei_character_get_hull(const cei_physics_character *character, double inset, cei_hull *hull) {
    const cei_xy size = cei_vector(character->desc.size);
    cei_hull_of_box(hull, (cei_xy){size.x - 2 * inset, size.y - 2 * inset},
                    cei_max(character->desc.corner_radius - inset, 0));
    cei_hull_move(hull, (cei_xy){character->feet.x, character->feet.y - size.y / 2});
}

void cei_character_search(const cei_physics_character *character, cei_bounds bounds,
                          cei_visit visit, void *self) {
    const cei_search search = {bounds, .sieve = cei_character_sieve(character)};
    cei_space_search(character->space, &search, CEI_ALL, visit, self);
}

cei_meeting cei_character_measure(const cei_physics_character *character,
                                  const cei_fixture *fixture) {
    cei_hull core, hull;
    cei_character_get_hull(character, CEI_SKIN, &core);
    cei_fixture_get_hull(character->space, fixture, &hull);
    cei_meeting meeting = cei_hull_distance(&core, &hull);
    meeting.distance -= CEI_SKIN;
    return meeting;
}

bool cei_character_lands_on(const cei_physics_character *character, const cei_fixture *fixture,
                            cei_xy normal) {
    if (character->passing || -normal.y < character->least_up) return false;
    /* Half way up through a ramp, its flat bottom would find the end of the next edge down. */
    return !fixture->edge || cei_edge_is_exposed(character->space->terrains, fixture->edge, normal,
                                                 cei_character_sieve(character).filter);
}

typedef struct sweep {
    const cei_physics_character *character;
    const cei_body *shover;
    cei_hull core; /* Padded with all of the skin but its play. */
    cei_xy delta;
    double length, limit;
    cei_obstacle first;
} sweep;

static bool is_in_the_way(const sweep *move, const cei_fixture *fixture, cei_meeting *meeting) {
    cei_hull hull;
    cei_fixture_get_hull(move->character->space, fixture, &hull);
    *meeting = cei_hull_distance(&move->core, &hull);
    if (!cei_goes_into(move->delta, meeting->normal)) return false;
    if (meeting->distance > 0) {
        if (!cei_hull_sweep(&move->core, move->delta, &hull, meeting)) return false;
    } else if (fixture->surface->one_way) {
        if (meeting->distance < -CEI_SKIN / 2) return false;
    } else if (cei_is_soft(fixture) && !cei_is_walkable(move->character, meeting->normal)) {
        /* A crate on its head rests a little way in, and is never quite level. */
        if (cei_dot(move->delta, meeting->normal) > -0.2 * move->length) return false;
    }
    return !fixture->surface->one_way ||
           cei_character_lands_on(move->character, fixture, meeting->normal);
}

static double distance_from_feet(const cei_physics_character *character,
                                 const cei_fixture *fixture) {
    return cei_fixture_find_nearest(character->space, fixture, character->feet).distance;
}

static void sweep_against(void *self, const cei_fixture *fixture) {
    sweep *move = self;
    const cei_physics_character *character = move->character;
    if (fixture->surface->sensor) return;
    if (move->shover && (fixture->body == move->shover || cei_is_soft(fixture))) return;
    cei_meeting meeting;
    if (!is_in_the_way(move, fixture, &meeting) || meeting.fraction > move->limit) return;

    /* Across a seam, it stands on what is under the middle of its feet. */
    const cei_obstacle *first = &move->first;
    if (first->fixture.ref && (first->meeting.fraction - meeting.fraction) * move->length < tie &&
        distance_from_feet(character, fixture) >= distance_from_feet(character, &first->fixture))
        return;
    move->first = (cei_obstacle){*fixture, meeting};
    move->limit = cei_min(move->limit, meeting.fraction + tie / move->length);
}

cei_obstacle cei_character_sweep(const cei_physics_character *character, cei_xy delta,
                                 const cei_body *shover) {
    sweep move = {.character = character, .shover = shover, .delta = delta, .limit = 1};
    move.length = cei_length(delta);
    if (move.length < 1e-9) return move.first;
    cei_character_get_hull(character, CEI_SKIN, &move.core);
    move.core.radius += CEI_SKIN - CEI_PLAY;
    const cei_search search = {cei_hull_bounds(&move.core), cei_character_sieve(character), delta,
                               &move.limit};
    cei_space_search(character->space, &search, CEI_ALL, sweep_against, &move);
    if (move.first.fixture.ref) {
        cei_meeting *meeting = &move.first.meeting;
        meeting->fraction += CEI_PLAY / cei_min(cei_dot(delta, meeting->normal), -1e-12);
        if (meeting->fraction * move.length < 1e-7) meeting->fraction = 0;
    }
    return move.first;
}

cei_obstacle cei_character_advance(cei_physics_character *character, cei_xy *delta,
                                   const cei_body *shover) {
    const cei_obstacle obstacle = cei_character_sweep(character, *delta, shover);
    const double fraction = obstacle.fixture.ref ? obstacle.meeting.fraction : 1;
    character->feet = cei_add(character->feet, cei_scale(*delta, fraction));
    *delta = cei_scale(*delta, 1 - fraction);
    return obstacle;
}

cei_xy cei_deflect(cei_xy delta, cei_xy normal, cei_xy normal_before) {
    const cei_xy along = cei_subtract(delta, cei_scale(normal, cei_min(cei_dot(delta, normal), 0)));
    return cei_goes_into(along, normal_before) ? CEI_ZERO : along;
}
