#include "playground.h"

static int begun, ended;
static ce_contact latest;

static void run_and_count(int steps) {
    begun = ended = 0;
    for (int i = 0; i < steps; i++) {
        run(1);
        const ce_contacts contacts = ce_physics_get_contacts(world);
        for (size_t j = 0; j < contacts.count; j++) {
            latest = contacts.items[j];
            ++*(latest.ended ? &ended : &begun);
        }
    }
}

static ce_body add_sensor(ce_vec2 position, ce_vec2 size) {
    return add((ce_body_desc){CE_BODY_STATIC, position, .user = 7,
                              .collider = {ce_physics_box(size.x, size.y), .sensor = true}});
}

static void a_landing_is_listed_once_with_its_place_and_speed(void **state) {
    const ce_terrain floor = add_piece((ce_terrain_piece){POINTS({-99, 0}, {99, 0}), .user = 5});
    const ce_body ball = add_shape(CE_BODY_DYNAMIC, V(30, -105), ce_physics_circle(5));
    run_and_count(120);
    assert_true(begun == 1 && ended == 0 && body_of(ball).asleep);
    assert_near(latest.speed, sqrt(2 * 980 * 100), 15);

    ce_contact contact;
    size_t count;
    assert_ok(ce_body_get_contacts(world, ball, &contact, 1, &count));
    assert_true(count == 1 && contact.a.body.id == ball.id && contact.b.terrain.id == floor.id);
    assert_int_equal(contact.b.user, 5);
    assert_at(contact.point, 30, 0, 0.2);
    assert_at(contact.normal, 0, 1, 1e-6);

    assert_ok(ce_body_set_velocity(world, ball, V(0, -500)));
    run_and_count(10);
    assert_true(begun == 0 && ended == 1);
}

static void a_sensor_holds_its_contact_through_sleep_and_waking(void **state) {
    add_floor();
    const ce_body box = add_box(CE_BODY_DYNAMIC, (ce_rect){-8, -16, 16, 16});
    run(60);
    const ce_body sensor = add_sensor(V(0, -6), V(40, 4));
    run_and_count(60);
    assert_true(begun == 1 && ended == 0 && body_of(box).asleep);
    assert_true(latest.a.sensor && latest.a.user == 7 && latest.b.body.id == box.id);

    add_box(CE_BODY_DYNAMIC, (ce_rect){-8, -40, 16, 16});
    run_and_count(120);
    assert_true(begun == 1 && ended == 0);
    assert_ok(ce_body_destroy(world, sensor));
    run_and_count(1);
    assert_true(ended == 1 && latest.a.body.id == sensor.id);
}

static void a_character_sets_off_every_sensor_on_its_way(void **state) {
    add_floor();
    const ce_character hero = add_walker(0, 0);
    run_and_count(5);
    assert_true(begun == 1 && latest.a.character.id == hero.id && latest.b.terrain.id);
    for (int i = 1; i <= 10; i++) add_sensor(V(i * 40, -10), V(1, 1));
    add_sensor(V(100, -21), V(100, 2)); /* It only brushes this. */
    assert_ok(ce_character_move_by(world, hero, V(400, 0)));
    run_and_count(5);
    assert_true(begun == 10 && ended == 9);
    size_t count;
    assert_ok(ce_character_get_contacts(world, hero, NULL, 0, &count));
    assert_int_equal(count, 2);
}

static ce_body shoot(ce_body_type type, bool sensor, ce_vec2 from, ce_vec2 velocity) {
    return add((ce_body_desc){type, from, .velocity = velocity, .no_gravity = true,
                              .collider = {ce_physics_circle(1), .sensor = sensor}});
}

