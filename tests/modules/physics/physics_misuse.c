#include "playground.h"

#include "support/heap.h"

#define assert_refused(call, part) assert_fails(call, CE_ERROR_ARGUMENT, part)

static void bad_bodies_are_refused_by_name(void **state) {
    const struct {
        ce_body_desc desc;
        const char *cause;
    } cases[] = {
        {{.type = 7}, "type"},
        {{.position.x = NAN}, "position"},
        {{.rotation = INFINITY}, "rotation"},
        {{.velocity.y = 1e30f}, "velocity"},
        {{.mass = -1}, "mass"},
        {{.damping = -1}, "damping"},
        {{CE_BODY_STATIC, .spin = 1}, "kinematic"},
        {{.collider.shape = ce_physics_circle(0)}, "radius"},
        {{.collider.shape = ce_physics_box(5, NAN)}, "height"},
        {{.collider.shape = ce_physics_segment(V(1, 1), V(1, 1), 2)}, "length"},
        {{.collider.shape = ce_physics_segment(V(0, 0), V(9, 9), 0)}, "dynamic"},
        {{.collider.shape = ce_physics_polygon(NULL, 3)}, "NULL"},
        {{.collider.shape = ce_physics_polygon(POINTS({0, 0}, {1, 1}, {2, 2}))}, "thin"},
        {{.collider.shape = ce_physics_polygon(POINTS({0, 0}, {9, 0}, {2, 2}, {0, 9}))}, "point 2"},
        {{.collider = {ce_physics_circle(1), &(ce_physics_material){.bounce = 2}}}, "bounce"},
    };
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++)
        assert_refused(ce_body_create(world, &cases[i].desc, NULL), cases[i].cause);
    assert_int_equal(ce_physics_get_status(world).bodies, 0);
}

static void other_bad_arguments_are_refused_by_name(void **state) {
    const ce_body body = add((ce_body_desc){0}), wall = add((ce_body_desc){CE_BODY_STATIC});
    ce_physics *other;
    assert_refused(ce_physics_create(NULL, &(ce_physics_desc){.step_ns = 5}, &other), "step");
    assert_refused(ce_physics_advance(world, -1), "back in time");
    assert_fails(ce_physics_advance(world, INT64_MAX), CE_ERROR_LIMIT, "steps");
    assert_refused(ce_body_apply_force(world, body, V(NAN, 0), NULL), "force");
    assert_refused(ce_body_move_to(world, body, (ce_physics_pose){0}), "kinematic");
    assert_refused(ce_joint_create(world, &(ce_joint_desc){0, body, body}, NULL), "different");
    assert_refused(ce_joint_create(world, &(ce_joint_desc){.body = wall}, NULL), "dynamic");
    assert_refused(ce_joint_create(world, &(ce_joint_desc){CE_JOINT_SLIDER, body}, NULL), "axis");
    assert_refused(ce_joint_create(world, &(ce_joint_desc){0, body, .min = 1}, NULL), "upper");
    assert_refused(ce_character_create(world, &(ce_character_desc){0}, NULL), "width");
    const ce_terrain_piece pieces[] = {{0}, {POINTS({0, 0}, {NAN, 0})}};
    assert_refused(ce_terrain_create(world, pieces, 2, NULL), "terrain piece 1: a point");
    assert_refused(ce_physics_cast_ray(world, V(0, 0), V(INFINITY, 0), NULL, &(ce_physics_hit){0}),
                   "end");
}

static void handles_are_checked(void **state) {
    const ce_body old = add_shape(CE_BODY_DYNAMIC, V(0, 0), ce_physics_circle(1));
    const ce_collider collider = body_of(old).collider;
    assert_ok(ce_body_destroy(world, old));
    const ce_body body = add_shape(CE_BODY_DYNAMIC, V(0, 0), ce_physics_circle(1));
    assert_fails(ce_body_destroy(world, old), CE_ERROR_STALE_HANDLE, "body was destroyed");
    assert_fails(ce_collider_destroy(world, collider), CE_ERROR_STALE_HANDLE, "collider");
    assert_fails(ce_body_wake(world, (ce_body){0}), CE_ERROR_NULL_HANDLE, "body");
    assert_fails(ce_joint_destroy(world, (ce_joint){body.id}), CE_ERROR_FOREIGN_HANDLE, "joint");
    assert_refused(ce_body_wake(NULL, body), "world");
    fresh_world(NULL);
    add((ce_body_desc){0});
    assert_fails(ce_body_wake(world, old), CE_ERROR_FOREIGN_HANDLE, "this world");
}

static ce_result misbehave(void *self, ce_physics *physics) {
    assert_fails(ce_physics_step(physics), CE_ERROR_STATE, "after_step");
    assert_fails(ce_physics_destroy(physics), CE_ERROR_STATE, "after_step");
    return ce_fail(CE_ERROR_FAILED, "game over");
}

