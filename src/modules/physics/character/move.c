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
    cei_xy wanted;          /* Its velocity in this step, with the request. */
    const cei_body *pushed; /* The latest: each feels its force once. */
} mover;

static cei_obstacle go(cei_physics_character *character, cei_xy delta) {
    return cei_character_advance(character, &delta, NULL);
}

/* How far it goes down for each pixel to the right. */
static double slope_of(cei_xy normal) {
    return -normal.x / normal.y;
}

static bool is_ceiling(const cei_physics_character *character, cei_xy normal) {
    return normal.y >= character->least_up;
}

/* Pushes a dynamic body. Returns how fast the obstacle then gives way. */
static double push(mover *move, cei_obstacle obstacle) {
    const cei_physics_character *character = move->character;
    cei_body *body = obstacle.fixture.body;
    const cei_xy way = cei_negate(obstacle.meeting.normal);
    if (body->character) return 0;

    /* As near to the body's middle as it reaches, so that a crate slides and does not tip. */
    cei_hull box;
    cei_character_get_hull(character, 0, &box);
    const cei_xy hand = cei_bounds_clamp(cei_hull_bounds(&box), body->centre);
    const cei_xy point = cei_fixture_find_nearest(character->space, &obstacle.fixture, hand).point;
    const cei_xy arm = cei_subtract(point, body->centre);
    const double ground_speed = cei_dot(cei_stand_in(character)->velocity, way);
    double speed = cei_dot(cei_body_velocity_at(body, point), way) - ground_speed;

    const double lacking = cei_dot(move->wanted, way) - speed;
    if (body->type == CE_BODY_DYNAMIC && body != move->pushed && lacking > 0 &&
        character->desc.push_force > 0) {
        const double lever = cei_cross(arm, way);
        const double lightness = body->inverse_mass + body->inverse_moment * lever * lever;
        const double impulse =
            cei_min(lacking / lightness, character->desc.push_force * character->space->steps->dt);
        cei_bodies_push(character->space->bodies, body, cei_scale(way, impulse), arm, 0);
        speed += impulse * lightness;
        move->pushed = body;
    }
    return cei_max(speed, 0);
}

/* Slows it, in the direction `way`, to the speed at which the obstacle gives way. */
static void bump(mover *move, cei_obstacle obstacle, cei_xy way) {
    cei_physics_character *character = move->character;
    const double excess = cei_dot(character->velocity, way) - push(move, obstacle);
    if (excess > 0) character->velocity = cei_subtract(character->velocity, cei_scale(way, excess));
}

static void bump_sideways(mover *move, cei_obstacle obstacle) {
    bump(move, obstacle, (cei_xy){obstacle.meeting.normal.x < 0 ? 1 : -1, 0});
}

static void stand_on(cei_physics_character *character, cei_ref ground, cei_xy normal) {
    character->on_ground = true;
    character->ground = ground;
    character->ground_serial = cei_ref_get_serial(character->space, ground);
    character->ground_normal = normal;
}

/* Goes down to ground that is within `reach`, or stays where it is. */
static bool find_ground(cei_physics_character *character, double reach) {
    const cei_xy start = character->feet;
    /* Further than it may go, since a short sweep would only graze a steep side. */
    const cei_xy down = {0, reach + 0.5};
    double bottom = start.y + reach + 2 * CEI_PLAY;
    cei_obstacle below = go(character, down);
    if (below.fixture.ref && !cei_is_walkable(character, below.meeting.normal)) {
        /* Too steep: but it may be only the round of a corner, or one side of a crevice. */
        const cei_xy steep = below.meeting.normal;
        const double side = steep.x < 0 ? -1 : 1;
        bottom += 4 * CEI_SKIN;
        below = go(character, cei_scale(cei_perp(steep), side * 4 * CEI_SKIN));
        if (!below.fixture.ref) {
            below = go(character, down);
        } else if (!cei_is_walkable(character, below.meeting.normal) &&
                   below.meeting.normal.x * side < 0) {
            below.meeting.normal = (cei_xy){0, -1};
        }
    }
    if (below.fixture.ref && cei_is_walkable(character, below.meeting.normal) &&
        character->feet.y <= bottom) {
        stand_on(character, below.fixture.ref, below.meeting.normal);
        return true;
    }
    character->feet = start;
    return false;
}