static void a_body_of_any_speed_sets_off_each_sensor_once(void **state) {
    for (int trial = 0; trial < 40; trial++) {
        fresh_world(NULL);
        for (int i = 1; i <= 5; i++) add_sensor(V(i * 20, 0), V(0.5, 30));
        add_sensor(V(60, 2.5), V(100, 2)); /* It passes by this, */
        add_box(CE_BODY_STATIC,
                (ce_rect){150, -9, 1, 18}); /* and this stops it short of the last. */
        add_sensor(V(170, 0), V(9, 30));
        const double speed = 60 * pow(1.25, trial);
        const ce_body shot = shoot(CE_BODY_DYNAMIC, false, V(0, 0), V(speed, 0));
        run_and_count(4 + (int)(60 * 150 / speed));
        assert_true(begun == 6 && ended >= 5);
        assert_near(place_of(shot).x, 149, 0.6);
    }
}

static void a_crossing_is_listed_where_it_was_and_obeys_filters(void **state) {
    add_sensor(V(50, 0), V(2, 30));
    const ce_body shot = shoot(CE_BODY_KINEMATIC, false, V(0, 3), V(6000, 0));
    run_and_count(1);
    assert_true(begun == 1 && latest.a.user == 7 && latest.b.body.id == shot.id);
    assert_at(latest.point, 49, 3, 0.01);
    assert_at(latest.normal, -1, 0, 1e-6);
    assert_near(latest.speed, 6000, 1);
    run_and_count(1);
    assert_true(begun == 0 && ended == 1);

    assert_ok(ce_body_teleport(world, shot, (ce_physics_pose){0}));
    assert_ok(
        ce_collider_set_filter(world, body_of(shot).collider, (ce_physics_filter){.ignores = 1}));
    run_and_count(2);
    assert_int_equal(begun, 0);
}

static void a_quick_sensor_finds_what_it_passes_and_what_cuts_across_it(void **state) {
    for (ce_body_type type = CE_BODY_DYNAMIC; type <= CE_BODY_KINEMATIC; type++) {
        fresh_world(&(ce_physics_desc){.no_gravity = true});
        add_piece((ce_terrain_piece){POINTS({10, -9}, {10, 9})});
        add_walker(30, 10);
        add_box(CE_BODY_DYNAMIC, (ce_rect){50, -2, 4, 4});
        run(40);
        shoot(type, true, V(0, 0), V(24000, 0));
        shoot(CE_BODY_DYNAMIC, false, V(200, -200), V(0, 24000));
        shoot(CE_BODY_DYNAMIC, false, V(300, -100), V(0, 24000)); /* This is there too early. */
        assert_ok(ce_character_move_by(world, add_walker(100, -90), V(0, 400)));
        run_and_count(3);
        assert_true(begun == 5 && ended == 5);
    }
}

static void a_fast_body_that_hits_a_character_is_listed(void **state) {
    add_floor();
    const ce_character hero = add_walker(0, 0);
    run(1);
    const ce_body bullet = add((ce_body_desc){.position = {-500, -10},
                                              .velocity.x = 9000,
                                              .collider.shape = ce_physics_circle(1),
                                              .no_gravity = true,
                                              .fast = true});
    run_and_count(10);
    assert_true(begun == 1 && latest.a.character.id == hero.id && latest.b.body.id == bullet.id);
    assert_near(latest.speed, 9000, 1);
    assert_at(feet_of(hero), 0, 0, 0.01);
}

static void bodies_can_be_destroyed_while_the_list_is_read(void **state) {
    add_floor();
    for (int i = 0; i < 100; i++) add_box(CE_BODY_DYNAMIC, (ce_rect){i * 9.9f, -9.9f, 10, 10});
    run(1);
    const ce_contacts contacts = ce_physics_get_contacts(world);
    assert_int_equal(contacts.count, 199);
    for (size_t i = 0; i < contacts.count; i++) {
        const ce_body pair[] = {contacts.items[i].a.body, contacts.items[i].b.body};
        for (int j = 0; j < 2; j++)
            if (ce_body_exists(world, pair[j])) assert_ok(ce_body_destroy(world, pair[j]));
    }
    assert_int_equal(ce_physics_get_contacts(world).count, 199);
    assert_int_equal(ce_physics_get_status(world).bodies, 0);
    run_and_count(2);
    assert_true(begun == 0 && ended == 199);
}

