#include "modules/ui/focus.h"

#include "modules/ui/trail.h"
#include "modules/ui/tree.h"

#include <limits.h>
#include <stdlib.h>

void cei_ui_set_activity(ce_ui *ui, cei_ui_activity activity) {
    ui->focus.activity = activity;
}

void cei_ui_set_held(ce_ui *ui, bool held) {
    ui->focus.held = held;
}

void cei_ui_interrupt(ce_ui *ui) {
    ui->focus.activity = CEI_UI_IDLE;
    ui->focus.held = false;
}

void cei_ui_drop_focus(ce_ui *ui) {
    ui->focus.node = ui->focus.field = 0;
}

bool cei_ui_takes_focus(const ce_ui *ui, const cei_ui_node *node) {
    return node->panel == ui->tree.top && cei_ui_is_control(node) && node->reachable;
}

static void remember(ce_ui *ui, int index) {
    const cei_ui_node *node = cei_ui_at(ui, index);
    cei_ui_memory *memory = cei_ui_memory_of(ui, ui->tree.top);
    ui->focus.node = index;
    memory->kind = node->kind;
    memory->hash = node->hash;
    memory->ordinal = node->ordinal;
    if (!ui->tree.echo) ui->focus.field = node->kind == CEI_UI_FIELD ? index : 0;
}

int cei_ui_entry_of(const ce_ui *ui, int index) {
    const cei_ui_node *list = cei_ui_at(ui, cei_ui_at(ui, index)->parent);
    if (list->kind != CEI_UI_LIST || !list->area.chosen) return index;
    return cei_ui_at(ui, ui->focus.node)->parent == cei_ui_index(ui, list) ? index
                                                                           : list->area.chosen;
}

/* The control with the same label, as when others come and go. Else the one in the same place, as
 * when the language changes. */
void cei_ui_follow_focus(ce_ui *ui) {
    ui->focus.node = 0;
    if (!ui->tree.top) return;
    const cei_ui_memory *memory = cei_ui_memory_of(ui, ui->tree.top);
    int best = 0, least = INT_MAX;
    for (int index = ui->tree.top; index < (int)ui->tree.nodes.count; index++) {
        const cei_ui_node *node = cei_ui_at(ui, index);
        if (!cei_ui_takes_focus(ui, node)) continue;
        const int cost =
            abs(node->ordinal - memory->ordinal) + (node->hash == memory->hash ? 0 : INT_MAX / 2);
        if (cost >= least) continue;
        best = index;
        least = cost;
    }
    const int start = cei_ui_at(ui, ui->tree.top)->sheet.start;
    if (!memory->kind) best = cei_ui_entry_of(ui, start ? start : best);
    if (!ui->tree.echo && least > INT_MAX / 2) cei_ui_interrupt(ui);
    if (!ui->tree.echo && cei_ui_at(ui, best)->kind != memory->kind) cei_ui_interrupt(ui);
    remember(ui, best);
}

void cei_ui_set_focus(ce_ui *ui, int index) {
    if (index == ui->focus.node) return;
    if (!ui->tree.echo) cei_ui_interrupt(ui);
    ui->focus.held = false;
    remember(ui, index);
    cei_ui_cue(ui, CE_UI_CUE_MOVE);
}
