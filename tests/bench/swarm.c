#include "swarm.h"

#include <stdlib.h>
#include <string.h>

static float between(uint32_t *seed, float low, float span) {
    *seed = 1664525 * *seed + 1013904223;
    return (float)(*seed >> 8) / (1 << 24) * span + low;
}

disc *swarm_create(size_t count) {
    disc *discs = calloc(count ? count : 1, sizeof *discs);
    uint32_t seed = 1;
    for (disc *d = discs; discs && d < discs + count; d++) {
        d->x = between(&seed, 0, SWARM_WIDTH);
        d->y = between(&seed, 0, SWARM_HEIGHT);
        d->step_x = between(&seed, -4, 8);
        d->step_y = between(&seed, -4, 8);
        d->angle = between(&seed, 0, 6.28f);
        d->step_angle = between(&seed, -0.05f, 0.1f);
        for (int channel = 0; channel < 3; channel++)
            d->tint[channel] = (uint8_t)between(&seed, 128, 127);
        d->tint[3] = 255;
    }
    return discs;
}

static void bounce(float *place, float *step, float limit) {
    *place += *step;
    if (*place < 0 || *place > limit) *step = -*step;
}

void swarm_step(disc *discs, size_t count) {
    for (disc *d = discs; d < discs + count; d++) {
        bounce(&d->x, &d->step_x, SWARM_WIDTH);
        bounce(&d->y, &d->step_y, SWARM_HEIGHT);
        d->angle += d->step_angle;
    }
}

void swarm_paint(int texture, uint8_t pixels[SWARM_TEXTURE_BYTES]) {
    memset(pixels, 0, SWARM_TEXTURE_BYTES);
    for (size_t i = 0; i < SWARM_TEXTURE_BYTES / 4; i++) {
        const int column = (int)(i % SWARM_TEXTURE_SIDE);
        const int right = column - SWARM_TEXTURE_SIDE / 2;
        const int down = (int)(i / SWARM_TEXTURE_SIDE) - SWARM_TEXTURE_SIDE / 2;
        if (right * right + down * down >= 240) continue;
        const uint8_t color[] = {(uint8_t)(255 - 30 * texture), (uint8_t)(40 + 6 * column),
                                 (uint8_t)(40 + 30 * texture), 255};
        memcpy(pixels + 4 * i, color, sizeof color);
    }
}
