#include "playground.h"

#include "support/rig.h"

/* A level with one of everything, which a script plays between steps. */
typedef struct level {
    ce_physics *world;
    uint64_t seed, hash;
    uint64_t last_step;
    int contacts;
    ce_body lift, toys[10];
    ce_character hero;
} level;

static void mix(level *game, uint64_t value) {
    game->hash = (game->hash ^ value) * 1099511628211u;
}

static ce_result replace_toy(level *game, size_t index) {
    const ce_physics_shape shape = index % 3 ? ce_physics_box(14, 12) : ce_physics_circle(7);
    CE_TRY(ce_body_destroy(game->world, game->toys[index]));
    const ce_body_desc toy = {.position = {random_between(&game->seed, -60, 60), -150},
                              .velocity.x = random_between(&game->seed, -900, 900),
                              .collider.shape = shape,
                              .fast = index == 0,
                              .user = 10 + index};
    CE_TRY(ce_body_create(game->world, &toy, &game->toys[index]));
    if (index != 1) return CE_OK;
    const ce_joint_desc rope = {CE_JOINT_ROPE, game->toys[1], .anchor = toy.position,
                                .other_anchor = {0, -200}};
    return ce_joint_create(game->world, &rope, NULL);
}

static ce_result play(void *self, ce_physics *physics) {
    level *game = self;
    const uint64_t step = ce_physics_get_status(physics).steps;
    if (step > game->last_step) return CE_OK;
    const ce_contacts contacts = ce_physics_get_contacts(physics);
    for (size_t i = 0; i < contacts.count; i++, game->contacts++)
        mix(game, contacts.items[i].a.user << 20 | contacts.items[i].b.user << 1 |
                      contacts.items[i].ended);
    mix(game, ce_physics_hash(physics));

    if (step % 90 == 0) CE_TRY(replace_toy(game, step / 90 % CE_COUNT_OF(game->toys)));
    const ce_physics_pose pose = {{-85, -40 + 30 * sinf((float)step / 40)}};
    CE_TRY(ce_body_move_to(physics, game->lift, pose));
    ce_character_state hero;
    CE_TRY(ce_character_get_state(physics, game->hero, &hero));
    const float up = hero.on_ground && step % 50 == 0 ? -300 : hero.velocity.y;
    return ce_character_set_velocity(physics, game->hero, V(step / 200 % 2 ? 40 : -40, up));
}

static ce_result build(void *self, ce_context *context) {
    level *game = self;
    CE_TRY(ce_physics_create(context, &(ce_physics_desc){.after_step = play, .self = game},
                             &game->world));
    const ce_terrain_piece room[] = {
        {POINTS({-100, -300}, {-100, 0}, {50, 0}, {90, -20}, {300, -20}, {300, -300}),
         .line = true},
        {POINTS({0, -40}, {60, -40}), .one_way = true, .user = 1}};
    CE_TRY(ce_terrain_create(game->world, room, 2, NULL));
    const ce_body_desc sensor = {CE_BODY_STATIC,
                                 .collider = {ce_physics_circle(50), .sensor = true}};
    const ce_body_desc lift = {CE_BODY_KINEMATIC, {-85, -40}, .collider = {ce_physics_box(30, 4)}};
    CE_TRY(ce_body_create(game->world, &sensor, NULL));
    CE_TRY(ce_body_create(game->world, &lift, &game->lift));
    const ce_character_desc hero = ce_character_at(V(0, 0), V(12, 20));
    return ce_character_create(game->world, &hero, &game->hero);
}

static ce_result stop_at_the_end(void *self, ce_tick *tick) {
    const level *game = self;
    if (ce_physics_get_status(game->world).steps >= game->last_step) ce_tick_stop(tick);
    return CE_OK;
}

static ce_result tear_down(void *self, ce_context *context) {
    return ce_physics_destroy(((level *)self)->world);
}

/* A display's clock: each frame is about one period later. */
typedef struct display {
    _Atomic int64_t now_ns;
    int64_t period_ns;
    uint64_t seed;
} display;

static int64_t read_clock(void *user) {
    return ((display *)user)->now_ns;
}

static void next_frame(void *user, int64_t step_ns) {
    display *screen = user;
    screen->now_ns += screen->period_ns + test_random(&screen->seed, 500000);
}

static void hashes_are_equal_across_run_modes_worker_counts_and_display_rates(void **state) {
    level wanted = {.last_step = 10000};
    assert_ok(build(&wanted, NULL));
    assert_ok(ce_physics_advance(wanted.world, 167 * CE_SECOND));
    assert_true(wanted.contacts > 1000);

    const struct {
        ce_run_mode mode;
        ce_timing_desc timing;
        int workers, hertz;
    } runs[] = {
        {CE_RUN_SEQUENTIAL, {CE_TIMING_FIXED}, 1, 144},
        {CE_RUN_SEQUENTIAL, {CE_TIMING_VARIABLE}, 4, 75},
        {CE_RUN_CONCURRENT, {CE_TIMING_VARIABLE}, 1, 12},
        {CE_RUN_CONCURRENT,
         {CE_TIMING_FIXED, 20 * CE_MILLISECOND, .recovery = CE_RECOVERY_CATCH_UP, .max_steps = 2,
          .catch_up_steps = 1},
         3,
         15},
    };
    for (size_t i = 0; i < CE_COUNT_OF(runs); i++) {
        level game = {.last_step = wanted.last_step};
        display screen = {.period_ns = CE_SECOND / runs[i].hertz};
        /* The first world still exists, so this one is at other addresses. */
        assert_ok(rig_create(&(rig_desc){.context = {.worker_count = runs[i].workers,
                                                     .clock = {read_clock, next_frame, &screen}},
                                         .runtime = {runs[i].mode, runs[i].timing},
                                         .hooks = {.init_simulation = build,
                                                   .update = stop_at_the_end,
                                                   .deinit_simulation = tear_down},
                                         .game = &game}));
        assert_ok(ce_runtime_run(rig.runtime));
        rig_destroy();
        assert_int_equal(game.contacts, wanted.contacts);
        assert_int_equal(game.hash, wanted.hash);
    }
    assert_ok(ce_physics_destroy(wanted.world));
}

