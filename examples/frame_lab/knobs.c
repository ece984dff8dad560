#include "knobs.h"

#include "chart.h"

#include <math.h>

enum {
    ROW_HEIGHT = 26,
    NAME_WIDTH = 130,
    VALUE_WIDTH = 84,
    SWITCH_WIDTH = 24,
    GRIP_RADIUS = 7
};

bool area_contains(ce_rect area, ce_vec2 point) {
    return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
           point.y < area.y + area.height;
}

static ce_rect track_of(const knobs *k, ce_rect area, int index) {
    return (ce_rect){area.x + NAME_WIDTH, area.y + 18 + ROW_HEIGHT * (float)index,
                     k->items[index].unit ? area.width - NAME_WIDTH - VALUE_WIDTH : SWITCH_WIDTH,
                     4};
}

static void set(knob *item, int64_t value) {
    item->value = value < item->min ? item->min : value > item->max ? item->max : value;
}

static void press_key(knobs *k, ce_key key) {
    knob *item = &k->items[k->selected];
    if (key == CE_KEY_LEFT) set(item, item->value - item->step);
    if (key == CE_KEY_RIGHT) set(item, item->value + item->step);
    if (key == CE_KEY_UP) k->selected = (k->selected + k->count - 1) % k->count;
    if (key == CE_KEY_DOWN) k->selected = (k->selected + 1) % k->count;
}

static void press_button(knobs *k, ce_rect area, ce_vec2 pointer) {
    for (int i = 0; i < k->count; i++) {
        const ce_rect track = track_of(k, area, i);
        const ce_rect row = {area.x, track.y + 2 - ROW_HEIGHT / 2.0f, area.width, ROW_HEIGHT};
        if (!area_contains(row, pointer)) continue;
        k->selected = i;
        if (!k->items[i].unit)
            k->items[i].value = !k->items[i].value;
        else
            k->dragging = fabsf(pointer.x - track.x - track.width / 2) < track.width / 2 + 10;
    }
}

void knobs_handle(knobs *k, ce_rect area, const ce_event *event, ce_vec2 pointer) {
    if (event->type == CE_EVENT_KEY && event->down && !k->dragging) press_key(k, event->key);
    if (event->type == CE_EVENT_BUTTON && event->button == CE_BUTTON_LEFT) {
        k->dragging = false;
        if (event->down) press_button(k, area, pointer);
    }
    if (!k->dragging) return;
    knob *item = &k->items[k->selected];
    const ce_rect track = track_of(k, area, k->selected);
    const float along = (pointer.x - track.x) / track.width * (float)(item->max - item->min);
    set(item, item->min + item->step * lroundf(along / (float)item->step));
}

void knobs_draw(const knobs *k, ce_pass *pass, ce_rect area, uint32_t accent) {
    draw_box(pass, area, COLOR_PANEL);
    for (int i = 0; i < k->count; i++) {
        const knob *item = &k->items[i];
        const uint32_t color = i == k->selected ? accent : COLOR_DIM;
        ce_rect track = track_of(k, area, i);
        const float y = track.y + 2;
        draw_box(pass, track, COLOR_LINE);
        track.width *= (float)(item->value - item->min) / (float)(item->max - item->min);
        draw_box(pass, track, color);
        ce_draw_circle(pass, (ce_vec2){track.x + track.width, y}, GRIP_RADIUS,
                       &(ce_shape_style){.color = ce_color_hex(color)});
        draw_label(pass, (ce_vec2){area.x + 12, y}, LEFT, color, "%s", item->name);
        const ce_vec2 end = {area.x + area.width - 12, y};
        if (item->unit)
            draw_label(pass, end, RIGHT, COLOR_TEXT, "%d%s", (int)item->value, item->unit);
        else
            draw_label(pass, end, RIGHT, COLOR_TEXT, "%s", item->value ? "on" : "off");
    }
}
