#include "playground.h"

static void jump(ce_character hero, float across, float up) {
    assert_ok(ce_character_set_velocity(world, hero, V(across, -up)));
}

static float highest_in(ce_character hero, int steps) {
    float top = INFINITY;
    for (int i = 0; i < steps; i++) run(1), top = fminf(top, feet_of(hero).y);
    return top;
}

static void it_slides_over_1000_tiles_with_no_snag(void **state) {
    char row[1001] = {0};
    memset(row, '#', 1000);
    add_tiles((const char *[]){row}, 1, true);
    assert_int_equal(ce_physics_get_status(world).terrain_edges, 2002);
    const ce_character hero = add_walker(8, 0);
    jump(hero, 317, 0); /* Once: any speed that it lost would stay lost. */
    for (int i = 0; i < 3020; i++) {
        run(1);
        const ce_character_state now = state_of(hero);
        assert_true(now.on_ground && !now.wall_right);
        assert_at(now.velocity, 317, 0, 0);
        assert_at(now.moved, 317 / 60.0, 0, 1e-5);
    }
    assert_at(feet_of(hero), 8 + 3020 * 317 / 60.0, 0, 0.01);
}

static void it_falls_freely_down_a_wall_of_tiles(void **state) {
    const char *rows[200];
    for (int i = 0; i < 200; i++) rows[i] = "#";
    add_tiles(rows, 200, true);
    const ce_character pressing = add_walker(-6, 30), clear = add_walker(-100, 30);
    walk(pressing, 200, 120);
    assert_at(feet_of(pressing), -6, feet_of(clear).y, 0.01);
    assert_true(state_of(pressing).wall_right && !state_of(pressing).wall_left);
    assert_near(state_of(pressing).velocity.y, 1200, 0);
}

static void it_keeps_to_slopes_and_steps_at_any_speed(void **state) {
    add_tiles((const char *[]){"    /\\      ab\\       ",  //
                               "   /##\\  _ /###\\/\\ __ ", //
                               "######################"},
              3, true);
    for (int speed = 15; speed < 3000; speed *= 2) {
        for (int way = -1; way <= 1; way += 2) {
            const ce_character hero = add_walker(way > 0 ? 8 : 348, 32);
            for (int i = 0; i < 335 * 60 / speed; i++) {
                walk(hero, way * speed, 1);
                assert_true(state_of(hero).on_ground);
                assert_near(state_of(hero).moved.x, way * speed / 60.0, 0.07);
            }
            assert_ok(ce_character_destroy(world, hero));
        }
    }
}

static void it_climbs_no_more_than_its_step_and_its_slope(void **state) {
    add_floor();
    add_block((ce_rect){50, -5, 50, 5});
    add_block((ce_rect){100, -10.1f, 50, 11});
    add_polygon(POINTS({-50, 0}, {-150, -130}, {-150, 0}));
    const ce_character hero = add_walker(0, 0);
    walk(hero, 200, 60);
    assert_at(feet_of(hero), 94, -5, 0.01);
    assert_at(state_of(hero).velocity, 0, 0, 0);
    walk(hero, -400, 60);
    assert_at(feet_of(hero), -44, 0, 0.02);
    assert_true(state_of(hero).on_ground && state_of(hero).wall_left);

    /* Nor does jumping at the slope get it higher than a jump. */
    jump(hero, -400, 200);
    for (int i = 0; i < 90; i++) {
        walk(hero, -400, 1);
        assert_true(feet_of(hero).y > -20.5f);
    }
    assert_at(feet_of(hero), -44, 0, 0.02);
}

static void a_step_that_leans_back_is_climbed_slowly_too(void **state) {
    add_floor();
    add_polygon(POINTS({20, 0}, {22, -4}, {90, -4}, {90, 0}));
    const ce_character hero = add_walker(0, 0);
    walk(hero, 10, 180);
    assert_at(feet_of(hero), 31.5, -4, 1.5);
    assert_near(feet_of(hero).y, -4, 0.01);
}

