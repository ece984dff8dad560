/* What the mouse means to a menu. */
#include "modules/ui/pointer.h"

#include "modules/ui/bindings.h"
#include "modules/ui/controls.h"
#include "modules/ui/field.h"
#include "modules/ui/focus.h"
#include "modules/ui/layout.h"
#include "modules/ui/navigation.h"
#include "modules/ui/tree.h"

#define DOUBLE_CLICK_TIME (400 * CE_MILLISECOND)
#define DOUBLE_CLICK_DISTANCE 5
#define DRAG_INTERVAL (40 * CE_MILLISECOND)

void cei_ui_place_pointer(ce_ui *ui, ce_vec2 position) {
    ui->pointer.position = position;
}

void cei_ui_release_bar(ce_ui *ui) {
    ui->pointer.area = 0;
}

static ce_vec2 pointer_of(const ce_ui *ui) {
    return ce_camera_screen_to_world(&ui->layout.camera, &ui->view, ui->pointer.position);
}

static bool is_over(const ce_ui *ui, const cei_ui_node *node, ce_vec2 point, ce_rect part) {
    if (node->panel != ui->tree.top || point.y < part.y || point.y >= part.y + part.height)
        return false;
    const ce_rect box = cei_ui_clip(ui, node, part);
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

static bool is_over_node(const ce_ui *ui, const cei_ui_node *node) {
    return is_over(ui, node, pointer_of(ui), node->box);
}

/* The innermost node of a sort under the pointer. */
static int find(const ce_ui *ui, bool (*is_wanted)(const cei_ui_node *)) {
    const ce_vec2 point = pointer_of(ui);
    for (int index = (int)ui->tree.nodes.count - 1; index > ui->tree.top; index--) {
        const cei_ui_node *node = cei_ui_at(ui, index);
        if (is_wanted(node) && is_over(ui, node, point, node->box)) return index;
    }
    return 0;
}

/* A field that is being typed in keeps the focus until a click. */
static void hover(ce_ui *ui) {
    const int index = find(ui, cei_ui_is_control);
    if (cei_ui_at(ui, index)->reachable && (!cei_ui_is_typing(ui) || cei_ui_has_pad_keys(ui)))
        cei_ui_set_focus(ui, index);
}

static void drag_bar(ce_ui *ui) {
    for (int index = ui->tree.top; index < (int)ui->tree.nodes.count; index++) {
        const cei_ui_node *area = cei_ui_at(ui, index);
        if (area->panel != ui->tree.top || !cei_ui_is_area(area) ||
            area->area.number + 1 != ui->pointer.area)
            continue;
        const ce_rect thumb = cei_ui_thumb_box(ui, area);
        const float travel = cei_ui_bar_box(ui, area).height - thumb.height;
        const float moved = pointer_of(ui).y - ui->pointer.grip - thumb.y;
        if (travel > 0)
            cei_ui_scroll(ui, index, moved / travel * (area->area.content - area->box.height));
    }
}

static bool grab_bar(ce_ui *ui) {
    const cei_ui_node *area = cei_ui_at(ui, find(ui, cei_ui_is_area));
    const ce_vec2 point = pointer_of(ui);
    if (!area->kind || !is_over(ui, area, point, cei_ui_bar_box(ui, area))) return false;
    const ce_rect thumb = cei_ui_thumb_box(ui, area);
    ui->pointer.area = area->area.number + 1;
    ui->pointer.grip = is_over(ui, area, point, thumb) ? point.y - thumb.y : thumb.height / 2;
    drag_bar(ui);
    return true;
}

/* From 0 at the box's start to 1 at its end. */
static float fraction_of(const ce_ui *ui, ce_rect box) {
    const float fraction = (pointer_of(ui).x - box.x) / box.width;
    return ui->theme.right_to_left ? 1 - fraction : fraction;
}

static ce_result drag(ce_ui *ui) {
    const cei_ui_node *node = cei_ui_at(ui, ui->focus.node);
    if (node->kind == CEI_UI_SLIDER) cei_ui_slide(ui, fraction_of(ui, cei_ui_track_box(ui, node)));
    if (node->kind != CEI_UI_FIELD || !cei_ui_is_typing(ui) || ui->pointer.clicks > 1) return CE_OK;
    return cei_ui_field_point(ui, pointer_of(ui), 0, true);
}

/* A selection that is dragged past its field's edge goes on scrolling. */
ce_result cei_ui_drag_on(ce_ui *ui) {
    if (!ui->focus.held || ui->focus.node != ui->focus.field || ui->now < ui->pointer.due)
        return CE_OK;
    ui->pointer.due = ui->now + DRAG_INTERVAL;
    const float fraction = fraction_of(ui, cei_ui_value_box(ui, cei_ui_at(ui, ui->focus.field)));
    return fraction < 0 || fraction > 1 ? drag(ui) : CE_OK;
}

static void count_click(ce_ui *ui) {
    const ce_vec2 moved = ce_vec2_subtract(ui->pointer.position, ui->pointer.click_position);
    const bool again = ui->now - ui->pointer.click_time <= DOUBLE_CLICK_TIME &&
                       ce_vec2_length(moved) <= DOUBLE_CLICK_DISTANCE && cei_ui_is_typing(ui);
    ui->pointer.clicks = again ? ui->pointer.clicks % 3 + 1 : 1;
    ui->pointer.click_time = ui->now;
    ui->pointer.click_position = ui->pointer.position;
}

static ce_result press(ce_ui *ui, unsigned modifiers) {
    if (grab_bar(ui)) return CE_OK;
    const int index = find(ui, cei_ui_is_control);
    const cei_ui_node *node = cei_ui_at(ui, index);
    if (!node->reachable) {
        if (index) cei_ui_cue(ui, CE_UI_CUE_REFUSE);
        if (!cei_ui_has_pad_keys(ui)) cei_ui_set_activity(ui, CEI_UI_IDLE);
        return CE_OK;
    }
    cei_ui_set_focus(ui, index);
    count_click(ui);
    cei_ui_set_held(ui, true);
    if (node->kind == CEI_UI_SLIDER) {
        /* A click on its label or its number only gives it the focus. */
        const ce_rect track =
            cei_ui_inset(cei_ui_track_box(ui, node), -ui->theme.text_size * 0.7f, 0);
        cei_ui_set_held(ui, fabsf(fraction_of(ui, track) - 0.5f) <= 0.5f);
        return ui->focus.held ? drag(ui) : CE_OK;
    }
    if (node->kind != CEI_UI_FIELD) return CE_OK;
    return cei_ui_field_point(ui, pointer_of(ui), ui->pointer.clicks,
                              cei_ui_is_typing(ui) && modifiers & CE_MODIFIER_SHIFT);
}

static ce_result release(ce_ui *ui, bool cancelled) {
    const cei_ui_node *node = cei_ui_at(ui, ui->focus.node);
    const bool clicked = ui->focus.held && !cancelled && is_over_node(ui, node);
    cei_ui_set_held(ui, false);
    ui->pointer.area = 0;
    if (!clicked || node->kind == CEI_UI_FIELD) return CE_OK;
    if (node->kind != CEI_UI_CHOICE) return cei_ui_activate(ui);
    const float fraction = fraction_of(ui, cei_ui_value_box(ui, node));
    cei_ui_adjust(ui, fraction >= 0 && fraction < 0.3f ? -1 : 1);
    return CE_OK;
}

/* A list that is at its end hands the turn on to its panel. */
static void turn_wheel(ce_ui *ui, float notches) {
    int area = find(ui, cei_ui_is_area);
    if (!area) area = cei_ui_at(ui, ui->tree.top)->first;
    while (area && !cei_ui_scroll(ui, area, -notches * ui->theme.control_height * 1.5f))
        area = cei_ui_area_of(ui, area);
    if (area && !ui->focus.held) hover(ui);
}

static ce_result handle_button(ce_ui *ui, const ce_event *event) {
    if (event->button == CE_BUTTON_LEFT)
        return event->down ? press(ui, event->modifiers) : release(ui, event->cancelled);
    if (event->down && event->button == CE_BUTTON_BACK) cei_ui_go_back(ui);
    if (!event->down || event->button != CE_BUTTON_RIGHT) return CE_OK;
    const int index = find(ui, cei_ui_is_control);
    if (cei_ui_at(ui, index)->kind != CEI_UI_SLOT || !cei_ui_at(ui, index)->reachable) return CE_OK;
    cei_ui_set_focus(ui, index);
    return cei_ui_unbind(ui);
}

ce_result cei_ui_point(ce_ui *ui, const ce_event *event) {
    if (event->type == CE_EVENT_BUTTON) return handle_button(ui, event);
    if (event->type == CE_EVENT_WHEEL) {
        turn_wheel(ui, event->value.y);
    } else if (ui->pointer.area) {
        drag_bar(ui);
    } else if (ui->focus.held) {
        return drag(ui);
    } else if (!event->jumped) {
        hover(ui);
    }
    return CE_OK;
}
