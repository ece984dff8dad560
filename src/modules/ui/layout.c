/* Widths go down the tree and heights come back up. Drawing and the pointer both use the boxes that
 * this file gives, so they cannot disagree. */
#include "modules/ui/layout.h"

#include <ce/context.h>

#include "modules/ui/theme.h"
#include "modules/ui/trail.h"

/* Between a control's edge and its content. */
static float indent(const ce_ui *ui) {
    return ui->theme.text_size * 0.7f;
}

/* Between a list's edge and its items. */
static float list_margin(const ce_ui *ui) {
    return ui->theme.text_size / 4;
}

static float item_height(const ce_ui *ui) {
    return ui->theme.control_height * 0.85f;
}

static float bar_width(const ce_ui *ui) {
    return ui->theme.text_size * 0.8f;
}

ce_rect cei_ui_strip(const ce_ui *ui, ce_rect box, float from, float width) {
    const float x = ui->theme.right_to_left ? box.width - from - width : from;
    return (ce_rect){box.x + x, box.y, width, box.height};
}

ce_rect cei_ui_value_box(const ce_ui *ui, const cei_ui_node *node) {
    if (!node->label && node->kind != CEI_UI_TOGGLE) return node->box;
    const ce_rect box = cei_ui_inset(node->box, list_margin(ui), list_margin(ui));
    const float width =
        node->kind == CEI_UI_TOGGLE ? ui->theme.text_size * 3.2f : box.width * 0.56f;
    return cei_ui_strip(ui, box, box.width - width, width);
}

ce_rect cei_ui_label_box(const ce_ui *ui, const cei_ui_node *node) {
    ce_rect box = cei_ui_inset(node->box, indent(ui), 0);
    if (node->kind == CEI_UI_PANEL) box = cei_ui_inset(node->box, ui->theme.padding, 0);
    if (node->kind >= CEI_UI_TOGGLE)
        box = cei_ui_strip(ui, box, 0, box.width - cei_ui_value_box(ui, node).width);
    box.width = fmaxf(box.width, 1);
    return box;
}

ce_rect cei_ui_track_box(const ce_ui *ui, const cei_ui_node *slider) {
    const ce_rect box = cei_ui_value_box(ui, slider);
    return cei_ui_strip(ui, box, indent(ui), fmaxf(box.width - ui->theme.text_size * 4.6f, 1));
}

ce_rect cei_ui_text_box(const ce_ui *ui, const cei_ui_node *field) {
    const ce_rect box = cei_ui_value_box(ui, field);
    const float line = ui->theme.text_size * CEI_UI_LINE_HEIGHT;
    return cei_ui_inset(box, indent(ui), (box.height - line) / 2);
}

static float scroll_range(const cei_ui_node *area) {
    const float range = area->area.content - area->box.height;
    return range > 0.01f ? range : 0;
}

ce_rect cei_ui_bar_box(const ce_ui *ui, const cei_ui_node *area) {
    if (scroll_range(area) == 0) return (ce_rect){0};
    const bool list = area->kind == CEI_UI_LIST;
    const float width = list ? bar_width(ui) : fmaxf(ui->theme.padding, bar_width(ui));
    const ce_rect box = cei_ui_inset(area->box, 0, list ? list_margin(ui) * 1.5f : 0);
    return cei_ui_strip(ui, box, box.width - width, width);
}

ce_rect cei_ui_thumb_box(const ce_ui *ui, const cei_ui_node *area) {
    ce_rect box = cei_ui_bar_box(ui, area);
    if (box.height == 0) return box;
    const float height = cei_ui_clamp(box.height * area->box.height / area->area.content,
                                      fminf(ui->theme.text_size, box.height / 2), box.height);
    box.y += (box.height - height) * area->area.offset / scroll_range(area);
    box.height = height;
    return box;
}

int cei_ui_area_of(const ce_ui *ui, int index) {
    do {
        index = cei_ui_at(ui, index)->parent;
    } while (index && !cei_ui_is_area(cei_ui_at(ui, index)));
    return index;
}

ce_rect cei_ui_clip(const ce_ui *ui, const cei_ui_node *node, ce_rect box) {
    for (int at = cei_ui_area_of(ui, cei_ui_index(ui, node)); at; at = cei_ui_area_of(ui, at)) {
        const ce_rect area = cei_ui_at(ui, at)->box;
        const float top = fmaxf(box.y, area.y);
        box.height = fmaxf(fminf(box.y + box.height, area.y + area.height) - top, 0);
        box.y = top;
    }
    return box;
}

