/* The lamplighter: running, jumping, the dash, and getting hurt. */
#ifndef LANTERN_HERO_H
#define LANTERN_HERO_H

#include <ce/ce.h>
#include <ce/physics.h>
#include <ce/scene.h>

struct level;

struct controls {
    ce_action run, jump, dash, drop, pause;
};

enum hero_clip {
    HERO_IDLE,
    HERO_RUN,
    HERO_RISE,
    HERO_FALL,
    HERO_DASH,
    HERO_CHEER,
    HERO_CLIP_COUNT
};

struct hero {
    ce_node node;
    ce_character character;
    ce_animation *clips[HERO_CLIP_COUNT];

    ce_vec2 feet, velocity; /* As this update found them. */
    bool on_ground;
    float facing; /* -1 or 1. */
    bool dashing, has_dash;
    bool jumping; /* It rises from a jump, which letting go cuts short. */
    /* Seconds that count down. */
    float wants_jump, wants_dash, dash_rest, gone;
    int falls;
};

ce_result hero_create(struct level *level);

/* Sees where the last step left it, and steers it through the next. */
ce_result hero_update(struct level *level, const struct controls *controls, const ce_tick *tick);

/* Throws it upwards, with its dash back. */
void hero_launch(struct hero *hero, float speed);

/* It vanishes, and comes back at the checkpoint. */
void hero_hurt(struct level *level);

/* Where the lantern is, from the feet. */
ce_vec2 hero_flame(const struct level *level);

#endif
