#include "playground.h"

static ce_joint join(ce_joint_desc desc) {
    ce_joint joint;
    assert_ok(ce_joint_create(world, &desc, &joint));
    return joint;
}

static ce_body add_bob(float x, float y) {
    return add_shape(CE_BODY_DYNAMIC, V(x, y), ce_physics_box(10, 10));
}

static float rotation_of(ce_body body) {
    return body_of(body).poses.current.rotation;
}

static void a_pendulum_keeps_its_length_and_its_period(void **state) {
    for (ce_joint_kind kind = CE_JOINT_ROD; kind <= CE_JOINT_ROPE; kind++) {
        fresh_world(NULL);
        const ce_vec2 start = ce_vec2_rotate(V(0, 200), -0.2f);
        const ce_body bob = add_bob(start.x, start.y);
        const ce_joint joint = join((ce_joint_desc){kind, bob, .anchor = start});
        run((int)round(60 * CE_PI * sqrt(200 / 980.0)));
        assert_at(place_of(bob), -start.x, start.y, 0.7);
        float force;
        assert_ok(ce_joint_get_force(world, joint, &force));
        assert_near(force, 100 * 980 * cos(0.2), 500);

        assert_ok(ce_body_set_velocity(world, bob, ce_vec2_scale(place_of(bob), -2)));
        run(10);
        assert_int_equal(ce_vec2_length(place_of(bob)) < 190, kind == CE_JOINT_ROPE);
    }
}

static void a_spring_sags_by_its_frequency_whatever_the_mass(void **state) {
    for (int i = 0; i < 3; i++) {
        const ce_body bob = add((ce_body_desc){.position = {0, 50}, .mass = powf(1000, i - 1)});
        join((ce_joint_desc){CE_JOINT_SPRING, bob, .anchor = {0, 50}, .frequency = 1,
                             .damping_ratio = 1});
        run(180);
        assert_near(place_of(bob).y, 50 + 980 / pow(2 * CE_PI, 2), 0.5);
    }
}

static void a_hinge_has_limits_and_a_motor(void **state) {
    const ce_body arm = add((ce_body_desc){
        .position = {50, 0}, .rotation = 0.1f, .collider.shape = ce_physics_box(100, 6)});
    const ce_joint hinge = join((ce_joint_desc){.body = arm, .min = -1, .max = 0.5f});
    run(180);
    assert_near(rotation_of(arm), 0.6, 0.02);
    assert_ok(ce_joint_set_motor(world, hinge, -1, 1e9f));
    run(30);
    assert_near(body_of(arm).spin, -1, 0.01);
    assert_ok(ce_joint_set_motor(world, hinge, -1, 5e7f));
    run(180);
    assert_near(rotation_of(arm), -0.9, 0.03);
}

static void a_weld_holds_and_a_slider_slides(void **state) {
    const ce_body wall = add_box(CE_BODY_STATIC, (ce_rect){-10, -10, 20, 20});
    const ce_body bracket = add_bob(12, 0), slid = add_bob(100, 0), open = add_bob(300, 0);
    join((ce_joint_desc){CE_JOINT_WELD, bracket, wall, .anchor = {10, 0}});
    join((ce_joint_desc){CE_JOINT_SLIDER, slid, .anchor = {95, 0}, .axis = {3, 4}, .max = 50});
    join((ce_joint_desc){CE_JOINT_SLIDER, open, .anchor = {300, 0}, .axis = {1, 1}});
    run(120);
    assert_at(place_of(bracket), 12, 0, 0.05);
    assert_at(place_of(slid), 130, 40, 0.2);
    assert_near(fabsf(rotation_of(bracket)) + fabsf(rotation_of(slid)), 0, 0.01);
    assert_at(place_of(open), 300 + 980, 980, 3);
}

