#include "playground.h"

static void a_body_falls_by_the_gravity_and_comes_to_rest(void **state) {
    add_floor();
    const ce_body box = add_box(CE_BODY_DYNAMIC, (ce_rect){-8, -1016, 16, 16});
    run(60);
    assert_near(body_of(box).velocity.y, 980, 0.01);
    for (int i = 0; i < 120; i++) {
        run(1);
        assert_true(place_of(box).y < -8 + 0.6);
    }
    assert_at(place_of(box), 0, -8, 0.15);
    assert_true(body_of(box).asleep);
    assert_int_equal(ce_physics_get_status(world).awake_bodies, 0);
}

static void a_stack_of_20_boxes_stays_up(void **state) {
    for (int trial = 0; trial < 9; trial++) {
        const bool sleeps = trial / 3 == 1, dropped = trial / 3 == 2;
        fresh_world(&(ce_physics_desc){.no_sleep = !sleeps});
        add_piece((ce_terrain_piece){POINTS({-99, 0}, {dropped ? 1 : 99, 0}), .user = 1});
        if (dropped) add_piece((ce_terrain_piece){POINTS({1, 0}, {99, 0}), .user = 2});
        uint64_t seed = trial;
        const float size = 16 << trial % 3;
        ce_body top = {0};
        for (int i = 0; i < 20; i++) {
            const float off = random_between(&seed, -1, 1) * size / 32;
            const float y = -(size + dropped) * (i + 1);
            top = add_box(CE_BODY_DYNAMIC, (ce_rect){off - size / 2, y, size, size});
        }
        run(900);
        assert_near(place_of(top).x, 0, size / 4);
        assert_near(place_of(top).y, -19.5 * size, 3);
        assert_near(ce_vec2_length(body_of(top).velocity), 0, 1.5);
        assert_int_equal(body_of(top).asleep, sleeps);
    }
}

static void a_stack_topples_exactly_when_it_overhangs(void **state) {
    /* The upper nine have their centre five shifts out, and the edge under them is 16 out. */
    for (int over = 0; over < 2; over++) {
        fresh_world(&(ce_physics_desc){.no_sleep = true});
        add_floor();
        ce_body top = {0};
        for (int i = 0; i < 10; i++)
            top =
                add_box(CE_BODY_DYNAMIC, (ce_rect){i * (over ? 3.4f : 2.9f), -8 * (i + 1), 32, 8});
        run(400);
        assert_int_equal(place_of(top).y > -60, over);
    }
}

static ce_physics_shape random_shape(uint64_t *seed) {
    static const ce_vec2 dart[] = {{9, 0}, {-4, 3}, {-4, -3}};
    switch (test_random(seed, 4)) {
    case 0:
        return ce_physics_circle(random_between(seed, 0.5f, 12));
    case 1:
        return ce_physics_box(random_between(seed, 1, 40), random_between(seed, 1, 40));
    case 2:
        return ce_physics_segment(V(-12, 0), V(12, 0), random_between(seed, 0.5f, 3));
    default:
        return ce_physics_polygon(dart, 3);
    }
}

static void no_speed_takes_a_body_through_a_thin_wall(void **state) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 1000; trial++) {
        fresh_world(&(ce_physics_desc){.no_gravity = true});
        const int kind = trial % 5;
        const ce_rect wall = {0, -1e6f, 0.5f, 2e6f};
        if (kind == 0) add_box(CE_BODY_STATIC, wall);
        if (kind == 1) add_block(wall);
        if (kind == 2) add_polygon(POINTS({0, -1e6f}, {0, 1e6f}));
        if (kind == 3) add_box(CE_BODY_KINEMATIC, wall);
        if (kind == 4) add_box(CE_BODY_DYNAMIC, wall);
        const float speed = 500 * powf(400, random_between(&seed, 0, 1));
        const ce_body body = add((ce_body_desc){
            .position = {-random_between(&seed, 40, 150), 0},
            .rotation = random_between(&seed, 0, 7),
            .velocity = ce_vec2_rotate(V(speed, 0), random_between(&seed, -1, 1)),
            .spin = random_between(&seed, -50, 50),
            .collider.shape = random_shape(&seed),
            .fast = kind >= 3,
        });
        size_t contacts = 0;
        for (int i = 0; i < 40; i++) {
            run(1);
            contacts += ce_physics_get_contacts(world).count;
            /* The dynamic wall gives way. */
            if (kind != 4 && body_of(body).center_of_mass.x > 0) fail_msg("trial %d passed", trial);
        }
        assert_true(contacts > 0);
        assert_true(body_of(body).velocity.x < speed / 2);
    }
}

