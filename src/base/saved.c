#include "base/saved.h"

#include <string.h>

static void release(cei_saved *saved) {
    if (!saved->part.self) return;
    if (saved->part.kind->release) saved->part.kind->release(saved);
    if (saved->link) *saved->link = saved->next;
    if (saved->next) saved->next->link = saved->link;
    saved->part.self = NULL;
}

static void destroy(cei_saved *saved) {
    release(saved);
    ce_free(saved->allocator, saved);
}

ce_result cei_saved_put(cei_saved_list *list, const ce_allocator *allocator, size_t index,
                        ce_snapshot_part part) {
    if (index < list->count && list->items[index]->part.self == part.self) return CE_OK;
    CE_TRY(CE_RESERVE(allocator, list, index + 1));
    const size_t size = part.kind->size;
    cei_saved *made =
        ce_allocate(allocator, part.size < SIZE_MAX - size ? size + part.size : SIZE_MAX);
    if (!made) return CE_ERROR_MEMORY;
    *made = (cei_saved){part, .allocator = allocator};
    if (part.kind->list_of) {
        made->link = part.kind->list_of(part.self);
        made->next = *made->link;
        if (made->next) made->next->link = &made->next;
        *made->link = made;
    }
    if (index < list->count) {
        destroy(list->items[index]);
    } else {
        list->count++;
    }
    list->items[index] = made;
    return CE_OK;
}

void cei_saved_trim(cei_saved_list *list, size_t count) {
    while (list->count > count) destroy(list->items[--list->count]);
}

void cei_saved_free(cei_saved_list *list, const ce_allocator *allocator) {
    cei_saved_trim(list, 0);
    ce_free(allocator, list->items);
}

bool cei_saved_has(const cei_saved_list *list, const void *self) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i]->part.self == self) return true;
    return false;
}

ce_result cei_saved_check(const cei_saved_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        const ce_snapshot_part part = list->items[i]->part;
        if (!part.self)
            return ce_fail(CE_ERROR_STATE, "the snapshot's %s was destroyed", part.kind->noun);
        if (part.kind->check) CE_TRY(part.kind->check(part.self));
    }
    return CE_OK;
}

ce_result cei_saved_save(const cei_saved_list *list) {
    for (size_t i = 0; i < list->count; i++)
        CE_TRY(list->items[i]->part.kind->save(list->items[i]));
    return CE_OK;
}

ce_result cei_saved_prepare(const cei_saved_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        cei_saved *saved = list->items[i];
        if (saved->part.kind->prepare) CE_TRY(saved->part.kind->prepare(saved));
    }
    return CE_OK;
}

void cei_saved_restore(const cei_saved_list *list) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i]->part.self) list->items[i]->part.kind->restore(list->items[i], list);
    for (int drives = 1; drives >= 0; drives--) {
        for (size_t i = 0; i < list->count; i++) {
            const cei_snapshot_kind *kind = list->items[i]->part.kind;
            if (kind->finish && (kind->drives != NULL) == drives)
                kind->finish(list->items[i], list);
        }
    }
}

void cei_saved_orphan(cei_saved **first) {
    while (*first) release(*first);
}

static ce_result save_bytes(cei_saved *saved) {
    memcpy(saved + 1, saved->part.self, saved->part.size);
    return CE_OK;
}

static void restore_bytes(cei_saved *saved, const cei_saved_list *all) {
    (void)all;
    memcpy(saved->part.self, saved + 1, saved->part.size);
}

ce_snapshot_part ce_snapshot_of_bytes(void *bytes, size_t size) {
    static const cei_snapshot_kind kind = {"memory", sizeof(cei_saved), .save = save_bytes,
                                           .restore = restore_bytes};
    return (ce_snapshot_part){&kind, bytes, size};
}
