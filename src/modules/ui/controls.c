/* The calls that describe the simple controls, and how their values change. */
#include "modules/ui/controls.h"

#include <ce/context.h>

#include "modules/ui/tree.h"

#include <limits.h>
#include <stdio.h>

static cei_ui_node *add(ce_ui *ui, const char *function, cei_ui_kind kind, const char *label) {
    return cei_ui_enter(ui, function) ? cei_ui_add(ui, kind, label) : NULL;
}

static bool has(ce_ui *ui, const char *function, const char *name, const void *pointer) {
    if (ui && !pointer)
        cei_ui_check(ui, ce_fail(CE_ERROR_ARGUMENT, "%s: %s is NULL", function, name));
    return pointer != NULL;
}

void ce_ui_label(ce_ui *ui, const char *text) {
    add(ui, __func__, CEI_UI_LABEL, text);
}

void ce_ui_heading(ce_ui *ui, const char *text) {
    add(ui, __func__, CEI_UI_HEADING, text);
}

void ce_ui_space(ce_ui *ui) {
    add(ui, __func__, CEI_UI_SPACE, NULL);
}

bool ce_ui_button(ce_ui *ui, const char *label) {
    return cei_ui_take_signal(ui, add(ui, __func__, CEI_UI_BUTTON, label));
}

bool ce_ui_toggle(ce_ui *ui, const char *label, bool *value) {
    if (!has(ui, __func__, "value", value)) return false;
    cei_ui_node *node = add(ui, __func__, CEI_UI_TOGGLE, label);
    const bool used = cei_ui_take_signal(ui, node);
    if (used) *value = !*value;
    if (node) node->on = *value;
    return used;
}

static ce_result resolve_range(const char *label, ce_ui_slider_desc *range) {
    if (range->min == 0 && range->max == 0) range->max = 1;
    const float span = range->max - range->min;
    if (range->step == 0) range->step = span / 20;
    if (span > 0 && isfinite(span) && range->step > 0 && isfinite(range->step)) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the slider '%s' cannot go from %g to %g in steps of %g",
                   label, (double)range->min, (double)range->max, (double)range->step);
}

bool ce_ui_slider(ce_ui *ui, const char *label, float *value, const ce_ui_slider_desc *desc) {
    if (!has(ui, __func__, "value", value) || !cei_ui_enter(ui, __func__)) return false;
    ce_ui_slider_desc range = desc ? *desc : (ce_ui_slider_desc){0};
    const ce_result resolved = resolve_range(label ? label : "", &range);
    if (!cei_ui_check(ui, ce_report_problem(ui->context, resolved))) return false;
    /* With no range it is shown disabled, so that it cannot change the value. */
    const bool was_disabled = cei_ui_at(ui, ui->tree.open)->disabled;
    if (resolved != CE_OK) range = (ce_ui_slider_desc){0, 1, 1, range.text ? range.text : " "};
    ce_ui_set_enabled(ui, !was_disabled && resolved == CE_OK);
    cei_ui_node *node = cei_ui_add(ui, CEI_UI_SLIDER, label);
    ce_ui_set_enabled(ui, !was_disabled);
    if (!node) return false;
    const bool used = cei_ui_take_signal(ui, node);
    if (used) *value = ui->tree.signal.value;
    node->slider.value = cei_ui_clamp(*value, range.min, range.max);
    node->slider.min = range.min;
    node->slider.max = range.max;
    node->slider.step = range.step;
    char number[32];
    const double shown = node->slider.value;
    if (range.min == 0 && range.max == 1) {
        snprintf(number, sizeof number, "%.0f%%", shown * 100);
    } else {
        snprintf(number, sizeof number, "%.*g", shown == floor(shown) ? 9 : 6, shown);
    }
    node->text = cei_ui_keep(ui, range.text ? range.text : number);
    return used;
}

static double steps_to(const cei_ui_node *node, float value) {
    return ((double)value - node->slider.min) / node->slider.step;
}

static void set_steps(ce_ui *ui, double steps) {
    const cei_ui_node *node = cei_ui_at(ui, ui->focus.node);
    const double step = node->slider.step;
    double exact = fmin(node->slider.min + fmax(steps, 0) * step, node->slider.max);
    /* A step such as 0.1 is not exact, and zero and the end must be. */
    if (steps > 0 && fabs(exact) < step / 1000) exact = 0;
    if (node->slider.max - exact < step / 1000) exact = node->slider.max;
    if ((float)exact != node->slider.value)
        cei_ui_send(ui, ui->focus.node, CE_UI_CUE_CHANGE, (cei_ui_signal){.value = (float)exact});
}