static void fast_bodies_meet_each_other_and_a_quick_paddle(void **state) {
    fresh_world(&(ce_physics_desc){.no_gravity = true});
    ce_body_desc bullet = {.collider.shape = ce_physics_circle(2), .fast = true};
    bullet.position.x = -1000, bullet.velocity.x = 9000;
    const ce_body left = add(bullet);
    bullet.position.x = 1000, bullet.velocity.x = -9000;
    const ce_body right = add(bullet);
    bullet.position = V(100, 500), bullet.velocity.x = 0;
    const ce_body ball = add(bullet);
    const ce_body paddle = add_box(CE_BODY_KINEMATIC, (ce_rect){0, 450, 2, 100});
    assert_ok(ce_body_set_velocity(world, paddle, V(4000, 0)));
    run(20);
    assert_true(place_of(left).x < place_of(right).x);
    assert_near(body_of(left).velocity.x, 0, 1);
    assert_true(place_of(ball).x > place_of(paddle).x);
}

static void a_velocity_set_in_each_step_does_not_press_into_a_wall(void **state) {
    add_floor();
    const ce_body crate = add_box(CE_BODY_DYNAMIC, (ce_rect){68, -32, 32, 32});
    add_block((ce_rect){100, -100, 16, 100});
    const ce_body box = add((ce_body_desc){
        .position = {0, -8}, .collider.shape = ce_physics_box(16, 16), .fixed_rotation = true});
    for (int i = 0; i < 120; i++) {
        assert_ok(ce_body_set_velocity(world, box, V(300, 0)));
        run(1);
    }
    assert_near(place_of(box).x, 60, 0.5);
    assert_near(place_of(crate).x, 84, 0.5);
}

static void mass_comes_from_solid_colliders(void **state) {
    const ce_body body = add_box(CE_BODY_DYNAMIC, (ce_rect){-5, -5, 10, 10});
    ce_collider_desc heavy = {ce_physics_box(10, 10), &(ce_physics_material){.density = 3}};
    heavy.shape.position.x = 20;
    ce_collider added;
    assert_ok(ce_collider_create(world, body, &heavy, &added));
    assert_ok(ce_collider_create(world, body,
                                 &(ce_collider_desc){ce_physics_circle(99), .sensor = true}, NULL));
    assert_near(body_of(body).mass, 400, 1e-3);
    assert_at(body_of(body).center_of_mass, 15, 0, 1e-4);
    assert_at(place_of(body), 0, 0, 0);

    /* Two squares of side 10, 15 and 5 from the centre. */
    const double moment = 400 * 100 / 6.0 + 100 * 225 + 300 * 25;
    assert_ok(ce_body_apply_impulse(world, body, V(0, 800), &V(25, 0)));
    assert_at(body_of(body).velocity, 0, 2, 1e-5);
    assert_near(body_of(body).spin, 8000 / moment, 1e-5);

    assert_ok(ce_collider_destroy(world, added));
    assert_near(body_of(body).mass, 100, 1e-3);
    assert_near(body_of(add((ce_body_desc){.mass = 7, .collider = heavy})).mass, 7, 0);
}

