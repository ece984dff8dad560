/* The pieces of a terrain, as the game gave them. They say what is inside it. */
#ifndef CEI_PHYSICS_PIECES_H
#define CEI_PHYSICS_PIECES_H

#include "catalog.h"

#include <ce/physics/terrain.h>

#include "modules/physics/common/surface.h"

/* Pieces that are this close count as touching. */
#define CEI_SEAM (1.0 / 32)

typedef struct cei_piece {
    cei_surface surface;
    const ce_vec2 *points; /* A polygon runs clockwise on the screen. */
    uint32_t count;
    bool line;
} cei_piece;

/* It never changes, so snapshots share it. NULL stands for one with no pieces. */
typedef struct cei_piece_set {
    size_t users;
    cei_bounds bounds;
    cei_catalog catalog;
    size_t count;
    cei_piece items[];
} cei_piece_set;

/* Checks, cleans and copies them. */
ce_result cei_piece_set_make(const ce_allocator *allocator, const ce_terrain_piece *given,
                             size_t count, cei_piece_set **set);
void cei_piece_set_release(const ce_allocator *allocator, cei_piece_set *set);

bool cei_piece_sets_match(const cei_piece_set *a, const cei_piece_set *b);
bool cei_piece_set_has(const cei_piece_set *set, const cei_piece *piece);

/* Whether they are the same in all but their points, and whether in those too. */
bool cei_pieces_are_alike(const cei_piece *a, const cei_piece *b);
bool cei_pieces_match(const cei_piece *a, const cei_piece *b);

cei_bounds cei_piece_bounds(const cei_piece *piece);

/* A point on the seam between two pieces is in exactly one of them. */
bool cei_piece_contains(const cei_piece *piece, cei_xy point);

#endif
