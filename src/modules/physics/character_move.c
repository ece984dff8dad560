/* What a character does itself: walking, jumping, falling and pushing. */
#include "character.h"

/* It looks for the ground at least this often as it walks. */
static const double stride_length = 4;

enum {
    STRIDE_LIMIT = 256,
    TRIES = 10
};

typedef struct mover {
    cei_physics_character *character;
    cpVect wanted;          /* Its velocity in this step, with the request. */
    const cei_body *pushed; /* The latest: each feels its force once. */
} mover;

static cei_obstacle go(cei_physics_character *character, cpVect delta) {
    return cei_character_advance(character, &delta, NULL);
}

/* How far it goes down for each pixel to the right. */
static double slope_of(cpVect normal) {
    return -normal.x / normal.y;
}

static bool is_ceiling(const cei_physics_character *character, cpVect normal) {
    return normal.y >= character->least_up;
}

/* Pushes a dynamic body. Returns how fast the obstacle then gives way. */
static double push(mover *move, cei_obstacle obstacle) {
    const cei_physics_character *character = move->character;
    cei_body *body = obstacle.collider->body;
    cpBody *cp = &body->cp;
    const cpVect way = cpvneg(obstacle.meeting.normal);
    if (body->character) return 0;

    /* As near to the body's middle as it reaches, so that a crate slides and does not tip. */
    cei_hull box;
    cei_character_get_hull(character, 0, &box);
    const cpVect hand = cpBBClampVect(cei_hull_bounds(&box), cp->p);
    const cpVect arm = cpvsub(cei_collider_find_nearest(obstacle.collider, hand).point, cp->p);
    const double ground_speed = cpvdot(character->body.cp.v, way);
    double speed = cpvdot(cpvadd(cp->v, cpvmult(cpvperp(arm), cp->w)), way) - ground_speed;

    const double lacking = cpvdot(move->wanted, way) - speed;
    if (body->type == CE_BODY_DYNAMIC && body != move->pushed && lacking > 0 &&
        character->desc.push_force > 0) {
        const double lightness = k_scalar_body(cp, arm, way);
        const double impulse =
            fmin(lacking / lightness, character->desc.push_force * character->world->dt);
        cpBodyActivate(cp);
        apply_impulse(cp, cpvmult(way, impulse), arm);
        cei_body_limit_speed(body);
        speed += impulse * lightness;
        move->pushed = body;
    }
    return fmax(speed, 0);
}

/* Slows it, in the direction `way`, to the speed at which the obstacle gives way. */
static void bump(mover *move, cei_obstacle obstacle, cpVect way) {
    cei_physics_character *character = move->character;
    const double excess = cpvdot(character->velocity, way) - push(move, obstacle);
    if (excess > 0) character->velocity = cpvsub(character->velocity, cpvmult(way, excess));
}

static void bump_sideways(mover *move, cei_obstacle obstacle) {
    bump(move, obstacle, cpv(obstacle.meeting.normal.x < 0 ? 1 : -1, 0));
}

static void stand_on(cei_physics_character *character, cei_collider *ground, cpVect normal) {
    character->on_ground = true;
    character->ground = ground;
    character->ground_normal = normal;
}

/* Goes down to ground that is within `reach`, or stays where it is. */
static bool find_ground(cei_physics_character *character, double reach) {
    const cpVect start = character->feet;
    /* Further than it may go, since a short sweep would only graze a steep side. */
    const cpVect down = {0, reach + 0.5};
    double bottom = start.y + reach + 2 * CEI_PLAY;
    cei_obstacle below = go(character, down);
    if (below.collider && !cei_is_walkable(character, below.meeting.normal)) {
        /* Too steep: but it may be only the round of a corner, or one side of a crevice. */
        const cpVect steep = below.meeting.normal;
        const double side = steep.x < 0 ? -1 : 1;
        bottom += 4 * CEI_SKIN;
        below = go(character, cpvmult(cpvperp(steep), side * 4 * CEI_SKIN));
        if (!below.collider) {
            below = go(character, down);
        } else if (!cei_is_walkable(character, below.meeting.normal) &&
                   below.meeting.normal.x * side < 0) {
            below.meeting.normal = cpv(0, -1);
        }
    }
    if (below.collider && cei_is_walkable(character, below.meeting.normal) &&
        character->feet.y <= bottom) {
        stand_on(character, below.collider, below.meeting.normal);
        return true;
    }
    character->feet = start;
    return false;
}

