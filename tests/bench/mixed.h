/* Frames as games draw them, made from the discs of swarm.h. Order is kept in every one. It needs
 * only the C library, so that every peer draws the same. */
#ifndef BENCH_MIXED_H
#define BENCH_MIXED_H

#include "swarm.h"

#include <stdio.h>
#include <string.h>

typedef enum mixed_scene {
    MIXED_UNITS,    /* A sprite, a health bar of two rectangles, and a name. */
    MIXED_FLASH,    /* Each sprite has a shader value of its own. */
    MIXED_TEXTURES, /* 64 textures in turn. */
    MIXED_PANELS,   /* A clip, a rectangle and a label. */
    MIXED_SORTED,   /* 8 textures, sorted by y. */
    MIXED_GLOW,     /* Each sprite, and then an additive one. */
    MIXED_SHAPES,   /* Circles, rectangles and lines. */
    MIXED_SCENES
} mixed_scene;

enum {
    MIXED_MOST_TEXTURES = 64,
    MIXED_SIZE = 8, /* Of a sprite, in pixels. */
    MIXED_NAMES = 50
};

typedef struct mixed_names {
    char each[MIXED_NAMES][16];
} mixed_names;

/* MIXED_SCENES if there is none of that name. */
static inline mixed_scene mixed_find(const char *name) {
    static const char *const names[] = {"units",  "flash", "textures", "panels",
                                        "sorted", "glow",  "shapes"};
    int scene = 0;
    while (scene < MIXED_SCENES && strcmp(names[scene], name) != 0) scene++;
    return (mixed_scene)scene;
}

/* A power of two. */
static inline size_t mixed_texture_count(mixed_scene scene) {
    return scene == MIXED_TEXTURES ? MIXED_MOST_TEXTURES : scene == MIXED_SORTED ? 8 : 1;
}

/* A thing's health or flash, from 0 to 1. */
static inline float mixed_amount(size_t index) {
    return (float)(index % 97) / 97;
}

static inline void mixed_write_names(mixed_names *names) {
    for (int i = 0; i < MIXED_NAMES; i++)
        snprintf(names->each[i], sizeof names->each[i], "Orc %d", i);
}

#endif