static void it_stands_in_a_crevice_and_can_jump_out(void **state) {
    add_polygon(POINTS({-50, -200}, {0, 0}, {50, -200}, {50, 50}, {-50, 50}));
    const ce_character hero = add_walker(20, -200);
    run(120);
    for (int i = 0; i < 60; i++) {
        walk(hero, i < 30 ? 0 : 100, 1);
        assert_true(state_of(hero).on_ground);
        assert_at(feet_of(hero), 0, -24, 0.15);
    }
    jump(hero, 0, 300);
    assert_true(highest_in(hero, 30) < -60);
}

static void a_jump_is_as_high_at_any_step_rate(void **state) {
    for (int rate = 30; rate <= 480; rate *= 2) {
        fresh_world(&(ce_physics_desc){.step_ns = CE_SECOND / rate});
        add_floor();
        const ce_character hero = add_walker(0, 0);
        run(1);
        jump(hero, 0, 392);
        assert_near(highest_in(hero, rate / 2), -392 * 392 / (2 * 980.0), 0.01);
        assert_near(state_of(hero).air_seconds, 0.5, 1e-3);
        assert_ok(ce_physics_advance(world, CE_SECOND));
        assert_near(state_of(hero).landing_speed, 392, 35);
        assert_at(feet_of(hero), 0, 0, 0.003);
    }
}

static void a_ceiling_ends_a_jump_unless_only_its_corner_is_hit(void **state) {
    add_floor();
    add_block((ce_rect){0, -60, 100, 20});
    const ce_character under = add_walker(50, 0), beside = add_walker(-3.5f, 0);
    jump(under, 0, 400), jump(beside, 0, 400);
    assert_ok(ce_physics_advance(world, CE_SECOND / 10));
    assert_true(state_of(under).hit_ceiling && state_of(under).velocity.y >= 0);
    assert_false(state_of(beside).hit_ceiling);
    assert_near(highest_in(beside, 40), -81.6, 0.2);
    assert_near(feet_of(beside).x, -6.5, 0.01);
}

static void it_fits_a_gap_of_its_own_size_and_no_less(void **state) {
    add_tiles((const char *[]){" ####", "     ", "#####"}, 3, true);
    const ce_character hero = add_character(ce_character_at(V(0, 32), V(16, 16.2f)));
    walk(hero, 100, 30);
    assert_near(feet_of(hero).x, 8, 0.01);
    bool fits;
    assert_ok(ce_character_resize(world, hero, V(16, 16), &fits));
    assert_true(fits);
    walk(hero, 100, 24);
    assert_at(feet_of(hero), 48, 32, 0.01);
    assert_ok(ce_character_resize(world, hero, V(16, 24), &fits));
    assert_false(fits);
    assert_near(state_of(hero).size.y, 16, 0);
}

static void it_jumps_through_one_way_platforms_and_drops_through_them(void **state) {
    add_tiles((const char *[]){"----", "    ", "----", "    ", "####"}, 5, true);
    const ce_character hero = add_walker(32, 64);
    jump(hero, 0, 220); /* Not high enough. */
    run(60);
    assert_near(feet_of(hero).y, 64, 0.01);
    jump(hero, 0, 400);
    run(60);
    for (int floor = 0; floor < 4; floor++) {
        assert_near(feet_of(hero).y, fmin(floor * 32, 64), 0.01);
        assert_true(state_of(hero).on_ground);
        assert_ok(ce_character_drop(world, hero));
        run(30);
    }
}

static void it_finds_no_ledge_inside_a_one_way_ramp(void **state) {
    add_floor();
    ce_terrain_piece ramp[20];
    ce_vec2 points[21];
    for (int i = 0; i <= 20; i++) points[i] = V(i * 4, -i * 4);
    for (int i = 0; i < 20; i++)
        ramp[i] = (ce_terrain_piece){&points[i], 2, .one_way = 1, .user = i};
    assert_ok(ce_terrain_create(world, ramp, 20, NULL));
    const ce_character below = add_walker(40, 0);
    jump(below, 0, 280); /* To 40, where its box needs 46. */
    run(60);
    assert_near(feet_of(below).y, 0, 0.01);
    walk(below, -120, 30);
    walk(below, 120, 30);
    assert_at(feet_of(below), 40, -46, 0.05);
}

static ce_body add_platform(ce_rect box, bool one_way) {
    return add(
        (ce_body_desc){CE_BODY_KINEMATIC,
                       {box.x + box.width / 2, box.y + box.height / 2},
                       .collider = {ce_physics_box(box.width, box.height), .one_way = one_way}});
}

