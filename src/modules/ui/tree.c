/* Building the tree: nodes, and the calls that describe containers. */
#include "modules/ui/tree.h"

#include <ce/context.h>

#include "base/check.h"
#include "base/hash_table.h"

#include <string.h>

/* Far more than can be shown, and it keeps every index within an int. */
#define NODE_LIMIT 1000000

ce_result cei_ui_tree_init(ce_ui *ui) {
    CE_TRY(CE_RESERVE(ui->allocator, &ui->tree.nodes, 1));
    CE_TRY(CE_RESERVE(ui->allocator, &ui->tree.strings, 1));
    cei_ui_clear(ui);
    return CE_OK;
}

void cei_ui_tree_deinit(ce_ui *ui) {
    ce_free(ui->allocator, ui->tree.nodes.items);
    ce_free(ui->allocator, ui->tree.strings.items);
}

bool cei_ui_check(ce_ui *ui, ce_result result) {
    if (ui->tree.failure.result == CE_OK && result != CE_OK)
        cei_error_capture(&ui->tree.failure, result);
    return ui->tree.failure.result == CE_OK;
}

ce_result cei_ui_take_failure(ce_ui *ui) {
    const ce_result result = cei_error_raise(&ui->tree.failure);
    ui->tree.failure.result = CE_OK;
    ui->tree.signal = (cei_ui_signal){0};
    return result;
}

void cei_ui_begin_describing(ce_ui *ui) {
    ui->tree.describing = true;
}

ce_result cei_ui_end_describing(ce_ui *ui) {
    ui->tree.describing = false;
    ui->tree.open = 0;
    ui->tree.signal = (cei_ui_signal){0};
    return ui->tree.failure.result;
}

static bool is_describing(ce_ui *ui, const char *function) {
    if (!ui || ui->tree.failure.result != CE_OK) return false;
    return ui->tree.describing ||
           cei_ui_check(ui,
                        ce_fail(CE_ERROR_STATE,
                                "%s is only for the function that ce_ui_update() calls", function));
}

bool cei_ui_enter(ce_ui *ui, const char *function) {
    if (!is_describing(ui, function)) return false;
    return ui->tree.open ||
           cei_ui_check(ui, ce_fail(CE_ERROR_STATE, "%s is outside every panel", function));
}

void cei_ui_clear(ce_ui *ui) {
    ui->tree.nodes.count = ui->tree.strings.count = 1;
    ui->tree.open = ui->tree.bottom = ui->tree.top = ui->tree.echo = 0;
}

size_t cei_ui_keep(ce_ui *ui, const char *text) {
    if (!text || !*text) return 0;
    const size_t offset = ui->tree.strings.count;
    const ce_result result =
        cei_ui_append(ui->allocator, &ui->tree.strings, text, strlen(text) + 1);
    return cei_ui_check(ui, result) ? offset : 0;
}

uint64_t cei_ui_hash(uint64_t seed, const char *text) {
    return cei_hash_bytes(cei_hash_bytes(0, &seed, sizeof seed), text, text ? strlen(text) : 0);
}

static void attach(ce_ui *ui, int index) {
    cei_ui_node *node = cei_ui_at(ui, index), *parent = cei_ui_at(ui, ui->tree.open);
    node->parent = ui->tree.open;
    node->panel = parent->panel;
    node->depth = parent->depth + 1;
    node->disabled = parent->disabled;
    node->previous = parent->last;
    *(parent->last ? &cei_ui_at(ui, parent->last)->next : &parent->first) = index;
    parent->last = index;
    if (!cei_ui_is_control(node)) return;

    cei_ui_node *panel = cei_ui_at(ui, node->panel);
    node->ordinal = panel->sheet.controls++;
    if (node->disabled) return;
    if (panel->sheet.starts_next) panel->sheet.start = index;
    panel->sheet.starts_next = false;
    for (int at = index; at; at = cei_ui_at(ui, at)->parent) cei_ui_at(ui, at)->reachable = true;
}

cei_ui_node *cei_ui_add(ce_ui *ui, cei_ui_kind kind, const char *label) {
    if (ui->tree.nodes.count > NODE_LIMIT)
        cei_ui_check(ui, ce_fail(CE_ERROR_LIMIT, "the menus have more parts than the limit of %d",
                                 NODE_LIMIT));
    const size_t kept = cei_ui_keep(ui, label);
    if (!cei_ui_check(ui, CE_RESERVE(ui->allocator, &ui->tree.nodes, ui->tree.nodes.count + 1)))
        return NULL;
    const int index = (int)ui->tree.nodes.count++;
    cei_ui_node *node = memset(cei_ui_at(ui, index), 0, sizeof *node);
    node->kind = kind;
    node->label = kept;
    node->hash = cei_ui_hash(kind, label);
    node->weight = 1;
    if (kind == CEI_UI_ECHO) ui->tree.echo = index;
    if (kind != CEI_UI_PANEL) attach(ui, index);
    return node;
}

