/* The calls of the input headers that need only the context's own tables. */
#include "base/check.h"
#include "context/context.h"

static cei_actions *lock(ce_context *context) {
    ce_mutex_lock(&context->actions.mutex);
    return &context->actions;
}

static ce_result unlock(ce_context *context, ce_result result) {
    ce_mutex_unlock(&context->actions.mutex);
    return result;
}

ce_result ce_action_create(ce_context *context, const ce_action_desc *desc, ce_action *action) {
    CEI_REQUIRE(action);
    action->id = 0;
    CEI_REQUIRE(context);
    CEI_REQUIRE(desc);
    cei_error misfit = {0};
    CE_TRY(unlock(context, cei_action_create(lock(context), desc, action, &misfit)));
    if (misfit.result != CE_OK)
        ce_report_warning(context, "the player's bindings do not suit %s; it has its defaults",
                          misfit.message);
    return CE_OK;
}

ce_result ce_action_find(ce_context *context, const char *name, ce_action *action) {
    CEI_REQUIRE(action);
    action->id = 0;
    CEI_REQUIRE(context);
    CEI_REQUIRE(name);
    const uint32_t index = cei_action_named(lock(context), name);
    if (index == CE_ACTION_LIMIT)
        return unlock(context, ce_fail(CE_ERROR_NOT_FOUND, "no action is named '%s'", name));
    action->id = context->actions.routes.actions[index].action;
    return unlock(context, CE_OK);
}

ce_result ce_action_destroy(ce_context *context, ce_action action) {
    CEI_REQUIRE(context);
    return unlock(context, cei_action_release(lock(context), &context->desc.allocator, action));
}

ce_result ce_action_set_dead_zone(ce_context *context, ce_action action, float dead_zone) {
    CEI_REQUIRE(context);
    return unlock(context, cei_action_set_dead_zone(lock(context), action, dead_zone));
}

ce_result ce_action_map_create(ce_context *context, const ce_action_map_desc *desc,
                               ce_action_map *map) {
    CEI_REQUIRE(map);
    map->id = 0;
    CEI_REQUIRE(context);
    return unlock(
        context, cei_action_map_create(lock(context), desc ? desc : &(ce_action_map_desc){0}, map));
}

ce_result ce_action_map_enable(ce_context *context, ce_action_map map, bool enabled) {
    CEI_REQUIRE(context);
    return unlock(context, cei_action_map_enable(lock(context), map, enabled));
}

ce_result ce_action_map_destroy(ce_context *context, ce_action_map map) {
    CEI_REQUIRE(context);
    return unlock(context, cei_action_map_release(lock(context), map));
}

ce_result ce_focus_push(ce_context *context, const ce_focus_desc *desc, ce_focus *focus) {
    CEI_REQUIRE(focus);
    focus->id = 0;
    CEI_REQUIRE(context);
    return unlock(context, cei_focus_push(lock(context), desc ? desc : &(ce_focus_desc){0}, focus));
}

ce_result ce_focus_pop(ce_context *context, ce_focus focus) {
    CEI_REQUIRE(context);
    return unlock(context, cei_focus_pop(lock(context), focus));
}

ce_result ce_focus_set_exclusive(ce_context *context, ce_focus focus, bool exclusive) {
    CEI_REQUIRE(context);
    return unlock(context, cei_focus_set_exclusive(lock(context), focus, exclusive));
}

ce_result ce_focus_set_areas(ce_context *context, ce_focus focus, const ce_rect *areas,
                             size_t count) {
    CEI_REQUIRE(context);
    return unlock(context, cei_focus_set_areas(lock(context), focus, areas, count));
}

ce_result ce_input_inject(ce_context *context, const ce_event *event) {
    CEI_REQUIRE(context);
    CEI_REQUIRE(event);
    if (context->ended) return ce_fail(CE_ERROR_STATE, "%s: the run has ended", __func__);
    const size_t pad_limit = CE_PLAYER_LIMIT - (lock(context)->routes.keyboard_player != 0);
    unlock(context, CE_OK);
    return cei_blame_call(__func__, cei_backlog_inject(&context->backlog, event, pad_limit));
}

ce_result ce_touch_add_stick(ce_context *context, const ce_touch_stick_desc *desc) {
    CEI_REQUIRE(context);
    CEI_REQUIRE(desc);
    return unlock(context, cei_touch_add_stick(lock(context), desc));
}

