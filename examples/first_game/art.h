/* The images, and what is where in them. */
#ifndef ART_H
#define ART_H

#include <ce/ce.h>

struct art {
    ce_sheet fox;     /* Rows face down, up and right. Each has an idle cycle, then a walk cycle. */
    ce_sheet ground;  /* Each row has a tile for every set of corners that the ground covers. */
    ce_sheet scenery; /* A row of things, over a row of their shadows. */
    ce_sheet details; /* Small things: see the cells below. */
    ce_texture glow, beam;
};

enum {
    FOX_FRAMES = 4,
    GROUND_COLUMNS = 16,
    SURF_FRAMES = 4,
    SCENERY_COLUMNS = 8,
    DETAIL_COLUMNS = 8,
    SPARK_FRAMES = 4
};

/* Cells of details.png. Stars, waves and each kind of litter fill a row. */
enum {
    DETAIL_STAR = 0,
    DETAIL_SPARK = 8,
    DETAIL_FOX_SHADOW = 12,
    DETAIL_STAR_SHADOW = 13,
    DETAIL_WAVE = 16,
    DETAIL_LITTER = 24 /* For sand, then grass, then meadow. */
};

ce_result art_load(struct art *art, ce_context *context);

/* Releases whatever was loaded. */
ce_result art_release(const struct art *art, ce_context *context);

#endif
