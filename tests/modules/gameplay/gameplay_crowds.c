/* Crowds, and a run of all the module's parts together. */
#include "maze.h"

#include "support/odd.h"

enum {
    MOST = 500
};

#define STEP (1.0f / 60)

static ce_agent agents[MOST];
static ce_crowd *crowd;
static ce_flow *flow;

static void begin(ce_vec2 goal) {
    assert_ok(ce_crowd_create(shelf.context, NULL, &crowd));
    assert_ok(ce_flow_create(shelf.context, NULL, &flow));
    assert_ok(ce_flow_update(flow, maze.nav, &goal, 1));
}

static void step(size_t count, int steps, float seconds) {
    for (int i = 0; i < steps; i++)
        assert_ok(ce_crowd_step(crowd, agents, count, sizeof *agents, maze.nav, flow, seconds));
}

static ce_vec2 moved(size_t index) {
    return ce_vec2_subtract(agents[index].position, agents[index].previous_position);
}

/* The distance between two, as a share of that at which they touch. */
static float spacing(size_t a, size_t b) {
    return ce_vec2_distance(agents[a].position, agents[b].position) /
           (agents[a].radius + agents[b].radius);
}

static float closest_spacing(size_t count) {
    float closest = INFINITY;
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a; b++) closest = fminf(closest, spacing(a, b));
    return closest;
}

static void a_crowd_gets_through_a_door_and_settles(void **state) {
    (void)state;
    maze_open(shelf.context, 30);
    for (int y = 0; y < 30; y++) maze_set(10, y, y == 14 || y == 15);
    begin((ce_vec2){330, 250});
    static const float seconds[] = {STEP, 1.0f / 25, 1.0f / 144};
    for (size_t rate = 0; rate < CE_COUNT_OF(seconds); rate++) {
        const size_t count = rate ? 60 : 200;
        uint64_t seed = 1;
        for (size_t i = 0; i < count; i++) {
            agents[i] =
                (ce_agent){ce_vec2_add((ce_vec2){80, 240}, any_point(&seed, 60)), i % 40 ? 5 : 12};
            agents[i].speed = between(&seed, 60, 100);
        }
        for (int i = 0; i < (int)((rate ? 15 : 30) / seconds[rate]); i++) {
            step(count, 1, seconds[rate]);
            const ce_agent *watched = &agents[(size_t)i % count];
            assert_true(maze_clearance(watched->position) > watched->radius * 0.999f);
        }
        ce_vec2 before[MOST];
        for (size_t i = 0; i < count; i++) before[i] = moved(i);
        const long long requests = shelf.heap.requests;
        assert_ok(ce_flow_update(flow, maze.nav, &(ce_vec2){330, 250}, 1));
        step(count, 1, seconds[rate]);
        assert_int_equal(shelf.heap.requests, requests);
        float speeds = 0;
        for (size_t i = 0; i < count; i++) {
            assert_true(agents[i].position.x > 11 * 16);
            assert_true(ce_vec2_dot(before[i], moved(i)) > -0.0025f); /* It does not tremble. */
            speeds += ce_vec2_length(moved(i)) / seconds[rate];
        }
        assert_true(speeds / (float)count < 8); /* It may mill round at a tenth of its speed. */
        assert_true(closest_spacing(count) > 0.6f);
    }
}

static void an_agent_alone_keeps_its_speed_and_stops_at_the_goal(void **state) {
    (void)state;
    maze_open(shelf.context, 30);
    begin((ce_vec2){403, 250});
    agents[0] = (ce_agent){{20, 100}, 5, 200};
    step(1, 60, STEP);
    assert_near(ce_vec2_length(moved(0)), 200 * STEP, 0.01);
    const ce_vec2 at = agents[0].position;
    step(1, 1, 0);
    assert_at(agents[0].position, at.x, at.y);
    assert_at(moved(0), 0, 0);
    for (int i = 0; i < 150; i++) {
        step(1, 1, STEP);
        assert_true(agents[0].position.x < 404.5f);
    }
    assert_near(ce_vec2_distance(agents[0].position, (ce_vec2){403, 250}), 0, 0.01);

    agents[0].heading = (ce_vec2){0, -5};
    step(1, 60, STEP);
    assert_near(agents[0].velocity.y, -200, 0.1);
    agents[0].velocity.x = 1e5f;
    step(1, 1, STEP);
    assert_near(agents[0].position.x, 475, 1e-3);
}