/* Goes up, across by as much of `across` as is free, and down again. */
static bool step_over(cei_physics_character *character, double across) {
    const cpVect start = character->feet;
    go(character, cpv(0, -character->desc.step_height));
    const double rise = start.y - character->feet.y;
    go(character, cpv(across, 0));
    if (fabs(character->feet.x - start.x) > CEI_SKIN / 2) {
        const cei_obstacle below = go(character, cpv(0, rise + 2 * CEI_PLAY));
        if (below.collider && cei_is_walkable(character, below.meeting.normal)) {
            stand_on(character, below.collider, below.meeting.normal);
            return true;
        }
    }
    character->feet = start;
    return false;
}

/* Takes what it has gone from `*across`. */
static bool climb_step(cei_physics_character *character, cpVect normal, double *across) {
    const double start = character->feet.x, height = character->desc.step_height;
    if (height <= 0) return false;
    /* A slow walk would never clear the skin, nor the face of a step that leans back. */
    const double least = fmax(fabs(*across), 2 * CEI_SKIN);
    const double run = height * -normal.y / fabs(normal.x) + 2 * CEI_SKIN;
    if (!step_over(character, copysign(least, *across)) &&
        !(run > least && step_over(character, copysign(run, *across))))
        return false;
    const double gone = character->feet.x - start;
    *across = fabs(gone) < fabs(*across) ? *across - gone : 0;
    return true;
}

/* Returns whether it went all the way. */
static bool stride(mover *move, double across) {
    cei_physics_character *character = move->character;
    const double steepest = fabs(across) * tanf(character->desc.max_slope);
    double slope = slope_of(character->ground_normal);
    bool sloped = fabs(slope) > 1e-3;
    for (int i = 0; i < TRIES && fabs(across) > 1e-9; i++) {
        cpVect delta = {across, across * slope};
        const cei_obstacle obstacle = cei_character_advance(character, &delta, NULL);
        const cpVect normal = obstacle.meeting.normal;
        across = delta.x;
        if (!obstacle.collider) break;
        if (cei_is_walkable(character, normal)) {
            slope = slope_of(normal);
            sloped |= fabs(slope) > 1e-3;
            continue;
        }
        /* It may only have left the ground over a crest. */
        const double height = character->feet.y, old_slope = slope;
        const bool found = find_ground(character, steepest);
        if (found) slope = slope_of(character->ground_normal);
        if (character->feet.y > height + 1e-6 || (slope - old_slope) * across > 1e-9) continue;
        if (!climb_step(character, normal, &across)) {
            bump_sideways(move, obstacle);
            break;
        }
        slope = slope_of(character->ground_normal);
    }

    const cpVect end = character->feet;
    const double step = character->desc.step_height + CEI_PLAY;
    character->on_ground = find_ground(character, step + steepest);
    sloped |= fabs(character->ground_normal.x) > 1e-3;
    if (character->on_ground && !sloped && character->feet.y - end.y > step) {
        character->feet = end;
        character->on_ground = false;
    }
    return fabs(across) <= 1e-9;
}

/* Returns what is left to go if it has walked off an edge. */
static double walk(mover *move, double across) {
    const int strides = (int)cpfclamp(ceil(fabs(across) / stride_length), 1, STRIDE_LIMIT);
    for (int left = strides - 1; left >= 0; left--) {
        if (!stride(move, across / strides)) break;
        if (!move->character->on_ground) return across / strides * left;
    }
    return 0;
}

/* Slips round the corner of a ceiling, but never against the way that it is going. */
static bool nudge(cei_physics_character *character, cpVect delta) {
    const cpVect start = character->feet, up = {0, fmin(delta.y, -1)};
    const int steps = (int)ceilf(fminf(character->desc.nudge, 16));
    for (int i = 2; i < 2 * steps + 2; i++) {
        const int count = i / 2;
        const double aside = (i % 2 ? 1.0 : -1.0) * count * character->desc.nudge / steps;
        if (aside * delta.x < 0) continue;
        go(character, cpv(aside, 0));
        if (!cei_character_sweep(character, up, NULL).collider) return true;
        character->feet = start;
    }
    return false;
}

