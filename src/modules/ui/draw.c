/* The look of each node. Nothing here changes the menus. */
#include <ce/shape.h>

#include "base/check.h"
#include "modules/ui/layout.h"
#include "modules/ui/paint.h"
#include "modules/ui/theme.h"

#define BLINK_PERIOD (1060 * CE_MILLISECOND)
#define ROUND 10000.0f

static bool has_focus(const cei_ui_painter *p, const cei_ui_node *node) {
    return cei_ui_index(p->ui, node) == p->ui->focus.node;
}

static const char *text_of(const cei_ui_painter *p, const cei_ui_node *node) {
    return cei_ui_string(p->ui, node->text);
}

static ce_rect centred(ce_vec2 centre, float width, float height) {
    return (ce_rect){centre.x - width / 2, centre.y - height / 2, width, height};
}

/* The width of the line around what has the focus. */
static float ring(const cei_ui_painter *p) {
    return p->theme->text_size / 10;
}

static void draw_label(const cei_ui_painter *p, const cei_ui_node *node, ce_color color) {
    ce_text_style style = cei_ui_text_style(p->ui, node->kind);
    const bool heading = node->kind == CEI_UI_HEADING;
    if (!heading) style.color = color;
    cei_ui_write(p, cei_ui_string(p->ui, node->label), cei_ui_label_box(p->ui, node),
                 heading ? 1 : 0.5f, style);
}

/* Draws the face of what can be pressed, and returns the colour for its text. */
static ce_color draw_face(const cei_ui_painter *p, const cei_ui_node *node, float radius) {
    const bool focused = has_focus(p, node);
    const float sunk = focused && p->ui->focus.held ? ring(p) : 0;
    if (focused || node->kind != CEI_UI_ITEM || node->on)
        cei_ui_cover(p, &p->theme->button_skin, cei_ui_inset(node->box, sunk, sunk), radius,
                     focused ? p->theme->accent : p->theme->control);
    return focused ? p->theme->text_on_accent : p->theme->text;
}

static void draw_item(const cei_ui_painter *p, const cei_ui_node *node) {
    const ce_color color = draw_face(p, node, p->theme->radius * 0.6f);
    const ce_rect box = cei_ui_label_box(p->ui, node);
    const float em = p->theme->text_size;
    cei_ui_write_value(p, cei_ui_string(p->ui, node->label),
                       cei_ui_strip(p->ui, box, 0, box.width - em), 0, 1, color);
    if (node->on)
        cei_ui_write_value(p, "\u2713", box, 1, 1, has_focus(p, node) ? color : p->theme->accent);
}

static void draw_slot(const cei_ui_painter *p, const cei_ui_node *node) {
    const ce_ui_theme *theme = p->theme;
    const float radius = theme->radius * 0.75f;
    const char *text = node->text ? text_of(p, node) : "\u2013";
    ce_color color = theme->accent;
    if (has_focus(p, node) && p->ui->focus.activity == CEI_UI_LISTENING) {
        cei_ui_fill(p, node->box, radius, theme->well);
        cei_ui_outline(p, node->box, radius, ring(p), theme->accent);
        text = node->slot.devices == CE_DEVICE_PAD ? theme->pad_prompt : theme->key_prompt;
    } else {
        color = draw_face(p, node, radius);
    }
    /* Long names get smaller before they are cut. */
    const ce_rect box = cei_ui_inset(node->box, theme->text_size / 3, 0);
    const ce_text_style style = cei_ui_text_style(p->ui, CEI_UI_SLOT);
    ce_vec2 size = {0, 0};
    ce_text_measure(p->ui->context, text, &style, &size);
    const float scale = cei_ui_clamp(floorf(box.width / (size.x + 1) * 20) / 20, 0.6f, 0.85f);
    cei_ui_write_value(p, text, box, 0.5f, scale, color);
}

static void draw_toggle(const cei_ui_painter *p, const cei_ui_node *node) {
    const ce_ui_theme *theme = p->theme;
    const float em = theme->text_size, height = em * 1.25f;
    const ce_rect box = centred(cei_ui_centre(cei_ui_value_box(p->ui, node)), em * 2.3f, height);
    cei_ui_fill(p, box, ROUND, node->on ? theme->accent : theme->well);
    if (!node->on) cei_ui_outline(p, box, ROUND, 1, theme->border);
    const ce_rect seat = cei_ui_strip(p->ui, box, node->on ? box.width - height : 0, height);
    cei_ui_fill(p, cei_ui_inset(seat, em / 5, em / 5), ROUND,
                node->on ? theme->text_on_accent : theme->faint_text);
}

