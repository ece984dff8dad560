/* One small game in whole runs: both modes, a replay, a rollback, and with too little memory. */
#include "modules/fx/particle_stage.h"

#include <GL/glcorearb.h>

enum {
    TICKS = 12
};

typedef struct game {
    ce_particles *particles;
    ce_particle_effect hit, smoke;
    ce_snapshot *snapshot;
    bool rolls_back;
    struct {
        int tick;
        ce_emitter emitter;
    } state;
} game;

static ce_result start(void *self, ce_context *context) {
    game *g = self;
    ce_assets *store;
    CE_TRY(ce_assets_create(context, NULL, &store));
    CE_TRY(ce_particles_create(context, NULL, &g->particles));
    CE_TRY(ce_particles_load_effect(g->particles, store, "hit.json", &g->hit));
    const ce_particle_desc smoke[] = {{.rate = 300, .speed = {0, 40}, .sway = 2},
                                      {.rate = 90, .speed = {30}, .local = true}};
    CE_TRY(ce_particles_add_effect(g->particles, smoke, 2, &g->smoke));
    CE_TRY(ce_emitter_create(g->particles, g->smoke, NULL, &g->state.emitter));
    const ce_snapshot_part parts[] = {ce_snapshot_of_particles(g->particles),
                                      ce_snapshot_of_bytes(&g->state, sizeof g->state)};
    CE_TRY(ce_snapshot_create(context, parts, 2, &g->snapshot));
    return ce_assets_wait(store);
}

/* A game that rolls back first plays three ticks wrongly. */
static ce_result update(void *self, ce_tick *tick) {
    game *g = self;
    if (tick->index == 4) CE_TRY(ce_snapshot_save(g->snapshot));
    if (g->rolls_back && tick->index == 7) CE_TRY(ce_snapshot_restore(g->snapshot));
    if (g->rolls_back && tick->index >= 4 && tick->index < 7) {
        ce_particles_clear(g->particles);
        ce_emitter_create(g->particles, g->smoke, NULL, &g->state.emitter);
    }
    const float x = (float)(5 * g->state.tick++);
    ce_emitter_move(g->particles, g->state.emitter, (ce_vec2){x, 30});
    ce_particles_burst(g->particles, g->hit, (ce_vec2){x, 10});
    if (g->state.tick == TICKS) ce_tick_stop(tick);
    return CE_OK;
}

static ce_result draw(void *self, ce_frame_writer *frame) {
    return ce_draw_particles(ce_frame_begin_pass(frame, NULL), ((game *)self)->particles);
}

static ce_result play(rig_desc desc, bool rolls_back) {
    static game g;
    g = (game){.rolls_back = rolls_back};
    const ce_path folder = depot_path("");
    desc.context.asset_folder = folder.text;
    desc.hooks =
        (ce_game_vtable){.init_simulation = start, .update = update, .prepare_render_frame = draw};
    desc.game = &g;
    desc.runtime.timing.mode = CE_TIMING_FIXED;
    ce_result result = rig_create(&desc);
    rig.expects_complaints = desc.refuse_request > 0;
    if (result == CE_OK) result = ce_runtime_run(rig.runtime);
    rig_destroy();
    return result;
}

static int put_files(void **state) {
    depot_put_image("spark.tga", 4, RED);
    depot_put("hit.json", "{\"speed\": [20, 90], \"texture\": \"spark.tga\", \"cell\": [2, 2]}");
    return 0;
}

static bool same_picture(rig_desc desc, bool rolls_back, const char *name) {
    const ce_path path = depot_path(name);
    desc.opengl = true;
    desc.runtime.screenshot_path = path.text;
    assert_ok(play(desc, rolls_back));
    ce_bytes first, now;
    assert_ok(ce_file_read(NULL, depot_path("first.png").text, 1 << 20, &first));
    assert_ok(ce_file_read(NULL, path.text, 1 << 20, &now));
    const bool same = first.size == now.size && memcmp(first.data, now.data, now.size) == 0;
    ce_bytes_free(&first);
    ce_bytes_free(&now);
    return same;
}

static void modes_replays_and_rollbacks_give_one_picture(void **state) {
    const ce_path recording = depot_path("run.rec");
    same_picture((rig_desc){.context = {.seed = 7, .record_path = recording.text}}, false,
                 "first.png");
    assert_true(same_picture(
        (rig_desc){.context.replay_path = recording.text, .runtime.mode = CE_RUN_CONCURRENT}, false,
        "replay.png"));
    assert_true(same_picture((rig_desc){.context.seed = 7, .runtime.mode = CE_RUN_CONCURRENT}, true,
                             "rollback.png"));
    assert_false(same_picture((rig_desc){.context.seed = 8}, false, "other.png"));
}

/* The rig checks that nothing leaks. */
static void each_allocation_may_be_refused(void **state) {
    const rig_desc plain = {.context.no_threads = true};
    assert_ok(play(plain, true));
    const long long requests = rig.heap.requests;
    int failures = 0;
    for (rig_desc desc = plain; desc.refuse_request++ < requests;) {
        const ce_result result = play(desc, true);
        if (result != CE_OK) assert_int_equal(result, CE_ERROR_MEMORY);
        failures += result != CE_OK;
    }
    assert_true(failures > requests / 2);
}

static PFNGLGETSTRINGPROC real_get_string;
static PFNGLLINKPROGRAMPROC real_link;
static int links;

static const GLubyte *APIENTRY name_a_gpu(GLenum name) {
    return name == GL_RENDERER ? (const GLubyte *)"A GPU" : real_get_string(name);
}

static void APIENTRY count_link(GLuint program) {
    links++;
    real_link(program);
}

static ce_graphics_function act_as_a_gpu(const char *name, ce_graphics_function real) {
    if (strcmp(name, "glGetString") == 0) {
        real_get_string = (PFNGLGETSTRINGPROC)real;
        return (ce_graphics_function)name_a_gpu;
    }
    if (strcmp(name, "glLinkProgram") != 0) return real;
    real_link = (PFNGLLINKPROGRAMPROC)real;
    return (ce_graphics_function)count_link;
}

static void on_a_gpu_the_first_burst_builds_no_shader(void **state) {
    stage_begin((rig_desc){.opengl = true, .replace_gl = act_as_a_gpu}, NULL);
    const ce_particle_effect effect = stage_effect((ce_particle_desc){0});
    stage_show(1);
    const int before = links;
    act(ce_particles_burst(particles, effect, (ce_vec2){20, 20}));
    stage_show(1);
    assert_true(before > 0 && stage_count_lit() > 0);
    assert_int_equal(links, before);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(modes_replays_and_rollbacks_give_one_picture),
        cmocka_unit_test(on_a_gpu_the_first_burst_builds_no_shader),
        cmocka_unit_test(each_allocation_may_be_refused),
    };
    return cmocka_run_group_tests(tests, put_files, NULL);
}