static void what_is_drawn_moves_evenly_whatever_the_updates(void **state) {
    fresh_world(&(ce_physics_desc){.no_gravity = true});
    const ce_body body = add((ce_body_desc){.velocity.x = 100, .spin = 2});
    const ce_character hero = add_walker(0, 0);
    assert_ok(ce_character_set_velocity(world, hero, V(100, 0)));
    uint64_t seed = 1;
    double seconds = 0;
    for (int i = 0; i < 300; i++) {
        const int64_t delta_ns = test_random(&seed, i % 3 ? 9000000 : 60000000);
        const double before = seconds;
        seconds += (double)delta_ns / CE_SECOND;
        assert_ok(ce_physics_advance(world, delta_ns));
        const ce_physics_poses both[] = {body_of(body).poses, state_of(hero).poses};
        const float fraction = ce_physics_get_status(world).fraction;
        for (int j = 0; j < 2; j++) {
            assert_near(both[j].drawn.position.x, 100 * seconds, 1e-3);
            assert_near(both[j].drawn_before.position.x, 100 * before, 1e-3);
            assert_near(both[j].previous.position.x + fraction * 100 / 60, 100 * seconds, 1e-3);
        }
        assert_near(both[0].drawn.rotation, 2 * seconds, 1e-4);
    }
}

static void whole_steps_show_the_current_pose_and_a_teleport_leaves_no_streak(void **state) {
    const ce_body body = add((ce_body_desc){.velocity.x = 60});
    run(3);
    ce_physics_poses poses = body_of(body).poses;
    assert_near(poses.drawn.position.x, poses.current.position.x, 0);
    assert_near(poses.drawn_before.position.x, 2, 1e-5);

    assert_ok(ce_body_teleport(world, body, (ce_physics_pose){{500, 0}}));
    poses = body_of(body).poses;
    assert_true(poses.previous.position.x == 500 && poses.drawn_before.position.x == 500);
    run(1);
    assert_ok(ce_physics_set_paused(world, true));
    run(2);
    poses = body_of(body).poses;
    assert_true(poses.drawn.position.x == 501 && poses.drawn_before.position.x == 501);
}

static void a_force_in_each_update_is_the_same_push_at_any_rate(void **state) {
    for (int hertz = 25; hertz <= 400; hertz *= 4) {
        fresh_world(&(ce_physics_desc){.no_gravity = true});
        const ce_body body = add_shape(CE_BODY_DYNAMIC, V(0, 0), ce_physics_box(6, 6));
        for (int i = 0; i < hertz; i++) {
            assert_ok(ce_physics_advance(world, CE_SECOND / hertz));
            assert_ok(ce_body_apply_force(world, body, V(3600, 0), NULL));
            assert_ok(ce_body_apply_torque(world, body, 36 * 6));
        }
        assert_near(body_of(body).velocity.x, 100, 1e-3);
        assert_near(body_of(body).spin, 1, 1e-5);
    }
}

typedef struct animated {
    ce_physics *world;
    ce_character hero;
    float asked, settled;
} animated;

static ce_result ask(void *self, ce_tick *tick) {
    animated *game = self;
    game->asked += 3;
    return ce_character_move_by(game->world, game->hero, V(3, 0));
}

static ce_result settle(void *self, ce_tick *tick) {
    animated *game = self;
    ce_character_state hero;
    CE_TRY(ce_character_get_state(game->world, game->hero, &hero));
    game->settled += hero.moved.x;
    return CE_OK;
}

static void it_steps_between_the_services_around_it(void **state) {
    animated game = {0};
    assert_ok(rig_create(&(rig_desc){.runtime.tick_limit = 10}));
    const ce_service_desc services[] = {{"settle", 300, &game, settle, .after_update = true},
                                        {"ask", 100, &game, ask, .after_update = true}};
    assert_ok(ce_physics_create(rig.context, NULL, &game.world));
    for (int i = 0; i < 2; i++) assert_ok(ce_service_attach(rig.context, &services[i], NULL));
    const ce_character_desc hero = ce_character_at(V(0, 0), V(8, 8));
    assert_ok(ce_character_create(game.world, &hero, &game.hero));
    assert_ok(ce_runtime_run(rig.runtime));
    assert_near(game.asked, 30, 0);
    assert_near(game.settled, 30, 1e-4);
    assert_ok(ce_physics_destroy(game.world));
    rig_destroy();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(hashes_are_equal_across_run_modes_worker_counts_and_display_rates),
        world_test(what_is_drawn_moves_evenly_whatever_the_updates),
        world_test(whole_steps_show_the_current_pose_and_a_teleport_leaves_no_streak),
        world_test(a_force_in_each_update_is_the_same_push_at_any_rate),
        world_test(it_steps_between_the_services_around_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