static void draw_slider(const cei_ui_painter *p, const cei_ui_node *node) {
    const ce_ui_theme *theme = p->theme;
    const float em = theme->text_size;
    const ce_rect box = cei_ui_track_box(p->ui, node), value = cei_ui_value_box(p->ui, node);
    const ce_rect track = centred(cei_ui_centre(box), box.width, em / 3);
    const float filled = track.width * (node->slider.value - node->slider.min) /
                         (node->slider.max - node->slider.min);
    cei_ui_fill(p, track, ROUND, theme->border);
    cei_ui_fill(p, cei_ui_strip(p->ui, track, 0, filled), ROUND, theme->accent);
    const ce_vec2 knob = cei_ui_centre(cei_ui_strip(p->ui, track, filled, 0));
    cei_ui_fill(p, centred(knob, em, em), ROUND, theme->text);
    const ce_rect number = cei_ui_strip(p->ui, value, value.width - em * 3.3f, em * 2.85f);
    cei_ui_write_value(p, text_of(p, node), number, 1, 0.85f,
                       has_focus(p, node) ? theme->text : theme->faint_text);
}

static void draw_chevron(const cei_ui_painter *p, ce_vec2 centre, float side, ce_color color) {
    const float reach = p->theme->text_size * 0.3f;
    const ce_vec2 points[] = {{centre.x - side * reach / 2, centre.y - reach},
                              {centre.x + side * reach / 2, centre.y},
                              {centre.x - side * reach / 2, centre.y + reach}};
    ce_draw_polyline(p->pass, points, CE_COUNT_OF(points),
                     &(ce_shape_style){.color = cei_ui_fade(color, p->opacity), .stroke = ring(p)});
}

static void draw_choice(const cei_ui_painter *p, const cei_ui_node *node) {
    const ce_ui_theme *theme = p->theme;
    const ce_rect box = cei_ui_value_box(p->ui, node);
    const float em = theme->text_size, y = cei_ui_centre(box).y;
    const ce_color color = has_focus(p, node) ? theme->accent : theme->faint_text;
    draw_chevron(p, (ce_vec2){box.x + em * 0.8f, y}, -1, color);
    draw_chevron(p, (ce_vec2){box.x + box.width - em * 0.8f, y}, 1, color);
    cei_ui_write_value(p, text_of(p, node), cei_ui_inset(box, em * 1.4f, 0), 0.5f, 1, theme->text);
}

static void draw_editor(const cei_ui_painter *p, ce_rect box) {
    const ce_ui *ui = p->ui;
    const ce_vec2 corner = {box.x - ui->field.scroll, box.y};
    ce_pass_push_clip(p->pass, cei_ui_inset(box, -2 * ring(p), -box.height));
    for (size_t i = 0; i < ui->field.selection.count; i++) {
        const ce_rect part = ui->field.selection.items[i];
        cei_ui_fill(p, (ce_rect){corner.x + part.x, box.y, part.width, box.height}, 0,
                    cei_ui_fade(p->theme->accent, 0.35f));
    }
    ce_draw_text_layout(p->pass, ui->field.editor.layout, corner, &ui->field.editor.style);
    if (ui->window_focused && (ui->now - ui->field.blink_start) % BLINK_PERIOD < BLINK_PERIOD / 2)
        cei_ui_fill(
            p, (ce_rect){corner.x + ui->field.caret.x - ring(p) / 2, box.y, ring(p), box.height}, 0,
            p->theme->accent);
    ce_pass_pop_clip(p->pass);
}

static void draw_field(const cei_ui_painter *p, const cei_ui_node *node) {
    const ce_ui *ui = p->ui;
    const ce_ui_theme *theme = p->theme;
    const bool echo = node->kind == CEI_UI_ECHO;
    const cei_ui_node *field = echo ? cei_ui_at(ui, ui->focus.field) : node;
    const bool editing = echo || (cei_ui_is_typing(ui) && has_focus(p, node));
    const ce_rect well = cei_ui_value_box(ui, node), box = cei_ui_text_box(ui, node);
    const float radius = theme->radius * (node->label ? 0.6f : 1);
    const bool ringed = editing || (has_focus(p, node) && !node->label);
    cei_ui_fill(p, well, radius, theme->well);
    cei_ui_outline(p, well, radius, ringed ? ring(p) : 1, ringed ? theme->accent : theme->border);
    if (!field->text)
        cei_ui_write_value(p, cei_ui_string(ui, field->field.placeholder),
                           cei_ui_inset(box, ring(p), 0), 0, 1,
                           cei_ui_fade(theme->faint_text, 0.8f));
    if (editing) {
        draw_editor(p, box);
    } else {
        cei_ui_write_value(p, text_of(p, field), box, 0, 1, theme->text);
    }
}

/* A label beside a value. */
static void draw_setting(const cei_ui_painter *p, const cei_ui_node *node) {
    if (has_focus(p, node)) {
        cei_ui_fill(p, node->box, p->theme->radius, p->theme->control);
        if (!cei_ui_is_typing(p->ui))
            cei_ui_outline(p, node->box, p->theme->radius, ring(p), p->theme->accent);
    }
    draw_label(p, node, p->theme->text);
    if (node->kind == CEI_UI_TOGGLE) draw_toggle(p, node);
    if (node->kind == CEI_UI_SLIDER) draw_slider(p, node);
    if (node->kind == CEI_UI_CHOICE) draw_choice(p, node);
    if (node->kind == CEI_UI_FIELD) draw_field(p, node);
}

