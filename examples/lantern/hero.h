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
    const ce_animation_sheet *sheet;
    ce_animation *clips[HERO_CLIP_COUNT];

    ce_vec2 feet, velocity; /* After the latest step. */
    bool on_ground;
    float facing; /* -1 or 1. */
    bool dashing, has_dash;
    bool jumping; /* It rises from a jump, which letting go cuts short. */
    /* Seconds that count down. */
    float wants_jump, wants_dash, dash_rest, gone;
    int falls;
};

ce_result hero_create(struct level *level);

/* Before physics steps, so that a press moves the hero in the same step. */
ce_result hero_steer(struct level *level, const struct controls *controls, const ce_tick *tick);

/* After physics has stepped. */
ce_result hero_update(struct level *level, float seconds);

/* Throws it upwards, with its dash back. */
ce_result hero_launch(struct level *level, float speed);

/* It vanishes, and comes back at the checkpoint. */
ce_result hero_hurt(struct level *level);

ce_rect hero_box(const struct hero *hero);

/* Where the lantern is, from the feet. */
ce_vec2 hero_flame(const struct level *level);

#endif
