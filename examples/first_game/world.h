/* The state of the game and its rules. Nothing here knows of keys or images. */
#ifndef WORLD_H
#define WORLD_H

#include <ce/ce.h>

enum {
    STAR_COUNT = 12
};

enum facing {
    FACING_DOWN,
    FACING_UP,
    FACING_RIGHT,
    FACING_LEFT
};

struct fox {
    ce_vec2 position, previous_position; /* Of its feet. */
    enum facing facing;
    bool walking;
};

struct star {
    ce_vec2 position;
    bool collected;
    double collected_at;
};

/* "Previous" is one update ago. With --fixed, Cadence interpolates from there to the present, so
 * motion is smooth at any refresh rate. */
struct world {
    double time, previous_time; /* Seconds since the round began. */
    ce_random random;           /* It also seeds the next round. */
    ce_camera camera;
    struct fox fox;
    struct star stars[STAR_COUNT];
    int score;
    double scored_at;
};

/* Begins a round. It fails if the map has no room for the stars. */
ce_result world_start(struct world *world, uint64_t seed);

/* Advances by `seconds`, with the fox heading in `direction`, whose length does not matter. */
void world_update(struct world *world, ce_vec2 direction, float seconds);

bool world_is_won(const struct world *world);

#endif
