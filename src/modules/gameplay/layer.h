/* Keeps the cells of a navigation grid in step with a layer of a map. */
#ifndef CEI_GAMEPLAY_LAYER_H
#define CEI_GAMEPLAY_LAYER_H

#include "cells.h"

typedef struct cei_nav_layer cei_nav_layer;

/* Copies `desc` and holds the instance. No cell is read yet. */
ce_result cei_nav_layer_create(const ce_allocator *allocator, ce_map_instance *instance,
                               const ce_nav_map_desc *desc, cei_nav_layer **layer);
void cei_nav_layer_destroy(cei_nav_layer *layer);

/* Reads what has changed. If a new version of the map cannot be used, that fails once and the cells
 * stay as they were. */
ce_result cei_nav_layer_follow(cei_nav_layer *layer, cei_nav_cells *cells);

ce_map_instance *cei_nav_layer_instance(const cei_nav_layer *layer);

/* The map's coordinates of the grid's first cell. */
cei_spot cei_nav_layer_corner(const cei_nav_layer *layer);

#endif
