#include "model.h"
#include "views.h"

#include <stdio.h>

/* The view leaves out the first frames, in which the queue is still filling. */
enum {
    SETTLING = 600,
    FRAMES = 2 * SETTLING + 1,
    MOST_IN_FLIGHT = 3
};

knobs simulated_knobs(void) {
    return (knobs){.items = {[KNOB_CPU] = {"CPU work", " ms", 9, 1, 40, 1},
                             [KNOB_GPU] = {"GPU work", " ms", 12, 1, 40, 1},
                             [KNOB_IN_FLIGHT] = {"Frames in flight", "", 2, 1, MOST_IN_FLIGHT, 1},
                             [KNOB_VSYNC] = {"Vsync", NULL, 1, 0, 1, 1},
                             [KNOB_REFRESH] = {"Refresh rate", " Hz", 60, 30, 240, 6}},
                   .count = 5};
}

/* The period is rounded up, so that 50 ms of work still fits in three refreshes at 60 Hz. */
static model model_of(const knobs *k) {
    const int64_t rate = k->items[KNOB_REFRESH].value;
    return (model){.cpu_ns = k->items[KNOB_CPU].value * CE_MILLISECOND,
                   .gpu_ns = k->items[KNOB_GPU].value * CE_MILLISECOND,
                   .refresh_ns = (CE_SECOND + rate - 1) / rate,
                   .in_flight = (size_t)k->items[KNOB_IN_FLIGHT].value,
                   .vsync = k->items[KNOB_VSYNC].value};
}

static ce_span between(int64_t start_ns, int64_t end_ns) {
    return (ce_span){start_ns, end_ns - start_ns};
}

static void draw_timeline(const model *m, ce_pass *pass, ce_rect area) {
    static const char *const lanes[CHART_LANES] = {"CPU", "GPU", "Display", "Input latency"};
    model_frame frames[FRAMES];
    model_schedule(m, frames, FRAMES);
    /* The scale does not follow the frames in flight, so that their pictures compare. */
    const int64_t work = m->cpu_ns + m->gpu_ns;
    const int64_t length = 5 * (work > m->refresh_ns ? work : m->refresh_ns);
    const chart c =
        chart_begin(pass, area, lanes, (ce_span){frames[SETTLING].cpu_start_ns, length});
    const int64_t end = c.start_ns + c.length_ns;
    for (int64_t ns = c.start_ns - c.start_ns % m->refresh_ns; ns < end; ns += m->refresh_ns)
        chart_mark(&c, ns);
    for (int i = SETTLING - MOST_IN_FLIGHT; i + 1 < FRAMES && frames[i].cpu_start_ns < end; i++) {
        const model_frame *f = &frames[i];
        const uint64_t frame = (uint64_t)i;
        char name[16];
        snprintf(name, sizeof name, "%d", i - SETTLING + MOST_IN_FLIGHT + 1);
        chart_bar(&c, 0, (ce_span){f->cpu_start_ns, m->cpu_ns}, frame, BAR_SOLID, name);
        chart_bar(&c, 1, (ce_span){f->gpu_start_ns, m->gpu_ns}, frame, BAR_SOLID, name);
        chart_bar(&c, 2, between(f->shown_ns, f[1].shown_ns), frame, BAR_DARK, name);
        chart_latency(&c, between(f->cpu_start_ns, f->shown_ns), frame);
    }
    chart_end(&c);
}

static ce_vec2 cell(ce_rect area, int column, int row) {
    return (ce_vec2){area.x + (area.width - 12) * (0.17f + 0.2075f * (float)column),
                     area.y + 20 + 26 * (float)row};
}

/* The same work with each number of frames in flight. */
static void draw_trade(const model *chosen, ce_pass *pass, ce_rect area) {
    static const char *const titles[] = {"In flight", "Frames/s", "CPU idle", "GPU idle",
                                         "Latency"};
    draw_box(pass, area, COLOR_PANEL);
    for (int i = 0; i < 5; i++)
        draw_label(pass, cell(area, i, 0), RIGHT, COLOR_DIM, "%s", titles[i]);
    for (int row = 1; row <= MOST_IN_FLIGHT; row++) {
        model m = *chosen;
        m.in_flight = (size_t)row;
        model_frame frames[FRAMES];
        model_schedule(&m, frames, FRAMES);
        const model_summary sum = model_summarize(&m, frames + SETTLING, FRAMES - SETTLING);
        const bool is_chosen = m.in_flight == chosen->in_flight;
        const uint32_t color = is_chosen ? COLOR_SIMULATED : COLOR_TEXT;
        if (is_chosen)
            draw_box(pass, (ce_rect){area.x + 5, cell(area, 0, row).y - 12, area.width - 10, 24},
                     COLOR_LINE);
        draw_label(pass, cell(area, 0, row), RIGHT, color, "%d", row);
        draw_label(pass, cell(area, 1, row), RIGHT, color, "%.1f", sum.frames_a_second);
        draw_label(pass, cell(area, 2, row), RIGHT, color, "%.0f%%", 100 * sum.cpu_idle);
        draw_label(pass, cell(area, 3, row), RIGHT, color, "%.0f%%", 100 * sum.gpu_idle);
        draw_label(pass, cell(area, 4, row), RIGHT, color, "%.1f ms", sum.latency_ns / 1e6);
    }
    draw_label(pass, (ce_vec2){area.x + 12, cell(area, 0, 4).y}, LEFT, COLOR_DIM,
               "In flight: from reading the input until being shown.");
}

void simulated_draw(const knobs *k, ce_pass *pass, const layout *page) {
    const model m = model_of(k);
    draw_label(pass, page->caption, RIGHT, COLOR_SIMULATED,
               "SIMULATED: a model of the settings below. Nothing here is measured.");
    draw_timeline(&m, pass, page->timeline);
    knobs_draw(k, pass, page->knobs, COLOR_SIMULATED);
    draw_trade(&m, pass, page->table);
    draw_label(pass, page->help, LEFT, COLOR_DIM,
               "Drag, or use the arrows  ·  1, 2, 3: frames in flight  ·  V: vsync  ·  "
               "Tab: measured view  ·  Upright lines are refreshes");
}
