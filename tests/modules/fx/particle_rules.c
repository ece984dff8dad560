/* How many particles there are, and what bad values, misuse and limits do. */
#include "modules/fx/particle_stage.h"

static const ce_vec2 origin = {0, 0};

static ce_result draw(void *self, ce_frame_writer *frame) {
    ce_draw_particles(ce_frame_begin_pass(frame, NULL), particles);
    return CE_OK;
}

static void begin(const ce_particles_desc *desc) {
    stage_begin((rig_desc){.hooks.prepare_render_frame = draw}, desc);
}

static uint64_t count_problems(void) {
    return ce_runtime_get_stats(rig.runtime).problems;
}

static void emitters_keep_their_schedules(void **state) {
    begin(NULL);
    const struct {
        ce_particle_desc part;
        size_t after_half, after_two; /* Seconds. */
    } cases[] = {{{.count = 0}, 16, 16},
                 {{.rate = 33}, 17, 66},
                 {{.rate = 0.9f, .count = 5}, 6, 7},
                 {{.rate = 8, .delay_seconds = 0.75f, .duration_seconds = 0.9f}, 0, 8},
                 {{.count = 3, .repeat_seconds = 0.03125f}, 48, 192},
                 {{.count = 1, .repeat_seconds = 0.25f, .duration_seconds = 1}, 2, 4}};
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        ce_particle_desc part = cases[i].part;
        part.life_seconds.min = 100;
        stage_emitter(stage_effect(part), (ce_emit_desc){0});
        for (int step = 0; step < 16; step++) {
            act(ce_particles_advance(particles, CE_SECOND / 8));
            if (step == 3) assert_int_equal(ce_particles_count(particles), cases[i].after_half);
        }
        assert_int_equal(ce_particles_count(particles), cases[i].after_two);
        act(ce_particles_clear(particles));
    }
    rig_end();
}

static void amounts_warm_starts_and_deaths_change_the_count(void **state) {
    begin(NULL);
    const ce_particle_effect effect =
        stage_effect((ce_particle_desc){.rate = 100, .life_seconds = {2}, .duration_seconds = 9});
    const ce_emitter emitter = stage_emitter(effect, (ce_emit_desc){.warm_start = true});
    rig_step(1);
    assert_in_range(ce_particles_count(particles), 200, 211);
    act(ce_emitter_set_amount(particles, emitter, 3));
    rig_step(25);
    assert_in_range(ce_particles_count(particles), 600, 631);
    act(ce_emitter_set_amount(particles, emitter, 0));
    rig_step(22);
    assert_int_equal(ce_particles_count(particles), 0);
    act(ce_particles_burst(particles, effect, origin));
    assert_int_equal(ce_particles_count(particles), 900);
    rig_step(112);
    assert_int_equal(ce_particles_count(particles), 0);
    rig_end();
}

static void by_hand_ignores_the_game_clock(void **state) {
    begin(&(ce_particles_desc){.by_hand = true});
    const ce_particle_effect effect = stage_effect((ce_particle_desc){.life_seconds = {0.1f}});
    act(ce_particles_burst(particles, effect, origin));
    rig_step(5);
    assert_int_equal(ce_particles_count(particles), 16);
    act(ce_particles_advance(particles, CE_SECOND));
    rig_step(2);
    assert_int_equal(ce_particles_count(particles), 0);
    rig_end();
}

static void a_steady_frame_allocates_nothing(void **state) {
    begin(NULL);
    const ce_particle_effect hit = stage_effect((ce_particle_desc){.trail_seconds = 1});
    const ce_particle_effect smoke = stage_effect((ce_particle_desc){.rate = 5000});
    const ce_emitter emitter = stage_emitter(smoke, (ce_emit_desc){0});
    long long requests = 0;
    for (int step = 0; step < 100; step++) {
        if (step == 50) requests = rig.heap.requests;
        for (int i = 0; i < 20; i++) act(ce_particles_burst(particles, hit, origin));
        act(ce_emitter_move(particles, emitter, (ce_vec2){(float)step, 0}));
        rig_step(1);
    }
    assert_int_equal(rig.heap.requests, requests);
    rig_end();
}

