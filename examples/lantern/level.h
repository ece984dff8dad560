/* One level in play: a scene and a physics world, built from a map. */
#ifndef LANTERN_LEVEL_H
#define LANTERN_LEVEL_H

#include "hero.h"
#include "media.h"
#include "sparks.h"
#include "things.h"

/* The categories of physics. Terrain has the first. */
enum {
    CATEGORY_SOLID = 1,
    CATEGORY_HERO = 2,
    CATEGORY_BEETLE = 4,
    CATEGORY_SENSOR = 8
};

/* The `user` of sensors. The tileset gives the thorns theirs, and things count on from the other.
 */
enum {
    USER_THORNS = 1,
    USER_THINGS = 1000
};

struct level {
    ce_context *context;
    const struct media *media;
    const ce_map *map;
    ce_map_instance *instance;
    ce_scene *scene;
    ce_physics *world;
    ce_follower *follower;

    struct hero hero;
    struct things things;
    struct sparks sparks;
    ce_random random;

    ce_vec2 checkpoint;
    int fireflies, firefly_count;
    const char *hint; /* Of the sign that the hero stands at, or NULL. */
    int64_t time_ns;  /* It stops when the beacon is lit. */
    bool won;
    float seconds_since_won;
};

/* On failure `level` is NULL. */
ce_result level_create(ce_context *context, const struct media *media, int number,
                       struct level **level);
void level_destroy(struct level *level);

/* Puts the hero, the checkpoint and the clock where they are in an older build of the level. */
void level_continue(struct level *level, const struct level *old);

ce_result level_update(struct level *level, const struct controls *controls, const ce_tick *tick);

#endif
