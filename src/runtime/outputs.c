#include "runtime/runtime.h"

#include "render/readback.h"

#include <inttypes.h>
#include <stdio.h>

ce_result cei_save_screenshot(ce_runtime *runtime, const ce_frame_view *frame) {
    ce_image image;
    CE_TRY(cei_render_capture(&runtime->context->render, frame, &image));
    const ce_result result = ce_image_save_png(&image, runtime->desc.screenshot_path);
    ce_image_free(&image);
    return result;
}

#define COUNTER(name) \
    { #name, stats.name }

ce_result cei_save_stats(ce_runtime *runtime) {
    const ce_stats stats = ce_runtime_get_stats(runtime);
    const struct {
        char name[32];
        uint64_t value;
    } counters[] = {
        COUNTER(updates),           COUNTER(dropped_ns),     COUNTER(frames_published),
        COUNTER(frames_superseded), COUNTER(frames_skipped), COUNTER(frames_presented),
        COUNTER(frames_redrawn),    COUNTER(sprites),        COUNTER(draws_skipped),
        COUNTER(draw_calls),        COUNTER(bytes_uploaded), COUNTER(live_resources),
        COUNTER(graphs_compiled),
    };
    _Static_assert(CE_COUNT_OF(counters) * sizeof(uint64_t) == sizeof stats, "each one is saved");

    char text[CE_COUNT_OF(counters) * 80];
    size_t size = 0;
    for (size_t i = 0; i < CE_COUNT_OF(counters); i++) {
        size += (size_t)snprintf(text + size, sizeof text - size, "%s  \"%.31s\": %" PRIu64 "%s",
                                 i == 0 ? "{\n" : "", counters[i].name, counters[i].value,
                                 i + 1 < CE_COUNT_OF(counters) ? ",\n" : "\n}\n");
    }
    return ce_file_write(runtime->desc.stats_path, text, size);
}