static void memory_does_not_follow_the_particles_of_a_still_emitter(void **state) {
    begin(NULL);
    const ce_particle_effect effect =
        stage_effect((ce_particle_desc){.rate = 777, .life_seconds = {1000}});
    stage_emitter(effect, (ce_emit_desc){0});
    act(ce_particles_advance(particles, CE_SECOND / 60));
    const long long bytes = rig.heap.live_bytes;
    for (int i = 1; i < 60000; i++) act(ce_particles_advance(particles, CE_SECOND / 60));
    assert_near((double)ce_particles_count(particles), 777000, 1);
    assert_int_equal(rig.heap.live_bytes, bytes);
    rig_end();
}

static void past_a_limit_new_particles_are_left_out(void **state) {
    begin(&(ce_particles_desc){.limit = 1000});
    rig.expects_complaints = true;
    const ce_particle_effect effect = stage_effect((ce_particle_desc){.count = 300});
    for (int i = 0; i < 5; i++) act(ce_particles_burst(particles, effect, origin));
    assert_int_equal(ce_particles_count(particles), 1000);
    rig_step(12);
    assert_int_equal(ce_particles_count(particles), 0);
    const ce_particle_effect flood = stage_effect((ce_particle_desc){
        .count = CE_PARTICLE_LIMIT, .rate = 1e7f, .repeat_seconds = 1e-9f, .life_seconds = {3600}});
    stage_emitter(flood, (ce_emit_desc){.amount = 1e12f, .warm_start = true});
    rig_step(3);
    assert_int_equal(ce_particles_count(particles), 1000);
    assert_int_equal(rig.complaints, 1);

    act(ce_particles_destroy(particles));
    act(ce_particles_create(rig.context, NULL, &particles));
    const ce_particle_effect single = stage_effect((ce_particle_desc){.count = 1});
    for (int i = 0; i < CE_PARTICLE_EMISSION_LIMIT + 5; i++)
        act(ce_particles_burst(particles, single, (ce_vec2){-1000, 0}));
    rig_step(1);
    assert_int_equal(ce_particles_count(particles), CE_PARTICLE_EMISSION_LIMIT);
    assert_int_equal(rig.complaints, 2);
    rig_end();
}

static void a_bad_description_is_refused_by_name(void **state) {
    begin(NULL);
    const struct {
        ce_particle_desc part;
        const char *message;
    } cases[] = {{{.count = -1}, "`count` is -1"},
                 {{.drag = NAN}, "`drag` is nan"},
                 {{.gravity = {0, INFINITY}}, "`gravity` is inf"},
                 {{.speed = {5, 2}}, "`speed` has its min above its max"},
                 {{.spread = 90}, "`spread` is 90, and must be from 0 to 6.28"},
                 {{.colors = &RED}, "set both `colors` and `color_count`"},
                 {{.scales = (float[]){1, -1}, .scale_count = 2}, "`scales` is -1"},
                 {{.scales = (float[17]){0}, .scale_count = 17}, "`scale_count` is 17"},
                 {{.blend = CE_BLEND_MULTIPLY}, "`blend` must be"},
                 {{.shape = (ce_particle_shape)9}, "`shape` is 9"},
                 {{.clip = &(ce_clip){0}}, "not in its sheet"}};
    const ce_particle_effect good = stage_effect((ce_particle_desc){.count = 7});
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        const ce_particle_desc parts[] = {{0}, cases[i].part};
        ce_particle_effect effect = good;
        assert_fails(as_simulation(ce_particles_add_effect(particles, parts, 2, &effect)),
                     CE_ERROR_ARGUMENT, cases[i].message);
        assert_contains(ce_error_message(), "part 1 ");
        assert_int_equal(effect.id, 0);
        assert_fails(as_simulation(ce_particles_set_effect(particles, good, parts, 2)),
                     CE_ERROR_ARGUMENT, cases[i].message);
    }
    act(ce_particles_burst(particles, good, origin));
    assert_int_equal(ce_particles_count(particles), 7);
    rig_end();
}

