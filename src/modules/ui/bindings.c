/* The binding row: showing an action's bindings, and listening for new ones. */
#include "modules/ui/bindings.h"

#include "base/check.h"
#include "modules/ui/focus.h"
#include "modules/ui/tree.h"

#include <string.h>

static ce_result check_row(const ce_ui *ui, const ce_ui_binding_desc *desc, ce_action_info *info) {
    CEI_REQUIRE_AS(desc, "ce_ui_binding: desc");
    CE_TRY(ce_action_get_info(ui->context, desc->action, info));
    const unsigned direction = desc->direction;
    const ce_action_kind kind = direction == CE_DIRECTION_NONE       ? CE_ACTION_BUTTON
                                : direction <= CE_DIRECTION_POSITIVE ? CE_ACTION_AXIS
                                                                     : CE_ACTION_VECTOR;
    if (kind != info->kind || direction > CE_DIRECTION_DOWN)
        return ce_fail(CE_ERROR_ARGUMENT, "ce_ui_binding: the action '%s' has no direction %u",
                       info->name, direction);
    return CE_OK;
}

static int find_binding(const ce_action_info *info, ce_direction direction, const unsigned *slots,
                        int slot) {
    int earlier = 0;
    for (int i = 0; i < slot; i++) earlier += slots[i] == slots[slot];
    for (int i = 0; i < (int)info->binding_count; i++) {
        const ce_binding *binding = &info->bindings[i];
        if (binding->direction == direction && ce_control_device(binding->control) & slots[slot] &&
            earlier-- == 0)
            return i;
    }
    return -1;
}

static size_t keep_name(ce_ui *ui, const ce_binding *binding) {
    const ce_control controls[] = {binding->with[0], binding->with[1], binding->with[2],
                                   binding->control};
    const ce_ui_theme *theme = &ui->theme;
    const size_t start = ui->tree.strings.count;
    for (size_t i = 0; i < CE_COUNT_OF(controls); i++) {
        if (!controls[i]) continue;
        const ce_label label = ce_control_label(ui->context, controls[i]);
        const char *name =
            theme->name_control ? theme->name_control(theme->self, controls[i]) : NULL;
        const size_t part = cei_ui_keep(ui, name && *name ? name : label.text);
        if (!part) return 0;
        if (part > start)
            ui->tree.strings.items[part - 1] = '+'; /* Over the terminator before it. */
    }
    return start;
}

bool ce_ui_binding(ce_ui *ui, const char *label, const ce_ui_binding_desc *desc) {
    static const unsigned usual[CE_COUNT_OF(desc->slots)] = {CE_DEVICE_KEYBOARD | CE_DEVICE_MOUSE,
                                                             CE_DEVICE_PAD};
    ce_action_info info;
    if (!cei_ui_enter(ui, __func__)) return false;
    const ce_result result = check_row(ui, desc, &info);
    cei_ui_check(ui, result);
    if (result != CE_OK) return false;
    const unsigned *slots = desc->slots[0] ? desc->slots : usual;
    cei_ui_begin(ui, CEI_UI_ROW);
    cei_ui_node *caption = cei_ui_add(ui, CEI_UI_CAPTION, label);
    if (!caption) return false;
    int count = 1;
    while (count < (int)CE_COUNT_OF(usual) && slots[count]) count++;
    caption->weight = 0.8f * (float)count;

    bool used = false;
    for (int i = 0; i < count; i++) {
        cei_ui_node *node = cei_ui_add(ui, CEI_UI_SLOT, label);
        if (!node) return used;
        const int index = find_binding(&info, desc->direction, slots, i);
        node->slot.action = desc->action;
        node->slot.direction = desc->direction;
        node->slot.devices = slots[i];
        node->slot.binding = index;
        node->hash = cei_ui_hash((uint64_t)desc->direction * 4 + (uint64_t)i, info.name);
        if (index >= 0) node->text = keep_name(ui, &info.bindings[index]);
        used |= cei_ui_take_signal(ui, node);
    }
    ce_ui_end(ui);
    return used;
}

static void tell_of_change(ce_ui *ui) {
    cei_ui_send(ui, ui->focus.node, CE_UI_CUE_CHANGE, (cei_ui_signal){0});
}

ce_result cei_ui_unbind(ce_ui *ui) {
    const cei_ui_node *node = cei_ui_at(ui, ui->focus.node);
    if (node->slot.binding < 0) return CE_OK;
    tell_of_change(ui);
    return ce_action_rebind(ui->context, node->slot.action, (size_t)node->slot.binding, NULL);
}

