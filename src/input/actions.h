/* A context's actions, maps and focus stack. Any thread may use them: all but the first three calls
 * need the mutex held, and mirror the public calls of the same names. */
#ifndef CEI_INPUT_ACTIONS_H
#define CEI_INPUT_ACTIONS_H

#include <ce/log.h>
#include <ce/thread.h>

#include "base/error.h"
#include "input/entries.h"
#include "input/keyboard.h"
#include "input/routes.h"

/* One tag serves all three types of handle, which differ in their indexes. */
enum {
    CEI_FIRST_MAP_INDEX = CE_ACTION_LIMIT,
    CEI_FIRST_FOCUS_INDEX = 1024
};

/* What updates need not know of an action. */
typedef struct cei_action_record {
    char name[CE_ACTION_NAME_SIZE];
    uint32_t generation;
    cei_binding_list defaults;
} cei_action_record;

typedef struct cei_actions {
    ce_mutex mutex;
    ce_mutex saving; /* Held for all of a save, and taken first, so that saves land in order. */
    uint32_t tag;
    cei_routes routes;
    cei_action_record records[CE_ACTION_LIMIT];
    uint32_t map_generations[CE_ACTION_MAP_LIMIT + 1];
    uint32_t pushes;
    uint32_t joined;     /* A bit for each player. */
    cei_entries kept;    /* The player's bindings of actions that do not exist now. */
    cei_keyboard layout; /* As of the latest update. */
} cei_actions;

/* `actions` is zeroed. */
void cei_actions_init(cei_actions *actions, uint32_t tag);
void cei_actions_deinit(cei_actions *actions);

/* Brings `copy` up to date. */
void cei_actions_copy_routes(cei_actions *actions, cei_routes *copy);

/* actions.c */

ce_result cei_action_name_check(cei_words name);

/* Gives the index of a live action. */
ce_result cei_action_resolve(const cei_actions *actions, ce_action action, uint32_t *index);

/* The index of the action, or CE_ACTION_LIMIT if there is none. */
uint32_t cei_action_named(const cei_actions *actions, const char *name);

/* Puts the action's name before the thread's message, if `result` is a failure. */
ce_result cei_action_blame(ce_result result, const char *name);

/* `misfit` tells why the player's bindings were passed over, if they were. */
ce_result cei_action_create(cei_actions *actions, const ce_action_desc *desc, ce_action *action,
                            cei_error *misfit);
ce_result cei_action_release(cei_actions *actions, const ce_allocator *allocator, ce_action action);
ce_result cei_action_set_dead_zone(cei_actions *actions, ce_action action, float dead_zone);

/* scopes.c */

ce_result cei_action_map_resolve(const cei_actions *actions, ce_action_map map, uint32_t *index);
ce_result cei_action_map_create(cei_actions *actions, const ce_action_map_desc *desc,
                                ce_action_map *map);
ce_result cei_action_map_enable(cei_actions *actions, ce_action_map map, bool enabled);
ce_result cei_action_map_release(cei_actions *actions, ce_action_map map);
ce_result cei_focus_push(cei_actions *actions, const ce_focus_desc *desc, ce_focus *focus);
ce_result cei_focus_pop(cei_actions *actions, ce_focus focus);
ce_result cei_focus_set_exclusive(cei_actions *actions, ce_focus focus, bool exclusive);
ce_result cei_focus_set_areas(cei_actions *actions, ce_focus focus, const ce_rect *areas,
                              size_t count);

/* players.c */

ce_result cei_player_check(int player);
ce_result cei_swap_players(cei_actions *actions, int player, int other_player);
ce_result cei_keyboard_set_player(cei_actions *actions, int player);
int cei_player_join(cei_actions *actions, const ce_input *input, int max_players);
ce_result cei_player_leave(cei_actions *actions, int player);

/* on_screen_layout.c */

ce_result cei_touch_add_stick(cei_actions *actions, const ce_touch_stick_desc *desc);
ce_result cei_touch_add_button(cei_actions *actions, const ce_touch_button_desc *desc);
ce_result cei_touch_remove_controls(cei_actions *actions);

/* rebind.c */

ce_result cei_action_get_info(const cei_actions *actions, ce_action action, ce_action_info *info);
ce_result cei_action_set_bindings(cei_actions *actions, ce_action action,
                                  const ce_binding *bindings, size_t count);
ce_result cei_action_rebind(cei_actions *actions, ce_action action, size_t index,
                            const ce_binding *binding);
ce_result cei_action_reset(cei_actions *actions, ce_action action);
ce_result cei_action_find_conflicts(const cei_actions *actions, ce_action action,
                                    const ce_binding *binding, ce_conflict *conflicts,
                                    size_t capacity, size_t *count);

/* Whether each entry of the file at `path` suits its action, if that exists. */
ce_result cei_bindings_check(const cei_actions *actions, const cei_entries *entries,
                             const char *path);

/* Gives every action its entries, or else its defaults, and keeps the other entries. They have been
 * checked, and are taken over. */
void cei_bindings_adopt(cei_actions *actions, cei_entries *entries);

/* Adds the bindings of every action, and the entries that are kept. */
ce_result cei_bindings_collect(const cei_actions *actions, cei_entries *entries);

#endif
