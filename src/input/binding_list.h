/* An action's bindings, checked and in one spelling, so that they can be compared. */
#ifndef CEI_INPUT_BINDING_LIST_H
#define CEI_INPUT_BINDING_LIST_H

#include "input/controls.h"

enum {
    CEI_DIRECTION_END = CE_DIRECTION_DOWN + 1,
    CEI_CHORD_LIMIT = 3
};

/* Sorted by direction. No scale is zero, and each `with` is sorted and has its zeros last. */
typedef struct cei_binding_list {
    size_t count;
    ce_binding items[CE_BINDING_LIMIT];
} cei_binding_list;

/* As in the bindings file. Empty for none. */
const char *cei_direction_name(ce_direction direction);

/* The kind of action whose bindings have this direction. */
ce_action_kind cei_direction_kind(ce_direction direction);

ce_result cei_direction_check(ce_direction direction, ce_action_kind kind);

/* The message of a failure names the cause and not the action. */
ce_result cei_binding_list_add(cei_binding_list *list, ce_action_kind kind, ce_binding binding);

bool cei_binding_list_equal(const cei_binding_list *a, const cei_binding_list *b);

/* Those of one direction. */
cei_binding_list cei_binding_list_part(const cei_binding_list *list, ce_direction direction);

int cei_chord_length(const ce_binding *binding);

/* Whether one press can work both. They are from lists. */
bool cei_bindings_clash(const ce_binding *a, const ce_binding *b);

#endif
