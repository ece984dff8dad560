/* Tinted discs that spin and bounce about the window. */
#ifndef SPRITE_STORM_STORM_H
#define SPRITE_STORM_STORM_H

#include <ce/ce.h>

enum {
    STORM_LIMIT = 4000000,
    STORM_TEXTURES = 8
};

typedef struct disc {
    ce_vec2 position, velocity;
    float angle, spin;
    ce_color tint;
} disc;

typedef struct storm {
    CE_ARRAY(disc) discs;
    ce_texture textures[STORM_TEXTURES];
    bool all_textures; /* Disc i has texture i modulo their number, and else the first. */
    float last_step;   /* In seconds. */
    ce_random random;
} storm;

ce_result storm_load(storm *s, ce_context *context);
void storm_free(storm *s, ce_context *context);

/* Drops the newest discs, or adds some at random within `area`, up to STORM_LIMIT. */
ce_result storm_resize(storm *s, ce_context *context, size_t count, ce_rect area);

void storm_step(storm *s, ce_vec2 window, float seconds);

/* A ce_record_function, whose data is the storm. */
ce_result storm_draw(void *data, ce_pass *pass, size_t begin, size_t end);

#endif
