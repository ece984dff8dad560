#include "input/actions.h"

#include "base/handle.h"

#include <string.h>

void cei_actions_init(cei_actions *actions, uint32_t tag) {
    ce_mutex_init(&actions->mutex);
    ce_mutex_init(&actions->saving);
    actions->tag = tag;
    actions->routes.version = 1;
    for (int seat = 0; seat < CE_PLAYER_LIMIT; seat++) actions->routes.players[seat] = seat + 1;
}

void cei_actions_deinit(cei_actions *actions) {
    cei_entries_free(&actions->kept);
    ce_mutex_deinit(&actions->saving);
    ce_mutex_deinit(&actions->mutex);
}

void cei_actions_copy_routes(cei_actions *actions, cei_routes *copy) {
    const cei_routes *routes = &actions->routes;
    ce_mutex_lock(&actions->mutex);
    if (copy->version != routes->version)
        memcpy(copy, routes, offsetof(cei_routes, actions) + routes->size * sizeof(cei_route));
    ce_mutex_unlock(&actions->mutex);
}

ce_result cei_action_name_check(cei_words name) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
    bool valid = name.length > 0 && name.length < CE_ACTION_NAME_SIZE;
    for (size_t i = 0; valid && i < name.length; i++)
        valid = memchr(allowed, name.start[i], sizeof allowed - 1) != NULL;
    if (valid) return CE_OK;
    return ce_fail(
        CE_ERROR_ARGUMENT,
        "an action's name is 1 to %d ASCII letters, digits, '_', '-' and '.', not '%.*s'",
        CE_ACTION_NAME_SIZE - 1, CEI_QUOTE(name));
}

ce_result cei_action_resolve(const cei_actions *actions, ce_action action, uint32_t *index) {
    if (action.id == 0) return ce_fail(CE_ERROR_NULL_HANDLE, "the action is null");
    if (cei_handle_tag(action.id) != actions->tag || cei_handle_index(action.id) >= CE_ACTION_LIMIT)
        return ce_fail(CE_ERROR_FOREIGN_HANDLE, "the action is not from this context");
    *index = cei_handle_index(action.id);
    if (actions->routes.actions[*index].action == action.id) return CE_OK;
    return ce_fail(CE_ERROR_STALE_HANDLE, "the action was already released");
}

uint32_t cei_action_named(const cei_actions *actions, const char *name) {
    const cei_words wanted = cei_words_of(name);
    for (uint32_t i = 0; i < actions->routes.size; i++) {
        if (actions->routes.actions[i].action && cei_words_equal(wanted, actions->records[i].name))
            return i;
    }
    return CE_ACTION_LIMIT;
}

ce_result cei_action_blame(ce_result result, const char *name) {
    return result == CE_OK ? CE_OK
                           : ce_fail(result, "the action '%s': %s", name, ce_error_message());
}

static ce_result check_dead_zone(float dead_zone) {
    if (dead_zone >= 0 && dead_zone <= 0.9f) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the dead zone is %g, and must be from 0 to 0.9",
                   (double)dead_zone);
}

static ce_result add_plain(cei_route *route, ce_control control) {
    if (control == 0) return CE_OK;
    return cei_binding_list_add(&route->bindings, route->kind, (ce_binding){.control = control});
}

