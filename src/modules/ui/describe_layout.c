/* The calls of ui_panel.h and ui_layout.h. */
#include "modules/ui/containers.h"
#include "modules/ui/describing.h"

static float mend_shift(float shift) {
    return isnan(shift) ? 0 : ce_clamp(shift, -1, 1);
}

static bool is_viewport(ce_rect part) {
    const bool none = part.x == 0 && part.y == 0 && part.width == 0 && part.height == 0;
    return none || (part.x >= 0 && part.y >= 0 && part.width > 0 && part.height > 0 &&
                    part.x + part.width <= 1.001f && part.y + part.height <= 1.001f);
}

static bool mend_panel(cei_ui_tree *tree, const char *name, ce_ui_panel_desc *desc) {
    if (desc->player < CE_PLAYER_ANY || desc->player > CE_PLAYER_LIMIT)
        return cei_ui_check(tree, ce_fail(CE_ERROR_ARGUMENT,
                                          "the panel '%s' is for player %d, and the last is %d",
                                          name, desc->player, CE_PLAYER_LIMIT));
    if ((desc->width >= 0 || desc->width == CE_UI_FIT) && fabsf(desc->shift.x) <= 1 &&
        fabsf(desc->shift.y) <= 1 && is_viewport(desc->viewport))
        return true;
    desc->width = fmaxf(desc->width, 0);
    desc->shift = (ce_vec2){mend_shift(desc->shift.x), mend_shift(desc->shift.y)};
    if (!is_viewport(desc->viewport)) desc->viewport = (ce_rect){0};
    return cei_ui_report(tree, ce_fail(CE_ERROR_ARGUMENT,
                                       "the panel '%s' needs a width of zero or more, a shift "
                                       "from -1 to 1, and a viewport from 0 to 1",
                                       name));
}

static void begin_panel(ce_ui *ui, const char *function, const char *name, ce_ui_panel_desc desc) {
    cei_ui_tree *tree = cei_ui_describing(ui, function);
    if (!tree || !cei_ui_require(tree, function, "name", name)) return;
    ce_copy_name(tree->panel_name, sizeof tree->panel_name, name);
    if (mend_panel(tree, name, &desc))
        cei_ui_begin_panel(tree, cei_ui_hash(0, cei_ui_keep(tree, name)), &desc, false);
}

void ce_ui_begin_panel(ce_ui *ui, const char *name, const ce_ui_panel_desc *desc) {
    begin_panel(ui, __func__, name, desc ? *desc : (ce_ui_panel_desc){0});
}

void ce_ui_begin_hud(ce_ui *ui, const char *name, ce_ui_anchor anchor) {
    const unsigned side = anchor ? ((unsigned)anchor - CE_UI_TOP_START) % 3 : 1;
    begin_panel(ui, __func__, name,
                (ce_ui_panel_desc){.width = CE_UI_FIT,
                                   .bare = true,
                                   .anchor = anchor,
                                   .padding = CE_UI_NONE,
                                   .align = (ce_ui_align)(CE_UI_ALIGN_START + side),
                                   .not_modal = true});
}

int ce_ui_dialog(ce_ui *ui, const char *title, const char *message, const char *const *buttons,
                 size_t count) {
    cei_ui_tree *tree = cei_ui_describing(ui, __func__);
    if (!tree || (count > 0 && !cei_ui_require(tree, __func__, "buttons", buttons))) return -1;
    ce_copy_name(tree->panel_name, sizeof tree->panel_name, "a dialog");
    const uint64_t name = cei_ui_hash(1, cei_ui_keep(tree, title ? title : message));
    cei_ui_begin_panel(tree, name, &(ce_ui_panel_desc){.title = title}, false);
    if (message) {
        ce_ui_set_next(ui, &(ce_ui_box){.align = CE_UI_ALIGN_CENTER});
        ce_ui_text(ui, message);
    }
    ce_ui_space(ui);
    int answer = ce_ui_back(ui) ? 0 : -1;
    ce_ui_begin_row(ui);
    for (size_t i = 0; i < count && tree->failure.result == CE_OK; i++) {
        if (ce_ui_button(ui, buttons[i])) answer = (int)i;
    }
    ce_ui_end(ui);
    ce_ui_end(ui);
    return answer;
}

void ce_ui_start_here(ce_ui *ui) {
    const cei_ui_tree *tree = cei_ui_enter(ui, __func__);
    if (tree) cei_ui_sheet_of(tree, tree->open)->starts_next = true;
}

static bool take_press(ce_ui *ui, const char *function, ce_control control) {
    cei_ui_tree *tree = cei_ui_enter(ui, function);
    if (!tree || tree->signal.control != control ||
        !cei_ui_take_signal(tree, cei_ui_at(tree, cei_ui_at(tree, tree->open)->panel),
                            CEI_UI_PRESSED_IN))
        return false;
    if (control == CE_KEY_ESCAPE) cei_ui_cue(tree, CE_UI_CUE_BACK);
    return true;
}

bool ce_ui_back(ce_ui *ui) {
    return take_press(ui, __func__, CE_KEY_ESCAPE);
}

bool ce_ui_pressed(ce_ui *ui, ce_control control) {
    return take_press(ui, __func__, control);
}

void ce_ui_begin_box(ce_ui *ui, const ce_ui_box *box) {
    cei_ui_tree *tree = cei_ui_enter(ui, __func__);
    if (tree) cei_ui_begin_box(tree, CEI_UI_BOX, NULL, box);
}

void ce_ui_begin_row(ce_ui *ui) {
    cei_ui_tree *tree = cei_ui_enter(ui, __func__);
    if (tree) cei_ui_begin_group(tree, CEI_UI_BOX, true);
}

void ce_ui_begin_column(ce_ui *ui) {
    cei_ui_tree *tree = cei_ui_enter(ui, __func__);
    if (tree) cei_ui_begin_group(tree, CEI_UI_BOX, false);
}

void ce_ui_end(ce_ui *ui) {
    cei_ui_tree *tree = cei_ui_enter(ui, __func__);
    if (tree) cei_ui_end(tree);
}

void ce_ui_set_next(ce_ui *ui, const ce_ui_box *box) {
    cei_ui_tree *tree = cei_ui_enter(ui, __func__);
    if (tree) cei_ui_set_next(tree, box);
}

void ce_ui_space(ce_ui *ui) {
    cei_ui_tree *tree = cei_ui_enter(ui, __func__);
    if (tree) cei_ui_add(tree, CEI_UI_SPACE, NULL);
}

void ce_ui_begin_list(ce_ui *ui, size_t count, const ce_ui_box *box) {
    cei_ui_tree *tree = cei_ui_enter(ui, __func__);
    if (tree) cei_ui_begin_list(tree, CEI_UI_AREA, count, -1, box);
}

bool ce_ui_next_item(ce_ui *ui, size_t *index) {
    cei_ui_tree *tree = cei_ui_enter(ui, __func__);
    if (!tree || !cei_ui_require(tree, __func__, "index", index)) return false;
    const int item = cei_ui_next_item(tree);
    if (item >= 0) *index = (size_t)item;
    return item >= 0;
}
