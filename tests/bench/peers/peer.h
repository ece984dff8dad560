/* What each other library implements, in the way that its own documentation recommends. main.c does
 * the timing. */
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include "labels.h"
#include "mixed.h"

#include <stdbool.h>

typedef struct peer {
    /* Opens a window of the scene's size with vsync off. */
    bool (*open)(void);
    void (*begin_frame)(void);
    void (*end_frame)(void);

    void (*add_texture)(int index, uint8_t pixels[SWARM_TEXTURE_BYTES]);
    void (*draw_discs)(const disc *discs, size_t count, int textures, float size);

    /* Both are NULL if it draws no text. */
    bool (*open_font)(const char *path, size_t labels);
    void (*draw_labels)(const label *labels, size_t count, bool changed);

    /* Both are NULL if it lacks the mixed scenes. It has their textures by then. */
    bool (*open_mixed)(const char *font, size_t count);
    void (*draw_mixed)(mixed_scene scene, const disc *discs, size_t count);
} peer;

extern const peer this_peer;

#endif
