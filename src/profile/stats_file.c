#include "profile/profiler.h"

#include <ce/file.h>

#include "base/json.h"

#include <inttypes.h>

#define COUNTER(name) \
    { #name, stats.name }

static void add_counters(cei_json *json, ce_stats stats) {
    const struct {
        const char *name;
        uint64_t value;
    } counters[] = {
        COUNTER(updates),           COUNTER(dropped_ns),      COUNTER(frames_published),
        COUNTER(frames_superseded), COUNTER(frames_skipped),  COUNTER(frames_presented),
        COUNTER(frames_redrawn),    COUNTER(sprites),         COUNTER(draws_skipped),
        COUNTER(draw_calls),        COUNTER(graphs_compiled), COUNTER(bytes_uploaded),
        COUNTER(live_resources),    COUNTER(problems),
    };
    _Static_assert(CE_COUNT_OF(counters) * sizeof(uint64_t) + sizeof stats.batch_breaks ==
                       sizeof stats,
                   "each one is saved");
    for (size_t i = 0; i < CE_COUNT_OF(counters); i++)
        cei_json_add(json, "  \"%s\": %" PRIu64 ",\n", counters[i].name, counters[i].value);
    cei_json_add(json, "  \"batch_breaks\": {");
    for (size_t i = 0; i < CE_BREAK_COUNT; i++)
        cei_json_add(json, "%s\"%s\": %" PRIu64, i > 0 ? ", " : "",
                     ce_batch_break_name((ce_batch_break)i), stats.batch_breaks[i]);
    cei_json_add(json, "},\n");
}

static void add_spread(cei_json *json, size_t index, const char *name, ce_spread spread) {
    cei_json_add(json, "%s\n    ", index > 0 ? "," : "");
    cei_json_add_string(json, name);
    cei_json_add(json,
                 ": {\"count\": %" PRIu64 ", \"mean_ns\": %" PRId64 ", \"median_ns\": %" PRId64
                 ", \"p95_ns\": %" PRId64 ", \"p99_ns\": %" PRId64 ", \"longest_ns\": %" PRId64 "}",
                 spread.count, spread.mean_ns, spread.median_ns, spread.p95_ns, spread.p99_ns,
                 spread.longest_ns);
}

ce_result cei_profiler_save(cei_profiler *profiler, const ce_allocator *allocator,
                            const char *path) {
    ce_profile profile;
    cei_profiler_get(profiler, &profile);
    cei_json json = {.allocator = allocator};
    cei_json_add(&json, "{\n");
    add_counters(&json, cei_profiler_get_stats(profiler));
    cei_json_add(&json, "  \"bound_by\": \"%s\",\n  \"times\": {",
                 ce_bottleneck_name(profile.bottleneck));
    for (size_t i = 0; i < CE_MEASURE_COUNT; i++)
        add_spread(&json, i, ce_measure_name((ce_measure)i), profile.run[i]);
    cei_json_add(&json, "\n  },\n  \"gpu_passes\": {");
    for (size_t i = 0; i < profile.pass_count; i++)
        add_spread(&json, i, profile.passes[i].label, profile.passes[i].time);
    cei_json_add(&json, "\n  }\n}\n");
    const ce_result result =
        json.result == CE_OK ? ce_file_write(path, json.text.items, json.text.count) : json.result;
    ce_free(json.allocator, json.text.items);
    return result;
}
