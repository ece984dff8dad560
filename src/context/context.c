#include "context/context.h"

#include "base/check.h"
#include "os/loop.h"
#include "os/mounts.h"
#include "os/random.h"
#include "os/thread_id.h"

#include <string.h>

static ce_result check_callbacks(const ce_context_desc *desc) {
    if (!desc->allocator.resize != !desc->allocator.release)
        return ce_fail(CE_ERROR_ARGUMENT, "an allocator needs both resize and release");
    if (desc->clock.advance && !desc->clock.now)
        return ce_fail(CE_ERROR_ARGUMENT, "a clock with advance needs now");
    return CE_OK;
}

ce_result cei_window_size_check(int width, int height) {
    if (width >= 1 && width <= CE_IMAGE_MAX_SIDE && height >= 1 && height <= CE_IMAGE_MAX_SIDE)
        return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the size is %dx%d, and each side must be from 1 to %d",
                   width, height, CE_IMAGE_MAX_SIDE);
}

/* One core is left to the owner that waits for the workers, or works beside them. */
static int default_worker_count(void) {
    const int spare = ce_core_count() - 1;
    return spare < 1 ? 1 : spare > CE_WORKER_LIMIT ? CE_WORKER_LIMIT : spare;
}

ce_result cei_context_desc_resolve(const ce_context_desc *desc, ce_context_desc *resolved) {
    *resolved = desc ? *desc : (ce_context_desc){0};
    if (!resolved->title) resolved->title = "Cadence";
    if (resolved->width == 0) resolved->width = 1280;
    if (resolved->height == 0) resolved->height = 720;
    if (resolved->frames_in_flight == 0) resolved->frames_in_flight = 2;
    if (resolved->worker_count == 0) resolved->worker_count = default_worker_count();
    resolved->no_threads |= !cei_system_has_threads();
    if (resolved->upload_limit == 0) resolved->upload_limit = (size_t)1 << 30;

    if ((unsigned)resolved->backend > CE_BACKEND_NULL)
        return ce_fail(CE_ERROR_ARGUMENT, "the backend %d is unknown", (int)resolved->backend);
    CE_TRY(cei_window_size_check(resolved->width, resolved->height));
    if (resolved->worker_count < 1 || resolved->worker_count > CE_WORKER_LIMIT)
        return ce_fail(CE_ERROR_ARGUMENT, "worker_count is %d, and must be from 1 to %d",
                       resolved->worker_count, CE_WORKER_LIMIT);
    if (resolved->frames_in_flight < 1 || resolved->frames_in_flight > 3)
        return ce_fail(CE_ERROR_ARGUMENT, "frames_in_flight is %d, and must be 1, 2 or 3",
                       resolved->frames_in_flight);
    return check_callbacks(resolved);
}

/* Handles must tell contexts apart even when a new one has an old one's address, so this is counted
 * for the process. */
static uint32_t next_tag(void) {
    static atomic_uint count;
    return count++ % (CEI_TAG_LIMIT - 1) + 1;
}

static int64_t system_now(void *self) {
    (void)self;
    return cei_loop_now();
}

static int64_t manual_now(void *self) {
    return ((ce_context *)self)->manual_time_ns;
}

static void manual_advance(void *self, int64_t step_ns) {
    ((ce_context *)self)->manual_time_ns += step_ns;
}

/* A failure is kept, and ends the run when platform next uploads. */
static ce_result make_uploads(void *data, ce_context *context) {
    (void)data;
    if (context->resources.platform_thread) cei_resources_upload(&context->resources, UINT64_MAX);
    return CE_OK;
}

/* Platform serves its dispatcher also while it waits for jobs. */
static bool hurry_uploads(void *self) {
    const ce_context *context = self;
    return cei_dispatch(context->hub, CE_OWNER_PLATFORM, &(ce_work){.run = make_uploads}, NULL) ==
           CE_OK;
}

/* One that is picked is above zero and fits --seed. */
static ce_result pick_seed(ce_context_desc *desc) {
    if (!desc->clock.advance) CE_TRY(cei_system_random(&desc->seed));
    desc->seed = desc->seed % INT64_MAX + 1;
    return CE_OK;
}

