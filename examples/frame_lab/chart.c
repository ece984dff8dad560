#include "chart.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    NAMES_WIDTH = 92,
    AXIS_HEIGHT = 22,
    LATENCY_ROWS = 4,
    LETTER_WIDTH = 7 /* Roughly. */
};

void draw_label(ce_pass *pass, ce_vec2 at, float side, uint32_t color, const char *format, ...) {
    char text[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ce_text_style style = ce_text_style_default();
    style.size = 12;
    style.color = ce_color_hex(color);
    style.origin = (ce_vec2){side, 0.5f};
    ce_draw_text(pass, text, at, &style);
}

void draw_box(ce_pass *pass, ce_rect area, uint32_t color) {
    ce_draw_rectangle(pass, area, &(ce_shape_style){.color = ce_color_hex(color), .radius = 4});
}

static uint32_t color_of(uint64_t frame) {
    static const uint32_t colors[] = {0x6cb6ff, 0xff8f7a, 0xc49bff, 0x62d6d6};
    return colors[frame % CE_COUNT_OF(colors)];
}

static float x_of(const chart *c, int64_t ns) {
    return c->plot.x + c->plot.width * (float)(ns - c->start_ns) / (float)c->length_ns;
}

/* The last lane is half as high again as the others. */
static ce_rect lane_area(const chart *c, int lane) {
    const float height = c->plot.height / (CHART_LANES + 0.5f);
    return (ce_rect){c->plot.x, c->plot.y + height * (float)lane, c->plot.width,
                     height * (lane == CHART_LANES - 1 ? 1.5f : 1) - 4};
}

/* The least of 1, 2, 5, 10, 20... microseconds of which ten span `length_ns`. */
static int64_t tick_for(int64_t length_ns) {
    int64_t tick = 1000;
    for (int i = 0; 10 * tick < length_ns; i++) tick = i % 3 == 1 ? tick * 5 / 2 : tick * 2;
    return tick;
}

chart chart_begin(ce_pass *pass, ce_rect area, const char *const names[CHART_LANES], ce_span time) {
    const int64_t tick = tick_for(time.length_ns), ticks = (time.length_ns - 1) / tick + 1;
    const ce_rect plot = {area.x + NAMES_WIDTH, area.y, area.width - NAMES_WIDTH,
                          area.height - AXIS_HEIGHT};
    const chart c = {pass, plot, time.start_ns, ticks * tick};
    for (int i = 0; i < CHART_LANES; i++) {
        const ce_rect lane = lane_area(&c, i);
        draw_box(pass, lane, COLOR_PANEL);
        draw_label(pass, (ce_vec2){area.x, lane.y + lane.height / 2}, LEFT, COLOR_TEXT, "%s",
                   names[i]);
    }
    for (int64_t i = 0; i < ticks; i++) {
        const ce_vec2 at = {x_of(&c, c.start_ns + i * tick), plot.y + plot.height};
        draw_box(pass, (ce_rect){at.x, at.y, 1, 14}, COLOR_LINE);
        draw_label(pass, (ce_vec2){at.x + 5, at.y + 8}, LEFT, COLOR_DIM, "%g ms",
                   (double)(i * tick) / 1e6);
    }
    ce_pass_push_clip(pass, plot);
    return c;
}

void chart_end(const chart *c) {
    ce_pass_pop_clip(c->pass);
}

/* `area` from the start of `time` to its end, and at least wide enough to be seen. */
static ce_rect during(const chart *c, ce_rect area, ce_span time) {
    area.x = x_of(c, time.start_ns);
    area.width = fmaxf(x_of(c, time.start_ns + time.length_ns) - area.x - 1, 1.5f);
    return area;
}

/* In the middle of what shows of `bar`. */
static void name_bar(const chart *c, ce_rect bar, uint32_t color, const char *name) {
    const float left = fmaxf(bar.x, c->plot.x);
    const float right = fminf(bar.x + bar.width, c->plot.x + c->plot.width);
    if (right - left < (float)(LETTER_WIDTH * strlen(name) + 6)) return;
    draw_label(c->pass, (ce_vec2){(left + right) / 2, bar.y + bar.height / 2}, MIDDLE, color, "%s",
               name);
}

void chart_bar(const chart *c, int lane, ce_span time, uint64_t frame, bar_look look,
               const char *name) {
    if (time.length_ns <= 0) return;
    ce_rect bar = during(c, lane_area(c, lane), time);
    bar.y += 5;
    bar.height -= 10;
    ce_shape_style style = {.color = ce_color_hex(color_of(frame)), .radius = 3};
    if (look == BAR_DARK) style.color.a = 110;
    if (look == BAR_HOLLOW) style.stroke = 1;
    ce_draw_rectangle(c->pass, bar, &style);
    name_bar(c, bar, look == BAR_SOLID ? COLOR_PAGE : COLOR_TEXT, name);
}

void chart_latency(const chart *c, ce_span time, uint64_t frame) {
    ce_rect row = during(c, lane_area(c, CHART_LANES - 1), time);
    row.height = (row.height - 6) / LATENCY_ROWS;
    row.y += row.height * (float)(frame % LATENCY_ROWS + 1);
    draw_box(c->pass, (ce_rect){row.x, row.y, row.width, 2}, color_of(frame));
    char name[32];
    snprintf(name, sizeof name, "%.1f ms", (double)time.length_ns / 1e6);
    name_bar(c, (ce_rect){row.x, row.y - 14, row.width, 14}, color_of(frame), name);
}

void chart_mark(const chart *c, int64_t ns) {
    draw_box(c->pass, (ce_rect){x_of(c, ns) - 1, c->plot.y, 1, c->plot.height - 4}, COLOR_LINE);
}
