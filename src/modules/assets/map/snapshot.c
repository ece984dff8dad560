/* Snapshots of an instance. They copy a chunk once for each time that it has changed, and share
 * that. Going back is a change like any other, so whatever follows the chunks' revisions sees it.
 */

#include "modules/assets/map/instance.h"

typedef struct saved_instance {
    cei_saved head;
    int64_t time_ns;
    uint64_t revision, map_revision;
    CE_ARRAY(ce_map_look) looks;
    CE_ARRAY(cei_kept_cells *) chunks; /* As the instance's `changed`. NULL is as it was loaded. */
} saved_instance;

static ce_result keep(const ce_map_instance *instance, cei_changed_chunk *chunk) {
    if (chunk->kept || chunk->as_loaded) return CE_OK;
    chunk->kept = ce_resize(instance->stash.allocator, NULL, sizeof *chunk->kept);
    if (!chunk->kept) return CE_ERROR_MEMORY;
    *chunk->kept = (cei_kept_cells){1, chunk->content};
    return CE_OK;
}

static ce_result save(cei_saved *head) {
    saved_instance *saved = (saved_instance *)head;
    const ce_map_instance *instance = head->part.self;
    CE_TRY(CE_RESERVE(head->allocator, &saved->looks, instance->layer_count));
    for (size_t i = 0; i < instance->layer_count; i++)
        saved->looks.items[i] = instance->layers[i].look;
    saved->time_ns = instance->time_ns;
    saved->map_revision = instance->map_revision;
    if (saved->revision == instance->revision) return CE_OK;

    const size_t count = instance->changed.count;
    CE_TRY(CE_RESERVE(head->allocator, &saved->chunks, count));
    for (size_t i = 0; i < count; i++) CE_TRY(keep(instance, instance->changed.items[i]));
    for (size_t i = 0; i < count || i < saved->chunks.count; i++) {
        cei_kept_cells_set(instance, &saved->chunks.items[i],
                           i < count ? instance->changed.items[i]->kept : NULL);
    }
    saved->chunks.count = count;
    saved->revision = instance->revision;
    return CE_OK;
}

static void put_back(ce_map_instance *instance, cei_changed_chunk *chunk, cei_kept_cells *kept) {
    if (kept ? chunk->kept == kept : chunk->as_loaded) return;
    chunk->content = kept ? kept->content : (cei_chunk_cells){0};
    if (!kept && chunk->loaded)
        memcpy(chunk->content.cells, chunk->loaded, sizeof chunk->content.cells);
    cei_instance_note_change(instance, chunk);
    cei_kept_cells_set(instance, &chunk->kept, kept);
    chunk->as_loaded = !kept;
}

static void restore(cei_saved *head, const cei_saved_list *all) {
    (void)all;
    const saved_instance *saved = (saved_instance *)head;
    ce_map_instance *instance = head->part.self;
    instance->time_ns = saved->time_ns;
    /* The layers and tiles of another version of the map are not the ones that it has. */
    if (instance->map_revision != saved->map_revision) return;
    for (size_t i = 0; i < instance->layer_count; i++)
        instance->layers[i].look = saved->looks.items[i];
    if (instance->revision == saved->revision) return;
    for (size_t i = 0; i < instance->changed.count; i++)
        put_back(instance, instance->changed.items[i],
                 i < saved->chunks.count ? saved->chunks.items[i] : NULL);
}

static void release(cei_saved *head) {
    saved_instance *saved = (saved_instance *)head;
    for (size_t i = 0; i < saved->chunks.count; i++)
        cei_kept_cells_set(head->part.self, &saved->chunks.items[i], NULL);
    ce_free(head->allocator, saved->chunks.items);
    ce_free(head->allocator, saved->looks.items);
}

static cei_saved **list_of(void *self) {
    return &((ce_map_instance *)self)->snapshots;
}

ce_snapshot_part ce_snapshot_of_map(ce_map_instance *instance) {
    static const cei_snapshot_kind kind = {"map's instance",   sizeof(saved_instance),
                                           .list_of = list_of, .save = save,
                                           .restore = restore, .release = release};
    return (ce_snapshot_part){&kind, instance, 0};
}
