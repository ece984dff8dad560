#include "input/binding_list.h"

#include <string.h>

_Static_assert(CE_COUNT_OF((ce_binding){0}.with) == CEI_CHORD_LIMIT, "a chord fits a binding");

const char *cei_direction_name(ce_direction direction) {
    static const char *const names[CEI_DIRECTION_END] = {"",      "negative", "positive", "left",
                                                         "right", "up",       "down"};
    return names[direction];
}

ce_action_kind cei_direction_kind(ce_direction direction) {
    if (direction == CE_DIRECTION_NONE) return CE_ACTION_BUTTON;
    return direction <= CE_DIRECTION_POSITIVE ? CE_ACTION_AXIS : CE_ACTION_VECTOR;
}

ce_result cei_direction_check(ce_direction direction, ce_action_kind kind) {
    static const char *const rules[] = {
        "a button, so its bindings have no direction",
        "an axis, so each binding is negative or positive",
        "a vector, so each binding is left, right, up or down",
    };
    if ((unsigned)direction < CEI_DIRECTION_END && cei_direction_kind(direction) == kind)
        return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "its kind is %s", rules[kind]);
}

int cei_chord_length(const ce_binding *binding) {
    return (binding->with[0] != 0) + (binding->with[1] != 0) + (binding->with[2] != 0);
}

/* Whether one key or button is both. */
static bool overlap(ce_control a, ce_control b) {
    return a == b || cei_either_side(a) == b || a == cei_either_side(b);
}

/* As people write chords: Ctrl, the other modifiers, and then the rest. */
static unsigned rank(ce_control control) {
    const ce_control either = cei_either_side(control);
    if (either == CE_EITHER_CONTROL) return control;
    const bool modifier = either >= CE_EITHER_SHIFT && either <= CE_EITHER_SUPER;
    return (modifier ? either : CEI_CONTROL_END) * CEI_CONTROL_END + control;
}

static ce_result check_control(ce_control control) {
    return ce_control_name(control)
               ? CE_OK
               : ce_fail(CE_ERROR_ARGUMENT, "the control %u is unknown", control);
}

static ce_result add_to_chord(ce_binding *binding, ce_control control) {
    CE_TRY(check_control(control));
    const char *name = ce_control_name(control);
    if (cei_is_motion(control))
        return ce_fail(CE_ERROR_ARGUMENT, "%s cannot be held, so it must end its chord", name);
    if ((control >= CE_PAD_SOUTH) != (binding->control >= CE_PAD_SOUTH))
        return ce_fail(CE_ERROR_ARGUMENT, "%s and %s make no chord: only one is on a gamepad", name,
                       ce_control_name(binding->control));
    int at = cei_chord_length(binding);
    bool twice = overlap(control, binding->control);
    for (int i = 0; i < at; i++) twice |= overlap(control, binding->with[i]);
    if (twice) return ce_fail(CE_ERROR_ARGUMENT, "a chord has %s twice", name);
    for (; at > 0 && rank(binding->with[at - 1]) > rank(control); at--)
        binding->with[at] = binding->with[at - 1];
    binding->with[at] = control;
    return CE_OK;
}

ce_result cei_binding_list_add(cei_binding_list *list, ce_action_kind kind, ce_binding binding) {
    CE_TRY(check_control(binding.control));
    CE_TRY(cei_direction_check(binding.direction, kind));
    if (kind == CE_ACTION_BUTTON && binding.control >= CE_POINTER_LEFT &&
        binding.control <= CE_POINTER_DOWN)
        return ce_fail(CE_ERROR_ARGUMENT, "%s cannot be pressed, so it works no button",
                       ce_control_name(binding.control));
    ce_binding kept = {
        binding.control, binding.direction, binding.scale != 0 ? binding.scale : 1, {0}};
    if (!(kept.scale >= 0.0001f && kept.scale <= 10000))
        return ce_fail(CE_ERROR_ARGUMENT, "the scale is %g, and must be from 0.0001 to 10000",
                       (double)kept.scale);
    for (size_t i = 0; i < CEI_CHORD_LIMIT; i++) {
        if (binding.with[i]) CE_TRY(add_to_chord(&kept, binding.with[i]));
    }
    if (list->count == CE_BINDING_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "it has more bindings than the limit of %d",
                       CE_BINDING_LIMIT);
    size_t at = list->count++;
    for (; at > 0 && list->items[at - 1].direction > kept.direction; at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = kept;
    return CE_OK;
}

bool cei_binding_list_equal(const cei_binding_list *a, const cei_binding_list *b) {
    if (a->count != b->count) return false;
    for (size_t i = 0; i < a->count; i++) {
        const ce_binding *x = &a->items[i];
        const ce_binding *y = &b->items[i];
        if (x->control != y->control || x->direction != y->direction || x->scale != y->scale ||
            memcmp(x->with, y->with, sizeof x->with) != 0)
            return false;
    }
    return true;
}

cei_binding_list cei_binding_list_part(const cei_binding_list *list, ce_direction direction) {
    cei_binding_list part = {0};
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].direction == direction) part.items[part.count++] = list->items[i];
    }
    return part;
}

bool cei_bindings_clash(const ce_binding *a, const ce_binding *b) {
    bool same = overlap(a->control, b->control);
    for (size_t i = 0; i < CEI_CHORD_LIMIT; i++) same &= overlap(a->with[i], b->with[i]);
    return same;
}
