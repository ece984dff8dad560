/* Changing a terrain. All the new edges, its neighbours' too, are made before any old one goes, so
 * a change that runs out of memory leaves the world as it was. */
#include "terrain.h"

#include <string.h>

static void match_old_piece(void *self, void *item) {
    cei_piece *piece = self, *old = item;
    if (old->leaving && old->count == piece->count && cei_pieces_are_alike(piece, old) &&
        memcmp(old->points, piece->points, piece->count * sizeof(ce_vec2)) == 0)
        piece->unchanged = old->unchanged = true;
}

static void mark_dirty(void *self, void *item) {
    cei_terrain *first = self, *terrain = ((cei_piece *)item)->terrain;
    if (terrain->dirty) return;
    terrain->dirty = true;
    terrain->next_dirty = first->next_dirty;
    first->next_dirty = terrain;
}

static void mark_neighbours(const ce_physics *world, cei_terrain *terrain,
                            cei_terrain_pieces pieces) {
    for (size_t i = 0; i < pieces.count; i++) {
        const cei_piece *piece = &pieces.items[i];
        if (piece->unchanged || !cei_piece_is_solid(piece)) continue;
        const cpBB near = cei_bounds_grow(cei_piece_bounds(piece), 2 * CEI_SEAM);
        cei_tree_query(&world->pieces, near, mark_dirty, terrain);
    }
}

/* Puts the new pieces in beside the old, and lists after `terrain` the others that they affect. */
static void stage(ce_physics *world, cei_terrain *terrain, cei_terrain_pieces pieces) {
    for (size_t i = 0; i < terrain->pieces.count; i++) {
        terrain->pieces.items[i].leaving = true;
        terrain->pieces.items[i].unchanged = false;
    }
    for (size_t i = 0; i < pieces.count && terrain->pieces.count; i++) {
        cei_piece *piece = &pieces.items[i];
        cei_tree_query(&world->pieces, cpBBNewForCircle(cei_vector(piece->points[0]), 0),
                       match_old_piece, piece);
    }
    terrain->dirty = true;
    terrain->next_dirty = NULL;
    mark_neighbours(world, terrain, terrain->pieces);
    mark_neighbours(world, terrain, pieces);
    for (size_t i = 0; i < pieces.count; i++) {
        pieces.items[i].terrain = terrain;
        cei_tree_insert(&world->pieces, &pieces.items[i].leaf, cei_piece_bounds(&pieces.items[i]));
    }
}

static int compare_with(const cei_collider *collider, const cei_edge *edge) {
    const cpSegmentShape *segment = (const cpSegmentShape *)collider->shape;
    return cei_edge_compare(&(cei_edge){.from = segment->a, .to = segment->b}, edge);
}

static bool is_made_of(const cei_collider *collider, const cei_piece *piece) {
    return collider->one_way == piece->one_way && collider->part.user == piece->user &&
           collider->one_sided == cei_piece_is_solid(piece) &&
           cei_filters_match(collider->shape->filter, piece->filter) &&
           cei_materials_match(&collider->material, &piece->material);
}

static cei_collider *make_collider(ce_physics *world, const cei_edge *edge) {
    const cei_piece *piece = edge->piece;
    cei_collider *collider =
        cei_collider_make(world, &world->ground, &(cei_hull){2, 0, {edge->from, edge->to}});
    if (!collider) return NULL;
    collider->part = (ce_physics_part){.terrain = piece->terrain->handle, .user = piece->user};
    collider->edge = true;
    collider->one_way = piece->one_way;
    collider->one_sided = cei_piece_is_solid(piece);
    collider->shape->filter = piece->filter;
    cei_collider_set_material(collider, piece->material);
    return collider;
}

/* Fills `new_edges`, with the old collider wherever an edge is the same. */
static ce_result plan(ce_physics *world, cei_terrain *terrain, const cei_edges *edges) {
    CE_TRY(CE_RESERVE(&world->allocator, &terrain->new_edges, edges->count));
    const cei_edge_colliders *old = &terrain->edges;
    for (size_t i = 0, at = 0; i < edges->count; i++) {
        const cei_edge *edge = &edges->items[i];
        while (at < old->count && compare_with(old->items[at], edge) < 0) at++;
        const bool same = at < old->count && compare_with(old->items[at], edge) == 0 &&
                          is_made_of(old->items[at], edge->piece);
        cei_collider *collider = same ? old->items[at++] : make_collider(world, edge);
        if (!collider) return CE_ERROR_MEMORY;
        terrain->new_edges.items[terrain->new_edges.count++] = collider;
    }
    return CE_OK;
}

