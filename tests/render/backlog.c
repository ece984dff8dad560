/* Neither work for platform nor what was released piles up, however fast a game makes it. */
#include "context/context.h"
#include "support/rig.h"

typedef struct painter {
    ce_texture canvas;
    atomic_int updates, painted, most_ahead;
    int unfinished;      /* Paintings that the GPU has yet to do. */
    const char *slow_in; /* The adapter call that they take their time in. */
    atomic_bool stalled;
} painter;

static ce_result create_canvas(void *game, ce_context *context) {
    return ce_canvas_create(context, &(ce_target_desc){.width = 8, .height = 8},
                            &((painter *)game)->canvas);
}

static ce_result paint_once(void *self, ce_tick *tick) {
    painter *game = self;
    const int ahead = ++game->updates - game->painted;
    if (ahead > game->most_ahead) game->most_ahead = ahead;
    ce_pass *pass = NULL;
    CE_TRY(ce_paint_begin(tick->context, game->canvas, NULL, &pass));
    return ce_paint_end(pass);
}

/* A painting takes four steps. A driver spends that in the call, or in whichever waits next. */
static ce_result take_long_to_paint(void *self, const char *name) {
    painter *game = self;
    game->unfinished += strcmp(name, "paint") == 0;
    if (strcmp(name, game->slow_in) != 0 && strcmp(name, "finish") != 0) return CE_OK;
    for (; game->unfinished > 0; game->unfinished--, game->painted++)
        ce_time_sleep(20 * CE_MILLISECOND);
    return CE_OK;
}

static rig_desc describe(painter *game, ce_result (*on_call)(void *, const char *)) {
    return (rig_desc){
        .context.clock.now = rig_real_time,
        .runtime = {CE_RUN_CONCURRENT, {CE_TIMING_FIXED, .step_ns = 5 * CE_MILLISECOND}},
        .hooks = {.init_simulation = create_canvas, .update = paint_once},
        .game = game,
        .on_call = on_call};
}

static void paintings_that_cost_more_than_a_step_do_not_pile_up(void **state) {
    (void)state;
    const char *const calls[] = {"paint", "draw"};
    for (size_t i = 0; i < CE_COUNT_OF(calls); i++) {
        painter game = {.slow_in = calls[i]};
        rig_desc desc = describe(&game, take_long_to_paint);
        desc.runtime.tick_limit = 150;
        assert_ok(rig_create(&desc));
        assert_ok(ce_runtime_run(rig.runtime));
        assert_int_equal(game.painted, 150);
        /* With no bound it gets more than 110 ahead. */
        assert_in_range(game.most_ahead, 1, 80);
        rig_destroy();
    }
}

static ce_result stall_in_presenting(void *self, const char *name) {
    painter *game = self;
    if (strcmp(name, "present") != 0 || game->updates < 3 || game->stalled) return CE_OK;
    const int goal = game->updates + 60;
    const int64_t deadline = ce_time_now() + 60 * CE_SECOND;
    while (game->updates < goal && ce_time_now() < deadline) ce_time_sleep(CE_MILLISECOND);
    game->stalled = true;
    ce_runtime_stop(rig.runtime);
    return game->updates >= goal ? CE_OK : ce_fail(CE_ERROR_FAILED, "simulation was held up");
}

static void a_stalled_display_does_not_hold_up_a_game_that_paints(void **state) {
    (void)state;
    painter game = {0};
    const rig_desc desc = describe(&game, stall_in_presenting);
    assert_ok(rig_create(&desc));
    assert_ok(ce_runtime_run(rig.runtime));
    assert_true(game.stalled);
    rig_destroy();
}

enum {
    SIDE = 1024 /* So a texture has 4 MiB. */
};

static uint64_t most_textures;

static ce_result watch_textures(void *game, const char *name) {
    (void)game, (void)name;
    if ((uint64_t)rig.textures > most_textures) most_textures = (uint64_t)rig.textures;
    return CE_OK;
}

static ce_result do_nothing(void *data, ce_context *context) {
    (void)data, (void)context;
    return CE_OK;
}

static ce_result churn_textures(void *game, ce_context *context) {
    (void)game;
    static uint8_t pixels[SIDE * SIDE * 4];
    for (int i = 0; i < 200; i++) {
        ce_texture texture;
        ce_pass *pass = NULL;
        CE_TRY(i < 100 ? ce_texture_create(context, &(ce_image){SIDE, SIDE, pixels}, NULL, &texture)
                       : ce_canvas_create(context, &(ce_target_desc){.width = SIDE, .height = SIDE},
                                          &texture));
        CE_TRY(ce_paint_begin(context, texture, NULL, &pass));
        CE_TRY(ce_paint_end(pass));
        CE_TRY(ce_texture_release(context, texture));
        /* A job does not wait for platform by itself, and the test must not depend on luck. */
        if (!ce_is_owner(context, CE_OWNER_PLATFORM) && !ce_is_owner(context, CE_OWNER_SIMULATION))
            CE_TRY(ce_dispatch_and_wait(context, CE_OWNER_PLATFORM, &(ce_work){do_nothing}));
    }
    return CE_OK;
}

static ce_result churn_in_update(void *game, ce_tick *tick) {
    return tick->index == 1 ? churn_textures(game, tick->context) : CE_OK;
}

static ce_result wait_for_churn(void *game, ce_context *context) {
    ce_task task;
    CE_TRY(ce_job_submit(context, (ce_group){0}, &(ce_work){churn_textures, game}, &task));
    CE_TRY(ce_task_wait(context, task));
    return ce_task_release(context, task);
}

static void released_textures_go_before_the_hook_returns(void **state) {
    (void)state;
    const rig_desc descs[] = {
        {.hooks.update = churn_in_update},
        {.hooks.init_simulation = churn_textures},
        {.hooks.init_platform = wait_for_churn},
        {.hooks.init_platform = churn_textures, .runtime.mode = CE_RUN_CONCURRENT}};
    for (size_t i = 0; i < CE_COUNT_OF(descs); i++) {
        rig_desc desc = descs[i];
        desc.on_call = watch_textures;
        most_textures = 0;
        rig_begin(&desc);
        rig_step(3);
        assert_in_range(most_textures, 1, 20);
        assert_true(rig.heap.peak_bytes < 90 << 20);
        rig_end();
    }
}

static ce_result churn_small_things(void *game, ce_tick *tick) {
    (void)game;
    ce_context *context = tick->context;
    ce_material kept, material;
    ce_text_layout layout;
    CE_TRY(ce_material_create(context, NULL, &kept));
    for (int i = 0; i < 30000; i++) CE_TRY(ce_material_set(context, kept, NULL, 0));
    for (int i = 0; i < 30000; i++) {
        CE_TRY(ce_material_create(context, NULL, &material));
        CE_TRY(ce_material_release(context, material));
    }
    for (int i = 0; i < 30000; i++) {
        CE_TRY(ce_text_layout_create(context, "a", 1, NULL, &layout));
        CE_TRY(ce_text_layout_release(context, layout));
    }
    return CE_OK;
}

static void released_handles_are_used_again_before_the_hook_returns(void **state) {
    (void)state;
    rig_begin(&(rig_desc){.hooks.update = churn_small_things});
    rig_step(1);
    assert_in_range(rig.context->resources.table.size, 1, 15000);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paintings_that_cost_more_than_a_step_do_not_pile_up),
        cmocka_unit_test(a_stalled_display_does_not_hold_up_a_game_that_paints),
        cmocka_unit_test(released_textures_go_before_the_hook_returns),
        cmocka_unit_test(released_handles_are_used_again_before_the_hook_returns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