ce_result ce_touch_add_button(ce_context *context, const ce_touch_button_desc *desc) {
    CEI_REQUIRE(context);
    CEI_REQUIRE(desc);
    return unlock(context, cei_touch_add_button(lock(context), desc));
}

ce_result ce_touch_remove_controls(ce_context *context) {
    CEI_REQUIRE(context);
    return unlock(context, cei_touch_remove_controls(lock(context)));
}

ce_result ce_pad_swap_players(ce_context *context, int player, int other_player) {
    CEI_REQUIRE(context);
    return unlock(context, cei_swap_players(lock(context), player, other_player));
}

ce_result ce_keyboard_set_player(ce_context *context, int player) {
    CEI_REQUIRE(context);
    return unlock(context, cei_keyboard_set_player(lock(context), player));
}

int ce_player_join(ce_context *context, const ce_input *input, int max_players) {
    if (!context || !input) return 0;
    const int player = cei_player_join(lock(context), input, max_players);
    unlock(context, CE_OK);
    return player;
}

ce_result ce_player_leave(ce_context *context, int player) {
    CEI_REQUIRE(context);
    return unlock(context, cei_player_leave(lock(context), player));
}

ce_result ce_pad_rumble(ce_context *context, int player, float heavy, float light, float seconds) {
    CEI_REQUIRE(context);
    CE_TRY(cei_player_check(player));
    if (!(heavy >= 0 && heavy <= 1 && light >= 0 && light <= 1 && seconds >= 0 && seconds <= 60))
        return ce_report_problem(
            context,
            ce_fail(CE_ERROR_ARGUMENT,
                    "%s: a rumble of %g and %g for %g seconds is not from 0 to 1 for up to 60",
                    __func__, (double)heavy, (double)light, (double)seconds));
    if (!context->replay.plays)
        cei_motors_run(&context->motors, player, heavy, light,
                       (int64_t)((double)seconds * CE_SECOND));
    return CE_OK;
}

ce_result ce_action_get_info(ce_context *context, ce_action action, ce_action_info *info) {
    CEI_REQUIRE(info);
    *info = (ce_action_info){0};
    CEI_REQUIRE(context);
    return unlock(context, cei_action_get_info(lock(context), action, info));
}

size_t ce_action_list(ce_context *context, ce_action *actions, size_t capacity) {
    if (!context) return 0;
    const cei_routes *routes = &lock(context)->routes;
    size_t count = 0;
    for (uint32_t i = 0; i < routes->size; i++) {
        if (!routes->actions[i].action) continue;
        if (actions && count < capacity) actions[count].id = routes->actions[i].action;
        count++;
    }
    unlock(context, CE_OK);
    return count;
}

ce_result ce_action_set_bindings(ce_context *context, ce_action action, const ce_binding *bindings,
                                 size_t count) {
    CEI_REQUIRE(context);
    if (count > 0) CEI_REQUIRE(bindings);
    return unlock(context, cei_action_set_bindings(lock(context), action, bindings, count));
}

ce_result ce_action_rebind(ce_context *context, ce_action action, size_t index,
                           const ce_binding *binding) {
    CEI_REQUIRE(context);
    return unlock(context, cei_action_rebind(lock(context), action, index, binding));
}

ce_result ce_action_reset(ce_context *context, ce_action action) {
    CEI_REQUIRE(context);
    return unlock(context, cei_action_reset(lock(context), action));
}

ce_result ce_bindings_reset(ce_context *context) {
    CEI_REQUIRE(context);
    cei_bindings_adopt(lock(context), &(cei_entries){.allocator = &context->desc.allocator});
    return unlock(context, CE_OK);
}

ce_result ce_action_find_conflicts(ce_context *context, ce_action action, const ce_binding *binding,
                                   ce_conflict *conflicts, size_t capacity, size_t *count) {
    CEI_REQUIRE(count);
    *count = 0;
    CEI_REQUIRE(context);
    CEI_REQUIRE(binding);
    if (capacity > 0) CEI_REQUIRE(conflicts);
    return unlock(context, cei_action_find_conflicts(lock(context), action, binding, conflicts,
                                                     capacity, count));
}

ce_label ce_binding_label(ce_context *context, const ce_binding *binding) {
    if (!context || !binding) return (ce_label){{0}};
    const ce_label label = cei_keyboard_label(&lock(context)->layout, binding);
    unlock(context, CE_OK);
    return label;
}

ce_label ce_control_label(ce_context *context, ce_control control) {
    return ce_binding_label(context, &(ce_binding){.control = control});
}