static void the_hook_cannot_step_and_its_failure_ends_the_update(void **state) {
    fresh_world(&(ce_physics_desc){.after_step = misbehave});
    assert_fails(ce_physics_advance(world, CE_SECOND), CE_ERROR_FAILED, "game over");
    assert_int_equal(ce_physics_get_status(world).steps, 1);
}

static void a_row_of_70000_bodies_works(void **state) {
    for (int i = 0; i < 70000; i++) add_shape(CE_BODY_STATIC, V(i * 16, 0), ce_physics_circle(8));
    const ce_character hero = add_walker(16 * 69000, -50);
    run(30);
    assert_near(feet_of(hero).y, -8, 0.01);
}

static void one_more_than_a_million_is_refused(void **state) {
    for (int i = 0; i < CE_PHYSICS_COUNT_LIMIT; i++)
        assert_ok(ce_terrain_create(world, NULL, 0, NULL));
    assert_fails(ce_terrain_create(world, NULL, 0, NULL), CE_ERROR_LIMIT, "1000000");
}

/* Mostly on a coarse grid, so that things coincide, and sometimes at a limit or past it. */
static float odd_number(uint64_t *seed) {
    static const float odd[] = {0.1f, 1e-6f, 1e-30f, 999,   1e6f, -1e6f,
                                1e7f, -1e7f, 1e12f,  1e30f, NAN};
    if (!test_random(seed, 14)) return odd[test_random(seed, CE_COUNT_OF(odd))];
    return 8.0f * test_random(seed, 4);
}

static ce_vec2 odd_point(uint64_t *seed) {
    const float x = odd_number(seed);
    return V(x, odd_number(seed));
}

static void add_odd_body(uint64_t *seed, ce_body *body) {
    ce_vec2 points[8];
    for (int i = 0; i < 8; i++) points[i] = odd_point(seed);
    ce_body_desc desc = {.position = points[7], .collider.shape.size = points[6]};
    desc.type = test_random(seed, 2) ? CE_BODY_DYNAMIC : test_random(seed, 3);
    desc.mass = odd_number(seed);
    desc.fast = test_random(seed, 2);
    desc.fixed_rotation = test_random(seed, 2);
    desc.collider.sensor = !test_random(seed, 8);
    desc.collider.one_way = !test_random(seed, 8);
    ce_physics_shape *shape = &desc.collider.shape;
    shape->kind = 1 + test_random(seed, 4);
    shape->radius = odd_number(seed);
    shape->from = points[4], shape->to = points[5];
    shape->points = points, shape->point_count = 3 + test_random(seed, 2);
    if (!test_random(seed, 4) && ce_body_exists(world, *body)) {
        shape->position = points[7];
        ce_collider_create(world, *body, &desc.collider, NULL);
    } else {
        ce_body_destroy(world, *body);
        ce_body_create(world, &desc, body);
    }
}

static void add_odd_joint(uint64_t *seed, ce_body body, ce_body other) {
    ce_joint_desc desc = {test_random(seed, 8), body, other, .collide = true};
    desc.anchor = odd_point(seed);
    desc.other_anchor = odd_point(seed);
    desc.axis = odd_point(seed);
    if (!test_random(seed, 4)) desc.max = odd_number(seed);
    if (!test_random(seed, 4)) desc.motor_torque = desc.motor_speed = odd_number(seed);
    ce_joint_create(world, &desc, NULL);
}

static void change_terrain(uint64_t *seed, ce_terrain terrain) {
    ce_vec2 points[10];
    for (int i = 0; i < 10; i++) points[i] = odd_point(seed);
    const ce_terrain_piece pieces[] = {
        {points, 3}, {points + 3, 5}, {points + 8, 2, .one_way = true}};
    ce_terrain_replace(world, terrain, pieces, test_random(seed, 4));
}

static void no_series_of_calls_aborts_or_leaves_a_number_that_is_not_finite(void **state) {
    const char *more = getenv("PHYSICS_TRIALS");
    for (uint64_t trial = 0; trial < (more ? strtoull(more, NULL, 10) : 60); trial++) {
        uint64_t seed = trial;
        fresh_world(NULL);
        ce_body bodies[8] = {0};
        const ce_terrain terrains[] = {add_floor(), add_floor()};
        const ce_character hero = add_walker(0, 0);
        for (int i = 0; i < 300; i++) {
            ce_body *body = &bodies[test_random(&seed, 8)];
            const ce_vec2 point = odd_point(&seed);
            const uint32_t action = test_random(&seed, 14);
            if (action < 4) add_odd_body(&seed, body);
            if (action == 4) add_odd_joint(&seed, *body, bodies[test_random(&seed, 8)]);
            if (action == 5) change_terrain(&seed, terrains[test_random(&seed, 2)]);
            if (action == 6) ce_body_teleport(world, *body, (ce_physics_pose){point});
            if (action == 7) ce_body_apply_impulse(world, *body, odd_point(&seed), &point);
            if (action == 8) ce_body_move_to(world, *body, (ce_physics_pose){point, point.x});
            if (action == 9) ce_character_set_velocity(world, hero, point);
            if (action == 10) ce_character_teleport(world, hero, point);
            if (action == 11) ce_character_resize(world, hero, point, NULL);
            run(action < 12 ? 0 : test_random(&seed, 20) ? 1 : 45);
            const ce_vec2 place = ce_body_exists(world, *body) ? place_of(*body) : V(0, 0);
            assert_true(isfinite(place.x + place.y + feet_of(hero).x + feet_of(hero).y));
        }
    }
}