/* Settles the seed in `desc`, and takes a replay's size. */
static ce_result start_replay(cei_replay *replay, ce_context_desc *desc) {
    if (desc->record_path && desc->replay_path)
        return ce_fail(CE_ERROR_ARGUMENT, "a context takes record_path or replay_path, not both");
    const char *path = desc->record_path ? desc->record_path : desc->replay_path;
    if (path && !path[0]) return ce_fail(CE_ERROR_ARGUMENT, "the path of the recording is empty");
    if (desc->replay_path) {
        CE_TRY(cei_replay_open(replay, &desc->allocator, path));
        desc->seed = replay->reader.start.seed;
        desc->width = replay->reader.start.width;
        desc->height = replay->reader.start.height;
        desc->forces_size = replay->reader.start.forces_size;
        return CE_OK;
    }
    if (desc->seed == 0) CE_TRY(pick_seed(desc));
    if (!path) return CE_OK;
    cei_start start = {desc->seed,        desc->width,
                       desc->height,      {(const uint8_t *)desc->game_flags, 0},
                       desc->forces_size, desc->no_vsync};
    for (const char *flag = desc->game_flags; flag && *flag; flag += strlen(flag) + 1)
        start.flags.size += strlen(flag) + 1;
    return cei_replay_record(replay, &desc->allocator, &desc->logger, path,
                             desc->clock.advance != NULL, start);
}

static ce_result find_asset_folder(const ce_context_desc *desc, ce_path *folder) {
    if (desc->asset_folder) return ce_path_absolute(desc->asset_folder, folder);
    CE_TRY(ce_path_executable_folder(folder));
    const ce_path beside = *folder;
    return desc->asset_subfolder ? ce_path_join(beside.text, desc->asset_subfolder, folder) : CE_OK;
}

static ce_result init(ce_context *context) {
    ce_context_desc *desc = &context->desc;
    if (!desc->clock.now) {
        desc->clock = desc->backend == CE_BACKEND_WINDOW
                          ? (ce_clock){system_now, NULL, NULL}
                          : (ce_clock){manual_now, manual_advance, context};
    }
    context->creator = cei_thread_id();
    context->game_clock.scale = 1;
    ce_mutex_init(&context->cleanup_mutex);
    ce_mutex_init(&context->prompts.mutex);
    cei_resources_init(&context->resources, &desc->allocator, next_tag(), desc->upload_limit);
    context->problems.warnings.logger = desc->logger;
    context->problems.strict = desc->strict;
    context->resources.problems = &context->problems;
    cei_tracer_init(&context->tracer, &desc->allocator);
    cei_render_init(&context->render, &context->resources);
    cei_actions_init(&context->actions, next_tag());
    context->service_tag = next_tag();
    cei_settings_init(&context->settings, &desc->allocator);
    ce_mutex_init(&context->motors.mutex);
    CE_TRY(cei_backlog_init(&context->backlog, &desc->allocator));
    CE_TRY(start_replay(&context->replay, desc));
    /* A replay's window has the viewer's vsync, and the game is told the recorded one. */
    const bool no_vsync =
        context->replay.plays ? context->replay.reader.start.no_vsync : desc->no_vsync;
    context->settings.values =
        (ce_window_settings){.width = desc->width, .height = desc->height, .vsync = !no_vsync};
    CE_TRY(cei_text_create(&context->resources, &context->text));
    CE_TRY(cei_title_copy(desc->title, context->settings.values.title));
    cei_hub_desc hub = {context,
                        &desc->allocator,
                        &desc->logger,
                        .worker_count = desc->no_threads ? 0 : desc->worker_count,
                        .tracer = &context->tracer,
                        .problems = &context->problems};
    hub.task_tag = next_tag();
    hub.group_tag = next_tag();
    CE_TRY(cei_hub_create(&hub, &context->hub));
    context->render.tools.context = context;
    context->render.tools.text = context->text;
    context->render.tools.hub = context->hub;
    context->render.tools.threads = (size_t)hub.worker_count + 1;
    context->resources.hurry = hurry_uploads;
    context->resources.hurry_self = context;

    CE_TRY(find_asset_folder(desc, &context->asset_folder));
    CE_TRY(cei_mounts_create_over(&desc->allocator, context->asset_folder.text, &context->mounts));
    desc->title = desc->app_id = desc->asset_folder = desc->asset_subfolder = NULL;
    desc->record_path = desc->replay_path = desc->game_flags = NULL;
    return CE_OK;
}

