#include <ce/testing.h>

typedef struct game {
    ce_vec2 position;
} game;

extern const ce_app_desc game_app;
extern const ce_game_vtable game_hooks;
extern ce_test test;