static void a_cart_drives_on_its_wheels(void **state) {
    add_floor();
    const ce_body cart = add_box(CE_BODY_DYNAMIC, (ce_rect){-30, -30, 60, 12});
    for (int x = -20; x <= 20; x += 40) {
        const ce_body wheel = add_shape(CE_BODY_DYNAMIC, V(x, -10), ce_physics_circle(10));
        join((ce_joint_desc){CE_JOINT_WHEEL, wheel, cart, V(x, -10), .axis = {0, 1},
                             .damping_ratio = 0.7f, .motor_speed = 10, .motor_torque = 1e6f});
    }
    run(180);
    assert_near(body_of(cart).velocity.x, 100, 2);
    assert_near(place_of(cart).y, -22, 1.9);
}

static void a_grab_drags_a_body_that_still_meets_the_ground(void **state) {
    add_floor();
    const ce_body box = add_bob(0, -5);
    run(60);
    const ce_joint grab = join((ce_joint_desc){CE_JOINT_GRAB, box, .anchor = {0, -5}});
    assert_ok(ce_joint_set_target(world, grab, V(80, -60)));
    run(90);
    assert_at(place_of(box), 80, -60, 0.5);
    assert_ok(ce_joint_set_target(world, grab, V(80, 60)));
    run(90);
    assert_near(place_of(box).y, -5, 1.5);
    assert_ok(ce_body_destroy(world, box));
    assert_false(ce_joint_exists(world, grab));
}

static void a_bridge_whose_ends_are_in_its_walls_is_calm_and_can_be_crossed(void **state) {
    add_block((ce_rect){-99, -2, 99, 16});
    add_block((ce_rect){224, -2, 99, 16});
    ce_body planks[14];
    for (int i = 0; i < 14; i++) {
        planks[i] =
            add_shape(CE_BODY_DYNAMIC, V(16 * i, 0), ce_physics_segment(V(0, 0), V(16, 0), 2));
        join((ce_joint_desc){0, planks[i], i ? planks[i - 1] : (ce_body){0}, V(16 * i, 0)});
    }
    join((ce_joint_desc){.body = planks[13], .anchor = {224, 0}});
    run(900);
    assert_true(body_of(planks[7]).asleep);
    assert_near(place_of(planks[7]).y, 10, 10);

    const ce_character hero = add_walker(-20, -2);
    for (int i = 0; i < 180; i++) {
        walk(hero, 90, 1);
        assert_true(state_of(hero).on_ground);
    }
    assert_at(feet_of(hero), 250, -2, 6);
}

static void a_chain_holds_a_heavy_weight_still(void **state) {
    ce_body link = {0};
    for (int i = 0; i < 12; i++) {
        const ce_body above = link;
        link = add((ce_body_desc){.position = {8 * i + 4, 0},
                                  .collider.shape = ce_physics_box(8, 2),
                                  .mass = i == 11 ? 300 : 16,
                                  .damping = 2});
        join((ce_joint_desc){0, link, above, V(8 * i, 0)});
    }
    run(600);
    assert_at(place_of(link), 0, 92, 3);
    assert_true(body_of(link).asleep);
}

static void every_joint_bears_bodies_that_cannot_turn(void **state) {
    for (ce_joint_kind kind = CE_JOINT_HINGE; kind <= CE_JOINT_GRAB; kind++) {
        const ce_body body = add((ce_body_desc){.fixed_rotation = true});
        const ce_joint joint =
            join((ce_joint_desc){kind, body, .axis = {1, 0}, .damping_ratio = 1});
        run(60);
        assert_at(place_of(body), 0, 0, 2);
        assert_ok(ce_joint_destroy(world, joint));
        run(30);
        assert_true(place_of(body).y > 100);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_pendulum_keeps_its_length_and_its_period),
        world_test(a_spring_sags_by_its_frequency_whatever_the_mass),
        world_test(a_hinge_has_limits_and_a_motor),
        world_test(a_weld_holds_and_a_slider_slides),
        world_test(a_cart_drives_on_its_wheels),
        world_test(a_grab_drags_a_body_that_still_meets_the_ground),
        world_test(a_bridge_whose_ends_are_in_its_walls_is_calm_and_can_be_crossed),
        world_test(a_chain_holds_a_heavy_weight_still),
        world_test(every_joint_bears_bodies_that_cannot_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