static void destroy(ce_context *context) {
    if (context->hub) cei_hub_stop_workers(context->hub);
    cei_context_run_cleanups(context);
    ce_mutex_deinit(&context->cleanup_mutex);
    cei_hub_destroy(context->hub);
    cei_tracer_deinit(&context->tracer);
    ce_free(&context->desc.allocator, context->prompts.shown.items);
    ce_mutex_deinit(&context->prompts.mutex);
    cei_text_destroy(context->text);
    cei_settings_deinit(&context->settings);
    ce_mutex_deinit(&context->motors.mutex);
    ce_adapters_destroy(&context->adapters);
    cei_replay_deinit(&context->replay);
    cei_backlog_deinit(&context->backlog);
    cei_actions_deinit(&context->actions);
    cei_resources_deinit(&context->resources);
    cei_render_deinit(&context->render);
    cei_mounts_free(context->mounts);
    ce_free(&context->desc.allocator, context);
}

static ce_result create(const ce_context_desc *desc, const ce_adapters *adapters,
                        ce_context **created) {
    ce_context_desc resolved;
    CE_TRY(cei_context_desc_resolve(desc, &resolved));
    CE_TRY(cei_adapters_check(adapters));
    ce_context *context = ce_allocate(&resolved.allocator, sizeof *context);
    if (!context) return CE_ERROR_MEMORY;
    context->desc = resolved;
    const ce_result result = init(context);
    if (result != CE_OK) {
        destroy(context);
        return result;
    }
    context->adapters = *adapters;
    *created = context;
    return CE_OK;
}

ce_result ce_context_create_with(const ce_context_desc *desc, const ce_adapters *adapters,
                                 ce_context **context) {
    if (context) *context = NULL;
    CEI_REQUIRE(adapters);
    ce_adapters taken = *adapters;
    const ce_result result = context ? create(desc, &taken, context)
                                     : ce_fail(CE_ERROR_ARGUMENT, "%s: context is NULL", __func__);
    if (result != CE_OK) ce_adapters_destroy(&taken);
    return result;
}

ce_result ce_context_destroy(ce_context *context) {
    if (!context) return CE_OK;
    CE_TRY(cei_context_check_origin(context));
    if (context->runtime)
        return ce_fail(CE_ERROR_STATE, "a runtime still borrows the context: destroy that first");
    if (context->creator != cei_thread_id())
        return ce_fail(CE_ERROR_THREAD, "only the thread that created a context may destroy it");
    destroy(context);
    return CE_OK;
}

ce_backend ce_context_get_backend(const ce_context *context) {
    return context ? context->desc.backend : CE_BACKEND_NULL;
}

ce_runtime *ce_context_get_runtime(ce_context *context) {
    if (!context) return NULL;
    /* Modules come here before they refuse a thread, and another copy's ids would be why. */
    cei_context_check_origin(context);
    return context->runtime;
}

const ce_allocator *ce_context_get_allocator(const ce_context *context) {
    return context ? &context->desc.allocator : NULL;
}

const ce_logger *ce_context_get_logger(const ce_context *context) {
    return context ? &context->desc.logger : NULL;
}

ce_mounts *ce_context_get_mounts(const ce_context *context) {
    return context ? context->mounts : NULL;
}

const char *ce_context_get_asset_folder(const ce_context *context) {
    return context ? context->asset_folder.text : NULL;
}

ce_result ce_report_problem(ce_context *context, ce_result result) {
    CEI_REQUIRE(context);
    return cei_problems_report(&context->problems, result);
}

void ce_report_warning(ce_context *context, const char *format, ...) {
    if (!context || !format) return;
    char line[CE_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    cei_format_line(line, format, arguments);
    va_end(arguments);
    cei_log_once(&context->problems.warnings, CE_LOG_WARNING, line);
}

bool ce_context_has_threads(const ce_context *context) {
    return context && !context->desc.no_threads;
}

bool ce_context_has_hot_reload(const ce_context *context) {
    return context && context->desc.hot_reload;
}

bool ce_context_has_slow_assets(const ce_context *context) {
    return context && context->desc.slow_assets;
}

bool ce_context_has_manual_clock(const ce_context *context) {
    return context && context->desc.clock.advance;
}