/* Each pair is pushed apart if and only if it overlaps, whatever the sizes and the cells. */
static void overlaps_are_found_as_among_all_pairs(void **state) {
    (void)state;
    assert_ok(ce_crowd_create(shelf.context, NULL, &crowd));
    uint64_t seed = 2;
    int pushed = 0;
    for (int round = 0; round < 40; round++) {
        const size_t count = 2 + test_random(&seed, round % 2 ? 300 : 30);
        const float spread = 14 * sqrtf((float)count);
        for (size_t i = 0; i < count; i++) {
            agents[i] = (ce_agent){any_point(&seed, spread)};
            agents[i].radius = i % 10 || round % 3 == 0 ? between(&seed, 3, 5) : i % 20 ? 30 : 12;
        }
        assert_ok(ce_crowd_step(crowd, agents, count, sizeof *agents, NULL, NULL, STEP));
        for (size_t a = 0; a < count; a++) {
            int touching = 0, near = 0;
            ce_vec2 away = {0, 0};
            for (size_t b = 0; b < count; b++) {
                const ce_vec2 apart =
                    ce_vec2_subtract(agents[a].previous_position, agents[b].previous_position);
                const float gap = ce_vec2_length(apart) / (agents[a].radius + agents[b].radius);
                if (b == a || gap > 1.16f) continue;
                near++;
                touching += gap < 1.1f;
                away = ce_vec2_normalize(apart);
            }
            if (!near) assert_at(moved(a), 0, 0);
            if (near != 1 || !touching) continue;
            assert_true(ce_vec2_dot(ce_vec2_normalize(moved(a)), away) > 0.99f);
            pushed++;
        }
    }
    assert_true(pushed > 500);
}

static void agents_on_one_spot_part(void **state) {
    (void)state;
    assert_ok(ce_crowd_create(shelf.context, NULL, &crowd));
    maze.nav = NULL;
    flow = NULL;
    static const size_t counts[] = {2, 3, 17, 300};
    for (size_t round = 0; round < CE_COUNT_OF(counts); round++) {
        for (size_t i = 0; i < counts[round]; i++)
            agents[i] = (ce_agent){{1e5f, -64}, round == 2 && i < 2 ? 20 : 5};
        step(counts[round], 600, STEP);
        assert_true(closest_spacing(counts[round]) > 0.9f);
    }

    agents[0] = (ce_agent){{0, 0}, 5, .unyielding = true};
    agents[1] = (ce_agent){{0, 0}, 5};
    agents[2] = (ce_agent){{0, 0}, 0};
    step(3, 60, STEP);
    assert_at(agents[0].position, 0, 0);
    assert_at(agents[2].position, 0, 0);
    assert_true(spacing(0, 1) > 1);

    agents[0] = (ce_agent){{0, 0}, 20};
    agents[1] = (ce_agent){{10, 0}, 4};
    step(2, 60, STEP);
    assert_true(spacing(0, 1) > 1 && agents[0].position.x > -2);
}

static void small_agents_part_in_a_crowd_of_large_ones(void **state) {
    (void)state;
    assert_ok(ce_crowd_create(shelf.context, NULL, &crowd));
    maze.nav = NULL;
    flow = NULL;
    uint64_t seed = 4;
    for (int i = 0; i < MOST / 2; i++) {
        const int column = i % 16, row = i / 16;
        agents[i] = (ce_agent){any_point(&seed, 24), 2};
        agents[MOST / 2 + i] = (ce_agent){{1000 + 80 * (float)column, 80 * (float)row}, 30};
    }
    step(MOST, 300, STEP);
    assert_true(closest_spacing(MOST) > 0.8f);
}

