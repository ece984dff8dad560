/* Finds a terrain's outline. */
#ifndef CEI_PHYSICS_OUTLINE_H
#define CEI_PHYSICS_OUTLINE_H

#include "terrains.h"

/* A stretch of a side, measured from its start. */
typedef struct cei_stretch {
    double from, to;
} cei_stretch;

/* All zero is a new one. It keeps its room from one terrain to the next. */
typedef struct cei_outliner {
    cei_edge_list edges;
    CE_ARRAY(double) crossings;
    CE_ARRAY(cei_stretch) covered;
} cei_outliner;

/* Sets `edges` to those of the pieces that no piece of the world covers, joined and sorted. */
ce_result cei_outliner_trace(cei_outliner *outliner, const cei_terrains *terrains,
                             const cei_piece_set *pieces);
void cei_outliner_free(cei_outliner *outliner, const ce_allocator *allocator);

#endif
