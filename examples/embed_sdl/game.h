#ifndef GAME_H
#define GAME_H

#include <ce/ce.h>

struct game {
    ce_texture square;
    ce_vec2 position;
    float angle;
};

extern const ce_game_vtable game_hooks;

#endif