static ce_result create_and_step(void) {
    CE_TRY(ce_crowd_create(shelf.context, NULL, &crowd));
    agents[0] = (ce_agent){{0, 0}, 5, 10, .heading = {1, 0}};
    const ce_result result = ce_crowd_step(crowd, agents, 1, sizeof *agents, NULL, NULL, STEP);
    assert_int_equal(agents[0].position.x > 0, result == CE_OK);
    return result;
}

static void a_lack_of_memory_at_any_point_is_clean(void **state) {
    (void)state;
    assert_true(shelf_refuse_in_turn(create_and_step) > 10);
}

static void one_odd_agent_does_not_spoil_the_others(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    rig.expects_complaints = true;
    maze_draw(rig.context, "..#.|.2..|#...|");
    assert_ok(ce_crowd_create(rig.context, NULL, &crowd));
    assert_ok(ce_flow_create(rig.context, NULL, &flow));
    assert_ok(ce_flow_update(flow, maze.nav, &(ce_vec2){8, 8}, 1));
    assert_fails(ce_crowd_step(crowd, agents, 2, 8, NULL, NULL, STEP), CE_ERROR_ARGUMENT,
                 "8 bytes");
    uint64_t seed = 3;
    for (int round = 0; round < 1500; round++) {
        agents[0] = (ce_agent){{24, 24}, 5, 50};
        for (int i = 1; i < 6; i++) {
            agents[i] = (ce_agent){odd_vec2(&seed)};
            agents[i].radius = odd_float(&seed);
            agents[i].speed = odd_float(&seed);
            if (i % 2) agents[i].heading = odd_vec2(&seed);
            if (i % 3) agents[i].velocity = odd_vec2(&seed);
        }
        const float seconds = round % 4 ? STEP : odd_float(&seed);
        assert_ok(ce_crowd_step(crowd, agents, 6, sizeof *agents, round % 2 ? maze.nav : NULL, flow,
                                seconds));
        assert_true(round % 2 ? maze_clearance(agents[0].position) > 4.99
                              : isfinite(agents[0].position.x + agents[0].position.y));
        for (int i = 1; i < 6; i++)
            assert_int_equal(isfinite(agents[i].position.x),
                             isfinite(agents[i].previous_position.x));
    }
    assert_true(rig.complaints >= 2);
    rig_end();
}

/* A game in which a tween moves the goal, a timer toggles a wall, and bullets thin out the crowd.
 */
static struct {
    ce_tweens *tweens;
    ce_spatial *grid;
    ce_snapshot *snapshot;
    bool rewinds;
    struct {
        ce_agent agents[MOST];
        size_t count;
        ce_tween goal;
        uint64_t hash;
        int ticks;
    } now;
} game;

enum {
    GAME_TICKS = 240
};

static ce_result start_game(void *self, ce_context *context) {
    (void)self;
    ce_random random = {7};
    uint8_t costs[40 * 40];
    for (size_t i = 0; i < sizeof costs; i++) costs[i] = i % 37 == 0 ? 0 : i % 11 == 0 ? 3 : 1;
    CE_TRY(ce_nav_create(context, &(ce_nav_desc){40, 40, {16, 16}, .costs = costs}, &maze.nav));
    CE_TRY(ce_flow_create(context, NULL, &flow));
    CE_TRY(ce_crowd_create(context, NULL, &crowd));
    CE_TRY(ce_spatial_create(context, NULL, &game.grid));
    CE_TRY(ce_tweens_create(context, &(ce_tweens_desc){.by_hand = true}, &game.tweens));
    for (game.now.count = 0; game.now.count < MOST; game.now.count++) {
        ce_agent *agent = &game.now.agents[game.now.count];
        *agent = (ce_agent){{100, 100}, game.now.count % 50 ? 4 : 8};
        agent->speed = ce_random_between(&random, 50, 120);
        if (game.now.count % 4) agent->position.x = ce_random_between(&random, 0, 640);
        if (game.now.count % 4) agent->position.y = ce_random_between(&random, 0, 640);
    }
    const ce_tween_step sway =
        ce_tween_vec2((ce_vec2){200, 250}, (ce_vec2){420, 380}, 1.3, CE_EASE_SINE);
    game.now.goal = ce_tween_play(game.tweens, &(ce_tween_desc){&sway, 1, CE_TWEEN_FOREVER, true});
    ce_timer_start(game.tweens, &(ce_timer_desc){0.35, 1, CE_TWEEN_FOREVER});
    const ce_snapshot_part parts[] = {ce_snapshot_of_nav(maze.nav), ce_snapshot_of_flow(flow),
                                      ce_snapshot_of_tweens(game.tweens),
                                      ce_snapshot_of_bytes(&game.now, sizeof game.now)};
    return ce_snapshot_create(context, parts, CE_COUNT_OF(parts), &game.snapshot);
}

