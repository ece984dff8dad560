#include "terrains.h"

enum {
    PAGE_SLOTS = 128
};

typedef struct saved_slot {
    uint64_t handle, tag;
    cei_edge_set *edges;
} saved_slot;

struct cei_terrain_page {
    size_t users;
    saved_slot slots[PAGE_SLOTS];
};

typedef struct tag_entry {
    uint64_t tag;
    uint32_t slot;
} tag_entry;

static void release_page(const ce_allocator *allocator, cei_terrain_page *page) {
    if (!page || --page->users) return;
    for (size_t i = 0; i < PAGE_SLOTS; i++) cei_edge_set_release(allocator, page->slots[i].edges);
    ce_free(allocator, page);
}

static void set_page(const ce_allocator *allocator, cei_terrain_page **place,
                     cei_terrain_page *page) {
    if (page) page->users++;
    release_page(allocator, *place);
    *place = page;
}

static void free_pages(const ce_allocator *allocator, const cei_terrain_pages *pages) {
    for (size_t i = 0; i < pages->count; i++) release_page(allocator, pages->items[i]);
    ce_free(allocator, pages->items);
}

static void note_change(cei_terrains *terrains, uint32_t slot) {
    if (slot / PAGE_SLOTS < terrains->pages.count)
        set_page(terrains->allocator, &terrains->pages.items[slot / PAGE_SLOTS], NULL);
}

void cei_terrains_free(cei_terrains *terrains) {
    const ce_allocator *allocator = terrains->allocator;
    for (size_t i = 0; i < terrains->slots.count; i++)
        cei_edge_set_release(allocator, terrains->slots.items[i].edges);
    free_pages(allocator, &terrains->pages);
    ce_free(allocator, terrains->slots.items);
    ce_free(allocator, terrains->tree.nodes.items);
    ce_free(allocator, terrains->by_tag.items);
}

static void set_tag(cei_terrains *terrains, uint32_t slot, uint64_t tag) {
    cei_terrain *terrain = &terrains->slots.items[slot];
    if (terrain->tag)
        cei_hash_remove(&terrains->by_tag, cei_hash_find(&terrains->by_tag, terrain->tag, NULL));
    terrain->tag = tag;
    if (tag) ((tag_entry *)cei_hash_add(&terrains->by_tag, tag))->slot = slot;
}

ce_result cei_terrains_add(cei_terrains *terrains, uint64_t tag, uint32_t *slot) {
    const ce_allocator *allocator = terrains->allocator;
    CE_TRY(cei_slot_reserve(&terrains->slots.table, allocator, sizeof(cei_terrain)));
    CE_TRY(cei_tree_reserve(&terrains->tree, allocator, terrains->slots.live + 1));
    if (tag) CE_TRY(cei_hash_reserve(&terrains->by_tag, allocator, sizeof(tag_entry)));
    *slot = cei_slot_add(&terrains->slots.table);
    set_tag(terrains, *slot, tag);
    note_change(terrains, *slot);
    return CE_OK;
}

static void empty(cei_terrains *terrains, uint32_t slot) {
    cei_terrains_set_pieces(terrains, slot, NULL);
    cei_terrains_set_edges(terrains, slot, NULL);
    set_tag(terrains, slot, 0);
}

void cei_terrains_remove(cei_terrains *terrains, uint32_t slot) {
    empty(terrains, slot);
    cei_slot_remove(&terrains->slots.table, slot);
}

void cei_terrains_set_pieces(cei_terrains *terrains, uint32_t slot, cei_piece_set *pieces) {
    cei_terrain *terrain = &terrains->slots.items[slot];
    if (terrain->leaf) cei_tree_remove(&terrains->tree, terrain->leaf);
    terrain->leaf = 0;
    terrain->pieces = pieces;
    if (!pieces) return;
    const cei_tree_box box = cei_tree_box_of(cei_bounds_grow(pieces->bounds, CEI_SEAM));
    terrain->leaf = cei_tree_insert(&terrains->tree, slot, box, (cei_sieve){0});
}

void cei_terrains_set_edges(cei_terrains *terrains, uint32_t slot, cei_edge_set *edges) {
    cei_edge_set *old = terrains->slots.items[slot].edges;
    terrains->edge_count += (edges ? edges->solid_count : 0) - (old ? old->solid_count : 0);
    terrains->sensor_count += (edges ? edges->sensor_count : 0) - (old ? old->sensor_count : 0);
    terrains->slots.items[slot].edges = edges;
    cei_edge_set_release(terrains->allocator, old);
    note_change(terrains, slot);
}

