/* The text scene: short lines of 16 px DejaVu Sans, scattered over a 1280x720 window. It needs only
 * the C library, so that every peer draws the same. */
#ifndef BENCH_LABELS_H
#define BENCH_LABELS_H

#include <stdint.h>
#include <stdio.h>

enum {
    LABEL_SIZE = 16
};

typedef struct label {
    char text[48];
    float x, y;
} label;

/* Its number differs from frame to frame. */
static inline void label_write(label *written, int64_t index, int64_t frame) {
    snprintf(written->text, sizeof written->text, "Goblin archer hit for %d",
             (int)((index * 7919 + frame * 104729) % 1000000));
    written->x = (float)(index * 37 % 1050);
    written->y = (float)(index * 53 % 700);
}

#endif
