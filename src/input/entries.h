/* Bindings by the names of their actions, as the lines of a bindings file have them. */
#ifndef CEI_INPUT_ENTRIES_H
#define CEI_INPUT_ENTRIES_H

#include "input/binding_list.h"

typedef struct cei_bindings_entry {
    char name[CE_ACTION_NAME_SIZE];
    ce_direction direction;
    size_t line; /* Zero if it is from no file. */
    cei_binding_list bindings;
} cei_bindings_entry;

/* All zero is an empty list on the default allocator. */
typedef struct cei_entries {
    const ce_allocator *allocator;
    CE_ARRAY(cei_bindings_entry) list;
} cei_entries;

void cei_entries_free(cei_entries *entries);

/* NULL if there is none. */
const cei_bindings_entry *cei_entries_find(const cei_entries *entries, const char *name,
                                           ce_direction direction);

ce_result cei_entries_add(cei_entries *entries, const cei_bindings_entry *entry);

/* Adds an entry for each direction of the action, or fails and adds none. */
ce_result cei_entries_add_action(cei_entries *entries, const char *name, ce_action_kind kind,
                                 const cei_binding_list *bindings);

void cei_entries_remove_action(cei_entries *entries, const char *name);

/* Replaces each direction of `bindings` that has an entry. If one does not suit the action, this
 * changes nothing, and gives its `line`. */
ce_result cei_entries_apply(const cei_entries *entries, const char *name, ce_action_kind kind,
                            cei_binding_list *bindings, size_t *line);

#endif
