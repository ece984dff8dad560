#include "views.h"

enum {
    SHOWN_FRAMES = 5,
    FRAMES_TO_TELL = 6 /* A new load shows in the times once the frames in flight are through. */
};

/* At every frame the bars would be a blur. */
#define SAMPLE_NS (250 * CE_MILLISECOND)
#define SLOW_FRAME_NS (100 * CE_MILLISECOND)

knobs measured_knobs(void) {
    return (knobs){.items = {[KNOB_SIMULATION_LOAD] = {"Simulation load", " ms", 0, 0, 40, 1},
                             [KNOB_GPU_LOAD] = {"GPU load", " of 15", 0, 0, 15, 1},
                             [KNOB_REAL_VSYNC] = {"Vsync", NULL, 1, 0, 1, 1},
                             [KNOB_FREEZE] = {"Freeze", NULL, 0, 0, 1, 1}},
                   .count = 4};
}

/* What one GPU barely notices would stall another for a minute. So the load rises a step at a
 * time, and once frames are slow the knob springs back. */
static void follow_gpu_knob(measured *m, ce_runtime *runtime) {
    int64_t *wanted = &m->knobs.items[KNOB_GPU_LOAD].value;
    if (*wanted <= m->gpu_load) {
        m->gpu_load = *wanted;
        return;
    }
    const uint64_t presented = ce_runtime_get_stats(runtime).frames_presented;
    ce_frame_times last;
    if (presented < m->gpu_raised + FRAMES_TO_TELL || !ce_runtime_get_timeline(runtime, &last, 1))
        return;
    if (last.interval_ns > SLOW_FRAME_NS)
        *wanted = m->gpu_load;
    else
        m->gpu_load++;
    m->gpu_raised = presented;
}

ce_result measured_update(measured *m, const ce_tick *tick) {
    const knob *items = m->knobs.items;
    const ce_zone zone = ce_zone_begin(tick->context, "load");
    const int64_t until = ce_time_now() + items[KNOB_SIMULATION_LOAD].value * CE_MILLISECOND;
    while (ce_time_now() < until) {
    }
    ce_zone_end(&zone);

    ce_runtime *runtime = ce_context_get_runtime(tick->context);
    follow_gpu_knob(m, runtime);
    if (items[KNOB_FREEZE].value || tick->time_ns < m->next_sample_ns) return CE_OK;
    m->next_sample_ns = tick->time_ns + SAMPLE_NS;
    m->frame_count = ce_runtime_get_timeline(runtime, m->frames, CE_COUNT_OF(m->frames));
    return ce_runtime_get_profile(runtime, &m->profile);
}

/* Each step doubles the layers that are blended over the whole window. */
void measured_draw_load(const measured *m, ce_frame_writer *frame) {
    const ce_vec2 size = ce_frame_get_view(frame)->size;
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.label = "load"});
    const ce_shape_style style = {.color = ce_color_hex(COLOR_PAGE)};
    for (int i = 0; i < (1 << m->gpu_load) / 2; i++)
        ce_draw_rectangle(pass, (ce_rect){0, 0, size.x, size.y}, &style);
}

static int64_t end_of(ce_span span) {
    return span.start_ns + span.length_ns;
}

/* The GPU's times come late, so the picture ends with the last frame that has one, if any does. */
static ce_span time_to_show(const measured *m) {
    if (m->frame_count == 0) return (ce_span){0, 100 * CE_MILLISECOND};
    size_t end = m->frame_count;
    while (end > 0 && !m->frames[end - 1].gpu.start_ns) end--;
    if (end == 0) end = m->frame_count;
    const int64_t start = m->frames[end > SHOWN_FRAMES ? end - SHOWN_FRAMES : 0].update.start_ns;
    return (ce_span){start, end_of(m->frames[end - 1].present) - start};
}

