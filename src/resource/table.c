#include "resource/table.h"

#include "base/memory.h"
#include "resource/proxy.h"

#define PIN_MASK (CEI_OWNED - 1)

static cei_resource *entry_at(const cei_table *table, uint32_t index) {
    return &table->chunks[index / CEI_CHUNK_SIZE][index % CEI_CHUNK_SIZE];
}

static void push(cei_resource **list, cei_resource *entry) {
    entry->next = *list;
    *list = entry;
}

void cei_table_init(cei_table *table, const ce_allocator *allocator, uint32_t tag) {
    table->allocator = allocator;
    table->tag = tag;
    cei_origin_init(&table->origin);
    ce_mutex_init(&table->mutex);
}

void cei_table_deinit(cei_table *table) {
    for (uint32_t i = 0; i < table->size; i++)
        ce_free(table->allocator, entry_at(table, i)->payload);
    for (size_t i = 0; i < CE_COUNT_OF(table->chunks); i++)
        ce_free(table->allocator, table->chunks[i]);
    ce_mutex_deinit(&table->mutex);
}

static ce_result add_free_entry(cei_table *table) {
    const uint32_t index = table->size;
    if (index == CEI_INDEX_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a context holds at most %d resources", CEI_INDEX_LIMIT);
    cei_resource **chunk = &table->chunks[index / CEI_CHUNK_SIZE];
    if (!*chunk) *chunk = ce_allocate(table->allocator, CEI_CHUNK_SIZE * sizeof **chunk);
    if (!*chunk) return CE_ERROR_MEMORY;
    entry_at(table, index)->index = index;
    push(&table->free, entry_at(table, index));
    table->size = index + 1;
    return CE_OK;
}

ce_result cei_table_add(cei_table *table, const cei_resource_type *type, void *payload,
                        cei_resource **entry) {
    CE_TRY(cei_origin_check(&table->origin));
    ce_result result = CE_OK;
    ce_mutex_lock(&table->mutex);
    if (table->closed) {
        result = ce_fail(CE_ERROR_STATE, "cannot create a %s: the run has ended", type->noun);
    } else if (!table->free) {
        result = add_free_entry(table);
    }
    if (result == CE_OK) {
        *entry = table->free;
        table->free = table->free->next;
        (*entry)->type = type;
        (*entry)->payload = payload;
        (*entry)->word += CEI_OWNED + 1;
        table->live++;
    }
    ce_mutex_unlock(&table->mutex);
    return result;
}

ce_result cei_table_add_unpinned(cei_table *table, const cei_resource_type *type, void *payload,
                                 uint64_t *handle) {
    return cei_table_add_holder(table, type, payload, NULL, handle);
}

ce_result cei_table_add_holder(cei_table *table, const cei_resource_type *type, void *payload,
                               void (*disown)(cei_table *table, void *payload), uint64_t *handle) {
    cei_resource *entry = NULL;
    const ce_result result = cei_table_add(table, type, payload, &entry);
    if (!entry) return result;
    entry->disown = disown;
    *handle = cei_table_handle(table, entry);
    cei_table_unpin(table, entry);
    return CE_OK;
}

uint64_t cei_table_handle(const cei_table *table, const cei_resource *entry) {
    return cei_handle_make(entry->index, table->tag, cei_handle_generation(entry->word));
}

static ce_result fail_stale(const cei_resource_type *type) {
    return ce_fail(CE_ERROR_STALE_HANDLE, "the %s was already released", type->noun);
}

static bool is_foreign(const cei_table *table, uint64_t handle) {
    return cei_handle_tag(handle) != table->tag || cei_handle_index(handle) >= table->size;
}

static inline cei_resource *pin_owned(cei_table *table, uint64_t handle) {
    cei_resource *found = entry_at(table, cei_handle_index(handle));
    uint64_t word = found->word;
    do {
        if (!(word & CEI_OWNED) || cei_handle_generation(word) != cei_handle_generation(handle))
            return NULL;
    } while (!atomic_compare_exchange_weak(&found->word, &word, word + 1));
    return found;
}

cei_resource *cei_table_pin_any(cei_table *table, uint64_t handle) {
    return table->closed || is_foreign(table, handle) ? NULL : pin_owned(table, handle);
}

ce_result cei_table_pin_or_proxy(cei_table *table, const cei_resource_type *type, uint64_t handle,
                                 cei_resource **entry) {
    if (handle == 0) return ce_fail(CE_ERROR_NULL_HANDLE, "the %s handle is null", type->noun);
    if (is_foreign(table, handle))
        return ce_fail(CE_ERROR_FOREIGN_HANDLE, "the %s is not from this context", type->noun);
    cei_resource *found = pin_owned(table, handle);
    if (!found) return fail_stale(type);
    if (!cei_resource_serves(found, type)) {
        ce_fail(CE_ERROR_FOREIGN_HANDLE, "the handle is of a %s, not a %s", found->type->noun,
                type->noun);
        cei_table_unpin(table, found);
        CE_TRY(cei_origin_check(&table->origin));
        return CE_ERROR_FOREIGN_HANDLE;
    }
    *entry = found;
    return CE_OK;
}

ce_result cei_table_pin(cei_table *table, const cei_resource_type *type, uint64_t handle,
                        cei_resource **entry) {
    cei_resource *found = NULL;
    CE_TRY(cei_table_pin_or_proxy(table, type, handle, &found));
    if (found->type == type) {
        *entry = found;
        return CE_OK;
    }
    ce_fail(CE_ERROR_FOREIGN_HANDLE, "'%s' is an asset or another proxy, not a plain %s",
            ((const cei_proxy *)found->payload)->label, type->noun);
    cei_table_unpin(table, found);
    return CE_ERROR_FOREIGN_HANDLE;
}

void cei_table_unpin(cei_table *table, cei_resource *entry) {
    if ((atomic_fetch_sub(&entry->word, 1) & (CEI_OWNED | PIN_MASK)) != 1) return;
    ce_mutex_lock(&table->mutex);
    push(&table->retired, entry);
    ce_mutex_unlock(&table->mutex);
}

/* Follows a change to `released` or `holders`. Ends the handle if nothing uses it any more, and
 * gives up the mutex and the caller's pin. */
static void finish_change(cei_table *table, cei_resource *entry) {
    const bool ends = entry->released && entry->holders == 0 && cei_resource_is_owned(entry);
    if (ends) {
        entry->word &= ~CEI_OWNED;
        table->epoch++;
    }
    ce_mutex_unlock(&table->mutex);
    if (ends && entry->disown) entry->disown(table, entry->payload);
    cei_table_unpin(table, entry);
}

ce_result cei_table_release(cei_table *table, const cei_resource_type *type, uint64_t handle) {
    if (handle == 0 || table->closed) return CE_OK;
    cei_resource *entry = NULL;
    CE_TRY(cei_table_pin(table, type, handle, &entry));
    ce_mutex_lock(&table->mutex);
    const bool was_released = entry->released;
    entry->released = true;
    finish_change(table, entry);
    return was_released ? fail_stale(type) : CE_OK;
}

/* Returns whether the handle was still valid. */
static bool count_holder(cei_table *table, uint64_t handle, bool holds) {
    cei_resource *entry = cei_table_pin_any(table, handle);
    if (!entry) return false;
    ce_mutex_lock(&table->mutex);
    const bool owned = cei_resource_is_owned(entry);
    if (owned && holds) entry->holders++;
    if (!holds && entry->holders > 0) entry->holders--;
    finish_change(table, entry);
    return owned;
}

ce_result cei_table_hold(cei_table *table, uint64_t handle) {
    if (handle == 0) return ce_fail(CE_ERROR_NULL_HANDLE, "the resource handle is null");
    if (is_foreign(table, handle))
        return ce_fail(CE_ERROR_FOREIGN_HANDLE, "the resource is not from this context");
    if (count_holder(table, handle, true)) return CE_OK;
    return ce_fail(CE_ERROR_STALE_HANDLE, "the resource was already released");
}

void cei_table_let_go(cei_table *table, uint64_t handle) {
    count_holder(table, handle, false);
}

void cei_table_set_held(cei_table *table, const cei_resource *entry, bool held) {
    if (entry) count_holder(table, cei_table_handle(table, entry), held);
}

bool cei_table_is_held(cei_table *table, uint64_t handle) {
    cei_resource *entry = cei_table_pin_any(table, handle);
    if (!entry) return false;
    ce_mutex_lock(&table->mutex);
    const bool held = entry->holders > 0;
    ce_mutex_unlock(&table->mutex);
    cei_table_unpin(table, entry);
    return held;
}

void *cei_table_payload_at(cei_table *table, const cei_resource_type *type, uint32_t index) {
    const cei_resource *entry = entry_at(table, index);
    ce_mutex_lock(&table->mutex);
    void *payload = entry->type == type ? entry->payload : NULL;
    ce_mutex_unlock(&table->mutex);
    return payload;
}

static void delete_entry(cei_table *table, cei_resource *entry) {
    entry->type->drop(table, entry->payload);
    ce_free(table->allocator, entry->payload);
    const uint32_t generation = cei_handle_generation(entry->word) + 1;
    ce_mutex_lock(&table->mutex);
    entry->payload = NULL;
    entry->released = false;
    entry->disown = NULL;
    entry->word = cei_handle_make(0, 0, generation);
    if (generation < CEI_LAST_GENERATION) push(&table->free, entry);
    table->live--;
    ce_mutex_unlock(&table->mutex);
}

void cei_table_collect(cei_table *table, ce_gpu_progress progress) {
    ce_mutex_lock(&table->mutex);
    cei_resource *retired = table->retired;
    table->retired = NULL;
    ce_mutex_unlock(&table->mutex);

    while (retired) {
        cei_resource *entry = retired;
        retired = entry->next;
        entry->last_draw = progress.submitted;
        push(&table->waiting, entry);
    }
    /* The list runs from the newest to the oldest, so those that are due form its tail. */
    cei_resource **due = &table->waiting;
    while (*due && (*due)->last_draw > progress.completed) due = &(*due)->next;
    while (*due) {
        cei_resource *entry = *due;
        *due = entry->next;
        delete_entry(table, entry);
    }
}

void cei_table_close(cei_table *table) {
    ce_mutex_lock(&table->mutex);
    table->closed = true;
    ce_mutex_unlock(&table->mutex);
    for (uint32_t i = 0; i < table->size; i++) {
        cei_resource *entry = entry_at(table, i);
        if (entry->payload) entry->type->drop(table, entry->payload);
    }
}
