#include "theatre.h"

/* 24 units in each loop of 0.6 s, unevenly, with a cue at both ends and between. */
static ce_animation *add_walk(void) {
    const ce_track track =
        TRACK(NULL, CE_TRACK_TRAVEL_X, {0, 5, CE_EASE_IN}, {0.25, 12, CE_EASE_SINE}, {0.6, 29});
    const ce_animation_cue cues[] = {{0, "start"}, {0.3, "foot"}, {0.6, "end"}};
    return add_animation((ce_animation_desc){"walk", &track, 1, cues, 3, .loops = true});
}

static ce_animation *add_glide(float speed) {
    const ce_track track = TRACK(NULL, CE_TRACK_TRAVEL_X, {0, 0}, {1, speed});
    return add_animation((ce_animation_desc){"glide", &track, 1, .loops = true});
}

static void a_walk_covers_its_distance_and_passes_each_cue_once_at_any_step(void **state) {
    (void)state;
    const int steps[] = {4000, 1250, 320, 40, 20, 16, 5, 1}; /* In 12 s, which is 20 loops. */
    for (size_t i = 0; i < CE_COUNT_OF(steps); i++) {
        theatre_begin(&(test_theatre){.step_ns = 12 * CE_SECOND / steps[i]});
        const ce_node hero = add_node((ce_node_desc){.position = {100000, 0}});
        assert_ok(ce_node_play(scene, hero, add_walk(), NULL));
        size_t passed = 0, count = 0;
        for (int step = 0; step < steps[i]; step++) {
            rig_step(1);
            const ce_animation_event *events = ce_scene_get_events(scene, &count);
            for (size_t j = 0; j < count; j++, passed++) {
                const size_t half_loops = passed / 3 * 2 + passed % 3;
                assert_string_equal(events[j].name,
                                    ((char *[]){"start", "foot", "end"})[passed % 3]);
                assert_near(events[j].seconds, 0.3 * (double)half_loops, 1e-9);
                assert_int_equal(events[j].node.id, hero.id);
            }
        }
        assert_int_equal(passed, 61);
        assert_near(world_of(hero).position.x, 100480, 0);
        rig_end();
    }
}

static void a_fade_blends_travel_alike_at_any_step(void **state) {
    (void)state;
    for (int steps = 1; steps <= 100; steps *= 10) {
        theatre_begin(&(test_theatre){.step_ns = CE_SECOND / steps});
        const ce_node hero = add_node((ce_node_desc){0});
        assert_ok(ce_node_play(scene, hero, add_glide(10), NULL));
        assert_ok(ce_node_play(scene, hero, add_glide(30), &(ce_play_desc){0.25}));
        rig_step(steps);
        assert_at(world_of(hero).position, 0.25 * 20 + 0.75 * 30, 0);
        rig_end();
    }
}

static void travel_follows_the_nodes_axes_and_speed(void **state) {
    (void)state;
    theatre_begin(NULL);
    const ce_node hero = add_node((ce_node_desc){.rotation = CE_PI / 2, .scale = {-2, 2}});
    assert_ok(ce_node_play(scene, hero, add_walk(), NULL));
    assert_ok(ce_node_set_speed(scene, hero, 1.5));
    rig_step(40);
    assert_at(world_of(hero).position, 0, -48);
    assert_ok(ce_node_set_speed(scene, hero, 0));
    rig_step(5);
    assert_at(world_of(hero).position, 0, -48);
    rig_end();
}

/* A stand-in for a character controller, with a wall. */
static struct {
    ce_node node;
    double x, wanted, asked;
} body;

static ce_result request(void *self, ce_node node, ce_vec2 travel, const ce_tick *tick) {
    (void)self, (void)tick;
    body.node = node;
    body.wanted += travel.x;
    body.asked += travel.x;
    return CE_OK;
}

static ce_result step_body(void *self, ce_tick *tick) {
    (void)self, (void)tick;
    const float before = (float)body.x;
    body.x = fmin(body.x + body.wanted, 100);
    body.wanted = 0;
    return ce_node_drive(scene, body.node, &(ce_drive){{(float)body.x, 0}, {before, 0}});
}

static ce_result attach_body(ce_context *context) {
    return ce_service_attach(
        context, &(ce_service_desc){.order = 200, .step = step_body, .after_update = true}, NULL);
}

static void with_a_mover_travel_counts_once_and_stops_at_a_wall(void **state) {
    (void)state;
    theatre_begin(&(test_theatre){.init = attach_body});
    const ce_node level = add_node((ce_node_desc){.scale = {2, 2}});
    const ce_node hero = add_node((ce_node_desc){.parent = level});
    assert_ok(ce_node_set_mover(scene, hero, &(ce_mover){request}));
    assert_ok(ce_node_play(scene, hero, add_walk(), NULL));
    rig_step(60);
    assert_at(shown_of(hero).position, 48, 0);
    rig_step(240);
    assert_near(body.asked, 240, 1e-6);
    assert_at(shown_of(hero).position, 100, 0);
    assert_at(previous_of(hero).position, 100, 0);
    assert_ok(ce_node_set_mover(scene, hero, NULL));
    rig_step(10);
    assert_at(world_of(hero).position, 100, 0);
    rig_end();
}

static ce_result destroy_other(void *other, ce_node node, ce_vec2 travel, const ce_tick *tick) {
    (void)tick;
    assert_fails(ce_scene_destroy(scene), CE_ERROR_STATE, "mover");
    if (ce_node_exists(scene, *(ce_node *)other)) CE_TRY(ce_node_destroy(scene, *(ce_node *)other));
    return ce_node_move(scene, node, ce_vec2_scale(travel, 0.5f));
}

static void a_mover_may_change_the_scene(void **state) {
    (void)state;
    theatre_begin(NULL);
    ce_node pair[] = {add_node((ce_node_desc){0}), add_node((ce_node_desc){0})};
    for (int i = 0; i < 2; i++) {
        assert_ok(ce_node_set_mover(scene, pair[i], &(ce_mover){destroy_other, &pair[1 - i]}));
        assert_ok(ce_node_play(scene, pair[i], add_glide(100), NULL));
    }
    rig_step(10);
    assert_at(world_of(pair[0]).position, 5, 0);
    assert_false(ce_node_exists(scene, pair[1]));
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_covers_its_distance_and_passes_each_cue_once_at_any_step),
        cmocka_unit_test(a_fade_blends_travel_alike_at_any_step),
        cmocka_unit_test(travel_follows_the_nodes_axes_and_speed),
        cmocka_unit_test(with_a_mover_travel_counts_once_and_stops_at_a_wall),
        cmocka_unit_test(a_mover_may_change_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