static ce_result play_tick(const ce_tick *tick) {
    CE_TRY(ce_tweens_advance(game.tweens, tick->delta_ns));
    for (ce_tween_event event; ce_tweens_next_event(game.tweens, &event);)
        CE_TRY(ce_nav_set_cost(maze.nav, 18, 18, !ce_nav_get_cost(maze.nav, 18, 18)));
    const ce_vec2 goal = ce_tween_get_vec2(game.tweens, game.now.goal, (ce_vec2){0, 0});
    if (game.now.ticks++ % 7 == 0) CE_TRY(ce_flow_update(flow, maze.nav, &goal, 1));
    ce_agent *all = game.now.agents;
    CE_TRY(ce_crowd_step(crowd, all, game.now.count, sizeof *all, maze.nav, flow,
                         tick->delta_seconds));
    CE_TRY(ce_spatial_build(game.grid, &all->position, game.now.count, sizeof *all));
    size_t hit = 0;
    if (ce_spatial_find_on_segment(game.grid, goal, (ce_vec2){300, 300}, 4, &hit, 1))
        all[hit] = all[--game.now.count];
    ce_nav_path path;
    CE_TRY(ce_nav_find_path(maze.nav, &(ce_nav_path_desc){all->position, goal, 4, true}, NULL, 0,
                            &path));
    game.now.hash = hash_bytes(game.now.hash, &path.cost, sizeof path.cost);
    for (size_t i = 0; i < game.now.count; i++)
        game.now.hash = hash_bytes(game.now.hash, &all[i].position, sizeof all[i].position);
    return CE_OK;
}

static ce_result update_game(void *self, ce_tick *tick) {
    (void)self;
    if (game.rewinds && tick->index == 80) {
        CE_TRY(ce_snapshot_save(game.snapshot));
        for (int i = 0; i < 25; i++) CE_TRY(play_tick(tick));
        CE_TRY(ce_snapshot_restore(game.snapshot));
    }
    return play_tick(tick);
}

static void a_run_gives_the_same_bits_everywhere(void **state) {
    memset(&game, 0, sizeof game);
    game.rewinds = test_mode(state) == CE_RUN_CONCURRENT;
    assert_ok(
        rig_create(&(rig_desc){.runtime = {test_mode(state), {CE_TIMING_FIXED}, GAME_TICKS},
                               .hooks = {.init_simulation = start_game, .update = update_game}}));
    assert_ok(ce_runtime_run(rig.runtime));
    rig_destroy();
    assert_in_range(game.now.count, MOST - GAME_TICKS, MOST - 50);
    assert_int_equal(game.now.hash, UINT64_C(0x753ae4d1e0fdba71));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_shelf(a_crowd_gets_through_a_door_and_settles),
        on_shelf(an_agent_alone_keeps_its_speed_and_stops_at_the_goal),
        on_shelf(overlaps_are_found_as_among_all_pairs),
        on_shelf(agents_on_one_spot_part),
        on_shelf(small_agents_part_in_a_crowd_of_large_ones),
        on_shelf(a_lack_of_memory_at_any_point_is_clean),
        cmocka_unit_test(one_odd_agent_does_not_spoil_the_others),
        in_both_modes(a_run_gives_the_same_bits_everywhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
