/* The yard: tiles to run on, and things to push, ride and knock over. */
#ifndef YARD_H
#define YARD_H

#include <ce/physics.h>

enum {
    TILE = 16,
    COLUMNS = 60,
    ROWS = 33
};

/* The `user` value of a coin. */
enum {
    COIN = 1
};

typedef struct yard {
    char tiles[ROWS][COLUMNS + 1];
    ce_terrain terrain;
    ce_body lift, ferry;
} yard;

ce_result yard_build(yard *place, ce_physics *world);

/* Digs the tile at a point out, or fills it in. */
ce_result yard_toggle_tile(yard *place, ce_physics *world, ce_vec2 point);

/* Sends the platforms on their way. Call it after each step. */
ce_result yard_steer(const yard *place, ce_physics *world);

#endif
