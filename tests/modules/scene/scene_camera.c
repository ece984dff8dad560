/* The picture is 64 by 48. */
#include "theatre.h"

static ce_node hero;

static void follow(test_theatre settings, ce_follower_desc desc) {
    theatre_begin(&settings);
    desc.target = hero = add_node((ce_node_desc){0});
    assert_ok(ce_follower_create(scene, &desc, &theatre.follower));
}

static ce_camera step_by(float x, float y) {
    rig_step(1);
    assert_ok(ce_node_move(scene, hero, (ce_vec2){x, y}));
    return ce_follower_get_camera(theatre.follower);
}

static void it_follows_in_the_same_step_past_the_dead_zone_and_within_bounds(void **state) {
    (void)state;
    follow((test_theatre){0},
           (ce_follower_desc){.dead_zone = {20, 0}, .bounds = {-50, 0, 200, 20}});
    assert_at(step_by(9, 0).position, 0, 10);
    assert_at(step_by(6, 0).position, 5, 10);
    const ce_camera camera = step_by(-22, 40);
    assert_at(camera.position, 3, 10);
    assert_at(camera.previous.position, 5, 10);
    assert_at(step_by(500, 0).position, 118, 10);
    assert_at(step_by(-900, 0).position, -18, 10);
    assert_fails(ce_follower_set(theatre.follower, &(ce_follower_desc){.lag_seconds = -1}),
                 CE_ERROR_ARGUMENT, "lag");
    rig.expects_complaints = true;
    rig_end();
}

static void it_cuts_to_a_teleport_and_outlives_its_target(void **state) {
    (void)state;
    follow((test_theatre){0}, (ce_follower_desc){.offset = {0, -5}, .lag_seconds = 0.2f});
    rig_step(2);
    assert_ok(ce_node_teleport(scene, hero, (ce_vec2){700, 0}));
    assert_at(ce_follower_get_camera(theatre.follower).previous.position, 700, -5);
    rig_step(1);
    assert_ok(ce_node_destroy(scene, hero));
    rig_step(5);
    assert_at(theatre.camera.position, 700, -5);

    const ce_follower_desc other = {add_node((ce_node_desc){0}), .lag_seconds = 0.01f};
    rig_step(1);
    assert_ok(ce_follower_set(theatre.follower, &other));
    assert_near(ce_follower_get_camera(theatre.follower).position.x, 700 * exp(-1), 1e-3);
    ce_follower_cut(theatre.follower);
    assert_at(ce_follower_get_camera(theatre.follower).previous.position, 0, 0);
    rig_end();
}

static void a_shake_shows_in_the_same_step_and_ends_on_the_target(void **state) {
    (void)state;
    follow((test_theatre){.step_ns = CE_SECOND / 8}, (ce_follower_desc){0});
    step_by(0, 0);
    assert_ok(ce_follower_shake(theatre.follower, 6, 0.5f));
    const ce_camera shaken = ce_follower_get_camera(theatre.follower);
    assert_near(ce_vec2_length(shaken.position), 6, 1e-3);
    const ce_camera next = step_by(0, 0);
    assert_at(next.previous.position, shaken.position.x, shaken.position.y);
    assert_near(ce_vec2_length(next.position), 4.5, 1e-3);
    rig_step(2);
    assert_at(step_by(3, 0).position, 3, 0);
    rig_end();
}

static void followers_go_in_any_order_and_the_rest_follow_on(void **state) {
    (void)state;
    follow((test_theatre){0}, (ce_follower_desc){0});
    ce_follower *others[3];
    for (size_t i = 0; i < CE_COUNT_OF(others); i++)
        assert_ok(ce_follower_create(scene, &(ce_follower_desc){.target = hero}, &others[i]));
    const long long bytes = rig.heap.live_bytes;
    ce_follower_destroy(others[0]);
    ce_follower_destroy(others[2]);
    ce_follower_destroy(NULL);
    assert_true(rig.heap.live_bytes < bytes);
    step_by(5, 0);
    assert_at(step_by(5, 0).previous.position, 5, 0);
    assert_at(ce_follower_get_camera(others[1]).previous.position, 5, 0);
    rig_end();
}

static void its_lag_does_not_depend_on_the_step(void **state) {
    (void)state;
    for (int steps = 1; steps <= 64; steps *= 4) {
        follow((test_theatre){.step_ns = CE_SECOND / steps},
               (ce_follower_desc){.lag_seconds = 0.5f});
        for (int i = 1; i < steps; i++) step_by(64.0f / (float)steps, 0);
        assert_near(step_by(64.0f / (float)steps, 0).position.x, 64 - 32 * (1 - exp(-2)), 1e-3);
        rig_end();
    }
}

/* As the hero sets off, walks and stops, the world scrolls one way only. The hero moves one way on
 * the screen until he stops, and then the other. */
static void walk_without_wobble(float speed, ce_follower_desc desc) {
    follow((test_theatre){.snap = 1}, desc);
    const ce_node hat = add_node((ce_node_desc){.parent = hero, .position = {0.4f, -6.5f}});
    const float way = copysignf(1, speed);
    float on_screen = 0;
    for (int step = 0; step < 300; step++) {
        const bool walks = step < 180;
        const ce_camera camera = step_by(walks ? speed : 0, 0);
        assert_near(camera.position.x, roundf(camera.position.x), 0);
        assert_true(way * (camera.position.x - camera.previous.position.x) >= 0);
        const float now = shown_of(hero).position.x - camera.position.x;
        assert_true((walks ? way : -way) * (now - on_screen) >= 0);
        on_screen = now;
        assert_at(ce_vec2_subtract(shown_of(hat).position, shown_of(hero).position), 0, -6);
    }
    assert_near(world_of(hero).position.x, 180 * speed, 1e-2);
    assert_near(on_screen, way * desc.dead_zone.x / 2, desc.dead_zone.x > 0 ? 1 : 0);
    rig_end();
}

static void snapping_shakes_neither_the_world_nor_the_target(void **state) {
    (void)state;
    const float speeds[] = {0.13f, -0.5f, 0.35f, 1.37f};
    for (size_t i = 0; i < CE_COUNT_OF(speeds); i++) {
        walk_without_wobble(speeds[i], (ce_follower_desc){.dead_zone = {7, 7}});
        walk_without_wobble(speeds[i], (ce_follower_desc){.lag_seconds = 0.1f});
        walk_without_wobble(speeds[i],
                            (ce_follower_desc){.dead_zone = {9, 9}, .lag_seconds = 0.17f});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_follows_in_the_same_step_past_the_dead_zone_and_within_bounds),
        cmocka_unit_test(it_cuts_to_a_teleport_and_outlives_its_target),
        cmocka_unit_test(a_shake_shows_in_the_same_step_and_ends_on_the_target),
        cmocka_unit_test(followers_go_in_any_order_and_the_rest_follow_on),
        cmocka_unit_test(its_lag_does_not_depend_on_the_step),
        cmocka_unit_test(snapping_shakes_neither_the_world_nor_the_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