static void friction_bounce_and_belts_act_as_given(void **state) {
    const ce_physics_material belt = {.friction = 1, .surface_speed = 50}, ball = {.bounce = 0.5f};
    add_piece((ce_terrain_piece){POINTS({6000, 0}, {7000, 0}), .material = &belt});
    add_floor();
    const ce_body carried = add_box(CE_BODY_DYNAMIC, (ce_rect){6100, -16, 16, 16});
    const ce_body slid = add_box(CE_BODY_DYNAMIC, (ce_rect){-16, -8, 32, 8});
    const ce_body bounced =
        add((ce_body_desc){.position = {-500, -405}, .collider = {ce_physics_circle(5), &ball}});
    assert_ok(ce_body_set_velocity(world, slid, V(300, 0)));
    run(60);
    float peak = 0;
    for (int i = 0; i < 240; i++) run(1), peak = fminf(peak, place_of(bounced).y + 5);
    assert_near(peak, -100, 10);
    assert_true(body_of(bounced).asleep);
    assert_near(place_of(slid).x, 300 * 300 / (2 * 0.6 * 980), 4);
    assert_near(body_of(carried).velocity.x, 50, 0.1);
}

static void a_new_material_acts_at_once(void **state) {
    add_floor();
    const ce_body box = add_box(CE_BODY_DYNAMIC, (ce_rect){-8, -16, 16, 16});
    const ce_body belt = add_box(CE_BODY_STATIC, (ce_rect){200, -50, 400, 10});
    const ce_body parcel = add_box(CE_BODY_DYNAMIC, (ce_rect){392, -66, 16, 16});
    run(60);
    assert_true(body_of(box).asleep && body_of(parcel).asleep);
    ce_physics_material material = ce_physics_material_default();
    material.surface_speed = 50;
    assert_ok(ce_collider_set_material(world, body_of(belt).collider, &material));
    const ce_collider collider = body_of(box).collider;
    assert_ok(ce_collider_set_material(world, collider, &(ce_physics_material){.density = 3}));
    assert_fails(ce_collider_set_material(world, collider, &(ce_physics_material){.friction = -1}),
                 CE_ERROR_ARGUMENT, "friction");
    assert_ok(ce_body_set_velocity(world, box, V(-100, 0)));
    run(30);
    assert_near(fabsf(body_of(parcel).velocity.x), 50, 0.5);
    assert_near(body_of(box).mass, 3 * 256, 0.01);
    assert_near(body_of(box).velocity.x, -100, 0.1);

    assert_ok(ce_collider_set_material(world, collider, NULL));
    run(6);
    assert_near(body_of(box).mass, 256, 0.01);
    assert_near(body_of(box).velocity.x, -100 + material.friction * 980 * 0.1, 1);
}

static void filters_choose_what_meets(void **state) {
    add_piece((ce_terrain_piece){POINTS({-500, 0}, {500, 0}), .filter = {2, 8, 5}});
    const ce_physics_filter filters[] = {{0}, {.group = 4}, {.ignores = 2}, {8}, {.group = 5}};
    ce_body bodies[5];
    for (int i = 0; i < 5; i++) {
        bodies[i] = add((ce_body_desc){.position = {i * 50, -100},
                                       .collider = {ce_physics_circle(5), .filter = filters[i]}});
    }
    run(90);
    for (int i = 0; i < 5; i++) assert_int_equal(place_of(bodies[i]).y > 0, i >= 2);
    assert_true(body_of(bodies[0]).asleep);
    assert_ok(ce_collider_set_filter(world, body_of(bodies[0]).collider, filters[2]));
    run(30);
    assert_true(place_of(bodies[0]).y > 50);
}

