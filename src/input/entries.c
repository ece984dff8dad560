#include "input/entries.h"

#include <string.h>

void cei_entries_free(cei_entries *entries) {
    ce_free(entries->allocator, entries->list.items);
    *entries = (cei_entries){.allocator = entries->allocator};
}

const cei_bindings_entry *cei_entries_find(const cei_entries *entries, const char *name,
                                           ce_direction direction) {
    const cei_words wanted = cei_words_of(name);
    for (size_t i = 0; i < entries->list.count; i++) {
        const cei_bindings_entry *entry = &entries->list.items[i];
        if (entry->direction == direction && cei_words_equal(wanted, entry->name)) return entry;
    }
    return NULL;
}

ce_result cei_entries_add(cei_entries *entries, const cei_bindings_entry *entry) {
    CE_TRY(CE_RESERVE(entries->allocator, &entries->list, entries->list.count + 1));
    entries->list.items[entries->list.count++] = *entry;
    return CE_OK;
}

ce_result cei_entries_add_action(cei_entries *entries, const char *name, ce_action_kind kind,
                                 const cei_binding_list *bindings) {
    CE_TRY(CE_RESERVE(entries->allocator, &entries->list, entries->list.count + CEI_DIRECTION_END));
    for (ce_direction direction = CE_DIRECTION_NONE; direction <= CE_DIRECTION_DOWN; direction++) {
        if (cei_direction_kind(direction) != kind) continue;
        cei_bindings_entry *entry = &entries->list.items[entries->list.count++];
        *entry = (cei_bindings_entry){.direction = direction,
                                      .bindings = cei_binding_list_part(bindings, direction)};
        memcpy(entry->name, name, strlen(name) + 1);
    }
    return CE_OK;
}

void cei_entries_remove_action(cei_entries *entries, const char *name) {
    const cei_words unwanted = cei_words_of(name);
    cei_bindings_entry *items = entries->list.items;
    size_t left = 0;
    for (size_t i = 0; i < entries->list.count; i++) {
        if (cei_words_equal(unwanted, items[i].name)) continue;
        if (left != i) items[left] = items[i];
        left++;
    }
    entries->list.count = left;
}

ce_result cei_entries_apply(const cei_entries *entries, const char *name, ce_action_kind kind,
                            cei_binding_list *bindings, size_t *line) {
    cei_binding_list merged = {0};
    for (ce_direction direction = CE_DIRECTION_NONE; direction <= CE_DIRECTION_DOWN; direction++) {
        const cei_bindings_entry *entry = cei_entries_find(entries, name, direction);
        if (entry) {
            *line = entry->line;
            CE_TRY(cei_direction_check(direction, kind));
        }
        const cei_binding_list part =
            entry ? entry->bindings : cei_binding_list_part(bindings, direction);
        for (size_t i = 0; i < part.count; i++)
            CE_TRY(cei_binding_list_add(&merged, kind, part.items[i]));
    }
    *bindings = merged;
    return CE_OK;
}
