/* A context's actions and what they are bound to. Any thread may call all of it. */
#ifndef CEI_INPUT_ACTIONS_H
#define CEI_INPUT_ACTIONS_H

#include <ce/input.h>
#include <ce/thread.h>

/* A control is a key or a button: the keys' numbers, then the buttons'. */
enum {
    CEI_CONTROL_COUNT = CE_KEY_COUNT + CE_BUTTON_COUNT,
    CEI_ACTION_CONTROLS = 12
};

typedef struct cei_binding {
    uint64_t action; /* Zero where there is none. */
    uint16_t controls[CEI_ACTION_CONTROLS];
    uint16_t count;
} cei_binding;

typedef struct cei_bindings {
    uint64_t version;
    uint32_t size; /* No action lies past it. */
    cei_binding items[CE_ACTION_LIMIT];
} cei_bindings;

typedef struct cei_actions {
    ce_mutex mutex;
    uint32_t tag;
    cei_bindings bindings;
    uint32_t generations[CE_ACTION_LIMIT];
    char names[CE_ACTION_LIMIT][64];
} cei_actions;

/* `actions` is zeroed. */
void cei_actions_init(cei_actions *actions, uint32_t tag);
void cei_actions_deinit(cei_actions *actions);

ce_result cei_actions_create(cei_actions *actions, const ce_action_desc *desc, ce_action *action);
ce_result cei_actions_find(cei_actions *actions, const char *name, ce_action *action);
ce_result cei_actions_release(cei_actions *actions, ce_action action);

/* Brings `copy` up to date. */
void cei_actions_copy_bindings(cei_actions *actions, cei_bindings *copy);

#endif
