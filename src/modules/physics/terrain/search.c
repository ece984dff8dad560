/* A search finds the terrains in the world's tree, and then looks in the catalog of each. */
#include "terrains.h"

typedef struct finder {
    const cei_terrains *terrains;
    const cei_search *search;
    cei_visit_piece visit_piece;
    cei_visit_edge visit_edge;
    void *self;
    const cei_terrain *terrain;
} finder;

static void offer_piece(void *self, uint32_t index) {
    const finder *find = self;
    const cei_piece *piece = &find->terrain->pieces->items[index];
    if (!cei_filters_part(piece->surface.filter, find->search->sieve.filter))
        find->visit_piece(find->self, find->terrain, piece);
}

static void offer_edge(void *self, uint32_t index) {
    const finder *find = self;
    const cei_edge *edge = &find->terrain->edges->items[index];
    if (!cei_filters_part(edge->piece->surface.filter, find->search->sieve.filter))
        find->visit_edge(find->self, find->terrain, edge);
}

static void look_in(void *self, uint32_t slot) {
    finder *find = self;
    find->terrain = &find->terrains->slots.items[slot];
    if (find->visit_piece) {
        cei_terrain_search_pieces(find->terrain, find->search, find->visit_piece, find->self);
    } else {
        cei_catalog_search(&find->terrain->edges->catalog, find->search, offer_edge, find);
    }
}

void cei_terrain_search_pieces(const cei_terrain *terrain, const cei_search *search,
                               cei_visit_piece visit, void *self) {
    finder find = {.search = search, .visit_piece = visit, .self = self, .terrain = terrain};
    cei_catalog_search(&terrain->pieces->catalog, search, offer_piece, &find);
}

void cei_terrains_search_pieces(const cei_terrains *terrains, const cei_search *search,
                                cei_visit_piece visit, void *self) {
    finder find = {terrains, search, .visit_piece = visit, .self = self};
    cei_tree_search(&terrains->tree, search, look_in, &find);
}

void cei_terrains_search_edges(const cei_terrains *terrains, const cei_search *search,
                               cei_visit_edge visit, void *self) {
    finder find = {terrains, search, .visit_edge = visit, .self = self};
    cei_tree_search(&terrains->tree, search, look_in, &find);
}

typedef struct cover_search {
    cei_xy point;
    bool covered;
} cover_search;

static void test_cover(void *self, const cei_terrain *terrain, const cei_piece *piece) {
    (void)terrain;
    cover_search *cover = self;
    cover->covered |= piece->surface.one_sided && cei_piece_contains(piece, cover->point);
}

bool cei_terrains_cover(const cei_terrains *terrains, cei_xy point, ce_physics_filter filter) {
    cover_search cover = {point, false};
    const cei_search search = {cei_bounds_around(point, 0), .sieve.filter = filter};
    cei_terrains_search_pieces(terrains, &search, test_cover, &cover);
    return cover.covered;
}