static void a_platform_carries_it_exactly_at_any_speed(void **state) {
    for (int trial = 0; trial < 6; trial++) {
        fresh_world(NULL);
        const ce_body platform = add_platform((ce_rect){-30, 0, 60, 4}, trial % 2);
        const ce_character hero = add_walker(10, 0);
        run(1);
        const float radius = 20 * powf(6, (float)(trial - trial % 2) / 2);
        for (int i = 1; i < 200; i++) {
            const ce_vec2 at = {radius * sinf(i / 10.0f), 2 + radius * (1 - cosf(i / 10.0f))};
            assert_ok(ce_body_move_to(world, platform, (ce_physics_pose){at}));
            run(1);
            const ce_character_state now = state_of(hero);
            assert_true(now.on_ground && !now.crushed && now.ground.body.id == platform.id);
            assert_at(feet_of(hero), at.x + 10, at.y - 2, 0.01);
            assert_at(now.moved, 0, 0, 0.01);
            assert_near(now.ground_velocity.x, body_of(platform).velocity.x, 0.01);
        }
    }
}

static void it_stays_on_a_platform_that_tilts(void **state) {
    for (int one_way = 0; one_way < 2; one_way++) {
        fresh_world(NULL);
        const ce_body platform = add_platform((ce_rect){-100, -2, 200, 4}, one_way);
        const ce_character hero = add_walker(60, -2);
        run(1);
        for (int i = 1; i <= 377; i++) {
            const ce_physics_pose pose = {.rotation = 0.7f * sinf(i / 20.0f)};
            assert_ok(ce_body_move_to(world, platform, pose));
            run(1);
            assert_true(state_of(hero).on_ground && !state_of(hero).crushed);
        }
        assert_at(feet_of(hero), 60, -2, 6);
    }
}

static void a_quick_thin_lift_picks_it_up(void **state) {
    add_floor();
    for (int one_way = 0; one_way < 2; one_way++) {
        const ce_body lift = add_platform((ce_rect){one_way * 200 - 30, 50, 60, 1}, one_way);
        const ce_character hero = add_walker(one_way * 200, 0);
        assert_ok(ce_body_set_velocity(world, lift, V(0, -2400)));
        run(10);
        assert_near(feet_of(hero).y, -350, 0.01);
        assert_true(state_of(hero).on_ground);
    }
}

static void a_press_crushes_it_and_never_puts_it_through_a_wall(void **state) {
    for (int trial = 0; trial < 16; trial++) {
        fresh_world(NULL);
        add_piece((ce_terrain_piece){POINTS({-40, -80}, {40, -80}, {40, 0}, {-40, 0}, {-40, -80}),
                                     .line = true});
        const ce_vec2 way = ce_vec2_rotate(V(1, 0), trial % 4 * CE_PI / 2);
        const ce_body press =
            add_platform((ce_rect){-100 - 200 * way.x, -140 - 200 * way.y, 200, 200}, false);
        const float speed = 60 << 2 * (trial / 4);
        assert_ok(ce_body_set_velocity(world, press, ce_vec2_scale(way, speed)));
        const ce_character hero = add_walker(0, 0);
        bool crushed = false;
        for (int i = 0; i < 400 * 60 / speed + 60; i++) {
            run(1);
            crushed |= state_of(hero).crushed;
            assert_at(feet_of(hero), 0, -30, 34.01);
            assert_near(feet_of(hero).y, -30, 30.01);
        }
        assert_true(crushed && !state_of(hero).crushed);
    }
}

static void a_belt_carries_it(void **state) {
    add_piece((ce_terrain_piece){POINTS({-500, 0}, {500, 0}),
                                 .material = &(ce_physics_material){0.1f, .surface_speed = -90}});
    const ce_character hero = add_walker(0, 0);
    walk(hero, 30, 61);
    assert_at(feet_of(hero), -59.5, 0, 0.01);
    assert_at(state_of(hero).carried, -1.5, 0, 1e-4);
    assert_at(state_of(hero).ground_velocity, -90, 0, 1e-4);
    assert_near(state_of(hero).ground_friction, 0.1, 1e-6);
}