static ce_result describe(const cei_actions *actions, const ce_action_desc *desc,
                          cei_route *route) {
    if ((unsigned)desc->kind > CE_ACTION_VECTOR)
        return ce_fail(CE_ERROR_ARGUMENT, "the kind %d is unknown", (int)desc->kind);
    if (desc->player < 0 || desc->player > CE_PLAYER_LIMIT)
        return ce_fail(CE_ERROR_ARGUMENT, "the player is %d, and must be from 0 to %d",
                       desc->player, CE_PLAYER_LIMIT);
    *route = (cei_route){.kind = desc->kind, .player = desc->player};
    if (desc->dead_zone != CE_DEAD_ZONE_NONE)
        route->dead_zone = desc->dead_zone != 0 ? desc->dead_zone : CE_DEAD_ZONE_DEFAULT;
    CE_TRY(check_dead_zone(route->dead_zone));
    CE_TRY(cei_action_map_resolve(actions, desc->map, &route->map));
    for (size_t i = 0; i < CE_COUNT_OF(desc->keys); i++) CE_TRY(add_plain(route, desc->keys[i]));
    for (size_t i = 0; i < CE_COUNT_OF(desc->buttons); i++)
        CE_TRY(add_plain(route, desc->buttons[i]));
    for (size_t i = 0; i < CE_COUNT_OF(desc->pad); i++) CE_TRY(add_plain(route, desc->pad[i]));
    for (size_t i = 0; i < CE_COUNT_OF(desc->bindings); i++) {
        if (desc->bindings[i].control)
            CE_TRY(cei_binding_list_add(&route->bindings, route->kind, desc->bindings[i]));
    }
    return CE_OK;
}

static void take_kept_bindings(cei_actions *actions, uint32_t index, cei_error *misfit) {
    cei_route *route = &actions->routes.actions[index];
    const cei_action_record *record = &actions->records[index];
    size_t line = 0;
    const ce_result result =
        cei_entries_apply(&actions->kept, record->name, route->kind, &route->bindings, &line);
    if (result != CE_OK) cei_error_capture(misfit, cei_action_blame(result, record->name));
    route->revision = !cei_binding_list_equal(&route->bindings, &record->defaults);
    cei_entries_remove_action(&actions->kept, record->name);
}

ce_result cei_action_create(cei_actions *actions, const ce_action_desc *desc, ce_action *action,
                            cei_error *misfit) {
    const char *name = desc->name ? desc->name : "";
    CE_TRY(cei_action_name_check(cei_words_of(name)));
    if (cei_action_named(actions, name) != CE_ACTION_LIMIT)
        return ce_fail(CE_ERROR_ARGUMENT, "there is already an action named '%s'", name);
    cei_route route = {0};
    CE_TRY(cei_action_blame(describe(actions, desc, &route), name));
    cei_routes *routes = &actions->routes;
    for (uint32_t i = 0; i < CE_ACTION_LIMIT; i++) {
        cei_action_record *record = &actions->records[i];
        if (routes->actions[i].action || record->generation == CEI_LAST_GENERATION) continue;
        action->id = route.action = cei_handle_make(i, actions->tag, record->generation++);
        routes->actions[i] = route;
        record->defaults = route.bindings;
        memcpy(record->name, name, strlen(name) + 1);
        take_kept_bindings(actions, i, misfit);
        if (i == routes->size) routes->size++;
        routes->version++;
        return CE_OK;
    }
    return ce_fail(CE_ERROR_LIMIT, "the action '%s' is one more than the limit of %d", name,
                   CE_ACTION_LIMIT);
}

ce_result cei_action_release(cei_actions *actions, const ce_allocator *allocator,
                             ce_action action) {
    if (action.id == 0) return CE_OK;
    uint32_t index = 0;
    CE_TRY(cei_action_resolve(actions, action, &index));
    cei_route *route = &actions->routes.actions[index];
    actions->kept.allocator = allocator;
    if (route->revision > 0)
        CE_TRY(cei_entries_add_action(&actions->kept, actions->records[index].name, route->kind,
                                      &route->bindings));
    *route = (cei_route){0};
    actions->routes.version++;
    return CE_OK;
}

ce_result cei_action_set_dead_zone(cei_actions *actions, ce_action action, float dead_zone) {
    uint32_t index = 0;
    CE_TRY(cei_action_resolve(actions, action, &index));
    CE_TRY(cei_action_blame(check_dead_zone(dead_zone), actions->records[index].name));
    actions->routes.actions[index].dead_zone = dead_zone;
    actions->routes.version++;
    return CE_OK;
}
