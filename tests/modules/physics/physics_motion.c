/* Bounces, capsules, turning sweeps, and reading a world back. */
#include "playground.h"

static const ce_physics_material lively = {.bounce = 1};

static ce_body add_ball(ce_vec2 position, ce_vec2 velocity) {
    return add((ce_body_desc){.position = position,
                              .velocity = velocity,
                              .collider = {ce_physics_circle(2), &lively},
                              .fast = ce_vec2_length(velocity) > 200});
}

static void a_ball_of_bounce_1_bounces_at_any_angle_and_speed(void **state) {
    for (int trial = 0; trial < 3 * 24; trial++) {
        fresh_world(&(ce_physics_desc){.no_gravity = true});
        if (trial % 3 == 0) add_floor();
        if (trial % 3 > 0) add_box(trial % 3, (ce_rect){-5000, 0, 10000, 16});
        const float down = 2 * powf(1.4f, (float)(trial - trial % 3) / 3);
        const ce_body ball = add_ball(V(0, -3), V(150, down));
        run(60);
        assert_at(body_of(ball).velocity, 150, -down, 0.001 * down);
    }
}

static void a_ball_of_bounce_1_keeps_its_height(void **state) {
    add_floor();
    const ce_body ball = add_ball(V(0, -102), V(0, 0));
    run(1100);
    float top = 0;
    for (int i = 0; i < 60; i++) run(1), top = fminf(top, place_of(ball).y + 2);
    assert_near(top, -100, 8);
}

static void a_box_that_bounces_flat_does_not_turn(void **state) {
    add_floor();
    const ce_body box =
        add((ce_body_desc){.position = {0, -60}, .collider = {ce_physics_box(16, 10), &lively}});
    run(200);
    assert_near(body_of(box).poses.current.rotation, 0, 0.01);
    assert_false(body_of(box).asleep);
}

static void breakout_clears_its_bricks_at_one_speed(void **state) {
    for (int speed = 30; speed <= 270; speed *= 3) {
        fresh_world(&(ce_physics_desc){.no_gravity = true});
        add_piece((ce_terrain_piece){POINTS({0, 60}, {0, 0}, {48, 0}, {48, 60}), .line = true});
        ce_terrain bricks[8];
        for (int i = 0; i < 8; i++) {
            const int row = i / 4;
            bricks[i] = add_block((ce_rect){i % 4 * 12, row * 6, 12, 6});
        }
        const ce_body paddle = add_box(CE_BODY_KINEMATIC, (ce_rect){0, 50, 16, 4});
        const ce_body ball = add_ball(V(20, 40), ce_vec2_rotate(V(speed, 0), -1));
        int left = 8;
        for (int step = 0; left; step++) {
            assert_in_range(step, 0, 400000 / speed);
            assert_ok(ce_body_move_to(world, paddle, (ce_physics_pose){{place_of(ball).x, 52}}));
            run(1);
            assert_near(ce_vec2_length(body_of(ball).velocity), speed, 0.02 * speed);
            assert_at(place_of(ball), 24, 25, 24);
            const ce_contacts contacts = ce_physics_get_contacts(world);
            for (size_t i = 0; i < contacts.count * 8; i++) {
                if (contacts.items[i / 8].ended || !bricks[i % 8].id ||
                    contacts.items[i / 8].a.terrain.id != bricks[i % 8].id)
                    continue;
                assert_ok(ce_terrain_destroy(world, bricks[i % 8]));
                bricks[i % 8].id = 0;
                left--;
            }
        }
    }
}

