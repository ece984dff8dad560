#include "input/actions.h"

#include "base/handle.h"

#include <string.h>

_Static_assert(CE_COUNT_OF((ce_action_desc){0}.keys) + CE_COUNT_OF((ce_action_desc){0}.buttons) ==
                   CEI_ACTION_CONTROLS,
               "a binding holds all that a descriptor does");

void cei_actions_init(cei_actions *actions, uint32_t tag) {
    ce_mutex_init(&actions->mutex);
    actions->tag = tag;
}

void cei_actions_deinit(cei_actions *actions) {
    ce_mutex_deinit(&actions->mutex);
}

static ce_result bind(const ce_action_desc *desc, cei_binding *binding) {
    for (size_t i = 0; i < CE_COUNT_OF(desc->keys); i++) {
        if ((unsigned)desc->keys[i] >= CE_KEY_COUNT)
            return ce_fail(CE_ERROR_ARGUMENT, "the action '%s' has the unknown key %d", desc->name,
                           (int)desc->keys[i]);
        if (desc->keys[i]) binding->controls[binding->count++] = (uint16_t)desc->keys[i];
    }
    for (size_t i = 0; i < CE_COUNT_OF(desc->buttons); i++) {
        if ((unsigned)desc->buttons[i] >= CE_BUTTON_COUNT)
            return ce_fail(CE_ERROR_ARGUMENT, "the action '%s' has the unknown button %d",
                           desc->name, (int)desc->buttons[i]);
        if (desc->buttons[i])
            binding->controls[binding->count++] = (uint16_t)(CE_KEY_COUNT + desc->buttons[i]);
    }
    return CE_OK;
}

static uint64_t find(const cei_actions *actions, const char *name) {
    for (uint32_t i = 0; i < actions->bindings.size; i++) {
        const uint64_t action = actions->bindings.items[i].action;
        if (action && strcmp(actions->names[i], name) == 0) return action;
    }
    return 0;
}

static ce_result add(cei_actions *actions, const char *name, cei_binding *binding) {
    if (find(actions, name))
        return ce_fail(CE_ERROR_ARGUMENT, "there is already an action named '%s'", name);
    cei_bindings *bindings = &actions->bindings;
    for (uint32_t i = 0; i < CE_ACTION_LIMIT; i++) {
        if (bindings->items[i].action || actions->generations[i] == CEI_LAST_GENERATION) continue;
        binding->action = cei_handle_make(i, actions->tag, actions->generations[i]++);
        bindings->items[i] = *binding;
        memcpy(actions->names[i], name, strlen(name) + 1);
        if (i == bindings->size) bindings->size++;
        bindings->version++;
        return CE_OK;
    }
    return ce_fail(CE_ERROR_LIMIT, "the action '%s' is one more than the limit of %d", name,
                   CE_ACTION_LIMIT);
}

ce_result cei_actions_create(cei_actions *actions, const ce_action_desc *desc, ce_action *action) {
    if (!desc->name || !desc->name[0] || strlen(desc->name) >= sizeof actions->names[0])
        return ce_fail(CE_ERROR_ARGUMENT, "an action needs a name of 1 to %zu bytes, not '%s'",
                       sizeof actions->names[0] - 1, desc->name ? desc->name : "");
    cei_binding binding = {0};
    CE_TRY(bind(desc, &binding));
    ce_mutex_lock(&actions->mutex);
    const ce_result result = add(actions, desc->name, &binding);
    ce_mutex_unlock(&actions->mutex);
    action->id = binding.action;
    return result;
}

ce_result cei_actions_find(cei_actions *actions, const char *name, ce_action *action) {
    ce_mutex_lock(&actions->mutex);
    action->id = find(actions, name);
    ce_mutex_unlock(&actions->mutex);
    return action->id ? CE_OK : ce_fail(CE_ERROR_NOT_FOUND, "no action is named '%s'", name);
}

ce_result cei_actions_release(cei_actions *actions, ce_action action) {
    if (action.id == 0) return CE_OK;
    const uint32_t index = cei_handle_index(action.id);
    if (cei_handle_tag(action.id) != actions->tag || index >= CE_ACTION_LIMIT)
        return ce_fail(CE_ERROR_FOREIGN_HANDLE, "the action is not from this context");
    ce_mutex_lock(&actions->mutex);
    const bool live = actions->bindings.items[index].action == action.id;
    if (live) {
        actions->bindings.items[index] = (cei_binding){0};
        actions->bindings.version++;
    }
    ce_mutex_unlock(&actions->mutex);
    return live ? CE_OK : ce_fail(CE_ERROR_STALE_HANDLE, "the action was already released");
}

void cei_actions_copy_bindings(cei_actions *actions, cei_bindings *copy) {
    ce_mutex_lock(&actions->mutex);
    if (copy->version != actions->bindings.version) *copy = actions->bindings;
    ce_mutex_unlock(&actions->mutex);
}
