/* Changes any number of terrains at once. All the new edges, their neighbours' too, are made before
 * any old one goes, so an edit that runs out of memory leaves the world as it was. */
#ifndef CEI_PHYSICS_EDIT_H
#define CEI_PHYSICS_EDIT_H

#include "terrains.h"

typedef struct cei_terrain_change {
    uint32_t slot;
    bool is_new, goes;
    cei_piece_set *pieces;
    cei_edge_set *edges; /* Once the edit is prepared. */
    cei_bounds covered;  /* By the solid pieces that are new. */
} cei_terrain_change;

/* All zero but for `terrains` is an empty one. It changes each terrain at most once, and ends with
 * cei_edit_commit() or cei_edit_abandon(). Until then, nothing may search for edges. */
typedef struct cei_terrain_edit {
    cei_terrains *terrains;
    CE_ARRAY(cei_terrain_change) changes;
} cei_terrain_edit;

/* Each of these three adds nothing to the edit if it fails. */
ce_result cei_edit_create(cei_terrain_edit *edit, uint64_t tag, const ce_terrain_piece *pieces,
                          size_t count, ce_terrain *made);
ce_result cei_edit_replace(cei_terrain_edit *edit, const cei_terrain *terrain,
                           const ce_terrain_piece *pieces, size_t count);
ce_result cei_edit_destroy(cei_terrain_edit *edit, const cei_terrain *terrain);

/* Adds the neighbours that the changes affect, and makes the edges of all. */
ce_result cei_edit_prepare(cei_terrain_edit *edit);

/* The terrains take the new edges. `changes` can still be read, until cei_edit_free(). */
void cei_edit_commit(cei_terrain_edit *edit);
void cei_edit_abandon(cei_terrain_edit *edit);
void cei_edit_free(cei_terrain_edit *edit);

#endif
