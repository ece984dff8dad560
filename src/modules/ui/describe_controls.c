/* The calls that describe buttons and settings. */
#include "modules/ui/anatomy.h"
#include "modules/ui/containers.h"
#include "modules/ui/describing.h"

#include <limits.h>
#include <stdio.h>

static bool is_used(cei_ui_tree *tree, const cei_ui_node *node) {
    return cei_ui_take_signal(tree, node, CEI_UI_USED);
}

void ce_ui_set_enabled(ce_ui *ui, bool enabled) {
    const cei_ui_tree *tree = cei_ui_enter(ui, __func__);
    if (tree) cei_ui_at(tree, tree->open)->disables = !enabled;
}

bool ce_ui_focused(ce_ui *ui) {
    cei_ui_tree *tree = cei_ui_enter(ui, __func__);
    const cei_ui_node *node = tree ? cei_ui_at(tree, tree->latest) : NULL;
    return node && node->control &&
           cei_ui_consult(tree, node)->roles[CEI_UI_FOCUSED] == node->position;
}

bool ce_ui_button(ce_ui *ui, const char *label) {
    cei_ui_tree *tree = cei_ui_enter(ui, __func__);
    return tree && is_used(tree, cei_ui_add(tree, CEI_UI_BUTTON, label));
}

bool ce_ui_begin_card(ce_ui *ui, const char *label, const ce_ui_box *box) {
    cei_ui_tree *tree = cei_ui_enter(ui, __func__);
    cei_ui_node *card = tree ? cei_ui_begin_box(tree, CEI_UI_CARD, label, box) : NULL;
    if (card && !card->box.align) card->box.align = CE_UI_ALIGN_CENTER;
    return card && is_used(tree, card);
}

bool ce_ui_toggle(ce_ui *ui, const char *label, bool *value) {
    cei_ui_tree *tree = cei_ui_enter(ui, __func__);
    if (!tree || !cei_ui_require(tree, __func__, "value", value)) return false;
    cei_ui_node *node = cei_ui_add(tree, CEI_UI_TOGGLE, label);
    const bool used = is_used(tree, node);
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
    cei_ui_tree *tree = cei_ui_enter(ui, __func__);
    if (!tree || !cei_ui_require(tree, __func__, "value", value)) return false;
    ce_ui_slider_desc range = desc ? *desc : (ce_ui_slider_desc){0};
    const ce_result resolved = resolve_range(label ? label : "", &range);
    if (!cei_ui_report(tree, resolved)) return false;
    /* With no range it is shown disabled, so that it cannot change the value. */
    const bool was_disabled = cei_ui_at(tree, tree->open)->disables;
    if (resolved != CE_OK) range = (ce_ui_slider_desc){0, 1, 1, range.text ? range.text : " "};
    ce_ui_set_enabled(ui, !was_disabled && resolved == CE_OK);
    cei_ui_node *node = cei_ui_add(tree, CEI_UI_SLIDER, label);
    ce_ui_set_enabled(ui, !was_disabled);
    if (!node) return false;
    const bool used = is_used(tree, node);
    if (used) *value = tree->signal.value;
    node->slider.value = ce_clamp(*value, range.min, range.max);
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
    node->text = cei_ui_keep(tree, range.text ? range.text : number);
    return used;
}

/* The tree, if a call that chooses among items may go on. */
static cei_ui_tree *enter_with(ce_ui *ui, const char *function, const int *chosen,
                               const char *const *items, size_t count) {
    cei_ui_tree *tree = cei_ui_enter(ui, function);
    if (!tree || !cei_ui_require(tree, function, "chosen", chosen)) return NULL;
    if (count > INT_MAX) {
        cei_ui_check(tree, ce_fail(CE_ERROR_LIMIT, "%s: %zu items are too many", function, count));
        return NULL;
    }
    return count == 0 || cei_ui_require(tree, function, "items", items) ? tree : NULL;
}

static void show_choice(cei_ui_tree *tree, cei_ui_node *node, int chosen, const char *const *items,
                        size_t count) {
    node->choice.count = (int)count;
    node->choice.chosen = chosen >= 0 && chosen < (int)count ? chosen : -1;
    if (node->choice.chosen >= 0) node->text = cei_ui_keep(tree, items[chosen]);
}

bool ce_ui_choice(ce_ui *ui, const char *label, int *chosen, const char *const *items,
                  size_t count) {
    cei_ui_tree *tree = enter_with(ui, __func__, chosen, items, count);
    cei_ui_node *node = tree ? cei_ui_add(tree, CEI_UI_CHOICE, label) : NULL;
    if (!node) return false;
    const bool used = is_used(tree, node);
    if (used) *chosen = tree->signal.index;
    show_choice(tree, node, *chosen, items, count);
    return used;
}

