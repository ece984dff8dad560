/** @file
 * Showing, changing, saving and loading the bindings of actions.
 *
 * These functions are callable from any thread. A change takes effect from the next update, and
 * cancels the action if it is held. */
#ifndef CE_BINDINGS_H
#define CE_BINDINGS_H

#include <ce/action.h>

CE_EXTERN_C_BEGIN

typedef struct ce_action_info {
    char name[CE_ACTION_NAME_SIZE];
    ce_action_kind kind;
    ce_action_map map;
    int player;
    float dead_zone;
    bool changed; /**< True if the bindings differ from the action's defaults. */
    size_t binding_count;
    /** Sorted by direction, and then in the order in which they were given. */
    ce_binding bindings[CE_BINDING_LIMIT];
} ce_action_info;

/** Gets an action's settings and its current bindings. */
ce_result ce_action_get_info(ce_context *context, ce_action action, ce_action_info *info);

/** Writes up to `capacity` actions to `actions`, and returns the total number of actions. They are
 * listed in the order of their creation, except that a new action takes the position of a destroyed
 * one. */
size_t ce_action_list(ce_context *context, ce_action *actions, size_t capacity);

/** Replaces all of an action's bindings. */
ce_result ce_action_set_bindings(ce_context *context, ce_action action, const ce_binding *bindings,
                                 size_t count);

/** Replaces the binding at `index`, or removes it if `binding` is NULL. To add a binding, pass the
 * index after the last one. */
ce_result ce_action_rebind(ce_context *context, ce_action action, size_t index,
                           const ce_binding *binding);

/** Restores the default bindings of one action. */
ce_result ce_action_reset(ce_context *context, ce_action action);

/** Restores the default bindings of every action. */
ce_result ce_bindings_reset(ce_context *context);

typedef struct ce_conflict {
    ce_action action;
    size_t index; /**< The index among that action's bindings. */
} ce_conflict;

/** Finds the bindings that the same press would also trigger if `action` had `binding`. It searches
 * the action's own map, including the action itself, and also other maps where either of the two
 * maps is global. It writes up to `capacity` conflicts, and sets `count` to the total number. */
ce_result ce_action_find_conflicts(ce_context *context, ce_action action, const ce_binding *binding,
                                   ce_conflict *conflicts, size_t capacity, size_t *count);

/** UTF-8 text to show to the player. */
typedef struct ce_label {
    char text[96];
} ce_label;

/** Returns a label for a control. For a key, this is what the player's keyboard shows on it, such
 * as "Z" for CE_KEY_W in France. Otherwise it is the control's name. Labels follow the keyboard
 * layout from the first update on. The label is empty if `control` is not a control. */
ce_label ce_control_label(ce_context *context, ce_control control);

/** Returns a label for a binding, such as "Ctrl+S". */
ce_label ce_binding_label(ce_context *context, const ce_binding *binding);

/** What a prompt should show for an action. */
typedef struct ce_current_control {
    unsigned device;      /**< The device, as ce_player_last_device() returns it. */
    ce_pad_family family; /**< The family of that device, if it is a gamepad. */
    /** Zero if the action has no binding on that device, and always zero for touch. */
    ce_binding binding;
    /** The binding's label. For touch, it is the label of the on-screen control, or "Tap" if the
     * action is bound to a click. It is empty if the device cannot trigger the action. */
    ce_label label;
} ce_current_control;

/** Returns the action's first binding on the device that the player used last. The keyboard and the
 * mouse substitute for each other. Pass CE_PLAYER_ANY for the action's own player, and
 * CE_DIRECTION_NONE for any direction. Unlike the other functions in this header, call it only
 * during the update, like the functions in input.h. */
ce_current_control ce_action_current_control(const ce_input *input, ce_action action, int player,
                                             ce_direction direction);

/** Returns the English name that a control has in the bindings file, whatever the keyboard layout.
 * Returns NULL if `control` is not a control. */
const char *ce_control_name(ce_control control);

/** Returns the CE_DEVICE_ bit of a control's device, or zero if `control` is not a control. */
unsigned ce_control_device(ce_control control);

/** Loads a bindings file of up to 1 MiB. Each action gets the bindings that the file lists for it,
 * or otherwise its defaults. Lines for actions that do not exist yet are kept until those actions
 * are created. If the file has a bad line, the error names that line and nothing changes. A missing
 * file changes nothing and is not an error. */
ce_result ce_bindings_load(ce_context *context, const char *path);

/** Saves the bindings by updating the file atomically. The file's comments and other lines are
 * preserved. If the existing file could not be loaded, it is first copied to "PATH.bad" and a
 * warning is logged. */
ce_result ce_bindings_save(ce_context *context, const char *path);

CE_EXTERN_C_END

#endif
