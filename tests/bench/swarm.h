/* The sprite scene: tinted discs that spin and bounce about a 1280x720 window. Disc i uses texture
 * i modulo their number. It needs only the C library, so that every peer draws the same. */
#ifndef BENCH_SWARM_H
#define BENCH_SWARM_H

#include <stddef.h>
#include <stdint.h>

enum {
    SWARM_WIDTH = 1280,
    SWARM_HEIGHT = 720,
    SWARM_TEXTURE_SIDE = 32,
    SWARM_TEXTURE_BYTES = SWARM_TEXTURE_SIDE * SWARM_TEXTURE_SIDE * 4,
    SWARM_MOST_TEXTURES = 8
};

typedef struct disc {
    float x, y;
    float step_x, step_y;
    float angle, step_angle;
    uint8_t tint[4];
} disc;

/* The same discs on every machine, to be freed with free(). NULL if there is no memory. */
disc *swarm_create(size_t count);

void swarm_step(disc *discs, size_t count);

/* RGBA, with straight alpha. */
void swarm_paint(int texture, uint8_t pixels[SWARM_TEXTURE_BYTES]);

#endif
