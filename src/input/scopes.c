/* What decides who hears a device: action maps and the focus stack. */
#include "input/actions.h"

#include "base/handle.h"

#include <string.h>

ce_result cei_action_map_resolve(const cei_actions *actions, ce_action_map map, uint32_t *index) {
    *index = 0;
    if (map.id == 0) return CE_OK;
    const uint32_t place = cei_handle_index(map.id) - CEI_FIRST_MAP_INDEX;
    if (cei_handle_tag(map.id) != actions->tag || place > CE_ACTION_MAP_LIMIT)
        return ce_fail(CE_ERROR_FOREIGN_HANDLE, "the action map is not from this context");
    if (actions->routes.maps[place].id != map.id)
        return ce_fail(CE_ERROR_STALE_HANDLE, "the action map was already released");
    *index = place;
    return CE_OK;
}

ce_result cei_action_map_create(cei_actions *actions, const ce_action_map_desc *desc,
                                ce_action_map *map) {
    if ((unsigned)desc->scope > CE_ACTION_SCOPE_GLOBAL)
        return ce_fail(CE_ERROR_ARGUMENT, "the scope %d is unknown", (int)desc->scope);
    for (uint32_t i = 1; i <= CE_ACTION_MAP_LIMIT; i++) {
        uint32_t *generation = &actions->map_generations[i];
        if (actions->routes.maps[i].id || *generation == CEI_LAST_GENERATION) continue;
        map->id = cei_handle_make(CEI_FIRST_MAP_INDEX + i, actions->tag, (*generation)++);
        actions->routes.maps[i] = (cei_action_map){map->id, *desc};
        actions->routes.version++;
        return CE_OK;
    }
    return ce_fail(CE_ERROR_LIMIT, "the action map is one more than the limit of %d",
                   CE_ACTION_MAP_LIMIT);
}

ce_result cei_action_map_enable(cei_actions *actions, ce_action_map map, bool enabled) {
    uint32_t index = 0;
    CE_TRY(cei_action_map_resolve(actions, map, &index));
    bool *disabled = &actions->routes.maps[index].desc.disabled;
    actions->routes.version += *disabled == enabled;
    *disabled = !enabled;
    return CE_OK;
}

ce_result cei_action_map_release(cei_actions *actions, ce_action_map map) {
    uint32_t index = 0;
    CE_TRY(cei_action_map_resolve(actions, map, &index));
    if (index == 0) return CE_OK;
    for (uint32_t i = 0; i < actions->routes.size; i++) {
        if (actions->routes.actions[i].map == index)
            return ce_fail(CE_ERROR_STATE, "the action map still has the action '%s'",
                           actions->records[i].name);
    }
    actions->routes.maps[index] = (cei_action_map){0};
    actions->routes.version++;
    return CE_OK;
}

ce_result cei_focus_push(cei_actions *actions, const ce_focus_desc *desc, ce_focus *focus) {
    cei_routes *routes = &actions->routes;
    uint32_t map = 0;
    CE_TRY(cei_action_map_resolve(actions, desc->map, &map));
    if (map != 0 && routes->maps[map].desc.scope != CE_ACTION_SCOPE_FOCUS)
        return ce_fail(CE_ERROR_ARGUMENT, "the map of a focus must be of CE_ACTION_SCOPE_FOCUS");
    if (desc->devices > CE_DEVICE_ALL)
        return ce_fail(CE_ERROR_ARGUMENT, "the devices %u are unknown", desc->devices);
    CE_TRY(cei_player_check(desc->player));
    if (routes->depth == CE_FOCUS_LIMIT)
        return ce_fail(CE_ERROR_LIMIT,
                       "the focus is one more than the limit of %d: is each popped?",
                       CE_FOCUS_LIMIT);
    const uint32_t number = actions->pushes++;
    focus->id = cei_handle_make(CEI_FIRST_FOCUS_INDEX + number / CEI_LAST_GENERATION, actions->tag,
                                number % CEI_LAST_GENERATION);
    cei_focus *top = &routes->stack[routes->depth++];
    for (; !desc->on_top && top > routes->stack && top[-1].desc.on_top; top--) *top = top[-1];
    *top = (cei_focus){.id = focus->id, .desc = *desc};
    if (!top->desc.devices) top->desc.devices = CE_DEVICE_ALL;
    routes->version++;
    return CE_OK;
}

static ce_result find_focus(const cei_actions *actions, ce_focus focus, size_t *index) {
    if (focus.id == 0) return ce_fail(CE_ERROR_NULL_HANDLE, "the focus is null");
    if (cei_handle_tag(focus.id) != actions->tag ||
        cei_handle_index(focus.id) < CEI_FIRST_FOCUS_INDEX)
        return ce_fail(CE_ERROR_FOREIGN_HANDLE, "the focus is not from this context");
    for (*index = 0; *index < actions->routes.depth; ++*index) {
        if (actions->routes.stack[*index].id == focus.id) return CE_OK;
    }
    return ce_fail(CE_ERROR_STALE_HANDLE, "the focus was already popped");
}

ce_result cei_focus_pop(cei_actions *actions, ce_focus focus) {
    if (focus.id == 0) return CE_OK;
    size_t i = 0;
    CE_TRY(find_focus(actions, focus, &i));
    cei_routes *routes = &actions->routes;
    routes->depth--;
    memmove(routes->stack + i, routes->stack + i + 1, (routes->depth - i) * sizeof(cei_focus));
    routes->version++;
    return CE_OK;
}

ce_result cei_focus_set_exclusive(cei_actions *actions, ce_focus focus, bool exclusive) {
    size_t index = 0;
    CE_TRY(find_focus(actions, focus, &index));
    ce_focus_desc *desc = &actions->routes.stack[index].desc;
    actions->routes.version += desc->exclusive != exclusive;
    desc->exclusive = exclusive;
    return CE_OK;
}

ce_result cei_focus_set_areas(cei_actions *actions, ce_focus focus, const ce_rect *areas,
                              size_t count) {
    size_t index = 0;
    CE_TRY(find_focus(actions, focus, &index));
    if (count > CE_FOCUS_AREA_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a focus has %zu areas, and the limit is %d", count,
                       CE_FOCUS_AREA_LIMIT);
    cei_focus *kept = &actions->routes.stack[index];
    const size_t size = areas ? count * sizeof *areas : 0;
    if (kept->confined == (areas != NULL) && kept->area_count * sizeof *areas == size &&
        (size == 0 || memcmp((const char *)kept->areas, (const char *)areas, size) == 0))
        return CE_OK;
    kept->confined = areas != NULL;
    kept->area_count = size / sizeof *areas;
    if (size > 0) memcpy(kept->areas, areas, size);
    actions->routes.version++;
    return CE_OK;
}