/* Makes `call`, and once more if that runs out of memory. */
#define retried(call)                                                  \
    do {                                                               \
        const ce_physics_status before = ce_physics_get_status(world); \
        const ce_result result = (call);                               \
        if (result == CE_OK) break;                                    \
        assert_int_equal(result, CE_ERROR_MEMORY);                     \
        assert_unchanged(before);                                      \
        assert_ok(call);                                               \
    } while (0)

static void assert_unchanged(ce_physics_status before) {
    const ce_physics_status now = ce_physics_get_status(world);
    assert_true(now.bodies == before.bodies && now.colliders == before.colliders);
    assert_true(now.joints == before.joints && now.characters == before.characters);
    assert_int_equal(now.terrain_edges, before.terrain_edges);
}

static void build_and_play(ce_context *context, const test_heap *heap) {
    ce_vec2 points[3][4];
    ce_terrain_piece tiles[3];
    ce_terrain terrains[3];
    retried(
        ce_physics_create(context, &(ce_physics_desc){.by_hand = true, .no_sleep = true}, &world));
    for (int i = 0; i < 3; i++) {
        tiles[i] = tile_piece('#', i, 0, points[i]);
        retried(ce_terrain_create(world, &tiles[i], 1, &terrains[i]));
    }
    retried(ce_terrain_replace(world, terrains[0], tiles, 2));
    retried(ce_terrain_destroy(world, terrains[1]));
    assert_int_equal(ce_physics_get_status(world).terrain_edges, 6);

    ce_body body;
    for (int i = 0; i < 12; i++) {
        const ce_body_desc box = {.position = {8, -4 - 8 * i},
                                  .collider.shape = ce_physics_box(12, 8)};
        retried(ce_body_create(world, &box, &body));
    }
    retried(ce_joint_create(world, &(ce_joint_desc){CE_JOINT_ROPE, body, .length = 999}, NULL));
    const ce_body_desc probe = {CE_BODY_KINEMATIC, V(0, 99), .velocity.x = 600,
                                .collider = {ce_physics_circle(1), .sensor = true}};
    retried(ce_body_create(world, &probe, NULL));
    const ce_character_desc hero = ce_character_at(V(40, 0), V(8, 8));
    retried(ce_character_create(world, &hero, NULL));

    int open = 0;
    long long requests = 0;
    for (int i = 0; i < 30; i++) {
        if (i == 10) requests = heap->requests;
        const ce_result result = ce_physics_step(world);
        assert_true(result == CE_OK || result == CE_ERROR_MEMORY);
        const ce_contacts contacts = ce_physics_get_contacts(world);
        for (size_t j = 0; j < contacts.count; j++) open += contacts.items[j].ended ? -1 : 1;
    }
    assert_int_equal(open, 13);
    assert_int_equal(heap->requests, requests);
    assert_ok(ce_physics_destroy(world));
    world = NULL;
}

static void any_allocation_may_fail_and_steady_steps_make_none(void **state) {
    tear_down_world(NULL);
    test_heap heap = {0};
    ce_context *context;
    assert_ok(ce_context_create(
        &(ce_context_desc){CE_BACKEND_NULL, .allocator = test_heap_allocator(&heap)}, &context));
    const long long bytes = heap.live_bytes;
    int refused = 0;
    do {
        heap.refuse_request = heap.requests + ++refused;
        build_and_play(context, &heap);
        assert_int_equal(heap.live_bytes, bytes);
    } while (heap.requests >= heap.refuse_request);
    assert_true(refused > 60);
    heap.refuse_request = 0;
    assert_ok(ce_context_destroy(context));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(bad_bodies_are_refused_by_name),
        world_test(other_bad_arguments_are_refused_by_name),
        world_test(handles_are_checked),
        world_test(the_hook_cannot_step_and_its_failure_ends_the_update),
        world_test(a_row_of_70000_bodies_works),
        world_test(one_more_than_a_million_is_refused),
        world_test(no_series_of_calls_aborts_or_leaves_a_number_that_is_not_finite),
        world_test(any_allocation_may_fail_and_steady_steps_make_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
