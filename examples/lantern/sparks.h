/* Particles. When there are too many, the oldest go. */
#ifndef LANTERN_SPARKS_H
#define LANTERN_SPARKS_H

#include <ce/ce.h>

struct spark {
    ce_vec2 position, previous, velocity;
    float seconds_left, gravity;
    uint32_t color;
};

struct sparks {
    struct spark items[512];
    size_t next;
    ce_random random;
};

struct burst {
    int count;
    uint32_t color;
    float speed, gravity;
    ce_vec2 spread; /* How far from the centre they may start. */
};

void sparks_add(struct sparks *sparks, ce_vec2 centre, struct burst burst);
void sparks_update(struct sparks *sparks, float seconds);
void sparks_draw(const struct sparks *sparks, ce_pass *pass);

#endif
