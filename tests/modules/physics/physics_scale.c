/* Large worlds: workers, deep piles, and bodies with many parts. */
#include "playground.h"

#include "support/heap.h"

static ce_context *context;
static test_heap heap;

static void begin(int workers, ce_physics_desc desc) {
    tear_down_world(NULL);
    assert_ok(ce_context_create(&(ce_context_desc){CE_BACKEND_NULL,
                                                   .allocator = test_heap_allocator(&heap),
                                                   .worker_count = workers},
                                &context));
    desc.by_hand = true;
    assert_ok(ce_physics_create(context, &desc, &world));
}

static void end(void) {
    tear_down_world(NULL);
    assert_ok(ce_context_destroy(context));
}

/* Enough for every stage to be shared, with joints, stacks, bounces and a tray that has more
 * contacts than there are colours. */
static uint64_t play_a_crowd(void) {
    const ce_physics_material rubber = {0.5f, 0.5f};
    add_floor();
    add_box(CE_BODY_DYNAMIC, (ce_rect){-3000, -4, 600, 4});
    ce_body before = {0};
    for (int i = 0; i < 4500; i++) {
        const int row = i / 750;
        const ce_vec2 place = {-3000 + i % 750 * (i % 750 < 700 ? 8.0f : 9.0f), -8.0f - 8 * row};
        const ce_body body =
            add((ce_body_desc){.position = place,
                               .velocity.y = 100,
                               .collider = {i % 7 ? ce_physics_box(8, 8) : ce_physics_circle(4),
                                            i % 50 ? NULL : &rubber}});
        if (i % 100 == 1)
            assert_ok(ce_joint_create(world, &(ce_joint_desc){0, body, before, place}, NULL));
        before = body;
    }
    uint64_t hash = 0;
    for (int step = 0; step < 8; step++) {
        run(1);
        const ce_contacts contacts = ce_physics_get_contacts(world);
        for (size_t i = 0; i < contacts.count; i++)
            hash = hash * 31 + (uint64_t)(contacts.items[i].speed * 1000) + contacts.items[i].ended;
    }
    return hash ^ ce_physics_hash(world);
}

static atomic_int job_stage;

static ce_result keep_the_worker(void *data, ce_context *unused) {
    job_stage = 1;
    while (job_stage != 2) ce_time_sleep(CE_MILLISECOND);
    return CE_OK;
}

static void workers_change_no_result_and_a_busy_one_holds_up_no_step(void **state) {
    const uint64_t alone = play_a_crowd();
    for (int workers = 1; workers <= 3; workers += 2) {
        begin(workers, (ce_physics_desc){0});
        assert_int_equal(play_a_crowd(), alone);
        end();
    }
    begin(1, (ce_physics_desc){0});
    assert_ok(ce_job_submit(context, (ce_group){0}, &(ce_work){keep_the_worker}, NULL));
    while (job_stage != 1) ce_time_sleep(CE_MILLISECOND);
    const uint64_t beside_it = play_a_crowd();
    job_stage = 2;
    assert_int_equal(beside_it, alone);
    end();
}

static void a_pyramid_of_30_rows_stands_and_falls_asleep(void **state) {
    add_floor();
    ce_body top = {0};
    for (int row = 0; row < 30; row++) {
        for (int i = row; i < 30; i++)
            top = add_box(CE_BODY_DYNAMIC, (ce_rect){12 * i - 6 * row, -12 * (row + 1), 12, 12});
    }
    run(240);
    assert_at(place_of(top), 180, -354 + 2, 2);
    assert_int_equal(ce_physics_get_status(world).awake_bodies, 0);
}

static void a_pile_falls_asleep(void **state) {
    add_piece((ce_terrain_piece){POINTS({0, -900}, {0, 0}, {200, 0}, {200, -900}), .line = true});
    for (int i = 0; i < 200; i++) {
        const int row = i / 12;
        add_shape(CE_BODY_DYNAMIC, V(9 + i % 12 * 15.9f + i * 7 % 5 * 0.7f, -20 - 16 * row),
                  i % 3 ? ce_physics_box(12, 12) : ce_physics_circle(6));
    }
    run(480);
    assert_int_equal(ce_physics_get_status(world).awake_bodies, 0);
}

static void bullets_of_one_group_make_no_pairs_and_still_hit(void **state) {
    begin(1, (ce_physics_desc){.no_gravity = true});
    add_block((ce_rect){20, -1000, 10, 2000});
    const long long before = heap.live_bytes;
    ce_body first = {0};
    for (int i = 2999; i >= 0; i--) {
        first = add((ce_body_desc){.velocity = ce_vec2_rotate(V(300, 0), i),
                                   .collider = {ce_physics_circle(2), .filter.group = 1},
                                   .fast = true});
    }
    run(10);
    assert_near(place_of(first).x, 18, 0.3);
    assert_in_range(heap.live_bytes - before, 0, 3000 * 2500);
    end();
}