static void commit(ce_physics *world, cei_terrain *terrain) {
    const cei_edge_colliders old = terrain->edges, edges = terrain->new_edges;
    size_t at = 0;
    for (size_t i = 0; i < old.count; i++) {
        while (at < edges.count && !edges.items[at]->tree) at++;
        if (at < edges.count && edges.items[at] == old.items[i]) {
            at++;
        } else {
            cei_collider_remove(world, old.items[i]);
        }
    }
    for (size_t i = 0; i < edges.count; i++)
        if (!edges.items[i]->tree) cei_collider_add(world, edges.items[i]);
    world->edge_count += edges.count - old.count;
    ce_free(&world->allocator, old.items);
    terrain->edges = edges;
}

static void abandon(ce_physics *world, const cei_terrain *terrain) {
    for (size_t i = 0; i < terrain->new_edges.count; i++)
        if (!terrain->new_edges.items[i]->tree)
            cei_collider_free(world, terrain->new_edges.items[i]);
    ce_free(&world->allocator, terrain->new_edges.items);
}

static ce_result replace(ce_physics *world, cei_terrain *terrain, const ce_terrain_piece *given,
                         size_t count) {
    cei_terrain_pieces pieces;
    CE_TRY(cei_pieces_copy(&world->allocator, given, count, &pieces));
    stage(world, terrain, pieces);

    ce_result result = CE_OK;
    cei_edges edges = {0};
    for (cei_terrain *each = terrain; each && result == CE_OK; each = each->next_dirty) {
        result = cei_outline_find(world, each == terrain ? pieces : each->pieces, &edges);
        if (result == CE_OK) result = plan(world, each, &edges);
    }
    ce_free(&world->allocator, edges.items);
    for (cei_terrain *each = terrain; each; each = each->next_dirty) {
        if (result == CE_OK) {
            commit(world, each);
        } else {
            abandon(world, each);
        }
        each->new_edges = (cei_edge_colliders){0};
        each->dirty = false;
    }

    const cei_terrain_pieces dropped = result == CE_OK ? terrain->pieces : pieces;
    if (result == CE_OK) terrain->pieces = pieces;
    for (size_t i = 0; i < terrain->pieces.count; i++) terrain->pieces.items[i].leaving = false;
    for (size_t i = 0; i < dropped.count; i++)
        cei_tree_remove(&world->pieces, &dropped.items[i].leaf);
    ce_free(&world->allocator, dropped.items);
    if (result == CE_OK) cei_bodies_dig_out(world, pieces);
    return result;
}

void cei_terrain_free(ce_physics *world, cei_terrain *terrain) {
    for (size_t i = 0; i < terrain->edges.count; i++)
        cei_collider_free(world, terrain->edges.items[i]);
    ce_free(&world->allocator, terrain->edges.items);
    ce_free(&world->allocator, terrain->pieces.items);
    ce_free(&world->allocator, terrain);
}

static void forget(ce_physics *world, cei_terrain *terrain) {
    cei_physics_remove(world, CEI_TERRAIN, terrain->handle.id);
    cei_terrain_free(world, terrain);
}

ce_result ce_terrain_create(ce_physics *world, const ce_terrain_piece *pieces, size_t count,
                            ce_terrain *terrain) {
    if (terrain) *terrain = (ce_terrain){0};
    CE_TRY(cei_physics_check_edit(world));
    cei_terrain *made;
    CE_TRY(cei_physics_allocate(world, CEI_TERRAIN, sizeof *made, &made));
    made->handle.id = cei_physics_add(world, CEI_TERRAIN, made);
    const ce_result result = replace(world, made, pieces, count);
    if (result != CE_OK) {
        forget(world, made);
    } else if (terrain) {
        *terrain = made->handle;
    }
    return result;
}

ce_result ce_terrain_replace(ce_physics *world, ce_terrain terrain, const ce_terrain_piece *pieces,
                             size_t count) {
    CEI_EDIT(cei_terrain, found, world, CEI_TERRAIN, terrain);
    return replace(world, found, pieces, count);
}

ce_result ce_terrain_destroy(ce_physics *world, ce_terrain terrain) {
    if (!terrain.id) return CE_OK;
    CEI_EDIT(cei_terrain, found, world, CEI_TERRAIN, terrain);
    CE_TRY(replace(world, found, NULL, 0));
    forget(world, found);
    return CE_OK;
}
