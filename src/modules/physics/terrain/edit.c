#include "edit.h"

#include "outline.h"

static ce_result make_room(cei_terrain_edit *edit) {
    return CE_RESERVE(edit->terrains->allocator, &edit->changes, edit->changes.count + 1);
}

static cei_terrain_change *add_change(cei_terrain_edit *edit, uint32_t slot,
                                      cei_piece_set *pieces) {
    edit->terrains->slots.items[slot].in_edit = true;
    cei_terrain_change *change = &edit->changes.items[edit->changes.count++];
    *change = (cei_terrain_change){slot, .pieces = pieces, .covered = CEI_NOWHERE};
    return change;
}

static cei_piece_set *old_pieces_of(const cei_terrain *terrain) {
    return terrain->edges ? terrain->edges->pieces : NULL;
}

ce_result cei_edit_create(cei_terrain_edit *edit, uint64_t tag, const ce_terrain_piece *pieces,
                          size_t count, ce_terrain *made) {
    cei_terrains *terrains = edit->terrains;
    if (terrains->slots.live == CE_PHYSICS_COUNT_LIMIT) {
        return ce_fail(CE_ERROR_LIMIT, "the world has no room for another terrain: the limit is %d",
                       CE_PHYSICS_COUNT_LIMIT);
    }
    CE_TRY(make_room(edit));
    cei_piece_set *set = NULL;
    CE_TRY(cei_piece_set_make(terrains->allocator, pieces, count, &set));
    uint32_t slot = 0;
    const ce_result result = cei_terrains_add(terrains, tag, &slot);
    if (result != CE_OK) {
        cei_piece_set_release(terrains->allocator, set);
        return result;
    }
    add_change(edit, slot, set)->is_new = true;
    cei_terrains_set_pieces(terrains, slot, set);
    if (made) made->id = terrains->slots.items[slot].handle;
    return CE_OK;
}

ce_result cei_edit_replace(cei_terrain_edit *edit, const cei_terrain *terrain,
                           const ce_terrain_piece *pieces, size_t count) {
    CE_TRY(make_room(edit));
    cei_piece_set *set = NULL;
    CE_TRY(cei_piece_set_make(edit->terrains->allocator, pieces, count, &set));
    if (cei_piece_sets_match(set, terrain->pieces)) {
        cei_piece_set_release(edit->terrains->allocator, set);
        return CE_OK;
    }
    const uint32_t slot = cei_slot_index(terrain->handle);
    add_change(edit, slot, set);
    cei_terrains_set_pieces(edit->terrains, slot, set);
    return CE_OK;
}

ce_result cei_edit_destroy(cei_terrain_edit *edit, const cei_terrain *terrain) {
    CE_TRY(make_room(edit));
    const uint32_t slot = cei_slot_index(terrain->handle);
    add_change(edit, slot, NULL)->goes = true;
    cei_terrains_set_pieces(edit->terrains, slot, NULL);
    return CE_OK;
}

typedef struct neighbour_search {
    cei_terrain_edit *edit;
    cei_search near;
    bool found;
    ce_result result;
} neighbour_search;

static void note_outsider(void *self, uint32_t slot) {
    neighbour_search *search = self;
    search->found |= !search->edit->terrains->slots.items[slot].in_edit;
}

static void note_piece(void *self, uint32_t index) {
    (void)index;
    *(bool *)self = true;
}

static void add_if_touched(void *self, uint32_t slot) {
    neighbour_search *search = self;
    const cei_terrain *terrain = &search->edit->terrains->slots.items[slot];
    if (terrain->in_edit || search->result != CE_OK) return;
    bool touched = false;
    cei_catalog_search(&terrain->pieces->catalog, &search->near, note_piece, &touched);
    if (!touched || (search->result = make_room(search->edit)) != CE_OK) return;
    terrain->pieces->users++;
    add_change(search->edit, slot, terrain->pieces);
}