void cei_ui_slide(ce_ui *ui, float fraction) {
    const cei_ui_node *node = cei_ui_at(ui, ui->focus.node);
    const double all = steps_to(node, node->slider.max);
    set_steps(ui, fraction >= 1 ? ceil(all) : round(fraction * all));
}

void cei_ui_adjust(ce_ui *ui, int step) {
    const cei_ui_node *node = cei_ui_at(ui, ui->focus.node);
    if (node->kind == CEI_UI_SLIDER) {
        /* A value between two steps goes to the next on that side. */
        const double steps = steps_to(node, node->slider.value);
        set_steps(ui, step > 0 ? floor(steps + 0.05) + 1 : ceil(steps - 0.05) - 1);
        return;
    }
    const int count = node->choice.count, chosen = node->choice.chosen;
    const int index =
        step > 0 ? (chosen + 1 < count ? chosen + 1 : 0) : (chosen > 0 ? chosen : count) - 1;
    if (count > 0 && index != chosen)
        cei_ui_send(ui, ui->focus.node, CE_UI_CUE_CHANGE, (cei_ui_signal){.index = index});
}

static bool has_items(ce_ui *ui, const char *function, const char *const *items, size_t count) {
    if (!cei_ui_enter(ui, function)) return false;
    if (count > INT_MAX)
        return cei_ui_check(ui,
                            ce_fail(CE_ERROR_LIMIT, "%s: %zu items are too many", function, count));
    return count == 0 || has(ui, function, "items", items);
}

bool ce_ui_choice(ce_ui *ui, const char *label, int *chosen, const char *const *items,
                  size_t count) {
    if (!has(ui, __func__, "chosen", chosen) || !has_items(ui, __func__, items, count))
        return false;
    cei_ui_node *node = cei_ui_add(ui, CEI_UI_CHOICE, label);
    if (!node) return false;
    const bool used = cei_ui_take_signal(ui, node);
    if (used) *chosen = ui->tree.signal.index;
    node->choice.count = (int)count;
    node->choice.chosen = *chosen >= 0 && *chosen < (int)count ? *chosen : -1;
    if (node->choice.chosen >= 0) node->text = cei_ui_keep(ui, items[*chosen]);
    return used;
}

static ce_result number_list(const ce_ui *ui, cei_ui_node *list, int rows) {
    list->area.rows = rows < 1 ? 1 : rows;
    list->area.number = ++cei_ui_at(ui, list->panel)->sheet.lists;
    if (rows < 1)
        CE_TRY(ce_report_problem(
            ui->context,
            ce_fail(CE_ERROR_ARGUMENT, "a list has %d rows and must have at least 1", rows)));
    if (list->area.number > CE_UI_LIST_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a panel has more lists than the limit of %d",
                       CE_UI_LIST_LIMIT);
    return CE_OK;
}

bool ce_ui_list(ce_ui *ui, int rows, int *chosen, const char *const *items, size_t count) {
    if (!has(ui, __func__, "chosen", chosen) || !has_items(ui, __func__, items, count))
        return false;
    cei_ui_node *list = cei_ui_begin(ui, CEI_UI_LIST);
    if (!list || !cei_ui_check(ui, number_list(ui, list, rows))) return false;
    bool used = false;
    for (int i = 0; i < (int)count; i++) {
        cei_ui_node *item = cei_ui_add(ui, CEI_UI_ITEM, items[i]);
        if (!item) return used;
        if (cei_ui_take_signal(ui, item)) {
            *chosen = i;
            used = true;
        }
        item->on = i == *chosen;
        if (item->on) cei_ui_at(ui, ui->tree.open)->area.chosen = cei_ui_index(ui, item);
    }
    ce_ui_end(ui);
    return used;
}

int ce_ui_dialog(ce_ui *ui, const char *title, const char *message, const char *const *buttons,
                 size_t count) {
    ce_ui_begin_panel(ui, "", &(ce_ui_panel_desc){.title = title});
    if (!has_items(ui, __func__, buttons, count)) return -1;
    cei_ui_at(ui, ui->tree.top)->hash = cei_ui_hash(CEI_UI_MESSAGE, title ? title : message);
    if (message) cei_ui_add(ui, CEI_UI_MESSAGE, message);
    ce_ui_space(ui);
    int answer = ce_ui_back(ui) ? 0 : -1;
    ce_ui_begin_row(ui);
    for (int i = 0; i < (int)count; i++) {
        if (ce_ui_button(ui, buttons[i])) answer = i;
    }
    ce_ui_end(ui);
    ce_ui_end(ui);
    return answer;
}
