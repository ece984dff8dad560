/* What is in a character's way. */
#include "character.h"
#include "terrain.h"

/* Two things that it would reach within this distance of each other are met at once. */
static const double tie = 1e-4;

void cei_character_get_hull(const cei_physics_character *character, double inset, cei_hull *hull) {
    const cpVect size = cei_vector(character->desc.size);
    cei_hull_of_box(hull, cpv(size.x - 2 * inset, size.y - 2 * inset),
                    fmax(character->desc.corner_radius - inset, 0));
    cei_hull_move(hull, cpv(character->feet.x, character->feet.y - size.y / 2));
}

bool cei_character_meets(const cei_physics_character *character, const cei_collider *collider) {
    return collider != character->collider &&
           !cpShapeFilterReject(character->collider->shape->filter, collider->shape->filter);
}

cei_meeting cei_character_measure(const cei_physics_character *character,
                                  const cei_collider *collider) {
    cei_hull core, hull;
    cei_character_get_hull(character, CEI_SKIN, &core);
    cei_collider_get_hull(collider, &hull);
    cei_meeting meeting = cei_hull_distance(&core, &hull);
    meeting.distance -= CEI_SKIN;
    return meeting;
}

bool cei_character_lands_on(const cei_physics_character *character, const cei_collider *collider,
                            cpVect normal) {
    if (character->passing || -normal.y < character->least_up) return false;
    /* Half way up through a ramp, its flat bottom would find the end of the next edge down. */
    return !collider->edge || cei_edge_is_exposed(character->world, collider, normal,
                                                  character->collider->shape->filter);
}

typedef struct sweep {
    const cei_physics_character *character;
    const cei_body *shover;
    cei_hull core; /* Padded with all of the skin but its play. */
    cpVect delta;
    double length, limit;
    cei_obstacle first;
} sweep;

static bool is_in_the_way(const sweep *move, const cei_collider *collider, cei_meeting *meeting) {
    cei_hull hull;
    cei_collider_get_hull(collider, &hull);
    *meeting = cei_hull_distance(&move->core, &hull);
    if (!cei_goes_into(move->delta, meeting->normal)) return false;
    if (meeting->distance > 0) {
        if (!cei_hull_sweep(&move->core, move->delta, &hull, meeting)) return false;
    } else if (collider->one_way) {
        if (meeting->distance < -CEI_SKIN / 2) return false;
    } else if (cei_is_soft(collider) && !cei_is_walkable(move->character, meeting->normal)) {
        /* A crate on its head rests a little way in, and is never quite level. */
        if (cpvdot(move->delta, meeting->normal) > -0.2 * move->length) return false;
    }
    return !collider->one_way || cei_character_lands_on(move->character, collider, meeting->normal);
}

static double distance_from_feet(const cei_physics_character *character,
                                 const cei_collider *collider) {
    return cei_collider_find_nearest(collider, character->feet).distance;
}

static void sweep_against(void *self, void *item) {
    sweep *move = self;
    const cei_physics_character *character = move->character;
    cei_collider *collider = item;
    if (collider->sensor || !cei_character_meets(character, collider)) return;
    if (move->shover && (collider->body == move->shover || cei_is_soft(collider))) return;
    cei_meeting meeting;
    if (!is_in_the_way(move, collider, &meeting) || meeting.fraction > move->limit) return;

    /* Across a seam, it stands on what is under the middle of its feet. */
    const cei_obstacle *first = &move->first;
    if (first->collider && (first->meeting.fraction - meeting.fraction) * move->length < tie &&
        distance_from_feet(character, collider) >= distance_from_feet(character, first->collider))
        return;
    move->first = (cei_obstacle){collider, meeting};
    move->limit = fmin(move->limit, meeting.fraction + tie / move->length);
}

cei_obstacle cei_character_sweep(const cei_physics_character *character, cpVect delta,
                                 const cei_body *shover) {
    sweep move = {.character = character, .shover = shover, .delta = delta, .limit = 1};
    move.length = cpvlength(delta);
    if (move.length < 1e-9) return move.first;
    cei_character_get_hull(character, CEI_SKIN, &move.core);
    move.core.radius += CEI_SKIN - CEI_PLAY;
    cei_physics_sweep(character->world, cei_hull_bounds(&move.core), delta, &move.limit,
                      sweep_against, &move);
    if (move.first.collider) {
        cei_meeting *meeting = &move.first.meeting;
        meeting->fraction += CEI_PLAY / fmin(cpvdot(delta, meeting->normal), -1e-12);
        if (meeting->fraction * move.length < 1e-7) meeting->fraction = 0;
    }
    return move.first;
}

cei_obstacle cei_character_advance(cei_physics_character *character, cpVect *delta,
                                   const cei_body *shover) {
    const cei_obstacle obstacle = cei_character_sweep(character, *delta, shover);
    const double fraction = obstacle.collider ? obstacle.meeting.fraction : 1;
    character->feet = cpvadd(character->feet, cpvmult(*delta, fraction));
    *delta = cpvmult(*delta, 1 - fraction);
    return obstacle;
}

cpVect cei_deflect(cpVect delta, cpVect normal, cpVect normal_before) {
    const cpVect along = cpvsub(delta, cpvmult(normal, fmin(cpvdot(delta, normal), 0)));
    return cei_goes_into(along, normal_before) ? cpvzero : along;
}