/* Goes up, across by as much of `across` as is free, and down again. */
static bool step_over(cei_physics_character *character, double across) {
    const cei_xy start = character->feet;
    go(character, (cei_xy){0, -character->desc.step_height});
    const double rise = start.y - character->feet.y;
    go(character, (cei_xy){across, 0});
    if (fabs(character->feet.x - start.x) > CEI_SKIN / 2) {
        const cei_obstacle below = go(character, (cei_xy){0, rise + 2 * CEI_PLAY});
        if (below.fixture.ref && cei_is_walkable(character, below.meeting.normal)) {
            stand_on(character, below.fixture.ref, below.meeting.normal);
            return true;
        }
    }
    character->feet = start;
    return false;
}

/* Takes what it has gone from `*across`. */
static bool climb_step(cei_physics_character *character, cei_xy normal, double *across) {
    const double start = character->feet.x, height = character->desc.step_height;
    if (height <= 0) return false;
    /* A slow walk would never clear the skin, nor the face of a step that leans back. */
    const double least = cei_max(fabs(*across), 2 * CEI_SKIN);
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
    const double steepest = fabs(across) * character->most_slope;
    double slope = slope_of(character->ground_normal);
    bool sloped = fabs(slope) > 1e-3;
    for (int i = 0; i < TRIES && fabs(across) > 1e-9; i++) {
        cei_xy delta = {across, across * slope};
        const cei_obstacle obstacle = cei_character_advance(character, &delta, NULL);
        const cei_xy normal = obstacle.meeting.normal;
        across = delta.x;
        if (!obstacle.fixture.ref) break;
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

    const cei_xy end = character->feet;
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
    const int strides = (int)cei_clamp(ceil(fabs(across) / stride_length), 1, STRIDE_LIMIT);
    for (int left = strides - 1; left >= 0; left--) {
        if (!stride(move, across / strides)) break;
        if (!move->character->on_ground) return across / strides * left;
    }
    return 0;
}

/* Slips round the corner of a ceiling, but never against the way that it is going. */
static bool nudge(cei_physics_character *character, cei_xy delta) {
    const cei_xy start = character->feet, up = {0, cei_min(delta.y, -1)};
    const int steps = (int)ceil(cei_min(character->desc.nudge, 16));
    for (int i = 2; i < 2 * steps + 2; i++) {
        const int count = i / 2;
        const double aside = (i % 2 ? 1.0 : -1.0) * count * character->desc.nudge / steps;
        if (aside * delta.x < 0) continue;
        go(character, (cei_xy){aside, 0});
        if (!cei_character_sweep(character, up, NULL).fixture.ref) return true;
        character->feet = start;
    }
    return false;
}

/* What is left of `delta` after hitting something that it cannot land on. */
static cei_xy glance(mover *move, cei_obstacle obstacle, cei_xy delta, cei_xy normal_before) {
    cei_physics_character *character = move->character;
    const cei_xy normal = obstacle.meeting.normal;
    if (is_ceiling(character, normal)) {
        character->hit_ceiling |= delta.y < 0;
        bump(move, obstacle, (cei_xy){0, -1});
        delta.y = cei_max(delta.y, 0);
    } else if (delta.x * normal.x < 0) {
        /* As a wall, or running at a steep slope would take it up. */
        bump_sideways(move, obstacle);
        delta.x = 0;
    }
    const cei_xy left = cei_deflect(delta, normal, normal_before);
    if (delta.y < 0 && cei_equal(left, CEI_ZERO)) {
        character->hit_ceiling = true;
        character->velocity.y = cei_max(character->velocity.y, 0);
    }
    return left;
}

/* Returns what is left to go across if it has landed. */
static double fly(mover *move, cei_xy delta) {
    cei_physics_character *character = move->character;
    const bool falling = delta.y >= 0;
    cei_xy before = CEI_ZERO;
    for (int i = 0; i < TRIES; i++) {
        const cei_obstacle obstacle = cei_character_advance(character, &delta, NULL);
        const cei_xy normal = obstacle.meeting.normal;
        if (!obstacle.fixture.ref) break;
        if (cei_is_walkable(character, normal)) {
            if (falling) {
                stand_on(character, obstacle.fixture.ref, normal);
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

static void glide(mover *move, cei_xy delta) {
    cei_xy before = CEI_ZERO;
    for (int i = 0; i < TRIES; i++) {
        const cei_obstacle obstacle = cei_character_advance(move->character, &delta, NULL);
        if (!obstacle.fixture.ref) return;
        bump(move, obstacle, cei_negate(obstacle.meeting.normal));
        delta = cei_deflect(delta, obstacle.meeting.normal, before);
        before = obstacle.meeting.normal;
    }
}

/* Adds a step of gravity, and returns how far that takes it: a jump is as high at any step rate. */
static double fall(cei_physics_character *character) {
    const double dt = character->space->steps->dt, speed = character->velocity.y;
    const double pull = character->space->bodies->all.gravity.y * character->desc.gravity_scale;
    const double most = cei_max(character->desc.max_fall_speed, speed);
    character->velocity.y = cei_clamp(speed + pull * dt, -CE_PHYSICS_SPEED_LIMIT, most);
    return (character->velocity.y - speed) / 2 * dt;
}

static void walk_or_fly(mover *move, cei_xy delta) {
    cei_physics_character *character = move->character;
    const bool pulled_up =
        character->space->bodies->all.gravity.y * character->desc.gravity_scale < 0;
    const cei_fixture ground = cei_character_get_ground(character);
    if (character->drops && ground.ref && ground.surface->one_way) {
        character->passing = true;
        go(character, (cei_xy){0, 4 * CEI_SKIN});
        character->passing = character->on_ground = false;
    }
    if (delta.y < 0 || pulled_up) character->on_ground = false;

    const bool was_on_ground = character->on_ground;
    double across = delta.x;
    if (!was_on_ground) across = fly(move, (cei_xy){delta.x, delta.y + fall(character)});
    for (int i = 0; i < TRIES && character->on_ground; i++) {
        across = walk(move, across);
        if (across == 0) break;
        across = fly(move, (cei_xy){across, 0});
    }
    if (character->on_ground) {
        if (!was_on_ground)
            character->landing_speed = cei_max(character->landing_speed, character->velocity.y);
        character->velocity.y = 0;
    }
}

static bool finds_wall(const cei_physics_character *character, double side) {
    const cei_obstacle wall =
        cei_character_sweep(character, (cei_xy){side * 4 * CEI_SKIN, 0}, NULL);
    return wall.fixture.ref && !cei_is_walkable(character, wall.meeting.normal) &&
           !is_ceiling(character, wall.meeting.normal);
}

void cei_character_move(cei_physics_character *character) {
    const cei_xy delta = cei_scale(character->approach, character->space->steps->dt);
    mover move = {character, character->approach, NULL};
    if (character->desc.top_down) {
        glide(&move, delta);
    } else {
        walk_or_fly(&move, delta);
    }
    if (!character->on_ground) character->ground = 0;
    character->wall_left = finds_wall(character, -1);
    character->wall_right = finds_wall(character, 1);
}

void cei_character_convey(cei_physics_character *character) {
    const cei_fixture ground = cei_character_get_ground(character);
    if (!ground.ref || ground.surface->material.surface_speed == 0) return;
    const cei_xy velocity = character->velocity;
    const double speed = ground.surface->material.surface_speed * -character->ground_normal.y;
    mover move = {character, (cei_xy){speed, 0}, NULL};
    walk(&move, speed * character->space->steps->dt);
    character->velocity = velocity;
}
