#include "runtime/busy_game.h"

#include "support/scratch.h"

enum {
    PASSES = 4,
    POLYGON_QUADS = 1 + 3
};

static ce_result create_texture(ce_context *context, ce_texture *texture) {
    uint8_t pixels[4 * 4 * 4] = {0};
    return ce_texture_create(context, &(ce_image){4, 4, pixels}, NULL, texture);
}

static void dispose(void *self) {
    ((busy_game *)self)->undisposed--;
}

static ce_work work(busy_game *game, ce_result (*run)(void *, ce_context *)) {
    game->undisposed++;
    return (ce_work){run, game, dispose};
}

#define PLACE(name)                                          \
    static ce_result name(void *self, ce_context *context) { \
        (void)context;                                       \
        return ((busy_game *)self)->reach(#name);            \
    }

PLACE(platform_work)
PLACE(simulation_work)
PLACE(maintenance)
PLACE(quiesce)

static ce_result job(void *self, ce_context *context) {
    busy_game *game = self;
    ce_texture texture;
    CE_TRY(create_texture(context, &texture));
    CE_TRY(ce_texture_release(context, texture));
    const ce_work for_platform = work(game, platform_work);
    CE_TRY(ce_dispatch_and_wait(context, CE_OWNER_PLATFORM, &for_platform));
    return game->reach("job");
}

static ce_result range(void *self, size_t begin, size_t end) {
    (void)begin, (void)end;
    return ((busy_game *)self)->reach("range");
}

static ce_result step_service(void *self, ce_tick *tick) {
    (void)tick;
    return ((busy_game *)self)->reach("step_service");
}

static ce_result view_watcher(void *self, const ce_view *view) {
    (void)view;
    return ((busy_game *)self)->reach("view_watcher");
}

static ce_result close_handler(void *self, ce_close_answer *answer) {
    *answer = CE_CLOSE_VETO;
    return ((busy_game *)self)->reach("close_handler");
}

static ce_result listener(void *self, ce_milestone milestone) {
    static const char *const names[] = {"ready", "shutdown_starting", "quiescing", "stopped"};
    return ((busy_game *)self)->reach(names[milestone]);
}

static ce_result draw_over(void *self, const ce_graphics_access *access) {
    (void)access;
    return ((busy_game *)self)->reach("draw_over");
}

static ce_result create_graphics(busy_game *game, ce_context *context) {
    const ce_parameter parameter = ce_parameter_texture("mask", game->texture, NULL);
    static const ce_vertex corners[3] = {{.color = {255, 255, 255, 255}}};
    ce_pipeline pipeline;
    CE_TRY(ce_pipeline_create(
        context, &(ce_pipeline_desc){.parameters = &parameter, .parameter_count = 1}, &pipeline));
    CE_TRY(ce_material_create(context, &(ce_material_desc){.pipeline = pipeline}, &game->material));
    CE_TRY(ce_material_set(context, game->material, &parameter, 1));
    CE_TRY(ce_geometry_create(context, &(ce_geometry_desc){.vertices = corners, .vertex_count = 3},
                              &game->geometry));
    CE_TRY(ce_target_create(context, NULL, &game->target));
    CE_TRY(ce_canvas_create(context, &(ce_target_desc){.width = 4, .height = 4}, &game->canvas));
    ce_pass *pass = NULL;
    CE_TRY(ce_paint_begin(context, game->canvas, NULL, &pass));
    ce_draw_circle(pass, (ce_vec2){2, 2}, 2, NULL);
    CE_TRY(ce_paint_end(pass));
    if (!rig.desc.opengl) return CE_OK;
    return ce_readback_create(context, game->canvas, (ce_region){0}, &(ce_readback){0});
}

static ce_result load(busy_game *game, ce_context *context) {
    CE_TRY(ce_service_attach(context, &(ce_service_desc){.self = game, .reach_milestone = listener},
                             NULL));
    CE_TRY(ce_service_attach(context, &(ce_service_desc){.self = game, .maintain = maintenance},
                             NULL));
    CE_TRY(
        ce_service_attach(context, &(ce_service_desc){.self = game, .draw_over = draw_over}, NULL));
    CE_TRY(ce_action_create(context, &(ce_action_desc){"jump", {CE_KEY_SPACE}}, &game->action));
    CE_TRY(create_texture(context, &game->texture));
    CE_TRY(
        ce_sheet_create(context, game->texture, &(ce_sheet_desc){.cell_width = 2}, &game->sheet));
    for (int i = 0; i < 300; i++) rig_key(CE_KEY_SPACE, i % 2);
    CE_TRY(ce_window_set_title(context, "busy"));
    CE_TRY(ce_window_set_fullscreen(context, false));
    CE_TRY(ce_window_set_cursor(context, CE_CURSOR_HIDDEN));
    CE_TRY(ce_window_set_vsync(context, false));
    return ce_group_create(context, NULL, &game->group);
}

static ce_result set_up(busy_game *game, ce_context *context) {
    CE_TRY(create_graphics(game, context));
    if (game->modules) CE_TRY(module_game_init(game->modules, context));
    CE_TRY(
        ce_service_attach(context, &(ce_service_desc){.self = game, .step = step_service}, NULL));
    CE_TRY(ce_service_attach(
        context, &(ce_service_desc){.self = game, .answer_close = close_handler}, NULL));
    return ce_service_attach(context, &(ce_service_desc){.self = game, .watch_view = view_watcher},
                             NULL);
}

/* An init hook reaches its place even when it fails, so that the test sees that it was attempted.
 */
static ce_result init_platform(void *self, ce_context *context) {
    const ce_result result = load(self, context);
    const ce_result reached = ((busy_game *)self)->reach("init_platform");
    return result != CE_OK ? result : reached;
}

static ce_result init_simulation(void *self, ce_context *context) {
    const ce_result result = set_up(self, context);
    const ce_result reached = ((busy_game *)self)->reach("init_simulation");
    return result != CE_OK ? result : reached;
}

static ce_result update(void *self, ce_tick *tick) {
    busy_game *game = self;
    ce_context *context = tick->context;
    const ce_work next = work(game, simulation_work);
    CE_TRY(ce_dispatch(context, CE_OWNER_SIMULATION, &next, NULL));
    const ce_work background = work(game, job);
    CE_TRY(ce_job_submit(context, game->group, &background, NULL));
    CE_TRY(ce_parallel_for(context, (ce_group){0}, 2, 1, range, game));
    if (tick->index == 0) {
        CE_TRY(ce_group_drain(context, game->group));
        ce_runtime_request_close(ce_context_get_runtime(context));
        CE_TRY(ce_window_set_size(context, 40, 30));
    }
    if (game->modules) CE_TRY(module_game_update(game->modules, tick));
    return game->reach("update");
}

static ce_result draw_part(void *self, ce_pass *part, size_t begin, size_t end) {
    const busy_game *game = self;
    ce_pass_push_clip(part, (ce_rect){0, 0, 9, 9});
    for (size_t i = begin; i < end; i++) ce_draw_mesh(part, &(ce_mesh){game->geometry});
    return game->reach("part");
}

/* It leaves the draws' errors to the writer, as games may. */
static ce_result prepare(void *self, ce_frame_writer *frame) {
    busy_game *game = self;
    const ce_sprite cell = ce_sprite_cell(game->sheet, 1, (ce_vec2){5, 5});
    ce_draw_sprite(ce_frame_begin_pass(frame, NULL), &cell);
    ce_draw_text(ce_frame_begin_pass(frame, NULL), "a אב", (ce_vec2){0, 0}, NULL);
    if (game->modules) CE_TRY(module_game_draw(game->modules, frame));
    CE_TRY(game->reach("prepare"));
    ce_draw_cover(ce_frame_begin_pass(frame, NULL), game->target, game->material, NULL, 0);
    ce_pass *pass =
        ce_frame_begin_pass(frame, &(ce_pass_desc){.target = game->target, .sort = CE_SORT_Y});
    ce_draw_polygon(pass, (ce_vec2[]){{0, 0}, {9, 0}, {0, 9}}, 3, NULL);
    game->whole_frames += ce_pass_record_parallel(pass, 2, draw_part, self) == CE_OK;
    return CE_OK;
}

static ce_result deinit_simulation(void *self, ce_context *context) {
    busy_game *game = self;
    CE_TRY(game->reach("deinit_simulation"));
    if (game->modules) CE_TRY(module_game_deinit(game->modules));
    const ce_work save = work(game, platform_work);
    return ce_dispatch_and_wait(context, CE_OWNER_PLATFORM, &save);
}

/* The texture is left for the runtime to free. */
static ce_result deinit_platform(void *self, ce_context *context) {
    const busy_game *game = self;
    CE_TRY(game->reach("deinit_platform"));
    CE_TRY(ce_group_destroy(context, game->group));
    CE_TRY(ce_action_destroy(context, game->action));
    return ce_sheet_release(context, game->sheet);
}

static ce_result on_call(void *self, const char *name) {
    return ((busy_game *)self)->reach(name);
}

static void on_draw(void *self, const ce_frame_view *frame) {
    busy_game *game = self;
    size_t sprites = 0;
    for (size_t i = 0; i < frame->pass_count; i++) {
        for (size_t j = 0; j < frame->passes[i].batch_count; j++)
            sprites += frame->passes[i].batches[j].count;
    }
    game->frames++;
    if (game->modules) return; /* How they draw is their own affair. */
    game->partial_frames += frame->pass_count != PASSES || sprites != 5 + POLYGON_QUADS + 2;
}

rig_desc busy_game_describe(busy_game *game, ce_run_mode mode) {
    static ce_path screenshot;
    static ce_path stats;
    static ce_path trace;
    trace = test_scratch_path("trace.json");
    screenshot = test_scratch_path("busy.png");
    stats = test_scratch_path("busy.json");
    return (rig_desc){.opengl = true,
                      .context.worker_count = 2,
                      .runtime = {mode, .tick_limit = 3, .screenshot_path = screenshot.text,
                                  .stats_path = stats.text, .trace_path = trace.text},
                      .hooks = {init_platform, init_simulation, update, prepare, deinit_simulation,
                                quiesce, deinit_platform},
                      .game = game,
                      .on_call = on_call,
                      .on_draw = on_draw};
}