cei_ui_node *cei_ui_begin(ce_ui *ui, cei_ui_kind kind) {
    cei_ui_node *node = cei_ui_add(ui, kind, NULL);
    if (node) ui->tree.open = cei_ui_index(ui, node);
    return node;
}

bool cei_ui_take_signal(ce_ui *ui, const cei_ui_node *node) {
    if (!node || cei_ui_index(ui, node) != ui->tree.signal.node ||
        node->kind != ui->tree.signal.kind)
        return false;
    ui->tree.signal.node = 0;
    return true;
}

void cei_ui_send(ce_ui *ui, int node, unsigned cue, cei_ui_signal signal) {
    ui->tree.signal = signal;
    ui->tree.signal.node = node;
    ui->tree.signal.kind = cei_ui_at(ui, node)->kind;
    cei_ui_cue(ui, cue);
}

void cei_ui_cue(ce_ui *ui, unsigned cue) {
    ui->tree.cues |= cue;
}

void cei_ui_forget_cues(ce_ui *ui) {
    ui->tree.cues = 0;
}

static float mend_shift(float shift) {
    return isnan(shift) ? 0 : cei_ui_clamp(shift, -1, 1);
}

static ce_result check_panel(const ce_ui *ui, const char *name, ce_ui_panel_desc *desc) {
    CEI_REQUIRE_AS(name, "ce_ui_begin_panel: name");
    if (desc->width >= 0 && fabsf(desc->shift.x) <= 1 && fabsf(desc->shift.y) <= 1) return CE_OK;
    desc->width = fmaxf(desc->width, 0);
    desc->shift = (ce_vec2){mend_shift(desc->shift.x), mend_shift(desc->shift.y)};
    return ce_report_problem(
        ui->context,
        ce_fail(CE_ERROR_ARGUMENT,
                "the panel '%s' needs a width of zero or more, and a shift from -1 to 1", name));
}

void ce_ui_begin_panel(ce_ui *ui, const char *name, const ce_ui_panel_desc *desc) {
    ce_ui_panel_desc given = desc ? *desc : (ce_ui_panel_desc){0};
    if (!is_describing(ui, __func__) || !cei_ui_check(ui, check_panel(ui, name, &given))) return;
    cei_ui_node *panel = cei_ui_add(ui, CEI_UI_PANEL, given.title);
    if (!panel) return;
    panel->panel = cei_ui_index(ui, panel);
    panel->hash = cei_ui_hash(0, name);
    panel->sheet.outer = ui->tree.open;
    panel->sheet.width = given.width;
    panel->sheet.shift = given.shift;
    panel->sheet.bare = given.bare;
    *(ui->tree.top ? &cei_ui_at(ui, ui->tree.top)->sheet.later : &ui->tree.bottom) = panel->panel;
    ui->tree.open = ui->tree.top = panel->panel;
    cei_ui_begin(ui, CEI_UI_BODY);
}

static void begin_group(ce_ui *ui, const char *function, cei_ui_kind kind) {
    if (!cei_ui_enter(ui, function)) return;
    if (cei_ui_at(ui, ui->tree.open)->depth > CE_UI_DEPTH_LIMIT)
        cei_ui_check(ui,
                     ce_fail(CE_ERROR_LIMIT,
                             "rows and columns nest deeper than the limit of %d: is each ended?",
                             CE_UI_DEPTH_LIMIT));
    cei_ui_begin(ui, kind);
}

void ce_ui_begin_row(ce_ui *ui) {
    begin_group(ui, __func__, CEI_UI_ROW);
}

void ce_ui_begin_column(ce_ui *ui) {
    begin_group(ui, __func__, CEI_UI_COLUMN);
}

static cei_ui_node *open_panel(const ce_ui *ui) {
    return cei_ui_at(ui, cei_ui_at(ui, ui->tree.open)->panel);
}

void ce_ui_end(ce_ui *ui) {
    if (!cei_ui_enter(ui, __func__)) return;
    const cei_ui_node *node = cei_ui_at(ui, ui->tree.open);
    ui->tree.open = node->kind == CEI_UI_BODY ? open_panel(ui)->sheet.outer : node->parent;
}

void ce_ui_set_enabled(ce_ui *ui, bool enabled) {
    if (cei_ui_enter(ui, __func__)) cei_ui_at(ui, ui->tree.open)->disabled = !enabled;
}

void ce_ui_start_here(ce_ui *ui) {
    if (cei_ui_enter(ui, __func__)) open_panel(ui)->sheet.starts_next = true;
}

static bool take_press(ce_ui *ui, const char *function, ce_control control) {
    if (!cei_ui_enter(ui, function) || ui->tree.signal.control != control ||
        !cei_ui_take_signal(ui, open_panel(ui)))
        return false;
    if (control == CE_KEY_ESCAPE) cei_ui_cue(ui, CE_UI_CUE_BACK);
    return true;
}

bool ce_ui_back(ce_ui *ui) {
    return take_press(ui, __func__, CE_KEY_ESCAPE);
}

bool ce_ui_pressed(ce_ui *ui, ce_control control) {
    return take_press(ui, __func__, control);
}