/* Adds the terrains that touch a solid piece which `set` has and `other` lacks, and widens `area`
 * by those pieces. */
static ce_result add_neighbours(cei_terrain_edit *edit, const cei_piece_set *set,
                                const cei_piece_set *other, cei_bounds *area) {
    if (!set) return CE_OK;
    const cei_tree *tree = &edit->terrains->tree;
    neighbour_search search = {edit, .near.bounds = cei_bounds_grow(set->bounds, 2 * CEI_SEAM)};
    cei_tree_search(tree, &search.near, note_outsider, &search);
    for (size_t i = 0; i < set->count && search.result == CE_OK; i++) {
        const cei_piece *piece = &set->items[i];
        if (!piece->surface.one_sided || cei_piece_set_has(other, piece)) continue;
        const cei_bounds bounds = cei_piece_bounds(piece);
        *area = cei_bounds_merge(*area, bounds);
        search.near.bounds = cei_bounds_grow(bounds, 2 * CEI_SEAM);
        if (search.found) cei_tree_search(tree, &search.near, add_if_touched, &search);
    }
    return search.result;
}

static ce_result make_edges(cei_terrains *terrains, cei_outliner *outliner,
                            cei_terrain_change *change) {
    if (!change->pieces) return CE_OK;
    CE_TRY(cei_outliner_trace(outliner, terrains, change->pieces));
    return cei_edge_set_make(terrains->allocator, change->pieces, &outliner->edges,
                             terrains->slots.items[change->slot].edges, terrains->edits + 1,
                             &change->edges);
}

ce_result cei_edit_prepare(cei_terrain_edit *edit) {
    cei_terrains *terrains = edit->terrains;
    for (size_t i = 0, given = edit->changes.count; i < given; i++) {
        const cei_terrain *terrain = &terrains->slots.items[edit->changes.items[i].slot];
        cei_bounds covered = CEI_NOWHERE, bared = CEI_NOWHERE;
        CE_TRY(add_neighbours(edit, old_pieces_of(terrain), terrain->pieces, &bared));
        CE_TRY(add_neighbours(edit, terrain->pieces, old_pieces_of(terrain), &covered));
        edit->changes.items[i].covered = covered;
    }
    cei_outliner outliner = {0};
    ce_result result = CE_OK;
    for (size_t i = 0; i < edit->changes.count && result == CE_OK; i++)
        result = make_edges(terrains, &outliner, &edit->changes.items[i]);
    cei_outliner_free(&outliner, terrains->allocator);
    return result;
}

void cei_edit_commit(cei_terrain_edit *edit) {
    cei_terrains *terrains = edit->terrains;
    terrains->edits += edit->changes.count > 0;
    for (size_t i = 0; i < edit->changes.count; i++) {
        const cei_terrain_change *change = &edit->changes.items[i];
        terrains->slots.items[change->slot].in_edit = false;
        if (change->edges) change->edges->users++;
        cei_terrains_set_edges(terrains, change->slot, change->edges);
        if (change->goes) cei_terrains_remove(terrains, change->slot);
    }
}

void cei_edit_abandon(cei_terrain_edit *edit) {
    cei_terrains *terrains = edit->terrains;
    for (size_t i = edit->changes.count; i--;) {
        const cei_terrain_change *change = &edit->changes.items[i];
        cei_terrain *terrain = &terrains->slots.items[change->slot];
        terrain->in_edit = false;
        cei_terrains_set_pieces(terrains, change->slot, old_pieces_of(terrain));
        if (change->is_new) cei_terrains_remove(terrains, change->slot);
    }
}

void cei_edit_free(cei_terrain_edit *edit) {
    const ce_allocator *allocator = edit->terrains->allocator;
    for (size_t i = 0; i < edit->changes.count; i++) {
        cei_edge_set_release(allocator, edit->changes.items[i].edges);
        cei_piece_set_release(allocator, edit->changes.items[i].pieces);
    }
    ce_free(allocator, edit->changes.items);
}