static void it_pushes_a_crate_smoothly_but_not_a_boulder_or_through_a_wall(void **state) {
    add_floor();
    add_block((ce_rect){300, -100, 16, 100});
    const ce_body crate = add_box(CE_BODY_DYNAMIC, (ce_rect){20, -24, 24, 24});
    const ce_body boulder = add_box(CE_BODY_DYNAMIC, (ce_rect){-200, -100, 100, 100});
    const ce_character hero = add_walker(0, 0);
    run(60);
    walk(hero, 90, 40);
    for (int i = 0; i < 60; i++) {
        walk(hero, 90, 1);
        assert_near(state_of(hero).moved.x, 1.4, 0.11);
    }
    walk(hero, 90, 200);
    assert_at(place_of(crate), 288, -12, 0.3);
    assert_at(feet_of(hero), 270, 0, 0.3);
    walk(hero, -200, 200);
    assert_at(place_of(boulder), -150, -50, 0.3);
    assert_at(feet_of(hero), -94, 0, 0.3);
}

static void it_rests_on_a_crate_and_tips_a_seesaw(void **state) {
    add_floor();
    add_box(CE_BODY_DYNAMIC, (ce_rect){500, -8, 8, 8});
    const ce_body plank = add_box(CE_BODY_DYNAMIC, (ce_rect){-80, -22, 160, 4});
    assert_ok(ce_joint_create(world, &(ce_joint_desc){.body = plank, .anchor = {0, -20}}, NULL));
    const ce_character on_crate = add_walker(506, -40), on_plank = add_walker(50, -40);
    run(240);
    const ce_vec2 rest = feet_of(on_crate);
    assert_at(rest, 506, -8, 0.3);
    for (int i = 0; i < 60; i++) {
        run(1);
        assert_at(feet_of(on_crate), rest.x, rest.y, 0.01);
        assert_true(state_of(on_crate).on_ground && state_of(on_plank).on_ground);
    }
    assert_near(body_of(plank).poses.current.rotation, asin(18 / 80.0), 0.01);
}

static void a_crate_on_its_head_neither_sinks_it_nor_holds_it(void **state) {
    add_floor();
    const ce_character hero = add_walker(0, 0);
    const ce_body crate = add_box(CE_BODY_DYNAMIC, (ce_rect){-7, -300, 16, 16});
    run(120);
    assert_at(feet_of(hero), 0, 0, 0.01);
    assert_near(place_of(crate).y, -28, 0.3);
    walk(hero, 120, 30);
    assert_true(feet_of(hero).x > 55);
}

static void characters_block_and_carry_each_other(void **state) {
    add_floor();
    const ce_character lower = add_walker(0, 0), upper = add_walker(0, -50);
    const ce_character post = add_walker(100, 0);
    run(60);
    walk(lower, 120, 60);
    assert_at(feet_of(lower), 88, 0, 0.01);
    assert_at(feet_of(upper), 88, -20, 0.01);
    assert_at(feet_of(post), 100, 0, 0.01);
}

static void a_new_filter_lets_it_through_what_it_stood_on_and_what_it_bore(void **state) {
    add_floor();
    const ce_body lift =
        add((ce_body_desc){CE_BODY_KINEMATIC, V(0, -95), .velocity = {60, -60},
                           .collider = {ce_physics_box(99, 10), .filter.categories = 2}});
    const ce_character hero = add_walker(0, -100);
    run(10);
    assert_true(state_of(hero).ground.body.id == lift.id);
    const ce_vec2 feet = feet_of(hero);
    assert_ok(ce_character_set_filter(world, hero, (ce_physics_filter){.ignores = 2}));
    run(60);
    assert_at(feet_of(hero), feet.x, 0, 0.01);

    const ce_body hat = add((ce_body_desc){
        .position = {feet.x, -24}, .collider = {ce_physics_box(8, 8), .filter.categories = 4}});
    run(60);
    assert_near(place_of(hat).y, -24, 0.5);
    assert_ok(ce_character_set_filter(world, hero, (ce_physics_filter){.ignores = 4}));
    run(60);
    assert_near(place_of(hat).y, -4, 0.5);

    assert_true(ce_character_exists(world, hero));
    assert_ok(ce_character_destroy(world, hero));
    assert_true(ce_character_exists(world, add_walker(0, 0)));
    assert_false(ce_character_exists(world, hero));
    assert_fails(ce_character_set_filter(world, hero, (ce_physics_filter){0}),
                 CE_ERROR_STALE_HANDLE, "character");
}

