/* Where the focus goes, and using the control that has it. Moves follow the tree and not distances,
 * so that no control can be cut off by how it happens to lie. */
#include "modules/ui/navigation.h"

#include "modules/ui/bindings.h"
#include "modules/ui/controls.h"
#include "modules/ui/field.h"
#include "modules/ui/focus.h"
#include "modules/ui/layout.h"
#include "modules/ui/pad_keys.h"
#include "modules/ui/tree.h"

static ce_result go_to(ce_ui *ui, int index) {
    if (!index) return CE_OK;
    const bool moves = index != ui->focus.node;
    cei_ui_set_focus(ui, index);
    cei_ui_reveal(ui, index);
    const bool types = moves && index == ui->focus.field && ui->events.device == CE_DEVICE_KEYBOARD;
    return types ? cei_ui_field_begin(ui, true) : CE_OK;
}

/* The first node from `index` on, among its siblings, that has a control. */
static int first_reachable(const ce_ui *ui, int index, int step) {
    while (index && !cei_ui_at(ui, index)->reachable)
        index = step > 0 ? cei_ui_at(ui, index)->next : cei_ui_at(ui, index)->previous;
    return index;
}

static int nearest_child(const ce_ui *ui, const cei_ui_node *node, ce_vec2 point) {
    int best = 0;
    float least = INFINITY;
    CEI_UI_EACH_CHILD(ui, node, child) {
        const ce_vec2 offset = ce_vec2_subtract(cei_ui_centre(child->box), point);
        const float distance = node->kind == CEI_UI_ROW ? fabsf(offset.x) - child->box.width / 2
                                                        : fabsf(offset.y) - child->box.height / 2;
        if (!child->reachable || distance > least - 0.01f) continue;
        best = cei_ui_index(ui, child);
        least = distance;
    }
    return best;
}

/* The control that a move from the focus meets first within a node. */
static int enter(const ce_ui *ui, int index, bool vertical, int step) {
    const ce_vec2 from = cei_ui_centre(cei_ui_at(ui, ui->focus.node)->box);
    while (index && !cei_ui_is_control(cei_ui_at(ui, index))) {
        const cei_ui_node *node = cei_ui_at(ui, index);
        index = (node->kind == CEI_UI_ROW) == vertical
                    ? nearest_child(ui, node, from)
                    : first_reachable(ui, step > 0 ? node->first : node->last, step);
    }
    return index;
}

static int neighbour(const ce_ui *ui, int index, bool vertical, int step) {
    for (const cei_ui_node *node = cei_ui_at(ui, index); node->parent;
         node = cei_ui_at(ui, node->parent)) {
        if ((cei_ui_at(ui, node->parent)->kind == CEI_UI_ROW) == vertical) continue;
        const int sibling = first_reachable(ui, step > 0 ? node->next : node->previous, step);
        if (sibling) return enter(ui, sibling, vertical, step);
    }
    return 0;
}

/* Text that lies before the next control, or after the last, scrolls by and is not jumped over. */
static bool read_on(ce_ui *ui, int target, int step) {
    const int body = cei_ui_at(ui, ui->tree.top)->first;
    const ce_rect view = cei_ui_at(ui, body)->box;
    const cei_ui_node *to = cei_ui_at(ui, target);
    if (target) {
        const float apart = fabsf(to->box.y - cei_ui_at(ui, ui->focus.node)->box.y);
        const bool beyond = step > 0 ? to->box.y > view.y + view.height : to->box.y < view.y;
        if (!beyond || apart < fmaxf(view.height, 3 * ui->theme.control_height)) return false;
    }
    return cei_ui_scroll(ui, body, (float)step * ui->theme.control_height * 1.5f);
}

ce_result cei_ui_move(ce_ui *ui, bool vertical, int step, bool wrap) {
    int target = neighbour(ui, ui->focus.node, vertical, step);
    if (vertical && read_on(ui, target, step)) return CE_OK;
    if (!target && wrap && vertical) target = enter(ui, ui->tree.top, true, step);
    return go_to(ui, cei_ui_entry_of(ui, target));
}

ce_result cei_ui_leap(ce_ui *ui, int step, int count) {
    const int list = cei_ui_at(ui, ui->focus.node)->parent;
    const bool in_list = cei_ui_at(ui, list)->kind == CEI_UI_LIST;
    int target = ui->focus.node, taken = 0;
    for (; taken < count; taken++) {
        const int next = neighbour(ui, target, true, step);
        if (!next || (in_list && cei_ui_at(ui, next)->parent != list)) break;
        target = next;
    }
    if (taken > 0 || in_list) return go_to(ui, target);
    cei_ui_scroll(ui, cei_ui_at(ui, ui->tree.top)->first,
                  (float)step * (float)count * ui->theme.control_height);
    return CE_OK;
}

/* A list is one stop. */
ce_result cei_ui_tab(ce_ui *ui, int step) {
    const cei_ui_node *from = cei_ui_at(ui, ui->focus.node);
    const int count = (int)ui->tree.nodes.count;
    for (int i = 1; i < count; i++) {
        const int index = (ui->focus.node + step * i + count) % count;
        const cei_ui_node *node = cei_ui_at(ui, index);
        if (cei_ui_takes_focus(ui, node) &&
            (node->kind != CEI_UI_ITEM || node->parent != from->parent))
            return go_to(ui, cei_ui_entry_of(ui, index));
    }
    return CE_OK;
}

void cei_ui_go_back(ce_ui *ui) {
    if (cei_ui_is_typing(ui)) {
        cei_ui_field_end(ui, false);
    } else {
        cei_ui_send(ui, ui->tree.top, 0, (cei_ui_signal){.control = CE_KEY_ESCAPE});
    }
}

ce_result cei_ui_activate(ce_ui *ui) {
    const cei_ui_node *node = cei_ui_at(ui, ui->focus.node);
    switch (node->kind) {
    case CEI_UI_BUTTON:
    case CEI_UI_ITEM:
        cei_ui_send(ui, ui->focus.node, CE_UI_CUE_ACTIVATE, (cei_ui_signal){0});
        break;
    case CEI_UI_TOGGLE:
        cei_ui_send(ui, ui->focus.node, CE_UI_CUE_CHANGE, (cei_ui_signal){0});
        break;
    case CEI_UI_CHOICE:
        cei_ui_adjust(ui, 1);
        break;
    case CEI_UI_KEY:
        return cei_ui_keys_press(ui, node->character);
    case CEI_UI_SLOT:
        cei_ui_cue(ui, CE_UI_CUE_ACTIVATE);
        cei_ui_start_listening(ui);
        break;
    case CEI_UI_FIELD:
        if (cei_ui_is_typing(ui)) {
            cei_ui_field_end(ui, true);
            break;
        }
        cei_ui_cue(ui, CE_UI_CUE_ACTIVATE);
        if (ui->events.device == CE_DEVICE_PAD) cei_ui_keys_open(ui);
        return cei_ui_field_begin(ui, !cei_ui_has_pad_keys(ui));
    default:
        break;
    }
    return CE_OK;
}
