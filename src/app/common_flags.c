/* The flags that every game gets, beside its own. */
#include "app/flags.h"

#include "base/check.h"
#include "base/save_folder.h"
#include "os/scratch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Zero where the command line is silent, but for the seed, which stays the game's. */
typedef struct common_values {
    bool concurrent, fixed, headless, no_draw;
    double step_ms;
    const char *size, *record, *replay, *assets, *saves;
    int64_t frames_in_flight, ticks, seed;
} common_values;

static ce_result add_game_flags(cei_flags *flags, const ce_app_desc *app) {
    if (app->flag_count > CEI_GAME_FLAG_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a game may have %d flags, not %zu", CEI_GAME_FLAG_LIMIT,
                       app->flag_count);
    if (app->flag_count > 0) CEI_REQUIRE(app->flags);
    for (size_t i = 0; i < app->flag_count; i++) {
        const ce_flag *flag = &app->flags[i];
        if (!flag->name || !flag->name[0])
            return ce_fail(CE_ERROR_ARGUMENT, "the game's flag %zu has no name", i);
        const int targets =
            !!flag->toggle + !!flag->integer + !!flag->number + !!flag->text + !!flag->path;
        if (targets != 1 || (flag->toggle && flag->name[0] != '-'))
            return ce_fail(CE_ERROR_ARGUMENT,
                           "the game's %s needs one target, and only a flag can be a toggle",
                           flag->name);
        if (cei_flags_find(flags, flag->name, strlen(flag->name)))
            return ce_fail(CE_ERROR_ARGUMENT, "the game lists %s twice", flag->name);
        /* A path means nothing on another machine. */
        flags->items[flags->count++] = (cei_flag){*flag, .recorded = !flag->path};
    }
    return CE_OK;
}

static void add_common_flags(cei_flags *flags, ce_app_desc *app, common_values *values) {
    const cei_flag common[] = {
        {.flag = {"--concurrent", "simulate on a second thread", .toggle = &values->concurrent}},
        {.flag = {"--no-threads", "run jobs in slices of the frame, as in a browser",
                  .toggle = &app->context.no_threads}},
        {.flag = {"--fixed", "update in fixed steps, and interpolate", .toggle = &values->fixed}},
        {.flag = {"--step-ms", "milliseconds from one update to the next",
                  .number = &values->step_ms, .min = 0.001, .max = 3600000}},
        {.flag = {"--size", "the window's size", .text = &values->size}, .value_name = "WxH"},
        {.flag = {"--no-vsync", "draw new frames as fast as they come",
                  .toggle = &app->context.no_vsync}},
        {.flag = {"--frames-in-flight", "how far the GPU may be behind, from 1 to 3",
                  .integer = &values->frames_in_flight, .min = 1, .max = 3}},
        {.flag = {"--opengl-es", "draw with OpenGL ES 3.0", .toggle = &app->context.opengl_es}},
        {.flag = {"--headless", "run with no display, one step an update, as fast as it goes",
                  .toggle = &values->headless}},
        {.flag = {"--no-draw", "as --headless, with no OpenGL and no picture",
                  .toggle = &values->no_draw}},
        {.flag = {"--assets", "load from this folder, and hot-reload what an asset store loads",
                  .text = &values->assets},
         .value_name = "DIR"},
        {.flag = {"--saves", "keep the saves in this folder", .text = &values->saves},
         .value_name = "DIR"},
        {.flag = {"--ticks", "stop after N updates", .integer = &values->ticks, .min = 1,
                  .max = 1e15 - 1}},
        {.flag = {"--screenshot", "save the final picture", .text = &app->runtime.screenshot_path},
         .value_name = "F.png"},
        {.flag = {"--seed", "the seed of the game's random numbers", .integer = &values->seed}},
        {.flag = {"--slow-assets", "have assets load late, by amounts that the seed decides",
                  .toggle = &app->context.slow_assets}},
        {.flag = {"--record", "record the run", .text = &values->record}, .value_name = "FILE"},
        {.flag = {"--replay", "play a recording, and stop at its end", .text = &values->replay},
         .value_name = "FILE"},
        {.flag = {"--stats", "save the counters and times at exit",
                  .text = &app->runtime.stats_path},
         .value_name = "F.json"},
        {.flag = {"--trace", "save a trace for Perfetto at exit", .text = &app->runtime.trace_path},
         .value_name = "F.json"},
        {.flag = {"--overlay", "show where each frame's time goes",
                  .toggle = &app->runtime.overlay}},
        {.flag = {"--strict", "fail on a problem that the game would survive",
                  .toggle = &app->context.strict}},
    };
    _Static_assert(CEI_GAME_FLAG_LIMIT + CE_COUNT_OF(common) < CEI_FLAG_LIMIT, "all flags fit");
    for (size_t i = 0; i < CE_COUNT_OF(common); i++) {
        const char *name = common[i].flag.name;
        cei_flag *own = cei_flags_find(flags, name, strlen(name));
        if (!own) flags->items[flags->count++] = common[i];
        /* It says how this run is shown or where its files go, and a replay has its own. */
        if (own && common[i].flag.integer != &values->seed) own->recorded = false;
    }
}