const cei_terrain *cei_terrains_find(const cei_terrains *terrains, uint64_t tag) {
    const tag_entry *found = cei_hash_find(&terrains->by_tag, tag, NULL);
    return found ? &terrains->slots.items[found->slot] : NULL;
}

static ce_result make_page(cei_terrains *terrains, size_t number) {
    cei_terrain_page *page = ce_allocate(terrains->allocator, sizeof *page);
    if (!page) return CE_ERROR_MEMORY;
    for (size_t i = 0; i < PAGE_SLOTS && number * PAGE_SLOTS + i < terrains->slots.count; i++) {
        const cei_terrain *terrain = &terrains->slots.items[number * PAGE_SLOTS + i];
        page->slots[i] = (saved_slot){terrain->handle, terrain->tag, terrain->edges};
        if (terrain->edges) terrain->edges->users++;
    }
    set_page(terrains->allocator, &terrains->pages.items[number], page);
    return CE_OK;
}

/* `to` has the room. */
static void share_pages(const ce_allocator *allocator, cei_terrain_pages *to,
                        const cei_terrain_pages *from) {
    for (size_t i = 0; i < to->count || i < from->count; i++) {
        cei_terrain_page *page = i < from->count ? from->items[i] : NULL;
        if (to->items[i] != page) set_page(allocator, &to->items[i], page);
    }
    to->count = from->count;
}

ce_result cei_terrains_save(cei_terrains *terrains, cei_saved_terrains *saved) {
    const size_t count = (terrains->slots.count + PAGE_SLOTS - 1) / PAGE_SLOTS;
    CE_TRY(CE_RESERVE(terrains->allocator, &terrains->pages, count));
    CE_TRY(CE_RESERVE(terrains->allocator, &saved->pages, count));
    terrains->pages.count = count;
    for (size_t i = 0; i < count; i++)
        if (!terrains->pages.items[i]) CE_TRY(make_page(terrains, i));
    share_pages(terrains->allocator, &saved->pages, &terrains->pages);
    saved->slots = terrains->slots.table;
    saved->slots.items = NULL;
    saved->edits = terrains->edits;
    return CE_OK;
}

static void refill(cei_terrains *terrains, uint32_t slot, saved_slot saved) {
    cei_terrain *terrain = &terrains->slots.items[slot];
    terrain->handle = saved.handle;
    if (terrain->tag != saved.tag) set_tag(terrains, slot, saved.tag);
    if (!saved.edges || terrain->edges == saved.edges) return;
    saved.edges->users++;
    cei_terrains_set_pieces(terrains, slot, saved.edges->pieces);
    cei_terrains_set_edges(terrains, slot, saved.edges);
}

/* All that differ are emptied first, so that the tree and the tags need no more room than they once
 * had. */
void cei_terrains_restore(cei_terrains *terrains, const cei_saved_terrains *saved) {
    for (int filling = 0; filling < 2; filling++) {
        const size_t count = filling ? saved->slots.count : terrains->slots.count;
        for (uint32_t first = 0; first < count; first += PAGE_SLOTS) {
            const size_t number = first / PAGE_SLOTS;
            const cei_terrain_page *page =
                number < saved->pages.count ? saved->pages.items[number] : NULL;
            if (page && number < terrains->pages.count && terrains->pages.items[number] == page)
                continue;
            for (uint32_t slot = first; slot < first + PAGE_SLOTS && slot < count; slot++) {
                const saved_slot then = page ? page->slots[slot - first] : (saved_slot){0};
                const cei_terrain *now = &terrains->slots.items[slot];
                if (filling) {
                    refill(terrains, slot, then);
                } else if (now->edges != then.edges || now->tag != then.tag) {
                    empty(terrains, slot);
                }
            }
        }
    }
    cei_slot_restore(&terrains->slots.table, &saved->slots);
    share_pages(terrains->allocator, &terrains->pages, &saved->pages);
    terrains->edits = saved->edits;
}

void cei_saved_terrains_free(cei_saved_terrains *saved, const ce_allocator *allocator) {
    free_pages(allocator, &saved->pages);
}