static ce_result measure_label(const ce_ui *ui, const cei_ui_node *node, float *height) {
    ce_text_style style = cei_ui_text_style(ui, node->kind);
    style.width = cei_ui_label_box(ui, node).width;
    ce_vec2 size = {0, 0};
    const ce_result result =
        node->label ? ce_text_measure(ui->context, cei_ui_string(ui, node->label), &style, &size)
                    : CE_OK;
    *height = size.y;
    const bool unfit = result == CE_ERROR_ARGUMENT || result == CE_ERROR_LIMIT;
    return unfit ? ce_report_problem(ui->context, result) : result;
}

static ce_result measure_leaf(const ce_ui *ui, cei_ui_node *node) {
    const ce_ui_theme *theme = &ui->theme;
    float *height = &node->box.height;
    if (node->kind == CEI_UI_SPACE) {
        *height = theme->gap;
    } else if (node->kind == CEI_UI_ITEM || node->kind == CEI_UI_SLOT) {
        *height = item_height(ui);
    } else if (node->kind == CEI_UI_KEY || node->kind == CEI_UI_ECHO) {
        *height = theme->control_height;
    } else {
        CE_TRY(measure_label(ui, node, height));
        if (cei_ui_is_control(node)) *height = fmaxf(*height + theme->gap, theme->control_height);
        if (node->kind == CEI_UI_HEADING && node->previous) *height += theme->gap;
    }
    return CE_OK;
}

static ce_result measure(const ce_ui *ui, cei_ui_node *node, float width);

static ce_result measure_row(const ce_ui *ui, cei_ui_node *row) {
    float weight = 0, room = row->box.width + ui->theme.gap;
    CEI_UI_EACH_CHILD(ui, row, child) weight += child->weight;
    CEI_UI_EACH_CHILD(ui, row, child) {
        CE_TRY(measure(ui, child, room * child->weight / weight - ui->theme.gap));
        row->box.height = fmaxf(row->box.height, child->box.height);
    }
    CEI_UI_EACH_CHILD(ui, row, child) {
        if (child->kind > CEI_UI_COLUMN) child->box.height = row->box.height;
    }
    return CE_OK;
}

/* Around the children of a column or an area. */
static ce_vec2 margin_of(const ce_ui *ui, const cei_ui_node *node) {
    if (node->kind == CEI_UI_LIST) return (ce_vec2){list_margin(ui), list_margin(ui)};
    return (ce_vec2){node->kind == CEI_UI_BODY ? ui->theme.padding : 0, 0};
}

static float gap_in(const ce_ui *ui, const cei_ui_node *node) {
    return node->kind == CEI_UI_LIST ? 0 : ui->theme.gap;
}

static ce_result measure_column(const ce_ui *ui, cei_ui_node *node) {
    const ce_vec2 margin = margin_of(ui, node);
    float width = node->box.width - 2 * margin.x;
    if (node->kind == CEI_UI_LIST && node->last - node->first >= node->area.rows)
        width -= bar_width(ui) - margin.x;
    double height = 2 * margin.y;
    CEI_UI_EACH_CHILD(ui, node, child) {
        CE_TRY(measure(ui, child, width));
        height += child->box.height + (child->next ? gap_in(ui, node) : 0);
    }
    node->box.height = (float)height;
    if (cei_ui_is_area(node)) node->area.content = (float)height;
    if (node->kind == CEI_UI_LIST)
        node->box.height = (float)node->area.rows * item_height(ui) + 2 * margin.y;
    return CE_OK;
}

static ce_result measure(const ce_ui *ui, cei_ui_node *node, float width) {
    node->box = (ce_rect){.width = fmaxf(width, 1)};
    if (node->kind == CEI_UI_ROW) return measure_row(ui, node);
    return node->kind <= CEI_UI_COLUMN ? measure_column(ui, node) : measure_leaf(ui, node);
}

/* Puts the children of a node that has its own place. */
static void place(const ce_ui *ui, const cei_ui_node *node) {
    const ce_vec2 margin = margin_of(ui, node);
    double x = margin.x, y = node->box.y + margin.y;
    if (cei_ui_is_area(node)) y -= node->area.offset;
    CEI_UI_EACH_CHILD(ui, node, child) {
        child->box.x = cei_ui_strip(ui, node->box, (float)x, child->box.width).x;
        child->box.y = (float)y;
        if (node->kind == CEI_UI_ROW) {
            x += child->box.width + ui->theme.gap;
        } else {
            y += child->box.height + gap_in(ui, node);
        }
        if (child->first) place(ui, child);
    }
}

