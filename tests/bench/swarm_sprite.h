/* A disc of swarm.h as Cadence's sprite. */
#ifndef BENCH_SWARM_SPRITE_H
#define BENCH_SWARM_SPRITE_H

#include "swarm.h"

#include <ce/sprite.h>

static inline ce_sprite swarm_sprite(const disc *d, ce_texture texture, float scale) {
    ce_sprite sprite = ce_sprite_at(texture, (ce_vec2){d->x, d->y});
    sprite.scale = (ce_vec2){scale, scale};
    sprite.rotation = d->angle;
    sprite.tint = (ce_color){d->tint[0], d->tint[1], d->tint[2], d->tint[3]};
    return sprite;
}

#endif
