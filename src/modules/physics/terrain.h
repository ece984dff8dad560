/* Terrain is kept twice: as the pieces that the game gave, which say what is inside, and as the
 * edges of their outline, which collide. */
#ifndef CEI_PHYSICS_TERRAIN_H
#define CEI_PHYSICS_TERRAIN_H

#include "world.h"

/* Pieces that are this close count as touching. */
#define CEI_SEAM (1.0 / 32)

typedef struct cei_piece {
    cei_leaf leaf;
    struct cei_terrain *terrain;
    const ce_vec2 *points; /* A polygon runs clockwise on the screen. */
    size_t count;
    ce_physics_material material;
    cpShapeFilter filter;
    uint64_t user;
    bool line, one_way;
    bool leaving;   /* It is being replaced, and covers nothing. */
    bool unchanged; /* Its like is among both the old pieces and the new. */
} cei_piece;

/* One block, with the points after the pieces. */
typedef struct cei_terrain_pieces {
    cei_piece *items;
    size_t count;
} cei_terrain_pieces;

typedef CE_ARRAY(cei_collider *) cei_edge_colliders;

typedef struct cei_terrain {
    ce_terrain handle;
    cei_terrain_pieces pieces;
    cei_edge_colliders edges; /* In the order of cei_edge_compare(). */

    /* During a change. */
    bool dirty;
    struct cei_terrain *next_dirty;
    cei_edge_colliders new_edges;
} cei_terrain;

typedef struct cei_edge {
    cpVect from, to;
    const cei_piece *piece;
    bool joined; /* It has become part of another. */
} cei_edge;

typedef CE_ARRAY(cei_edge) cei_edges;

static inline bool cei_piece_is_solid(const cei_piece *piece) {
    return !piece->line && !piece->one_way;
}

static inline bool cei_filters_match(cpShapeFilter a, cpShapeFilter b) {
    return a.group == b.group && a.categories == b.categories && a.mask == b.mask;
}

/* piece.c */

/* Checks, cleans and copies them. Free the `items`. */
ce_result cei_pieces_copy(const ce_allocator *allocator, const ce_terrain_piece *given,
                          size_t count, cei_terrain_pieces *pieces);
cpBB cei_piece_bounds(const cei_piece *piece);
bool cei_materials_match(const ce_physics_material *a, const ce_physics_material *b);

/* Whether they are the same in all but their points. */
bool cei_pieces_are_alike(const cei_piece *a, const cei_piece *b);
bool cei_piece_contains(const cei_piece *piece, cpVect point);

/* Whether the point is inside solid terrain that meets `filter`. */
bool cei_terrain_covers(const ce_physics *world, cpVect point, cpShapeFilter filter);

/* outline.c: the edges of `pieces` that no piece of the world covers, joined and sorted. */
ce_result cei_outline_find(const ce_physics *world, cei_terrain_pieces pieces, cei_edges *edges);
int cei_edge_compare(const cei_edge *a, const cei_edge *b);

/* burial.c: frees the dynamic bodies that the changed ones among `pieces` have closed over. */
void cei_bodies_dig_out(ce_physics *world, cei_terrain_pieces pieces);

/* terrain.c */
void cei_terrain_free(ce_physics *world, cei_terrain *terrain);

/* edge.c. A normal points out of the edge, and neighbours count if they meet `filter`. */

/* The side that is open, if only one is. */
cpVect cei_edge_normal(const cei_collider *edge);

/* Whether the outline really has this normal there: it is the edge's own, or at an end of the edge
 * that no neighbour hides. */
bool cei_edge_is_exposed(const ce_physics *world, const cei_collider *edge, cpVect normal,
                         cpShapeFilter filter);

/* Whether the solid outline is convex at the end that `normal` leans towards. */
bool cei_edge_turns_away(const ce_physics *world, const cei_collider *edge, cpVect normal,
                         cpShapeFilter filter);

/* Whether a one-way edge leads off from `corner` on the side of `normal`. */
bool cei_edge_meets_platform(const ce_physics *world, const cei_collider *edge, cpVect corner,
                             cpVect normal, cpShapeFilter filter);

/* A contact that Chipmunk has found, as one of its colliders sees it. */
typedef struct cei_contact_view {
    cpArbiter *arbiter;
    cei_collider *own, *other;
    bool first; /* Whether `own` is the arbiter's `a`. */
} cei_contact_view;

typedef enum cei_verdict {
    CEI_CONTACT_NONE,
    CEI_CONTACT_TOUCHES, /* It is listed, and another does its work. */
    CEI_CONTACT_ACTS
} cei_verdict;

/* Out of `own`. */
static inline cpVect cei_view_normal(cei_contact_view contact) {
    return contact.first ? contact.arbiter->n : cpvneg(contact.arbiter->n);
}

/* On `own`. */
static inline cpVect cei_view_point(cei_contact_view contact, int index) {
    const struct cpContact *point = &contact.arbiter->contacts[index];
    return cpvadd(contact.own->body->cp.p, contact.first ? point->r1 : point->r2);
}

/* edge_contact.c: `own` is an edge. */
cei_verdict cei_edge_mend_contact(ce_physics *world, cei_contact_view contact);

#endif