static ce_result parse_size(const char *text, ce_context_desc *desc) {
    char *end = NULL;
    const long width = strtol(text, &end, 10);
    const long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || width > CE_IMAGE_MAX_SIDE || height < 1 || height > CE_IMAGE_MAX_SIDE)
        return ce_fail(CE_ERROR_USAGE, "--size needs WxH, each from 1 to %d, not '%s'",
                       CE_IMAGE_MAX_SIDE, text);
    desc->width = (int)width;
    desc->height = (int)height;
    desc->forces_size = true;
    return CE_OK;
}

static ce_result check_path(const char *path, const char *flag) {
    if (path && !path[0]) return ce_fail(CE_ERROR_USAGE, "%s needs a path, and got none", flag);
    return CE_OK;
}

static ce_result apply(const common_values *values, ce_app_desc *app) {
    ce_timing_desc *timing = &app->runtime.timing;
    if (values->concurrent) app->runtime.mode = CE_RUN_CONCURRENT;
    if (values->fixed) timing->mode = CE_TIMING_FIXED;
    if (values->step_ms > 0) {
        timing->step_ns = llround(values->step_ms * CE_MILLISECOND);
        timing->pacing = CE_PACING_INTERVAL;
    }
    if (values->headless) app->context.backend = CE_BACKEND_HEADLESS;
    if (values->no_draw) app->context.backend = CE_BACKEND_NULL;
    if (values->no_draw && app->runtime.screenshot_path)
        return ce_fail(CE_ERROR_USAGE, "--no-draw and --screenshot do not go together");
    CE_TRY(check_path(values->assets, "--assets"));
    if (values->assets) {
        app->context.asset_folder = values->assets;
        app->context.hot_reload = true;
    }
    if (values->frames_in_flight) app->context.frames_in_flight = (int)values->frames_in_flight;
    if (values->ticks) app->runtime.tick_limit = (uint64_t)values->ticks;
    CE_TRY(check_path(app->runtime.screenshot_path, "--screenshot"));
    CE_TRY(check_path(app->runtime.stats_path, "--stats"));
    CE_TRY(check_path(app->runtime.trace_path, "--trace"));
    CE_TRY(check_path(values->record, "--record"));
    CE_TRY(check_path(values->replay, "--replay"));
    if (values->record && values->replay)
        return ce_fail(CE_ERROR_USAGE, "--record and --replay do not go together");
    /* A game that always records can still be asked to replay. */
    if (values->record || values->replay) {
        app->context.record_path = values->record;
        app->context.replay_path = values->replay;
    }
    app->context.seed = (uint64_t)values->seed;
    return values->size ? parse_size(values->size, &app->context) : CE_OK;
}

/* A test run must not write over the player's saves. */
static ce_result choose_save_folder(cei_flags *flags, const common_values *values,
                                    const ce_logger *logger) {
    static ce_path given;
    const char *folder = NULL;
    CE_TRY(check_path(values->saves, "--saves"));
    if (values->saves) {
        CE_TRY(ce_path_absolute(values->saves, &given));
        folder = given.text;
    }
    /* A game with a --saves of its own sees to that itself. */
    const cei_flag *saves = cei_flags_find(flags, "--saves", strlen("--saves"));
    const bool is_scratch = (values->headless || values->no_draw) && !saves->value;
    if (is_scratch) CE_TRY(cei_scratch_folder(&folder));
    cei_save_folder_set(folder, is_scratch, logger);
    return CE_OK;
}

/* `accept` is NULL unless it is for a test. */
static ce_result parse(int argc, char **argv, ce_app_desc *app, bool *accept) {
    if (argc > 0) CEI_REQUIRE_AS(argv, "argv");
    cei_flags flags = {0};
    common_values values = {.seed = (int64_t)app->context.seed};
    CE_TRY(add_game_flags(&flags, app));
    if (!app->no_common_flags || accept) add_common_flags(&flags, app, &values);
    if (accept) {
        values.headless = true;
        values.no_draw = app->context.backend == CE_BACKEND_NULL;
        flags.items[flags.count++] =
            (cei_flag){.flag = {"--accept", "save each golden picture that is missing or differs",
                                .toggle = accept}};
    }
    CE_TRY(cei_flags_parse(&flags, argc, argv));
    app->runtime.stop_on_signal = true;
    static cei_program_name name;
    name = cei_name_program(argc > 0 ? argv[0] : NULL);
    if (!app->context.app_id) app->context.app_id = name.text;
    CE_TRY(apply(&values, app));
    CE_TRY(cei_flags_record_or_replay(&flags, &app->context));
    CE_TRY(cei_flags_check_required(&flags));
    const bool expects_scratch = accept || app->context.replay_path;
    return choose_save_folder(&flags, &values, expects_scratch ? NULL : &app->context.logger);
}

ce_result ce_app_parse(int argc, char **argv, ce_app_desc *app) {
    CEI_REQUIRE(app);
    return parse(argc, argv, app, NULL);
}

ce_result cei_app_parse_for_test(int argc, char **argv, ce_app_desc *app, bool *accept) {
    return parse(argc, argv, app, accept);
}