/* Or each of a thousand bullets at one muzzle would look at all the others. */
static void a_change_leaves_alone_what_the_collider_cannot_meet(void **state) {
    fresh_world(&(ce_physics_desc){.no_gravity = true});
    const ce_collider_desc grouped = {ce_physics_circle(2), .filter.group = 1};
    const ce_body sleeper = add((ce_body_desc){.collider = grouped});
    run(40);
    for (ce_body_type type = CE_BODY_DYNAMIC; type <= CE_BODY_STATIC; type++) {
        const ce_body body = add((ce_body_desc){.type = type, .collider = grouped});
        const ce_collider collider = body_of(body).collider;
        assert_ok(ce_body_teleport(world, body, (ce_physics_pose){{1, 0}}));
        assert_ok(ce_collider_set_material(world, collider, NULL));
        assert_ok(ce_collider_set_filter(world, collider, (ce_physics_filter){2, .group = 1}));
        run(1);
        assert_true(body_of(sleeper).asleep);
        assert_ok(ce_body_destroy(world, body));
    }
}

static void a_sleeper_feels_each_change_of_what_it_lies_on(void **state) {
    for (ce_body_type type = CE_BODY_DYNAMIC; type <= CE_BODY_STATIC; type++) {
        fresh_world(NULL);
        add_floor();
        const ce_collider table = body_of(add_box(type, (ce_rect){-200, -20, 400, 20})).collider;
        const ce_body crate = add((ce_body_desc){
            .position = {0, -24}, .collider = {ce_physics_box(8, 8), .filter.group = 1}});
        run(60);
        assert_true(body_of(crate).asleep);
        const ce_physics_material belt = {1, .surface_speed = 50};
        assert_ok(ce_collider_set_material(world, table, &belt));
        run(20);
        assert_true(place_of(crate).x > 5);
        assert_ok(ce_collider_set_material(world, table, NULL));
        run(90);
        assert_true(body_of(crate).asleep);
        assert_ok(ce_collider_set_filter(world, table, (ce_physics_filter){.group = 1}));
        run(90);
        assert_near(place_of(crate).y, -4, 0.3);
        assert_true(body_of(crate).asleep);
        assert_ok(ce_collider_set_filter(world, table, (ce_physics_filter){0}));
        run(1);
        assert_false(body_of(crate).asleep);
    }
}

static void what_appears_in_a_sleeper_pushes_it_out(void **state) {
    for (int trial = 0; trial < 4; trial++) {
        fresh_world(&(ce_physics_desc){.no_gravity = true});
        const ce_body_type type = trial % 2 ? CE_BODY_STATIC : CE_BODY_KINEMATIC;
        const ce_body crate = add_shape(CE_BODY_DYNAMIC, V(0, 0), ce_physics_box(8, 8));
        const ce_body door = add_shape(type, V(100, 0), ce_physics_box(8, 40));
        run(40);
        assert_true(body_of(crate).asleep);
        if (trial < 2) {
            assert_ok(ce_body_teleport(world, door, (ce_physics_pose){{-4, 0}}));
        } else {
            add_shape(type, V(-4, 0), ce_physics_box(8, 40));
        }
        run(60);
        assert_near(place_of(crate).x, 4.5, 0.6);
    }
}

static void the_mass_follows_thousands_of_colliders(void **state) {
    static ce_collider colliders[5000];
    const ce_body body = add((ce_body_desc){.no_gravity = true});
    for (int i = 0; i < 5000; i++) {
        ce_collider_desc desc = {ce_physics_box(4, 4)};
        const int row = i / 100;
        desc.shape.position = V(i % 100 * 4, row * 4);
        assert_ok(ce_collider_create(world, body, &desc, &colliders[i]));
    }
    run(2);
    for (int left = 5000; left; left -= 100) {
        assert_near(body_of(body).mass, 16 * left, 0.01);
        assert_at(body_of(body).center_of_mass, 198, left / 50.0 - 2, 1e-3);
        for (int i = 1; i <= 100; i++) assert_ok(ce_collider_destroy(world, colliders[left - i]));
    }
    assert_false(ce_collider_exists(world, colliders[0]));
    assert_near(body_of(body).mass, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(workers_change_no_result_and_a_busy_one_holds_up_no_step),
        world_test(a_pyramid_of_30_rows_stands_and_falls_asleep),
        world_test(a_pile_falls_asleep),
        world_test(bullets_of_one_group_make_no_pairs_and_still_hit),
        world_test(a_change_leaves_alone_what_the_collider_cannot_meet),
        world_test(a_sleeper_feels_each_change_of_what_it_lies_on),
        world_test(what_appears_in_a_sleeper_pushes_it_out),
        world_test(the_mass_follows_thousands_of_colliders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