static void draw_timeline(const measured *m, ce_pass *pass, ce_rect area) {
    static const char *const lanes[CHART_LANES] = {"Simulation", "Platform", "GPU", "Input age"};
    const chart c = chart_begin(pass, area, lanes, time_to_show(m));
    /* Colours follow the place, as serials skip the frames that were superseded. */
    for (size_t i = 0; i < m->frame_count; i++) {
        const ce_frame_times *f = &m->frames[i];
        const ce_span wait = f->fence_wait;
        const ce_span uploads = {f->submit.start_ns, wait.start_ns - f->submit.start_ns};
        const ce_span submit = {end_of(wait), end_of(f->submit) - end_of(wait)};
        chart_mark(&c, end_of(f->present));
        chart_bar(&c, 0, f->update, i, BAR_SOLID, "update");
        chart_bar(&c, 0, f->prepare, i, BAR_DARK, "prepare");
        chart_bar(&c, 1, uploads, i, BAR_SOLID, "upload");
        chart_bar(&c, 1, wait, i, BAR_HOLLOW, "fence");
        chart_bar(&c, 1, submit, i, BAR_SOLID, "submit");
        chart_bar(&c, 1, f->present, i, BAR_DARK, "present");
        chart_bar(&c, 2, f->gpu, i, BAR_SOLID, "draw");
        if (f->input_ns)
            chart_latency(&c, (ce_span){f->input_ns, end_of(f->present) - f->input_ns}, i);
    }
    chart_end(&c);
}

static void draw_profile(const ce_profile *profile, ce_pass *pass, ce_rect area) {
    static const char *const names[CE_MEASURE_COUNT] = {
        [CE_MEASURE_FRAME] = "Frame",        [CE_MEASURE_UPDATE] = "Update",
        [CE_MEASURE_PREPARE] = "Prepare",    [CE_MEASURE_SUBMIT] = "Submit",
        [CE_MEASURE_FENCE_WAIT] = "Fence",   [CE_MEASURE_PRESENT] = "Present",
        [CE_MEASURE_PLATFORM] = "Platform",  [CE_MEASURE_GPU] = "GPU",
        [CE_MEASURE_INPUT_AGE] = "Input age"};
    draw_box(pass, area, COLOR_PANEL);
    const ce_vec2 top = {area.x + 12, area.y + 20};
    if (profile->bottleneck == CE_BOUND_UNKNOWN) {
        draw_label(pass, top, LEFT, COLOR_DIM, "Too few frames so far");
        return;
    }
    draw_label(pass, top, LEFT, COLOR_MEASURED, "%.0f frames/s, bound by %s",
               1e9 / (double)profile->recent[CE_MEASURE_FRAME].mean_ns,
               ce_bottleneck_name(profile->bottleneck));
    draw_label(pass, (ce_vec2){area.x + area.width - 12, top.y}, RIGHT, COLOR_DIM,
               "median / p95, ms");
    for (int i = 0; i < CE_MEASURE_COUNT; i++) {
        const ce_spread *spread = &profile->recent[i];
        const ce_vec2 at = {top.x + (i < 5 ? 0 : area.width / 2),
                            top.y + 4 + 21 * (float)(i % 5 + 1)};
        const ce_vec2 end = {at.x + area.width / 2 - 24, at.y};
        draw_label(pass, at, LEFT, COLOR_DIM, "%s", names[i]);
        if (spread->count == 0)
            draw_label(pass, end, RIGHT, COLOR_DIM, "not timed");
        else
            draw_label(pass, end, RIGHT, COLOR_TEXT, "%.1f / %.1f", (double)spread->median_ns / 1e6,
                       (double)spread->p95_ns / 1e6);
    }
}

void measured_draw(const measured *m, ce_pass *pass, const layout *page) {
    draw_label(pass, page->caption, RIGHT, COLOR_MEASURED, "MEASURED: %s",
               m->knobs.items[KNOB_FREEZE].value ? "frozen, while the program runs on."
                                                 : "the latest frames of this program.");
    draw_timeline(m, pass, page->timeline);
    knobs_draw(&m->knobs, pass, page->knobs, COLOR_MEASURED);
    draw_label(pass, (ce_vec2){page->knobs.x + 12, page->knobs.y + 124}, LEFT, COLOR_DIM,
               "Bright: update, submit. Dark: prepare, present. Hollow: fence.");
    draw_profile(&m->profile, pass, page->table);
    draw_label(pass, page->help, LEFT, COLOR_DIM,
               "Drag, or use the arrows  ·  Space: freeze  ·  V: vsync  ·  Tab: simulated view  ·  "
               "Upright lines are presented frames");
}