/* Pendulums and a pile, awake and asleep. What is left must go on as if nothing had happened. */
static void things_go_in_any_order_and_the_rest_stay_whole(void **state) {
    enum {
        COUNT = 60
    };
    uint64_t seed = 1;
    add_floor();
    const ce_body beam = add((ce_body_desc){CE_BODY_STATIC});
    ce_body boxes[COUNT], bobs[COUNT];
    ce_joint hinges[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int row = i / 20;
        boxes[i] = add_box(CE_BODY_DYNAMIC, (ce_rect){i % 20 * 20, -10 - 10 * row, 10, 10});
        bobs[i] = add_shape(CE_BODY_DYNAMIC, V(i * 12, -200), ce_physics_circle(4));
        const ce_joint_desc hinge = {
            CE_JOINT_HINGE, bobs[i], i % 2 ? beam : (ce_body){0}, .anchor = V(i * 12, -250),
            .min = -1,      .max = 1};
        assert_ok(ce_joint_create(world, &hinge, &hinges[i]));
    }
    int open = 0;
    for (int round = 0; round < 8; round++) {
        run_and_count(round % 2 ? 3 : 50);
        open += begun - ended;
        for (int i = 0; i < 8; i++) {
            const uint32_t box = test_random(&seed, COUNT), bob = test_random(&seed, COUNT);
            assert_ok(ce_body_destroy(world, boxes[box]));
            if (i % 2 && bobs[bob].id) assert_ok(ce_joint_destroy(world, hinges[bob]));
            assert_ok(ce_body_destroy(world, bobs[bob]));
            boxes[box] = bobs[bob] = (ce_body){0};
        }
    }
    run_and_count(90);
    open += begun - ended;
    int heights[20] = {0}, standing = 0;
    for (int i = 0; i < COUNT; i++) {
        if (bobs[i].id) assert_at(place_of(bobs[i]), i * 12, -200, 0.1);
        if (!boxes[i].id) continue;
        assert_near(place_of(boxes[i]).y, -5 - 10 * heights[i % 20]++, 0.5);
        standing++;
    }
    assert_true(standing > 10 && open == standing);
    assert_ok(ce_body_destroy(world, beam));
    run(30);
    for (int i = 0; i < COUNT; i++)
        if (bobs[i].id) assert_int_equal(place_of(bobs[i]).y > -150, i % 2);
}

static void an_update_lists_all_its_steps_and_no_others(void **state) {
    add_sensor(V(0, 50), V(40, 40));
    add_shape(CE_BODY_DYNAMIC, V(0, 0), ce_physics_circle(5));
    assert_ok(ce_physics_advance(world, CE_SECOND - 1000));
    const ce_contacts contacts = ce_physics_get_contacts(world);
    assert_true(contacts.count == 2 && !contacts.items[0].ended && contacts.items[1].ended);
    assert_ok(ce_physics_advance(world, 1));
    assert_int_equal(ce_physics_get_contacts(world).count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_landing_is_listed_once_with_its_place_and_speed),
        world_test(a_sensor_holds_its_contact_through_sleep_and_waking),
        world_test(a_character_sets_off_every_sensor_on_its_way),
        world_test(a_body_of_any_speed_sets_off_each_sensor_once),
        world_test(a_crossing_is_listed_where_it_was_and_obeys_filters),
        world_test(a_quick_sensor_finds_what_it_passes_and_what_cuts_across_it),
        world_test(a_fast_body_that_hits_a_character_is_listed),
        world_test(bodies_can_be_destroyed_while_the_list_is_read),
        world_test(things_go_in_any_order_and_the_rest_stay_whole),
        world_test(an_update_lists_all_its_steps_and_no_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
