#include "profile/overlay.h"

#include <ce/clock.h>
#include <ce/shape.h>
#include <ce/text.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define REFRESH_NS (250 * CE_MILLISECOND)
#define WIDTH 300.0f
#define MARGIN 10.0f
#define INNER_WIDTH (WIDTH - 2 * MARGIN)
#define ROW 16.0f
#define GRAPH_HEIGHT 70.0f

enum {
    BARS = 140,
    LISTED_PASSES = 4,
    INK = 0xf0f0f5,
    FAINT_INK = 0xa0a0b4
};

static const struct {
    const char *name;
    uint32_t color;
} rows[CE_MEASURE_COUNT] = {{"frame", INK},         {"update", 0x59c9a5}, {"prepare", 0xb5e36b},
                            {"platform", 0x6bc7ff}, {"submit", 0xffc857}, {"fence wait", 0xff7b6b},
                            {"present", 0x7a8cb8},  {"GPU", 0xe58cff},    {"input age", FAINT_INK}};

/* Where the next row goes. */
typedef struct panel {
    ce_pass *pass;
    float y;
} panel;

/* A `right` of 1 ends the text at `x`. */
static void put_text(const panel *at, float x, float right, uint32_t color, const char *text) {
    ce_text_style style = ce_text_style_default();
    style.size = 12;
    style.color = ce_color_hex(color);
    style.origin.x = right;
    style.max_lines = 1;
    style.width = right > 0 ? 0 : INNER_WIDTH;
    ce_draw_text(at->pass, text, (ce_vec2){x, at->y}, &style);
}

static void put_row(panel *at, uint32_t color, const char *name, const char *const cells[3]) {
    ce_pass_push_clip(at->pass, (ce_rect){0, at->y, WIDTH - MARGIN - 150, ROW});
    put_text(at, MARGIN, 0, color, name);
    ce_pass_pop_clip(at->pass);
    for (int i = 0; i < 3; i++)
        put_text(at, WIDTH - MARGIN - 52 * (float)(2 - i), 1, color, cells[i]);
    at->y += ROW;
}

static void put_spread(panel *at, uint32_t color, const char *name, ce_spread spread) {
    const int64_t times[] = {spread.median_ns, spread.p95_ns, spread.longest_ns};
    char cells[3][32] = {"-", "-", "-"};
    for (int i = 0; i < 3 && spread.count > 0; i++)
        snprintf(cells[i], sizeof cells[i], "%.*f", times[i] < 100 * CE_MILLISECOND ? 2 : 0,
                 (double)times[i] / CE_MILLISECOND);
    put_row(at, color, name, (const char *const[]){cells[0], cells[1], cells[2]});
}

static void put_verdict(panel *at, const ce_profile *profile) {
    char text[64] = "Measuring";
    if (profile->bottleneck != CE_BOUND_UNKNOWN)
        snprintf(text, sizeof text, "Bound by %s", ce_bottleneck_name(profile->bottleneck));
    put_text(at, MARGIN, 0, INK, text);
    const int64_t frame_ns = profile->recent[CE_MEASURE_FRAME].mean_ns;
    snprintf(text, sizeof text, "%.1f frames/s",
             frame_ns > 0 ? (double)CE_SECOND / (double)frame_ns : 0);
    put_text(at, WIDTH - MARGIN, 1, INK, text);
    at->y += ROW + 4;
}

/* A bar for each frame, with its work stacked, and a mark each for its interval and its GPU time.
 */
static void put_graph(panel *at, cei_profiler *profiler, const ce_profile *profile) {
    ce_frame_times frames[BARS];
    const size_t count = cei_profiler_get_timeline(profiler, frames, BARS);
    int64_t work = 0;
    for (int i = CE_MEASURE_UPDATE; i <= CE_MEASURE_PRESENT; i++)
        work += profile->recent[i].median_ns;
    const float usual =
        fmaxf((float)work, (float)profile->recent[CE_MEASURE_FRAME].median_ns) / CE_MILLISECOND;
    const float top = exp2f(ceilf(log2f(fmaxf(1.5f * usual, 1))));
    const float scale = GRAPH_HEIGHT / (top * CE_MILLISECOND);
    const float width = INNER_WIDTH / BARS;
    const ce_rect area = {MARGIN, at->y, INNER_WIDTH, GRAPH_HEIGHT};
    ce_pass_push_clip(at->pass, area);
    ce_draw_rectangle(at->pass, area, &(ce_shape_style){.color = {255, 255, 255, 16}});
    for (size_t i = 0; i < count; i++) {
        const float x = MARGIN + width * (float)(BARS - count + i);
        float stacked = 0;
        for (int measure = CE_MEASURE_UPDATE; measure <= CE_MEASURE_GPU + 1; measure++) {
            const ce_measure shown =
                measure > CE_MEASURE_GPU ? CE_MEASURE_FRAME : (ce_measure)measure;
            const float height = (float)cei_frame_time(&frames[i], shown) * scale;
            const bool is_mark = measure >= CE_MEASURE_GPU;
            if (height < 0) continue;
            if (!is_mark) stacked += height;
            const float y =
                area.y + GRAPH_HEIGHT - (is_mark ? fminf(height, GRAPH_HEIGHT) : stacked);
            ce_draw_rectangle(at->pass, (ce_rect){x, y, width, is_mark ? 1.5f : height},
                              &(ce_shape_style){.color = ce_color_hex(rows[shown].color)});
        }
    }
    ce_pass_pop_clip(at->pass);
    char text[32];
    snprintf(text, sizeof text, "%.0f ms", (double)top);
    put_text(at, MARGIN + 3, 0, FAINT_INK, text);
    at->y += GRAPH_HEIGHT + 4;
}

