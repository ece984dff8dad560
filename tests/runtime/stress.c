/* Many short runs with random delays, which another thread stops at a random moment. One in
 * eight also uses every module.
 * "test_stress RUNS [FIRST_SEED]" is the long form. */
#include "runtime/module_game.h"
#include "support/rig.h"

typedef struct game {
    uint64_t seed;
    _Atomic uint64_t draws; /* From the seed's sequence, by all threads. */
    _Atomic uint64_t textures[4];
    ce_group group;
    module_game *modules; /* May be NULL. */
    atomic_int accepted_jobs, finished_jobs, undisposed;
    int inits, cleanups;
    uint64_t last_serial;
    bool out_of_order;
    atomic_bool ended;
    ce_result stranger_result;
} game;

static long runs = 2000;
static long first_seed = 1;
static atomic_long current_seed;

static uint32_t roll(game *g, uint32_t limit) {
    uint64_t state =
        g->seed * 0x9E3779B97F4A7C15u +
        atomic_fetch_add_explicit(&g->draws, 1, memory_order_relaxed) * 0xD1342543DE82EF95u;
    test_random(&state, 2);
    return test_random(&state, limit);
}

static ce_result dawdle(game *g) {
    const uint32_t choice = roll(g, 24);
    if (choice == 0) ce_time_sleep(roll(g, 200000));
    if (choice < 4) test_yield();
    return CE_OK;
}

/* `also` is the result of losing a race that the caller is allowed to lose. */
static ce_result allow(ce_result result, ce_result also) {
    return result == also ? CE_OK : result;
}

static ce_result replace_texture(game *g, ce_context *context) {
    uint8_t pixels[16] = {0};
    ce_texture made;
    CE_TRY(ce_texture_create(context, &(ce_image){2, 2, pixels}, NULL, &made));
    const ce_texture old = {atomic_exchange(&g->textures[roll(g, 4)], made.id)};
    ce_sheet sheet = {0};
    if (old.id) CE_TRY(ce_sheet_create(context, old, NULL, &sheet));
    CE_TRY(ce_texture_release(context, old));
    return ce_sheet_release(context, sheet);
}

static ce_result small_work(void *self, ce_context *context) {
    dawdle(self);
    return replace_texture(self, context);
}

static void dispose(void *self) {
    ((game *)self)->undisposed--;
}

static ce_work work(game *g, ce_result (*run)(void *, ce_context *)) {
    g->undisposed++;
    return (ce_work){run, g, dispose};
}

static ce_result ask(game *g, ce_context *context, ce_owner owner) {
    const ce_work small = work(g, small_work);
    return ce_dispatch_and_wait(context, owner, &small);
}

static ce_result range(void *self, size_t begin, size_t end) {
    (void)end;
    return begin == 1 ? ask(self, rig.context, CE_OWNER_PLATFORM) : dawdle(self);
}

/* Platform serves an accepted job to its end, so that wait has no excuse. */
static ce_result job(void *self, ce_context *context) {
    game *g = self;
    dawdle(g);
    if (roll(g, 4) == 0) {
        const ce_result result = ask(g, context, CE_OWNER_SIMULATION);
        CE_TRY(allow(allow(allow(result, CE_ERROR_CLOSED), CE_ERROR_CANCELLED), CE_ERROR_DEADLOCK));
    }
    if (roll(g, 4) == 0) CE_TRY(ce_parallel_for(context, (ce_group){0}, 3, 1, range, g));
    if (roll(g, 4) == 0) ce_time_sleep(roll(g, 500000));
    CE_TRY(ask(g, context, CE_OWNER_PLATFORM));
    g->finished_jobs++;
    return replace_texture(g, context);
}

static ce_result submit(game *g, ce_context *context) {
    const ce_work next = work(g, job);
    CE_TRY(ce_job_submit(context, roll(g, 2) ? g->group : (ce_group){0}, &next, NULL));
    g->accepted_jobs++;
    return CE_OK;
}

static ce_result init(void *self, ce_context *context) {
    game *g = self;
    g->inits++;
    dawdle(g);
    return submit(g, context);
}

static ce_result init_simulation(void *self, ce_context *context) {
    const game *g = self;
    CE_TRY(init(self, context));
    return g->modules ? module_game_init(g->modules, context) : CE_OK;
}

static ce_result update(void *self, ce_tick *tick) {
    game *g = self;
    dawdle(g);
    if (g->modules) CE_TRY(module_game_update(g->modules, tick));
    switch (roll(g, 6)) {
    case 0:
        return g->accepted_jobs < 50 ? submit(g, tick->context) : CE_OK;
    case 1:
        return ask(g, tick->context, CE_OWNER_PLATFORM);
    case 2:
        return allow(ce_group_drain(tick->context, g->group), CE_ERROR_DEADLOCK);
    case 3:
        return ce_parallel_for(tick->context, g->group, 4, 1, range, g);
    default:
        return replace_texture(g, tick->context);
    }
}

/* It takes a texture out of the others' reach, draws it and releases it while the frame holds it.
 */