static void draw_leaf(cei_ui_painter painter, const cei_ui_node *node) {
    const cei_ui_painter *p = &painter;
    if (node->disabled) painter.opacity = 0.4f;
    if (node->kind >= CEI_UI_TOGGLE) {
        draw_setting(p, node);
    } else if (node->kind == CEI_UI_BUTTON) {
        draw_label(p, node, draw_face(p, node, p->theme->radius));
    } else if (node->kind == CEI_UI_KEY) {
        cei_ui_write_value(p, cei_ui_string(p->ui, node->label), node->box, 0.5f, 1.1f,
                           draw_face(p, node, p->theme->radius * 0.75f));
    } else if (node->kind == CEI_UI_ITEM) {
        draw_item(p, node);
    } else if (node->kind == CEI_UI_SLOT) {
        draw_slot(p, node);
    } else if (node->kind == CEI_UI_ECHO) {
        draw_field(p, node);
    } else {
        draw_label(p, node, node->kind == CEI_UI_LABEL ? p->theme->faint_text : p->theme->text);
    }
}

static void draw_bar(const cei_ui_painter *p, const cei_ui_node *area) {
    const ce_rect bar = cei_ui_bar_box(p->ui, area), thumb = cei_ui_thumb_box(p->ui, area);
    if (bar.height == 0) return;
    const float width = p->theme->text_size * 0.3f;
    const bool held =
        area->panel == p->ui->tree.top && p->ui->pointer.area == area->area.number + 1;
    cei_ui_fill(p, centred(cei_ui_centre(bar), width, bar.height), ROUND, p->theme->well);
    cei_ui_fill(p, centred(cei_ui_centre(thumb), width, thumb.height), ROUND,
                held ? p->theme->accent : p->theme->faint_text);
}

static void draw_node(const cei_ui_painter *p, const cei_ui_node *node) {
    if (cei_ui_clip(p->ui, node, node->box).height == 0) return;
    if (node->kind > CEI_UI_COLUMN) {
        draw_leaf(*p, node);
        return;
    }
    const bool scrolls = cei_ui_is_area(node) && cei_ui_bar_box(p->ui, node).height > 0;
    if (node->kind == CEI_UI_LIST) cei_ui_fill(p, node->box, p->theme->radius, p->theme->well);
    if (scrolls) ce_pass_push_clip(p->pass, node->box);
    CEI_UI_EACH_CHILD(p->ui, node, child) draw_node(p, child);
    if (!scrolls) return;
    ce_pass_pop_clip(p->pass);
    draw_bar(p, node);
}

static void draw_background(const cei_ui_painter *p, ce_rect box) {
    const ce_ui_theme *theme = p->theme;
    const float radius = theme->radius * 1.75f;
    cei_ui_fill(p,
                cei_ui_inset(p->ui->layout.screen, -p->ui->layout.screen.width,
                             -p->ui->layout.screen.height),
                0, theme->scrim);
    for (int ply = 1; ply <= 6 && !theme->panel_skin.texture.id; ply++) {
        const float spread = (float)ply * theme->text_size / 9;
        ce_rect shadow = cei_ui_inset(box, -spread, -spread);
        shadow.y += theme->text_size / 4;
        cei_ui_outline(p, shadow, radius + spread, spread + theme->text_size / 4,
                       cei_ui_fade((ce_color){0, 0, 0, theme->panel.a}, 0.045f));
    }
    cei_ui_cover(p, &theme->panel_skin, box, radius, theme->panel);
    if (!theme->panel_skin.texture.id) cei_ui_outline(p, box, radius, 1, theme->border);
}

static void draw_panel(const cei_ui_painter *p, const cei_ui_node *panel) {
    if (!panel->sheet.bare) draw_background(p, panel->box);
    ce_rect title = cei_ui_label_box(p->ui, panel);
    title.y += p->theme->padding * 0.7f;
    cei_ui_write(p, cei_ui_string(p->ui, panel->label), title, 0,
                 cei_ui_text_style(p->ui, CEI_UI_PANEL));
    draw_node(p, cei_ui_at(p->ui, panel->first));
}

ce_result ce_ui_draw(const ce_ui *ui, ce_frame_writer *frame) {
    CEI_REQUIRE(ui);
    CEI_REQUIRE(frame);
    if (!ui->tree.top) return CE_OK;
    ce_pass *pass =
        ce_frame_begin_pass(frame, &(ce_pass_desc){.label = "menus", .camera = &ui->layout.camera});
    CE_TRY(ce_pass_push_clip(pass, ui->layout.screen));
    const cei_ui_painter painter = {ui, &ui->theme, pass, 1};
    for (int panel = ui->tree.bottom; panel; panel = cei_ui_at(ui, panel)->sheet.later)
        draw_panel(&painter, cei_ui_at(ui, panel));
    return ce_pass_pop_clip(pass);
}