static void put_dearest_passes(panel *at, const ce_profile *profile, size_t count) {
    bool listed[CE_TIMED_PASS_LIMIT] = {0};
    for (size_t row = 0; row < count; row++) {
        size_t best = 0;
        for (size_t i = 0; i < profile->pass_count; i++) {
            if (!listed[i] && (listed[best] || profile->passes[i].time.median_ns >
                                                   profile->passes[best].time.median_ns))
                best = i;
        }
        listed[best] = true;
        put_spread(at, rows[CE_MEASURE_GPU].color, profile->passes[best].label,
                   profile->passes[best].time);
    }
}

static uint64_t for_each(uint64_t amount, uint64_t count) {
    return count > 0 ? amount / count : 0;
}

/* The two most frequent causes, for each frame. */
static void describe_breaks(const ce_stats *now, const ce_stats *before, char *text, size_t size) {
    uint64_t counts[CE_BREAK_COUNT];
    for (size_t i = 0; i < CE_BREAK_COUNT; i++)
        counts[i] = for_each(now->batch_breaks[i] - before->batch_breaks[i],
                             now->frames_published - before->frames_published);
    size_t length = (size_t)snprintf(text, size, "batch breaks:");
    for (int listed = 0; listed < 2; listed++) {
        size_t most = 0;
        for (size_t i = 1; i < CE_BREAK_COUNT; i++) most = counts[i] > counts[most] ? i : most;
        if (counts[most] == 0 && listed == 0) snprintf(text + length, size - length, " none");
        if (counts[most] == 0) return;
        length +=
            (size_t)snprintf(text + length, size - length, "%s %" PRIu64 " %s", listed ? "," : "",
                             counts[most], ce_batch_break_name((ce_batch_break)most));
        counts[most] = 0;
    }
}

static void put_counts(panel *at, const ce_stats *now, const ce_stats *before) {
    const uint64_t shown = now->frames_presented - before->frames_presented;
    char lines[5][128];
    snprintf(
        lines[0], sizeof lines[0], "%" PRIu64 " sprites, %" PRIu64 " draw calls, %" PRIu64 " KiB",
        for_each(now->sprites - before->sprites, now->frames_published - before->frames_published),
        for_each(now->draw_calls - before->draw_calls,
                 shown + now->frames_redrawn - before->frames_redrawn),
        for_each(now->bytes_uploaded - before->bytes_uploaded, shown) >> 10);
    describe_breaks(now, before, lines[1], sizeof lines[1]);
    snprintf(lines[2], sizeof lines[2], "%" PRIu64 " frames published, %" PRIu64 " drawn again",
             now->frames_published, now->frames_redrawn);
    snprintf(lines[3], sizeof lines[3], "%" PRIu64 " superseded, %" PRIu64 " skipped",
             now->frames_superseded, now->frames_skipped);
    snprintf(lines[4], sizeof lines[4], "%" PRIu64 " resources, %" PRIu64 " ms dropped",
             now->live_resources, now->dropped_ns / CE_MILLISECOND);
    at->y += 4;
    for (size_t i = 0; i < CE_COUNT_OF(lines); i++) {
        put_text(at, MARGIN, 0, FAINT_INK, lines[i]);
        at->y += ROW;
    }
}

void cei_overlay_draw(cei_overlay *overlay, cei_profiler *profiler, ce_frame_writer *frame) {
    const ce_profile *profile = &overlay->profile;
    const int64_t now = ce_time_now();
    if (now - overlay->refreshed_ns >= REFRESH_NS || profile->bottleneck == CE_BOUND_UNKNOWN) {
        cei_profiler_get(profiler, &overlay->profile);
        overlay->earlier_stats = overlay->stats;
        overlay->stats = cei_profiler_get_stats(profiler);
        overlay->refreshed_ns = now;
    }
    ce_camera camera = ce_camera_screen();
    camera.position = (ce_vec2){WIDTH + MARGIN - ce_frame_get_view(frame)->size.x, -MARGIN};
    panel at = {ce_frame_begin_pass(frame, &(ce_pass_desc){.label = "overlay", .camera = &camera}),
                MARGIN};
    const size_t passes = profile->pass_count < LISTED_PASSES ? profile->pass_count : LISTED_PASSES;
    const float height = 2 * MARGIN + GRAPH_HEIGHT + 12 +
                         ROW * (float)(CE_MEASURE_COUNT + 7 + passes + (passes > 0));
    ce_draw_rectangle(at.pass, (ce_rect){0, 0, WIDTH, height},
                      &(ce_shape_style){.color = {14, 14, 24, 232}, .radius = 6});

    put_verdict(&at, profile);
    put_graph(&at, profiler, profile);
    put_row(&at, FAINT_INK, "ms, last second", (const char *const[]){"median", "95%", "most"});
    for (int i = 0; i < CE_MEASURE_COUNT; i++)
        put_spread(&at, rows[i].color, rows[i].name, profile->recent[i]);
    if (passes > 0) put_row(&at, FAINT_INK, "passes, whole run", (const char *const[]){"", "", ""});
    put_dearest_passes(&at, profile, passes);
    put_counts(&at, &overlay->stats, &overlay->earlier_stats);
}