bool cei_ui_scroll(ce_ui *ui, int index, float distance) {
    cei_ui_node *area = cei_ui_at(ui, index);
    const float before = area->area.offset;
    area->area.offset = cei_ui_clamp(before + distance, 0, scroll_range(area));
    cei_ui_memory *memory = cei_ui_memory_of(ui, area->panel);
    if (memory) memory->areas[area->area.number].offset = area->area.offset;
    if (area->area.offset != before) place(ui, area);
    return fabsf(area->area.offset - before) > 0.01f;
}

/* Some of what lies beyond shows too, so that the player sees where the next step leads. */
static void reveal_in(ce_ui *ui, int area, int index) {
    const ce_rect box = cei_ui_at(ui, index)->box, view = cei_ui_at(ui, area)->box;
    const float beyond =
        cei_ui_clamp((view.height - box.height) / 2, 0, ui->theme.control_height + ui->theme.gap);
    const float above = box.y - beyond - view.y;
    const float below = box.y + box.height + beyond - view.y - view.height;
    cei_ui_scroll(ui, area, above < 0 ? above : fmaxf(below, 0));
}

void cei_ui_reveal(ce_ui *ui, int index) {
    for (int area = cei_ui_area_of(ui, index); area; area = cei_ui_area_of(ui, area))
        reveal_in(ui, area, index);
}

static ce_result lay_out_panel(const ce_ui *ui, cei_ui_node *panel) {
    const ce_ui_theme *theme = &ui->theme;
    const ce_rect room =
        cei_ui_inset(ui->layout.screen, theme->padding * 0.6f, theme->padding * 0.6f);
    ce_rect *box = &panel->box;
    box->width =
        fminf(panel->sheet.width > 0 ? panel->sheet.width : theme->text_size * 21, room.width);
    float head = 0;
    CE_TRY(measure_label(ui, panel, &head));
    head += theme->padding * (panel->label ? 1.3f : 1);

    cei_ui_node *body = cei_ui_at(ui, panel->first);
    CE_TRY(measure(ui, body, box->width));
    body->box.height =
        fminf(body->box.height, fmaxf(room.height - head - theme->padding, theme->control_height));
    box->height = head + body->box.height + theme->padding;
    const ce_vec2 shift = panel->sheet.shift;
    box->x = cei_ui_strip(ui, room, (room.width - box->width) * (1 + shift.x) / 2, box->width).x;
    box->y = room.y + (room.height - box->height) * (1 + shift.y) / 2;
    body->box.x = box->x;
    body->box.y = box->y + head;
    place(ui, body);
    return CE_OK;
}

/* Scrolls it to where it was, and a list to an item that is newly chosen. */
static void restore_area(ce_ui *ui, int index) {
    const cei_ui_node *area = cei_ui_at(ui, index);
    cei_ui_memory *memory = cei_ui_memory_of(ui, area->panel);
    if (!memory) return;
    cei_ui_scroll(ui, index, memory->areas[area->area.number].offset);
    const int chosen = area->area.chosen ? area->area.chosen - index : 0;
    int *known = &memory->areas[area->area.number].chosen;
    if (chosen && chosen != *known && (area->area.chosen != ui->focus.node || !*known))
        reveal_in(ui, index, area->area.chosen);
    *known = chosen;
}

ce_result cei_ui_lay_out(ce_ui *ui) {
    ui->layout.camera = ce_camera_screen();
    ui->layout.camera.resolution = ui->theme.resolution;
    ui->layout.camera.fit = ui->theme.fit;
    ui->layout.screen = ce_camera_bounds(&ui->layout.camera, &ui->view);
    ui->layout.pixel = ui->layout.screen.width /
                       (ce_camera_viewport(&ui->layout.camera, &ui->view).width * ui->view.scale);
    for (int panel = ui->tree.bottom; panel; panel = cei_ui_at(ui, panel)->sheet.later)
        CE_TRY(lay_out_panel(ui, cei_ui_at(ui, panel)));
    for (int index = 1; index < (int)ui->tree.nodes.count; index++) {
        if (cei_ui_is_area(cei_ui_at(ui, index))) restore_area(ui, index);
    }
    return CE_OK;
}
