#ifndef GAME_H
#define GAME_H

#include <ce/ce.h>

/* All of the game's state. It starts as zero, and each hook gets it as `self`. */
typedef struct game {
    ce_texture hero_texture;
    ce_font font;
    ce_action move, quit;
    ce_random random;

    ce_vec2 hero, previous_hero;
    bool faces_left;
    ce_vec2 star;
    float star_age; /* In seconds. */
    int score;
} game;

extern const ce_app_desc game_app;
extern const ce_game_vtable game_hooks;

#endif