static void capsules_weigh_what_they_should_and_lie_on_each_other(void **state) {
    add_floor();
    const ce_body lower = add_shape(CE_BODY_DYNAMIC, V(0, -5), ce_physics_capsule(40, 10));
    const ce_body upper = add_shape(CE_BODY_DYNAMIC, V(4, -30), ce_physics_capsule(40, 10));
    const ce_body upright = add_shape(CE_BODY_DYNAMIC, V(100, -21), ce_physics_capsule(10, 40));
    assert_near(body_of(lower).mass, 300 + 25 * CE_PI, 0.01);
    /* A rectangle, and two half discs whose flat sides are 15 from the middle. */
    const double moment = 300 * 1000 / 12.0 + 25 * CE_PI * (12.5 + 225 + 2 * 15 * 20 / (3 * CE_PI));
    assert_ok(ce_body_apply_torque(world, upright, (float)(60 * moment)));
    assert_near(body_of(upright).spin, 1, 1e-4);
    run(240);
    assert_at(place_of(upper), 4, -15, 0.2);
    assert_near(place_of(upright).y, -5, 0.1);
    assert_true(body_of(upper).asleep && body_of(upright).asleep);

    fresh_world(&(ce_physics_desc){.no_gravity = true});
    const ce_body still = add_shape(CE_BODY_DYNAMIC, V(60, 0), ce_physics_capsule(40, 10));
    add((ce_body_desc){.velocity.x = 60, .collider.shape = ce_physics_capsule(40, 10)});
    run(40);
    assert_at(body_of(still).velocity, 30, 0, 0.01);
}

static void a_spinning_rod_does_not_pass_through_a_thin_peg(void **state) {
    for (int trial = 0; trial < 4 * 12; trial++) {
        fresh_world(&(ce_physics_desc){.no_gravity = true});
        const int kind = trial % 4;
        if (kind == 0) add_polygon(POINTS({0, 40}, {0, 46}));
        if (kind > 0)
            add_shape(kind == 1 ? CE_BODY_STATIC : CE_BODY_KINEMATIC, V(0, 44),
                      kind == 3 ? ce_physics_box(1, 6) : ce_physics_circle(0.5f));
        const ce_body rod = add((ce_body_desc){.spin = 5 * powf(1.5f, (float)(trial - kind) / 4),
                                               .collider.shape = ce_physics_box(100, 2),
                                               .fast = kind > 1});
        assert_ok(ce_joint_create(world, &(ce_joint_desc){.body = rod}, NULL));
        for (int i = 0; i < 40; i++) {
            run(1);
            if (body_of(rod).poses.current.rotation > CE_PI / 2) fail_msg("trial %d passed", trial);
        }
    }
}

static void a_flipper_sends_a_fast_ball_off(void **state) {
    fresh_world(&(ce_physics_desc){.no_gravity = true});
    ce_body_desc flipper = {CE_BODY_KINEMATIC, .rotation = 0.6f, .spin = -40,
                            .collider.shape = ce_physics_segment(V(0, 0), V(60, 0), 1)};
    add(flipper);
    const ce_body ball = add(
        (ce_body_desc){.position = {50, 10}, .collider.shape = ce_physics_circle(2), .fast = true});
    run(3);
    assert_true(place_of(ball).y < -30 && ce_vec2_length(body_of(ball).velocity) > 1500);
}

static void a_wheel_with_corners_rolls_at_full_speed(void **state) {
    add_floor();
    ce_vec2 corners[16];
    for (int i = 0; i < 16; i++) corners[i] = ce_vec2_rotate(V(16, 0), i * CE_PI / 8);
    const ce_body wheel = add((ce_body_desc){.position = {0, -16},
                                             .velocity.x = 600,
                                             .spin = 600 / 16.0f,
                                             .collider.shape = ce_physics_polygon(corners, 16)});
    double way = 0;
    for (int i = 0; i < 60; i++) run(1), way += body_of(wheel).velocity.x / 60;
    assert_near(place_of(wheel).x / way, 1, 0.03);
}

static void a_crate_slides_over_a_row_of_boxes(void **state) {
    const ce_physics_material ice = {0};
    for (int i = 0; i < 30; i++) add_box(CE_BODY_STATIC, (ce_rect){i * 16, 0, 16, 16});
    const ce_body crate = add((ce_body_desc){
        .position = {8, -8}, .velocity.x = 53, .collider = {ce_physics_box(16, 16), &ice}});
    run(480);
    assert_near(body_of(crate).velocity.x, 53, 0.5);
}

