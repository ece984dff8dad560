/* Where the focus is and where it goes. Moves follow the tree and not distances, so that no control
 * can be cut off by how it happens to lie. */
#include "modules/ui/state.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

cei_ui_memory *cei_ui_memory_of(ce_ui *ui, int panel) {
    if (ui->keys.echo && panel == ui->top) return &ui->keys.memory;
    for (size_t i = 0; i < ui->trail_length; i++) {
        if (ui->trail[i].panel == cei_ui_at(ui, panel)->hash) return &ui->trail[i];
    }
    return NULL;
}

bool cei_ui_follow_panel(ce_ui *ui) {
    const size_t before = ui->trail_length;
    const cei_ui_memory *known = ui->top ? cei_ui_memory_of(ui, ui->top) : NULL;
    if (known || !ui->top) {
        ui->trail_length = known ? (size_t)(known - ui->trail) + 1 : 0;
        return ui->trail_length != before;
    }
    if (before == CE_COUNT_OF(ui->trail))
        memmove(ui->trail, ui->trail + 1, --ui->trail_length * sizeof *ui->trail);
    ui->trail[ui->trail_length++] = (cei_ui_memory){.panel = cei_ui_at(ui, ui->top)->hash};
    return true;
}

static bool takes_focus(const ce_ui *ui, const cei_ui_node *node) {
    return node->panel == ui->top && cei_ui_is_control(node) && node->reachable;
}

static void remember(ce_ui *ui, int index) {
    const cei_ui_node *node = cei_ui_at(ui, index);
    cei_ui_memory *memory = cei_ui_memory_of(ui, ui->top);
    ui->focused = index;
    memory->kind = node->kind;
    memory->hash = node->hash;
    memory->ordinal = node->ordinal;
    if (!ui->keys.echo) ui->field = node->kind == CEI_UI_FIELD ? index : 0;
}

/* A list is entered at its chosen item. */
static int entry_of(const ce_ui *ui, int index) {
    const cei_ui_node *list = cei_ui_at(ui, cei_ui_at(ui, index)->parent);
    if (list->kind != CEI_UI_LIST || !list->area.chosen) return index;
    return cei_ui_at(ui, ui->focused)->parent == cei_ui_index(ui, list) ? index : list->area.chosen;
}

/* The control with the same label, as when others come and go. Else the one in the same place, as
 * when the language changes. */
void cei_ui_follow_focus(ce_ui *ui) {
    ui->focused = 0;
    if (!ui->top) return;
    const cei_ui_memory *memory = cei_ui_memory_of(ui, ui->top);
    int best = 0, least = INT_MAX;
    for (int index = ui->top; index < (int)ui->nodes.count; index++) {
        const cei_ui_node *node = cei_ui_at(ui, index);
        if (!takes_focus(ui, node)) continue;
        const int cost =
            abs(node->ordinal - memory->ordinal) + (node->hash == memory->hash ? 0 : INT_MAX / 2);
        if (cost >= least) continue;
        best = index;
        least = cost;
    }
    const int start = cei_ui_at(ui, ui->top)->sheet.start;
    if (!memory->kind) best = entry_of(ui, start ? start : best);
    if (!ui->keys.echo && least > INT_MAX / 2) cei_ui_interrupt(ui);
    if (!ui->keys.echo && cei_ui_at(ui, best)->kind != memory->kind) cei_ui_interrupt(ui);
    remember(ui, best);
}

void cei_ui_set_focus(ce_ui *ui, int index) {
    if (index == ui->focused) return;
    if (!ui->keys.echo) cei_ui_interrupt(ui);
    ui->pointer.held = false;
    remember(ui, index);
    ui->cues |= CE_UI_CUE_MOVE;
}

static ce_result go_to(ce_ui *ui, int index) {
    if (!index) return CE_OK;
    const bool moves = index != ui->focused;
    cei_ui_set_focus(ui, index);
    cei_ui_reveal(ui, index);
    const bool types = moves && index == ui->field && ui->device == CE_DEVICE_KEYBOARD;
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
    const ce_vec2 from = cei_ui_centre(cei_ui_at(ui, ui->focused)->box);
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
    const int body = cei_ui_at(ui, ui->top)->first;
    const ce_rect view = cei_ui_at(ui, body)->box;
    const cei_ui_node *to = cei_ui_at(ui, target);
    if (target) {
        const float apart = fabsf(to->box.y - cei_ui_at(ui, ui->focused)->box.y);
        const bool beyond = step > 0 ? to->box.y > view.y + view.height : to->box.y < view.y;
        if (!beyond || apart < fmaxf(view.height, 3 * ui->theme.control_height)) return false;
    }
    return cei_ui_scroll(ui, body, (float)step * ui->theme.control_height * 1.5f);
}

ce_result cei_ui_move(ce_ui *ui, bool vertical, int step, bool wrap) {
    int target = neighbour(ui, ui->focused, vertical, step);
    if (vertical && read_on(ui, target, step)) return CE_OK;
    if (!target && wrap && vertical) target = enter(ui, ui->top, true, step);
    return go_to(ui, entry_of(ui, target));
}

ce_result cei_ui_leap(ce_ui *ui, int step, int count) {
    const int list = cei_ui_at(ui, ui->focused)->parent;
    const bool in_list = cei_ui_at(ui, list)->kind == CEI_UI_LIST;
    int target = ui->focused, taken = 0;
    for (; taken < count; taken++) {
        const int next = neighbour(ui, target, true, step);
        if (!next || (in_list && cei_ui_at(ui, next)->parent != list)) break;
        target = next;
    }
    if (taken > 0 || in_list) return go_to(ui, target);
    cei_ui_scroll(ui, cei_ui_at(ui, ui->top)->first,
                  (float)step * (float)count * ui->theme.control_height);
    return CE_OK;
}

/* A list is one stop. */
ce_result cei_ui_tab(ce_ui *ui, int step) {
    const cei_ui_node *from = cei_ui_at(ui, ui->focused);
    const int count = (int)ui->nodes.count;
    for (int i = 1; i < count; i++) {
        const int index = (ui->focused + step * i + count) % count;
        const cei_ui_node *node = cei_ui_at(ui, index);
        if (takes_focus(ui, node) && (node->kind != CEI_UI_ITEM || node->parent != from->parent))
            return go_to(ui, entry_of(ui, index));
    }
    return CE_OK;
}