static void an_effect_may_lose_parts_that_are_alive(void **state) {
    begin(NULL);
    const ce_particle_desc parts[] = {{.count = 1}, {.count = 10, .rate = 50}};
    ce_particle_effect effect;
    act(ce_particles_add_effect(particles, parts, 2, &effect));
    stage_emitter(effect, (ce_emit_desc){0});
    rig_step(1);
    assert_true(ce_particles_count(particles) > 11);
    act(ce_particles_set_effect(particles, effect, parts, 1));
    rig_step(1);
    assert_int_equal(ce_particles_count(particles), 1);
    rig_end();
}

static void bad_values_are_reported_and_the_game_goes_on(void **state) {
    begin(NULL);
    rig.expects_complaints = true;
    const ce_particle_effect stream = stage_effect((ce_particle_desc){.rate = 10});
    const ce_emitter emitter = stage_emitter(stream, (ce_emit_desc){.position = {5, 5}});
    act(ce_particles_burst(particles, stream, (ce_vec2){NAN, 0}));
    act(ce_particles_burst(particles, stream, origin));
    act(ce_particles_burst(particles, (ce_particle_effect){0}, origin));
    act(ce_particles_burst_with(particles, stream, &(ce_emit_desc){.scale = -1}));
    act(ce_emitter_move(particles, emitter, (ce_vec2){0, INFINITY}));
    act(ce_emitter_set_rotation(particles, emitter, NAN));
    act(ce_emitter_set_amount(particles, emitter, -1));
    act(ce_emitter_move(particles, (ce_emitter){0}, origin));
    act(ce_particles_advance(particles, -1));
    act(ce_emitter_destroy(particles, (ce_emitter){0}));
    rig_step(2);
    assert_int_equal(count_problems(), 9);
    assert_in_range(ce_particles_count(particles), 2, 3);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).draws_skipped, 0);
    rig_end();
}

static void misuse_ends_the_run(void **state) {
    const struct {
        ce_result result;
        const char *message;
    } cases[] = {{CE_ERROR_STALE_HANDLE, "the emitter was destroyed"},
                 {CE_ERROR_FOREIGN_HANDLE, "no effect of this particle system"},
                 {CE_ERROR_THREAD, "only simulation"},
                 {CE_ERROR_STALE_HANDLE, "the emitter was destroyed"}};
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        begin(NULL);
        rig.expects_complaints = true;
        const ce_particle_effect effect = stage_effect((ce_particle_desc){0});
        const ce_emitter emitter = stage_emitter(effect, (ce_emit_desc){0});
        act(ce_emitter_move(particles, emitter, (ce_vec2){9, 9}));
        act(i == 3 ? ce_emitter_destroy(particles, emitter) : ce_particles_clear(particles));
        if (i == 0 || i == 3) as_simulation(ce_emitter_move(particles, emitter, origin));
        if (i == 1)
            as_simulation(ce_particles_burst(particles, (ce_particle_effect){emitter.id}, origin));
        if (i == 2) ce_particles_burst(particles, effect, origin);
        assert_fails(ce_runtime_step(rig.runtime), cases[i].result, cases[i].message);
        easel_end_failed(cases[i].result);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(emitters_keep_their_schedules),
        cmocka_unit_test(amounts_warm_starts_and_deaths_change_the_count),
        cmocka_unit_test(by_hand_ignores_the_game_clock),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(memory_does_not_follow_the_particles_of_a_still_emitter),
        cmocka_unit_test(past_a_limit_new_particles_are_left_out),
        cmocka_unit_test(a_bad_description_is_refused_by_name),
        cmocka_unit_test(an_effect_may_lose_parts_that_are_alive),
        cmocka_unit_test(bad_values_are_reported_and_the_game_goes_on),
        cmocka_unit_test(misuse_ends_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
