/* The crowds on Box2D 3, on one thread, with its usual 4 sub-steps and 32 pixels to a metre. */
#include "crowds.h"

#include <box2d/box2d.h>

#include <stdlib.h>

typedef struct their_world {
    b2WorldId world;
    b2BodyId bodies[];
} their_world;

static b2BodyId add(b2WorldId world, b2BodyType type, ce_vec2 at, ce_vec2 size, bool round) {
    b2BodyDef body = b2DefaultBodyDef();
    body.type = type;
    body.position.x = at.x;
    body.position.y = at.y;
    const b2BodyId id = b2CreateBody(world, &body);
    const b2ShapeDef shape = b2DefaultShapeDef();
    const b2Polygon box = b2MakeBox(size.x / 2, size.y / 2);
    if (round) {
        b2CreateCircleShape(id, &shape, &(b2Circle){.radius = size.x / 2});
    } else {
        b2CreatePolygonShape(id, &shape, &box);
    }
    return id;
}

static void *build(crowd scene, ce_context *context) {
    (void)context;
    their_world *made = calloc(1, sizeof *made + scene.count * sizeof(b2BodyId));
    if (!made) abort();
    b2SetLengthUnitsPerMeter(32);
    b2WorldDef desc = b2DefaultWorldDef();
    desc.gravity = (b2Vec2){0, crowd_gravity(scene).y};
    desc.enableSleep = false;
    made->world = b2CreateWorld(&desc);
    ce_rect walls[3];
    for (int i = 0, count = crowd_walls(scene, walls); i < count; i++) {
        const ce_rect box = walls[i];
        add(made->world, b2_staticBody, (ce_vec2){box.x + box.width / 2, box.y + box.height / 2},
            (ce_vec2){box.width, box.height}, false);
    }
    for (int i = 0; i < scene.count; i++) {
        made->bodies[i] = add(made->world, b2_dynamicBody, crowd_place(scene, i),
                              (ce_vec2){CROWD_SIDE, CROWD_SIDE}, crowd_is_round(scene, i));
    }
    return made;
}

static void step(void *world) {
    b2World_Step(((their_world *)world)->world, 1 / 60.0f, 4);
}

static ce_physics_pose get_pose(void *world, int body) {
    const b2BodyId id = ((their_world *)world)->bodies[body];
    const b2Rot turn = b2Body_GetRotation(id);
    return (ce_physics_pose){{b2Body_GetPosition(id).x, b2Body_GetPosition(id).y},
                             atan2f(turn.s, turn.c)};
}

static void set_velocity(void *world, int body, ce_vec2 velocity) {
    b2Body_SetLinearVelocity(((their_world *)world)->bodies[body],
                             (b2Vec2){velocity.x, velocity.y});
}

static void destroy(void *world) {
    b2DestroyWorld(((their_world *)world)->world);
    free(world);
}

const engine box2d_engine = {"box2d", build, step, get_pose, set_velocity, destroy};
