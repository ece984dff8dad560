/* All that a map's layer "Things" places. An object's class names its kind and its clip. */
#ifndef LANTERN_THINGS_H
#define LANTERN_THINGS_H

#include <ce/ce.h>
#include <ce/fx.h>
#include <ce/physics.h>
#include <ce/scene.h>

struct level;

enum kind {
    KIND_BEACON,
    KIND_BEETLE,
    KIND_CRATE,
    KIND_FIREFLY,
    KIND_GLOW,
    KIND_LAMP,
    KIND_MOTH,
    KIND_PLATFORM,
    KIND_RUBBLE,
    KIND_SIGN,
    KIND_SPRING,
    KIND_WISP,
    KIND_COUNT
};

struct thing {
    enum kind kind;
    const ce_map_object *object;
    ce_node node;
    ce_body body, sensor;
    ce_character character;
    ce_vec2 position;
    float facing;
    float seconds; /* Along its path, or since it was used. */
    bool used;     /* Lit, caught, broken or beaten. */
};

struct things {
    CE_ARRAY(struct thing) all;
    ce_animation *clips[KIND_COUNT], *used_clips[KIND_COUNT];
};

ce_result things_create(struct level *level);
ce_result things_update(struct level *level, float seconds);

/* The hero is in the sensor of the thing with this number. */
ce_result things_touch(struct level *level, uint64_t number, float seconds);

/* Puts the crates back, so that none stays out of reach. */
void things_restore(struct level *level);

/* A radius of zero is no light. */
ce_light thing_glow(const struct thing *thing);

#endif
