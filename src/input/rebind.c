/* Reading and changing the bindings of a context's actions. */
#include "input/actions.h"

#include <string.h>

static void bind(cei_actions *actions, uint32_t index, const cei_binding_list *bindings) {
    cei_route *route = &actions->routes.actions[index];
    if (cei_binding_list_equal(&route->bindings, bindings)) return;
    route->bindings = *bindings;
    route->revision++;
    actions->routes.version++;
}

static ce_result make_list(const cei_actions *actions, uint32_t index, const ce_binding *bindings,
                           size_t count, cei_binding_list *list) {
    for (size_t i = 0; i < count; i++) {
        const ce_result result =
            cei_binding_list_add(list, actions->routes.actions[index].kind, bindings[i]);
        CE_TRY(cei_action_blame(result, actions->records[index].name));
    }
    return CE_OK;
}

ce_result cei_action_get_info(const cei_actions *actions, ce_action action, ce_action_info *info) {
    uint32_t index = 0;
    CE_TRY(cei_action_resolve(actions, action, &index));
    const cei_route *route = &actions->routes.actions[index];
    const cei_action_record *record = &actions->records[index];
    *info =
        (ce_action_info){.kind = route->kind,
                         .map = {actions->routes.maps[route->map].id},
                         .player = route->player,
                         .dead_zone = route->dead_zone,
                         .changed = !cei_binding_list_equal(&route->bindings, &record->defaults),
                         .binding_count = route->bindings.count};
    memcpy(info->name, record->name, strlen(record->name));
    memcpy(info->bindings, route->bindings.items, route->bindings.count * sizeof(ce_binding));
    return CE_OK;
}

ce_result cei_action_set_bindings(cei_actions *actions, ce_action action,
                                  const ce_binding *bindings, size_t count) {
    uint32_t index = 0;
    CE_TRY(cei_action_resolve(actions, action, &index));
    cei_binding_list list = {0};
    CE_TRY(make_list(actions, index, bindings, count, &list));
    bind(actions, index, &list);
    return CE_OK;
}

ce_result cei_action_rebind(cei_actions *actions, ce_action action, size_t index,
                            const ce_binding *binding) {
    ce_action_info info = {0};
    CE_TRY(cei_action_get_info(actions, action, &info));
    if (index > info.binding_count || (index == info.binding_count && !binding))
        return ce_fail(CE_ERROR_ARGUMENT, "the action '%s' has %zu bindings, and none at index %zu",
                       info.name, info.binding_count, index);
    ce_binding bindings[CE_BINDING_LIMIT + 1];
    size_t count = 0;
    for (size_t i = 0; i <= info.binding_count; i++) {
        if (i == index && binding) bindings[count++] = *binding;
        if (i != index && i < info.binding_count) bindings[count++] = info.bindings[i];
    }
    return cei_action_set_bindings(actions, action, bindings, count);
}

ce_result cei_action_reset(cei_actions *actions, ce_action action) {
    uint32_t index = 0;
    CE_TRY(cei_action_resolve(actions, action, &index));
    bind(actions, index, &actions->records[index].defaults);
    return CE_OK;
}

static bool may_both_hear(const cei_routes *routes, const cei_route *a, const cei_route *b,
                          ce_control control) {
    if (control >= CE_PAD_SOUTH && a->player && b->player && a->player != b->player) return false;
    return a->map == b->map || routes->maps[a->map].desc.scope == CE_ACTION_SCOPE_GLOBAL ||
           routes->maps[b->map].desc.scope == CE_ACTION_SCOPE_GLOBAL;
}

ce_result cei_action_find_conflicts(const cei_actions *actions, ce_action action,
                                    const ce_binding *binding, ce_conflict *conflicts,
                                    size_t capacity, size_t *count) {
    uint32_t index = 0;
    CE_TRY(cei_action_resolve(actions, action, &index));
    cei_binding_list wanted = {0};
    CE_TRY(make_list(actions, index, binding, 1, &wanted));
    const cei_routes *routes = &actions->routes;
    for (const cei_route *other = routes->actions; other < routes->actions + routes->size;
         other++) {
        if (!may_both_hear(routes, &routes->actions[index], other, binding->control)) continue;
        for (size_t i = 0; i < other->bindings.count; i++) {
            if (!cei_bindings_clash(&wanted.items[0], &other->bindings.items[i])) continue;
            if (*count < capacity) conflicts[*count] = (ce_conflict){{other->action}, i};
            ++*count;
        }
    }
    return CE_OK;
}

/* What the action's bindings would be with these entries. */
static ce_result merge(const cei_actions *actions, uint32_t index, const cei_entries *entries,
                       cei_binding_list *bindings, size_t *line) {
    const cei_action_record *record = &actions->records[index];
    *bindings = record->defaults;
    return cei_action_blame(cei_entries_apply(entries, record->name,
                                              actions->routes.actions[index].kind, bindings, line),
                            record->name);
}

ce_result cei_bindings_check(const cei_actions *actions, const cei_entries *entries,
                             const char *path) {
    for (uint32_t i = 0; i < actions->routes.size; i++) {
        cei_binding_list bindings;
        size_t line = 0;
        if (actions->routes.actions[i].action &&
            merge(actions, i, entries, &bindings, &line) != CE_OK)
            return cei_fail_at_line(path, line);
    }
    return CE_OK;
}

void cei_bindings_adopt(cei_actions *actions, cei_entries *entries) {
    for (uint32_t i = 0; i < actions->routes.size; i++) {
        if (!actions->routes.actions[i].action) continue;
        cei_binding_list bindings;
        size_t line = 0;
        merge(actions, i, entries, &bindings, &line);
        bind(actions, i, &bindings);
        cei_entries_remove_action(entries, actions->records[i].name);
    }
    cei_entries_free(&actions->kept);
    actions->kept = *entries;
    *entries = (cei_entries){.allocator = entries->allocator};
}

ce_result cei_bindings_collect(const cei_actions *actions, cei_entries *entries) {
    for (uint32_t i = 0; i < actions->routes.size; i++) {
        const cei_route *route = &actions->routes.actions[i];
        if (route->action)
            CE_TRY(cei_entries_add_action(entries, actions->records[i].name, route->kind,
                                          &route->bindings));
    }
    for (size_t i = 0; i < actions->kept.list.count; i++)
        CE_TRY(cei_entries_add(entries, &actions->kept.list.items[i]));
    return CE_OK;
}
