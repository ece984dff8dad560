/* A loose quadtree of numbered boxes. A cell holds boxes that reach up to half its width beyond it,
 * so a box has one cell, and seldom leaves it as it moves. Cells split only where boxes crowd, so
 * the world's size and units need no tuning. */
#ifndef CEI_SCENE_INDEX_H
#define CEI_SCENE_INDEX_H

#include "pose.h"

#include <ce/memory.h>

/* In all the links below, zero is none. */
typedef struct cei_index_entry {
    cei_box box;
    uint32_t cell, next, previous;
} cei_index_entry;

typedef struct cei_index_cell {
    ce_vec2 centre;
    float half;
    uint32_t parent;
    uint32_t children; /* The first of four. In a free four, the next free four. */
    uint32_t first, count;
} cei_index_cell;

typedef struct cei_index {
    const ce_allocator *allocator;
    CE_ARRAY(cei_index_entry) entries; /* By number. Reserve it before placing one. */
    CE_ARRAY(cei_index_cell) cells;
    uint32_t free_cells;
} cei_index;

ce_result cei_index_init(cei_index *index, const ce_allocator *allocator);
void cei_index_free(cei_index *index);

/* Adds or moves a box. If it fails, the box is placed all the same, in a crowded cell. */
ce_result cei_index_place(cei_index *index, uint32_t number, cei_box box);

/* One that is not there is passed over. */
void cei_index_remove(cei_index *index, uint32_t number);

/* Writes the numbers of the boxes that meet `area`, in no useful order, and returns how many. */
size_t cei_index_find(const cei_index *index, cei_box area, uint32_t *found, size_t *tested);

#endif
