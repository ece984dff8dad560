/* The picture is 64 by 48. The scene's tests cover more of the arithmetic, which is shared. */
#include "support/rig.h"

#include <math.h>

static ce_tick tick;

static void begin(float seconds) {
    rig_begin(&(rig_desc){0});
    tick =
        (ce_tick){seconds, .view = ce_runtime_get_status(rig.runtime).view, .context = rig.context};
}

static ce_vec2 follow(ce_camera_rig *camera, float x, float y) {
    assert_ok(ce_camera_rig_follow(camera, &tick, (ce_vec2){x, y}));
    return camera->camera.position;
}

static void assert_at(ce_vec2 point, double x, double y) {
    assert_near(point.x, x, 1e-3);
    assert_near(point.y, y, 1e-3);
}

static void it_starts_on_its_target_and_keeps_to_the_dead_zone_and_the_bounds(void **state) {
    (void)state;
    begin(0.01f);
    ce_camera_rig camera = {.dead_zone = {20, 0}, .bounds = {-50, 0, 200, 20}};
    assert_at(follow(&camera, 30, 0), 30, 10);
    assert_at(camera.camera.previous.position, 30, 10);
    assert_at(ce_camera_world_to_screen(&camera.camera, &tick.view, (ce_vec2){30, 10}), 32, 24);
    assert_at(follow(&camera, 39, 0), 30, 10);
    assert_at(follow(&camera, 45, 0), 35, 10);
    assert_at(camera.camera.previous.position, 30, 10);
    assert_at(follow(&camera, 900, 0), 118, 10);

    camera.camera.zoom = 2;
    assert_at(follow(&camera, 900, 0), 134, 10);
    assert_near(camera.camera.previous.zoom, 1, 0);
    ce_camera_rig_cut(&camera);
    assert_at(follow(&camera, 0, 0), 0, 10);
    assert_at(camera.camera.previous.position, 0, 10);
    rig_end();
}

static void it_trails_a_steady_target_by_its_lag_at_any_step(void **state) {
    (void)state;
    for (int steps = 4; steps <= 256; steps *= 4) {
        begin(4.0f / (float)steps);
        ce_camera_rig camera = {.lag_seconds = 0.25f};
        for (int i = 0; i <= steps; i++) follow(&camera, 40 * (float)i / (float)steps, 0);
        assert_at(camera.camera.position, 40 - 10 * 0.25, 0);
        rig_end();
    }
}

static void a_shake_fades_out_stands_still_in_a_pause_and_leaves_no_offset(void **state) {
    (void)state;
    begin(1.0f / 60);
    ce_camera_rig camera = {.lag_seconds = 0.1f};
    follow(&camera, 0, 0);
    ce_camera_rig_shake(&camera, 8, 0.5f);
    ce_camera_rig_shake(&camera, 1, 5);
    assert_near(ce_vec2_length(follow(&camera, 0, 0)), 8, 1e-3);
    unsigned quarters = 0;
    for (int i = 1; i < 30; i++) {
        const ce_vec2 at = follow(&camera, 0, 0);
        assert_true(ce_vec2_length(at) <= 8 * (1 - (float)i / 30) + 1e-3f);
        quarters |= 1u << ((at.x < 0) + 2 * (at.y < 0));
    }
    assert_int_equal(quarters, 15);
    assert_at(follow(&camera, 0, 0), 0, 0);

    camera.snap = 1;
    ce_camera_rig_shake(&camera, 7.3f, 1);
    tick.delta_seconds = 0;
    const ce_vec2 held = follow(&camera, 0, 0);
    assert_true(ce_vec2_length(held) > 1);
    assert_at(follow(&camera, 0, 0), roundf(held.x), roundf(held.y));
    rig_end();
}

static void a_bad_value_is_a_problem_and_the_camera_goes_on(void **state) {
    (void)state;
    begin(0.01f);
    rig.expects_complaints = true;
    ce_camera_rig camera = {0};
    follow(&camera, 5, 6);
    assert_at(follow(&camera, NAN, 0), 5, 6);
    camera.lag_seconds = -1;
    assert_at(follow(&camera, 9, 9), 5, 6);
    camera.lag_seconds = 0;
    camera.camera.zoom = NAN;
    assert_at(follow(&camera, 9, 9), 5, 6);
    camera.camera.zoom = 1;
    ce_camera_rig_shake(&camera, INFINITY, 1);
    assert_at(follow(&camera, 9, 9), 9, 9);
    assert_at(follow(&camera, 9, 8), 9, 8);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 4);
    rig_end();
}

static void a_rig_that_has_only_a_zoom_centres_its_target(void **state) {
    (void)state;
    begin(0.01f);
    ce_camera_rig camera = {.camera.zoom = 3};
    follow(&camera, 30, 5);
    assert_at(ce_camera_world_to_screen(&camera.camera, &tick.view, (ce_vec2){30, 5}), 32, 24);
    rig_end();
}

static void a_camera_at_rest_goes_onto_a_new_grid(void **state) {
    (void)state;
    begin(0.01f);
    ce_camera_rig camera = {.dead_zone = {8, 8}};
    follow(&camera, 10.4f, 17.3f);
    assert_at(follow(&camera, 13, 14), 10.4, 17.3);
    camera.snap = 1;
    assert_at(follow(&camera, 13, 14), 10, 17);
    camera.snap = 4;
    for (int i = 0; i < 40; i++) {
        const ce_vec2 at = follow(&camera, 13 + (float)i, 14);
        assert_at(at, 4 * roundf(at.x / 4), 4 * roundf(at.y / 4));
    }
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_starts_on_its_target_and_keeps_to_the_dead_zone_and_the_bounds),
        cmocka_unit_test(it_trails_a_steady_target_by_its_lag_at_any_step),
        cmocka_unit_test(a_shake_fades_out_stands_still_in_a_pause_and_leaves_no_offset),
        cmocka_unit_test(a_bad_value_is_a_problem_and_the_camera_goes_on),
        cmocka_unit_test(a_rig_that_has_only_a_zoom_centres_its_target),
        cmocka_unit_test(a_camera_at_rest_goes_onto_a_new_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