static void copy_body(ce_physics *copy, ce_body body) {
    ce_body_desc desc;
    ce_body made;
    ce_collider colliders[4];
    size_t count;
    assert_ok(ce_body_get_desc(world, body, &desc));
    assert_ok(ce_body_create(copy, &desc, &made));
    assert_ok(ce_body_get_colliders(world, body, colliders, 4, &count));
    for (size_t i = 0; i < count; i++) {
        ce_collider_state collider;
        assert_ok(ce_collider_get_state(world, colliders[i], &collider));
        assert_int_equal(collider.body.id, body.id);
        assert_ok(ce_collider_create(copy, made, &collider.desc, NULL));
    }
}

static void what_is_listed_and_read_back_makes_the_same_world(void **state) {
    add_box(CE_BODY_STATIC, (ce_rect){-200, 0, 400, 10});
    const ce_physics_shape shapes[] = {
        ce_physics_circle(4), ce_physics_capsule(8, 20), ce_physics_segment(V(1, 2), V(9, 4), 2),
        ce_physics_polygon(POINTS({0, 0}, {8, -2}, {12, 4}, {6, 9}, {0, 6}))};
    ce_body last = {0};
    for (int i = 0; i < 4; i++) {
        last = add((ce_body_desc){.position = {i * 40, -30},
                                  .spin = i,
                                  .collider = {shapes[i], &lively, .filter.group = 3},
                                  .damping = i,
                                  .gravity_scale = 2,
                                  .fast = i == 2,
                                  .user = i});
        assert_ok(ce_collider_create(world, last,
                                     &(ce_collider_desc){shapes[3 - i], .sensor = i == 0}, NULL));
    }
    ce_physics *copy;
    ce_body bodies[5];
    size_t count;
    assert_ok(ce_physics_create(NULL, NULL, &copy));
    assert_ok(ce_physics_get_bodies(world, bodies, 5, &count));
    assert_int_equal(count, 5);
    for (size_t i = 0; i < count; i++) copy_body(copy, bodies[i]);
    for (int i = 0; i < 90; i++) run(1), assert_int_equal(ce_physics_step(copy), CE_OK);
    assert_int_equal(ce_physics_hash(copy), ce_physics_hash(world));
    assert_ok(ce_physics_destroy(copy));
}

static void joints_and_characters_are_listed(void **state) {
    const ce_character hero = add_walker(500, 0);
    const ce_body bob = add((ce_body_desc){.position = {30, 40}});
    ce_joint rod, listed[2];
    ce_joint_desc desc = {CE_JOINT_ROD, bob, .anchor = {30, 40}};
    assert_ok(ce_joint_create(world, &desc, &rod));
    run(20);
    size_t count;
    assert_ok(ce_physics_get_joints(world, &listed[0], 1, &count));
    assert_ok(ce_body_get_joints(world, bob, &listed[1], 1, &count));
    assert_true(count == 1 && listed[0].id == rod.id && listed[1].id == rod.id);
    assert_ok(ce_joint_get_desc(world, rod, &desc));
    assert_true(desc.kind == CE_JOINT_ROD && desc.body.id == bob.id && desc.length == 50);
    assert_at(desc.anchor, place_of(bob).x, place_of(bob).y, 1e-4);

    ce_character found;
    assert_ok(ce_physics_get_characters(world, &found, 1, &count));
    assert_true(count == 1 && found.id == hero.id);
    assert_ok(ce_physics_get_bodies(world, NULL, 0, &count));
    assert_int_equal(count, 1);
    assert_fails(ce_physics_get_bodies(world, NULL, 1, &count), CE_ERROR_ARGUMENT, "array");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_ball_of_bounce_1_bounces_at_any_angle_and_speed),
        world_test(a_ball_of_bounce_1_keeps_its_height),
        world_test(a_box_that_bounces_flat_does_not_turn),
        world_test(breakout_clears_its_bricks_at_one_speed),
        world_test(capsules_weigh_what_they_should_and_lie_on_each_other),
        world_test(a_spinning_rod_does_not_pass_through_a_thin_peg),
        world_test(a_flipper_sends_a_fast_ball_off),
        world_test(a_wheel_with_corners_rolls_at_full_speed),
        world_test(a_crate_slides_over_a_row_of_boxes),
        world_test(what_is_listed_and_read_back_makes_the_same_world),
        world_test(joints_and_characters_are_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