static void a_body_goes_up_through_what_is_one_way_and_lands_on_it(void **state) {
    add_piece((ce_terrain_piece){POINTS({50, 0}, {-50, 0}), .one_way = true});
    add((ce_body_desc){
        CE_BODY_STATIC, {200, 4}, .collider = {ce_physics_box(99, 8), .one_way = 1}});
    for (int i = 0; i < 4; i++) {
        const float x = i % 2 * 200;
        const bool clears = i < 2;
        const ce_body box = add((ce_body_desc){.position = {x, 60},
                                               .velocity.y = clears ? -900 : -350,
                                               .collider.shape = ce_physics_box(16, 16)});
        run(180);
        assert_true(clears ? fabsf(place_of(box).y + 8) < 0.2f : place_of(box).y > 500);
        assert_ok(ce_body_destroy(world, box));
    }
}

static void a_sleeper_wakes_when_what_holds_it_changes(void **state) {
    for (int change = 0; change < 4; change++) {
        fresh_world(NULL);
        const ce_body shelf = add_box(CE_BODY_STATIC, (ce_rect){-50, 0, 100, 10});
        const ce_body under = add_box(CE_BODY_DYNAMIC, (ce_rect){-8, -16, 16, 16});
        const ce_body box = add_box(CE_BODY_DYNAMIC, (ce_rect){-8, -32, 16, 16});
        run(90);
        assert_true(body_of(box).asleep);
        if (change == 0) assert_ok(ce_body_destroy(world, shelf));
        if (change == 1) assert_ok(ce_body_destroy(world, under));
        if (change == 2) assert_ok(ce_body_teleport(world, shelf, (ce_physics_pose){{0, 99}}));
        if (change == 3) assert_ok(ce_physics_set_gravity(world, V(0, -980)));
        run(30);
        assert_true(fabsf(place_of(box).y + 24) > 15);
    }
}

static void a_kinematic_body_goes_to_its_target_and_carries_its_load(void **state) {
    const ce_body lift = add_box(CE_BODY_KINEMATIC, (ce_rect){-50, -5, 100, 10});
    const ce_body box = add_box(CE_BODY_DYNAMIC, (ce_rect){-8, -21, 16, 16});
    for (int i = 1; i <= 100; i++) {
        assert_ok(ce_body_move_to(world, lift, (ce_physics_pose){{i * 0.5f, -i}}));
        run(1);
    }
    assert_at(place_of(box), 50, -113, 1);
    run(60);
    assert_at(place_of(lift), 50, -100, 1e-4);
}

static void drag_and_the_gravity_scale_slow_a_fall(void **state) {
    const ce_body feather = add((ce_body_desc){.damping = 10, .spin = 5, .spin_damping = 1});
    const ce_body balloon = add((ce_body_desc){.gravity_scale = -0.5f});
    const ce_body ghost = add((ce_body_desc){.no_gravity = true});
    run(120);
    assert_near(body_of(feather).velocity.y, 98, 0.1);
    assert_near(body_of(feather).spin, 5 * exp(-2), 0.02);
    assert_near(body_of(balloon).velocity.y, -980, 0.1);
    assert_at(place_of(ghost), 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_body_falls_by_the_gravity_and_comes_to_rest),
        world_test(a_stack_of_20_boxes_stays_up),
        world_test(a_stack_topples_exactly_when_it_overhangs),
        world_test(no_speed_takes_a_body_through_a_thin_wall),
        world_test(fast_bodies_meet_each_other_and_a_quick_paddle),
        world_test(a_velocity_set_in_each_step_does_not_press_into_a_wall),
        world_test(mass_comes_from_solid_colliders),
        world_test(friction_bounce_and_belts_act_as_given),
        world_test(a_new_material_acts_at_once),
        world_test(filters_choose_what_meets),
        world_test(a_body_goes_up_through_what_is_one_way_and_lands_on_it),
        world_test(a_sleeper_wakes_when_what_holds_it_changes),
        world_test(a_kinematic_body_goes_to_its_target_and_carries_its_load),
        world_test(drag_and_the_gravity_scale_slow_a_fall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
