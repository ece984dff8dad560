#include "theatre.h"

static void a_driven_node_keeps_its_world_pose_and_its_own_scale(void **state) {
    (void)state;
    theatre_begin(NULL);
    const ce_node level = add_node((ce_node_desc){.position = {100, 0}});
    const ce_node body = add_node((ce_node_desc){"crate", level});
    const ce_node lid = add_node((ce_node_desc){.parent = body, .position = {3, 0}});
    rig_step(1);
    assert_ok(ce_node_drive(scene, body, &(ce_drive){{10, 0}, {8, 0}}));
    assert_ok(ce_node_move(scene, level, (ce_vec2){50, 0}));
    assert_at(world_of(lid).position, 13, 0);
    assert_at(previous_of(lid).position, 11, 0);
    assert_at(local_of(body).position, -140, 0);
    assert_fails(ce_node_teleport(scene, body, (ce_vec2){0}), CE_ERROR_STATE, "'crate' is driven");
    assert_int_equal(ce_scene_take_error(scene), CE_ERROR_STATE);
    assert_fails(ce_node_drive(scene, body, &(ce_drive){.has_fraction = true, .fraction = 2}),
                 CE_ERROR_ARGUMENT, "fraction");
    rig_step(1);

    assert_at(previous_of(lid).position, 13, 0);
    assert_ok(ce_node_set_scale(scene, body, (ce_vec2){-1, 1}));
    assert_ok(ce_node_set_parent(scene, body, (ce_node){0}, CE_NODE_KEEP_LOCAL));
    assert_at(world_of(lid).position, 7, 0);
    assert_ok(ce_node_set_parent(scene, body, level, CE_NODE_KEEP_WORLD));
    assert_ok(ce_node_drive(scene, body, NULL));
    assert_at(previous_of(lid).position, 7, 0);
    assert_ok(ce_node_move(scene, level, (ce_vec2){1, 0}));
    assert_at(world_of(lid).position, 8, 0);
    rig_end();
}

/* A driver with steps of 25 ms, at 100 units a second, in a game with steps of 10 ms. */
static void a_fraction_shows_steady_motion_between_the_drivers_steps(void **state) {
    (void)state;
    theatre_begin(NULL);
    const ce_node body = add_node((ce_node_desc){.position = {-2.5f, 0}});
    const ce_node hat = add_node((ce_node_desc){.parent = body, .position = {0, -4}});
    ce_follower *follower = NULL;
    assert_ok(ce_follower_create(scene, &(ce_follower_desc){body}, &follower));
    for (int step = 1; step < 20; step++) {
        rig_step(1);
        const float x = 2.5f * floorf((float)step / 2.5f);
        const ce_drive drive = {
            {x, 0}, {x - 2.5f, 0}, .has_fraction = true, .fraction = ((float)step - x) / 2.5f};
        assert_ok(ce_node_drive(scene, body, &drive));
        assert_at(world_of(hat).position, x, -4);
        assert_at(shown_of(hat).position, step - 2.5, -4);
        assert_at(previous_of(hat).position, step - 3.5, -4);
        assert_at(ce_follower_get_camera(follower).position, step - 2.5, 0);
    }
    rig_step(1);
    assert_ok(ce_node_drive(scene, body,
                            &(ce_drive){{900, 0}, .has_fraction = true, .teleported = true}));
    assert_at(previous_of(hat).position, 900, -4);
    assert_at(ce_follower_get_camera(follower).previous.position, 900, 0);
    rig_end();
}

static void a_fraction_turns_the_short_way(void **state) {
    (void)state;
    theatre_begin(NULL);
    const ce_node body = add_node((ce_node_desc){0});
    const ce_drive drive = {
        .rotation = -3, .previous_rotation = 3, .has_fraction = true, .fraction = 0.5f};
    assert_ok(ce_node_drive(scene, body, &drive));
    assert_near(shown_of(body).rotation, -CE_PI, 1e-5);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_driven_node_keeps_its_world_pose_and_its_own_scale),
        cmocka_unit_test(a_fraction_shows_steady_motion_between_the_drivers_steps),
        cmocka_unit_test(a_fraction_turns_the_short_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