/* What is left of `delta` after hitting something that it cannot land on. */
static cpVect glance(mover *move, cei_obstacle obstacle, cpVect delta, cpVect normal_before) {
    cei_physics_character *character = move->character;
    const cpVect normal = obstacle.meeting.normal;
    if (is_ceiling(character, normal)) {
        character->hit_ceiling |= delta.y < 0;
        bump(move, obstacle, cpv(0, -1));
        delta.y = fmax(delta.y, 0);
    } else if (delta.x * normal.x < 0) {
        /* As a wall, or running at a steep slope would take it up. */
        bump_sideways(move, obstacle);
        delta.x = 0;
    }
    const cpVect left = cei_deflect(delta, normal, normal_before);
    if (delta.y < 0 && cpveql(left, cpvzero)) {
        character->hit_ceiling = true;
        character->velocity.y = fmax(character->velocity.y, 0);
    }
    return left;
}

/* Returns what is left to go across if it has landed. */
static double fly(mover *move, cpVect delta) {
    cei_physics_character *character = move->character;
    const bool falling = delta.y >= 0;
    cpVect before = cpvzero;
    for (int i = 0; i < TRIES; i++) {
        const cei_obstacle obstacle = cei_character_advance(character, &delta, NULL);
        const cpVect normal = obstacle.meeting.normal;
        if (!obstacle.collider) break;
        if (cei_is_walkable(character, normal)) {
            if (falling) {
                stand_on(character, obstacle.collider, normal);
                return delta.x;
            }
            delta.y = delta.x * slope_of(normal);
        } else if (delta.y >= 0 || !is_ceiling(character, normal) || !nudge(character, delta)) {
            delta = glance(move, obstacle, delta, before);
            before = normal;
        }
    }
    if (falling) character->on_ground = find_ground(character, 0);
    return 0;
}

static void glide(mover *move, cpVect delta) {
    cpVect before = cpvzero;
    for (int i = 0; i < TRIES; i++) {
        const cei_obstacle obstacle = cei_character_advance(move->character, &delta, NULL);
        if (!obstacle.collider) return;
        bump(move, obstacle, cpvneg(obstacle.meeting.normal));
        delta = cei_deflect(delta, obstacle.meeting.normal, before);
        before = obstacle.meeting.normal;
    }
}

/* Adds a step of gravity, and returns how far that takes it: a jump is as high at any step rate. */
static double fall(cei_physics_character *character) {
    const double dt = character->world->dt, speed = character->velocity.y;
    const double pull = character->world->space.gravity.y * character->desc.gravity_scale;
    const double most = fmax(character->desc.max_fall_speed, speed);
    character->velocity.y = cpfclamp(speed + pull * dt, -CE_PHYSICS_SPEED_LIMIT, most);
    return (character->velocity.y - speed) / 2 * dt;
}

static void walk_or_fly(mover *move, cpVect delta) {
    cei_physics_character *character = move->character;
    const bool pulled_up = character->world->space.gravity.y * character->desc.gravity_scale < 0;
    if (character->drops && character->ground && character->ground->one_way) {
        character->passing = true;
        go(character, cpv(0, 4 * CEI_SKIN));
        character->passing = character->on_ground = false;
    }
    if (delta.y < 0 || pulled_up) character->on_ground = false;

    const bool was_on_ground = character->on_ground;
    double across = delta.x;
    if (!was_on_ground) across = fly(move, cpv(delta.x, delta.y + fall(character)));
    for (int i = 0; i < TRIES && character->on_ground; i++) {
        across = walk(move, across);
        if (across == 0) break;
        across = fly(move, cpv(across, 0));
    }
    if (character->on_ground) {
        if (!was_on_ground)
            character->landing_speed = fmax(character->landing_speed, character->velocity.y);
        character->velocity.y = 0;
    }
}

static bool finds_wall(const cei_physics_character *character, double side) {
    const cei_obstacle wall = cei_character_sweep(character, cpv(side * 4 * CEI_SKIN, 0), NULL);
    return wall.collider && !cei_is_walkable(character, wall.meeting.normal) &&
           !is_ceiling(character, wall.meeting.normal);
}

void cei_character_move(cei_physics_character *character) {
    const cpVect delta = cpvmult(character->approach, character->world->dt);
    mover move = {character, character->approach, NULL};
    if (character->desc.top_down) {
        glide(&move, delta);
    } else {
        walk_or_fly(&move, delta);
    }
    if (!character->on_ground) character->ground = NULL;
    character->wall_left = finds_wall(character, -1);
    character->wall_right = finds_wall(character, 1);
}

void cei_character_convey(cei_physics_character *character) {
    if (!character->ground || character->ground->material.surface_speed == 0) return;
    const cpVect velocity = character->velocity;
    const double speed = character->ground->material.surface_speed * -character->ground_normal.y;
    mover move = {character, cpv(speed, 0), NULL};
    walk(&move, speed * character->world->dt);
    character->velocity = velocity;
}