/* Adds an item or a tab to the group that is open. Returns whether the player chose it. */
static bool add_option(cei_ui_tree *tree, cei_ui_kind kind, const char *label, int index,
                       int *chosen) {
    cei_ui_node *node = cei_ui_add(tree, kind, label);
    if (!node) return false;
    const bool used = is_used(tree, node);
    if (used) *chosen = index;
    node->on = index == *chosen;
    if (node->on) cei_ui_at(tree, node->group)->chosen = cei_ui_index(tree, node);
    return used;
}

bool ce_ui_list(ce_ui *ui, int rows, int *chosen, const char *const *items, size_t count) {
    cei_ui_tree *tree = enter_with(ui, __func__, chosen, items, count);
    if (!tree) return false;
    if (rows < 1) {
        cei_ui_report(tree,
                      ce_fail(CE_ERROR_ARGUMENT, "%s: a list has %d rows and must have at least 1",
                              __func__, rows));
        rows = 1;
    }
    const float margin = cei_ui_margin(tree->theme);
    const ce_ui_box box = {.height = (float)rows * cei_ui_item_height(tree->theme) + 2 * margin,
                           .padding = margin,
                           .gap = CE_UI_NONE};
    cei_ui_node *list = cei_ui_begin_list(tree, CEI_UI_WELL, count, *chosen, &box);
    if (!list) return false;
    if (count <= (size_t)rows) list->box.lane = 0;
    bool used = false;
    for (int i = cei_ui_next_item(tree); i >= 0; i = cei_ui_next_item(tree))
        used |= add_option(tree, CEI_UI_ITEM, items[i], i, chosen);
    ce_ui_end(ui);
    return used;
}

/* Returns whether it stays open. */
static bool drop_down(ce_ui *ui, cei_ui_tree *tree, int under, int *chosen,
                      const char *const *items, size_t count) {
    const cei_ui_sheet *sheet = cei_ui_sheet_of(tree, under);
    const ce_ui_panel_desc desc = {.width = INFINITY,
                                   .bare = true,
                                   .viewport = sheet->viewport,
                                   .padding = CE_UI_NONE,
                                   .player = sheet->player};
    if (!cei_ui_begin_panel(tree, cei_ui_panel_key(tree, under), &desc, true)) return false;
    cei_ui_sheet_of(tree, tree->open)->under = under;
    const int rows = count < CEI_UI_PAGE_STEPS ? (int)count : CEI_UI_PAGE_STEPS;
    const bool closes = ce_ui_list(ui, rows, chosen, items, count) || ce_ui_back(ui);
    ce_ui_end(ui);
    return !closes;
}

/* It is open while its panel's memory says so, and its list is then a panel of its own. */
bool ce_ui_dropdown(ce_ui *ui, const char *label, int *chosen, const char *const *items,
                    size_t count) {
    cei_ui_tree *tree = enter_with(ui, __func__, chosen, items, count);
    const cei_ui_node *node = tree ? cei_ui_add(tree, CEI_UI_DROPDOWN, label) : NULL;
    if (!node) return false;
    const int index = cei_ui_index(tree, node), before = *chosen;
    const cei_ui_position position = node->position;
    if (is_used(tree, node) || cei_ui_consult(tree, node)->roles[CEI_UI_DROPPED_DOWN] == position) {
        const bool open =
            count > 0 && !node->disabled && drop_down(ui, tree, index, chosen, items, count);
        cei_ui_set_role(tree->memories, cei_ui_panel_key(tree, index), CEI_UI_DROPPED_DOWN,
                        open ? position : 0);
    }
    show_choice(tree, cei_ui_at(tree, index), *chosen, items, count);
    tree->latest = index;
    if (*chosen != before) cei_ui_cue(tree, CE_UI_CUE_CHANGE);
    return *chosen != before;
}

bool ce_ui_tabs(ce_ui *ui, int *chosen, const char *const *labels, size_t count) {
    cei_ui_tree *tree = enter_with(ui, __func__, chosen, labels, count);
    cei_ui_node *tabs = tree ? cei_ui_begin_group(tree, CEI_UI_TABS, true) : NULL;
    if (!tabs) return false;
    tabs->group = tree->open;
    cei_ui_sheet *sheet = cei_ui_sheet_of(tree, tree->open);
    if (!sheet->tabs) sheet->tabs = tree->open;
    const int before = *chosen;
    for (int i = 0; i < (int)count && tree->failure.result == CE_OK; i++)
        add_option(tree, CEI_UI_TAB, labels[i], i, chosen);
    ce_ui_end(ui);
    if (*chosen == before) return false;
    /* The lists of the next page are others, though they have the same numbers. */
    cei_ui_forget_areas(cei_ui_consult(tree, cei_ui_at(tree, tree->open)), sheet->area_count);
    cei_ui_cue(tree, CE_UI_CUE_CHANGE);
    return true;
}
