/* A* over the spots of a grid. Its memory and its time follow the area that it visits. */
#ifndef CEI_GAMEPLAY_SEARCH_H
#define CEI_GAMEPLAY_SEARCH_H

#include "cells.h"
#include "ranking.h"

/* All zero is an empty one. It keeps its memory from one search to the next. */
typedef struct cei_searcher {
    CE_ARRAY(uint32_t) directory; /* For each square of spots, its page plus one, or zero. */
    CE_ARRAY(struct cei_search_page) pages;
    cei_ranking open, candidates;
    CE_ARRAY(cei_spot) flood;
    CE_ARRAY(cei_spot) spots; /* The path that was found, from its end to its start. */
} cei_searcher;

/* Fills `spots`, and sets the `outcome` and `searched` of a zeroed `path`. `desc` is checked. */
ce_result cei_search(cei_searcher *searcher, const ce_allocator *allocator,
                     const cei_nav_cells *cells, const ce_nav_path_desc *desc, ce_nav_path *path);

void cei_searcher_free(cei_searcher *searcher, const ce_allocator *allocator);

#endif