static void a_request_counts_once_and_reports_what_was_free(void **state) {
    add_floor();
    add_block((ce_rect){106, -100, 1, 100});
    const ce_character hero = add_walker(0, 0);
    assert_ok(ce_character_move_by(world, hero, V(30, 0)));
    assert_ok(ce_character_move_by(world, hero, V(12.5, 0)));
    assert_ok(ce_physics_advance(world, CE_SECOND / 10));
    assert_at(state_of(hero).moved, 42.5, 0, 1e-4);
    assert_at(state_of(hero).velocity, 0, 0, 0);
    assert_ok(ce_character_move_by(world, hero, V(1e5, 0)));
    run(1);
    assert_at(state_of(hero).moved, 57.5, 0, 1e-3);
    run(1);
    assert_at(state_of(hero).moved, 0, 0, 0);
}

static void it_digs_itself_out_of_the_ground(void **state) {
    add_tiles((const char *[]){"########", "########", "########", "########"}, 4, true);
    const ce_character sunk = add_walker(47, 3), buried = add_walker(80, 26);
    run(1);
    assert_at(feet_of(sunk), 47, 0, 0.01);
    assert_at(feet_of(buried), 80, 0, 0.01);
    assert_true(state_of(buried).on_ground);

    add_block((ce_rect){1000, -5000, 10000, 10000});
    assert_ok(ce_character_teleport(world, buried, V(6000, 0)));
    run(3);
    assert_true(state_of(buried).crushed);
    assert_at(feet_of(buried), 6000, 0, 0);
}

static void seen_from_above_it_slides_along_walls_and_round_corners(void **state) {
    add_tiles((const char *[]){"########"}, 1, true);
    ce_character_desc desc = ce_character_at(V(0, -10), V(12, 12));
    desc.top_down = true;
    desc.corner_radius = 6;
    const ce_character hero = add_character(desc);
    run(10);
    assert_at(feet_of(hero), 0, -10, 0);
    for (int i = 0; i < 60; i++) jump(hero, 100, -100), run(1);
    assert_at(feet_of(hero), 100, 0, 0.01);
    assert_ok(ce_character_teleport(world, hero, V(131, -10)));
    for (int i = 0; i < 60; i++) jump(hero, 0, -100), run(1);
    assert_true(feet_of(hero).x >= 133.99f && feet_of(hero).y > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(it_slides_over_1000_tiles_with_no_snag),
        world_test(it_falls_freely_down_a_wall_of_tiles),
        world_test(it_keeps_to_slopes_and_steps_at_any_speed),
        world_test(it_climbs_no_more_than_its_step_and_its_slope),
        world_test(a_step_that_leans_back_is_climbed_slowly_too),
        world_test(it_stands_in_a_crevice_and_can_jump_out),
        world_test(a_jump_is_as_high_at_any_step_rate),
        world_test(a_ceiling_ends_a_jump_unless_only_its_corner_is_hit),
        world_test(it_fits_a_gap_of_its_own_size_and_no_less),
        world_test(it_jumps_through_one_way_platforms_and_drops_through_them),
        world_test(it_finds_no_ledge_inside_a_one_way_ramp),
        world_test(a_platform_carries_it_exactly_at_any_speed),
        world_test(it_stays_on_a_platform_that_tilts),
        world_test(a_quick_thin_lift_picks_it_up),
        world_test(a_press_crushes_it_and_never_puts_it_through_a_wall),
        world_test(a_belt_carries_it),
        world_test(it_pushes_a_crate_smoothly_but_not_a_boulder_or_through_a_wall),
        world_test(it_rests_on_a_crate_and_tips_a_seesaw),
        world_test(a_crate_on_its_head_neither_sinks_it_nor_holds_it),
        world_test(characters_block_and_carry_each_other),
        world_test(a_new_filter_lets_it_through_what_it_stood_on_and_what_it_bore),
        world_test(a_request_counts_once_and_reports_what_was_free),
        world_test(it_digs_itself_out_of_the_ground),
        world_test(seen_from_above_it_slides_along_walls_and_round_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