static ce_result prepare(void *self, ce_frame_writer *frame) {
    game *g = self;
    const ce_texture texture = {atomic_exchange(&g->textures[roll(g, 4)], 0)};
    const ce_sprite sprite = ce_sprite_at(texture, (ce_vec2){0, 0});
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    if (texture.id) ce_draw_sprite(pass, &sprite);
    if (g->modules) CE_TRY(module_game_draw(g->modules, frame));
    dawdle(g);
    return ce_texture_release(rig.context, texture);
}

static ce_result deinit_simulation(void *self, ce_context *context) {
    game *g = self;
    g->cleanups++;
    if (g->modules) CE_TRY(module_game_deinit(g->modules));
    return ask(self, context, CE_OWNER_PLATFORM);
}

static ce_result quiesce(void *self, ce_context *context) {
    game *g = self;
    return roll(g, 2) ? ce_group_drain(context, g->group) : dawdle(g);
}

static ce_result deinit_platform(void *self, ce_context *context) {
    game *g = self;
    g->cleanups++;
    return ce_group_destroy(context, g->group);
}

static ce_result on_call(void *self, const char *name) {
    (void)name;
    return dawdle(self);
}

static void on_draw(void *self, const ce_frame_view *frame) {
    game *g = self;
    g->out_of_order |= frame->serial < g->last_serial;
    g->last_serial = frame->serial;
}

/* It goes on using the context after its stop, all through the shutdown. */
static void stranger(void *self) {
    game *g = self;
    const uint32_t updates = roll(g, 12);
    test_await(ce_runtime_get_status(rig.runtime).updates >= updates ||
               ce_runtime_get_status(rig.runtime).stop_requested);
    dawdle(g);
    ce_runtime_stop(rig.runtime);
    while (!g->ended && g->stranger_result == CE_OK) {
        ce_result result =
            roll(g, 2) ? replace_texture(g, rig.context) : ask(g, rig.context, roll(g, 2));
        result = allow(allow(result, CE_ERROR_CLOSED), CE_ERROR_CANCELLED);
        g->stranger_result = allow(allow(result, CE_ERROR_STATE), CE_ERROR_DEADLOCK);
        ce_time_sleep(roll(g, 50000));
    }
}

static ce_result drive(game *g) {
    if (roll(g, 3) > 0) return ce_runtime_run(rig.runtime);
    ce_runtime_begin(rig.runtime);
    while (ce_runtime_is_running(rig.runtime)) {
        ce_runtime_step(rig.runtime);
        test_yield();
    }
    return ce_runtime_end(rig.runtime);
}

static void run_once(uint64_t seed) {
    game g = {.seed = seed};
    module_game modules = {.waits = roll(&g, 2), .tidies = roll(&g, 2)};
    if (seed % 8 == 0) g.modules = &modules;
    rig_desc desc = {.context.no_vsync = true,
                     .runtime.timing.step_ns = 50000,
                     .hooks = {init, init_simulation, update, prepare, deinit_simulation, quiesce,
                               deinit_platform},
                     .game = &g,
                     .on_call = on_call,
                     .on_draw = on_draw};
    desc.context.worker_count = 1 + (int)roll(&g, 3);
    desc.context.clock.now = roll(&g, 3) ? rig_real_time : NULL;
    desc.runtime.mode = roll(&g, 3) ? CE_RUN_CONCURRENT : CE_RUN_SEQUENTIAL;
    desc.runtime.timing.mode = roll(&g, 2);
    desc.runtime.timing.pacing = roll(&g, 3);
    desc.runtime.tick_limit = roll(&g, 20);
    assert_ok(rig_create(&desc));
    assert_ok(
        ce_group_create(rig.context, &(ce_group_desc){.concurrency = (int)roll(&g, 3)}, &g.group));

    ce_thread thread;
    assert_ok(ce_thread_start(&thread, "stranger", stranger, &g));
    const ce_result result = drive(&g);
    g.ended = true;
    ce_thread_join(&thread);
    if (result != CE_OK) fail_msg("seed %d: %s", (int)seed, ce_error_message());
    assert_int_equal(g.stranger_result, CE_OK);
    assert_int_equal(g.finished_jobs, g.accepted_jobs);
    assert_int_equal(g.undisposed, 0);
    assert_int_equal(g.cleanups, g.inits);
    assert_false(g.out_of_order);
    rig_destroy();
}

static void watch_for_hangs(void *unused) {
    for (long seed = first_seed; seed < first_seed + runs; seed = current_seed) {
        for (const int64_t end = ce_time_now() + 50 * CE_SECOND; current_seed == seed;) {
            ce_time_sleep(20 * CE_MILLISECOND);
            if (ce_time_now() < end) continue;
            fprintf(stderr, "the run with seed %ld hangs\n", seed);
            abort();
        }
    }
}

static void no_run_hangs_races_or_leaks(void **state) {
    (void)state;
    static ce_thread watcher;
    module_game_write_files();
    current_seed = first_seed;
    assert_ok(ce_thread_start(&watcher, "watcher", watch_for_hangs, NULL));
    for (; current_seed < first_seed + runs; current_seed++) run_once((uint64_t)current_seed);
    ce_thread_join(&watcher);
}

int main(int argc, char **argv) {
    if (argc > 1) runs = strtol(argv[1], NULL, 10);
    if (argc > 2) first_seed = strtol(argv[2], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_run_hangs_races_or_leaks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
