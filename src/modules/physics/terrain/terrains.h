/* All the terrains of a world. They know nothing of bodies. */
#ifndef CEI_PHYSICS_TERRAINS_H
#define CEI_PHYSICS_TERRAINS_H

#include "edges.h"

#include "base/hash_table.h"
#include "base/slot_table.h"

typedef struct cei_terrain {
    uint64_t handle;
    uint64_t tag; /* By which a map finds it, or zero. */
    cei_edge_set *edges;
    cei_piece_set *pieces; /* Those of the edges, or during an edit the new ones. */
    uint32_t leaf;
    bool in_edit;
} cei_terrain;

/* A run of slots as a snapshot has them. Snapshots share it for as long as none of them changes. */
typedef struct cei_terrain_page cei_terrain_page;
typedef CE_ARRAY(cei_terrain_page *) cei_terrain_pages;

typedef struct cei_terrains {
    const ce_allocator *allocator;
    CEI_SLOT_TABLE(cei_terrain) slots;
    cei_tree tree;
    cei_hash_table by_tag;
    cei_terrain_pages pages; /* Each is NULL unless it is as its slots are. */
    size_t edge_count, sensor_count;
    uint32_t edits;
} cei_terrains;

/* terrains.c */

void cei_terrains_free(cei_terrains *terrains);

/* Adds one with no pieces, and sets `slot`. */
ce_result cei_terrains_add(cei_terrains *terrains, uint64_t tag, uint32_t *slot);
void cei_terrains_remove(cei_terrains *terrains, uint32_t slot);

/* The first gives it other pieces, which it borrows. The second takes over a use of `edges`. */
void cei_terrains_set_pieces(cei_terrains *terrains, uint32_t slot, cei_piece_set *pieces);
void cei_terrains_set_edges(cei_terrains *terrains, uint32_t slot, cei_edge_set *edges);

/* NULL if there is none. */
const cei_terrain *cei_terrains_find(const cei_terrains *terrains, uint64_t tag);

typedef void (*cei_visit_piece)(void *self, const cei_terrain *terrain, const cei_piece *piece);
typedef void (*cei_visit_edge)(void *self, const cei_terrain *terrain, const cei_edge *edge);

/* They visit what the search's filter meets. The first looks in one terrain. */
void cei_terrain_search_pieces(const cei_terrain *terrain, const cei_search *search,
                               cei_visit_piece visit, void *self);
void cei_terrains_search_pieces(const cei_terrains *terrains, const cei_search *search,
                                cei_visit_piece visit, void *self);
void cei_terrains_search_edges(const cei_terrains *terrains, const cei_search *search,
                               cei_visit_edge visit, void *self);

/* Whether the point is inside solid terrain that meets `filter`. */
bool cei_terrains_cover(const cei_terrains *terrains, cei_xy point, ce_physics_filter filter);

/* What a snapshot holds of them. */
typedef struct cei_saved_terrains {
    cei_slot_table slots; /* With no items. */
    cei_terrain_pages pages;
    uint32_t edits;
} cei_saved_terrains;

ce_result cei_terrains_save(cei_terrains *terrains, cei_saved_terrains *saved);
void cei_terrains_restore(cei_terrains *terrains, const cei_saved_terrains *saved);
void cei_saved_terrains_free(cei_saved_terrains *saved, const ce_allocator *allocator);

#endif