/* Another slot of the panel that shows the binding, or NULL. One that the player cannot see and
 * put right is never changed. */
static const cei_ui_node *slot_of(const ce_ui *ui, ce_conflict conflict) {
    for (int index = ui->tree.top; index < (int)ui->tree.nodes.count; index++) {
        const cei_ui_node *node = cei_ui_at(ui, index);
        if (node->kind == CEI_UI_SLOT && node->panel == ui->tree.top && node->reachable &&
            node->slot.action.id == conflict.action.id && node->slot.binding == (int)conflict.index)
            return node;
    }
    return NULL;
}

static void take_controls(ce_binding *binding, const ce_binding *from) {
    binding->control = from->control;
    memcpy(binding->with, from->with, sizeof binding->with);
}

/* Gives a slot the control that the one with the focus had, or else empties it. */
static ce_result hand_over(const ce_ui *ui, const cei_ui_node *other, const ce_binding *old) {
    ce_action_info info;
    CE_TRY(ce_action_get_info(ui->context, other->slot.action, &info));
    ce_binding *binding = &info.bindings[other->slot.binding];
    take_controls(binding, old);
    const bool aims = old->control >= CE_POINTER_LEFT && old->control <= CE_POINTER_DOWN;
    const bool fits = ce_control_device(old->control) & other->slot.devices && !aims;
    return ce_action_rebind(ui->context, other->slot.action, (size_t)other->slot.binding,
                            fits ? binding : NULL);
}

static ce_result bind(ce_ui *ui, const ce_binding *heard) {
    const cei_ui_node *node = cei_ui_at(ui, ui->focus.node);
    const ce_action action = node->slot.action;
    const int index = node->slot.binding;
    ce_action_info info;
    CE_TRY(ce_action_get_info(ui->context, action, &info));
    if (index < 0 && info.binding_count == CE_BINDING_LIMIT) {
        cei_ui_cue(ui, CE_UI_CUE_REFUSE);
        return CE_OK;
    }
    const ce_binding old =
        index < 0 ? (ce_binding){.direction = node->slot.direction} : info.bindings[index];
    ce_binding binding = old;
    take_controls(&binding, heard);
    ce_conflict conflicts[CE_ACTION_LIMIT];
    size_t count = 0;
    CE_TRY(ce_action_find_conflicts(ui->context, action, &binding, conflicts,
                                    CE_COUNT_OF(conflicts), &count));
    tell_of_change(ui);

    /* Replacing comes first and adding last, with removals backwards, so every index holds. */
    if (index >= 0) CE_TRY(ce_action_rebind(ui->context, action, (size_t)index, &binding));
    for (size_t i = count < CE_COUNT_OF(conflicts) ? count : CE_COUNT_OF(conflicts); i-- > 0;) {
        const cei_ui_node *other = slot_of(ui, conflicts[i]);
        const bool own = conflicts[i].action.id == action.id && (int)conflicts[i].index == index;
        if (other && !own) CE_TRY(hand_over(ui, other, &old));
    }
    if (index >= 0) return CE_OK;
    CE_TRY(ce_action_get_info(ui->context, action, &info));
    return ce_action_rebind(ui->context, action, info.binding_count, &binding);
}

void cei_ui_start_listening(ce_ui *ui) {
    cei_ui_set_activity(ui, CEI_UI_LISTENING);
    cei_ui_set_held(ui, false);
    ui->bindings.last_key = CE_KEY_NONE;
}

ce_result cei_ui_listen(ce_ui *ui, const ce_event *event) {
    /* Letting go of a modifier that was down before the slot listened chooses nothing. */
    if (event->type == CE_EVENT_KEY && !event->repeat) {
        if (event->down) ui->bindings.last_key = event->key;
        if (event->key != ui->bindings.last_key) return CE_OK;
    }
    ce_binding heard = {0};
    const ce_listening answer =
        ce_event_listen(event, cei_ui_at(ui, ui->focus.node)->slot.devices, &heard);
    if (answer == CE_LISTENING_WAITS) return CE_OK;
    cei_ui_set_activity(ui, CEI_UI_IDLE);
    if (answer == CE_LISTENING_HEARD) return bind(ui, &heard);
    cei_ui_cue(ui, CE_UI_CUE_BACK);
    return CE_OK;
}
