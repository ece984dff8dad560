/* Characters on seeded random terrain. What they may overlap is judged from the tiles themselves.
 */
#include "playground.h"

enum {
    COLUMNS = 24,
    ROWS = 14
};

static int trials(int usual) {
    const char *more = getenv("PHYSICS_TRIALS");
    return more ? (int)strtol(more, NULL, 10) : usual;
}

static char cave[ROWS][COLUMNS + 1];

static void make_cave(uint64_t *seed) {
    const char *rows[ROWS];
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            const bool border = !x || !y || x == COLUMNS - 1 || y == ROWS - 1;
            const uint32_t pick = test_random(seed, 36);
            cave[y][x] = border ? '#' : pick < 10 ? "###/\\ab_--"[pick] : ' ';
        }
        rows[y] = cave[y];
    }
    add_tiles(rows, ROWS, test_random(seed, 2));
}

/* Whether the box, less a hair, overlaps a solid tile. */
static bool is_in_a_wall(ce_vec2 feet, ce_vec2 size) {
    const float hair = 0.02f, left = feet.x - size.x / 2 + hair, right = feet.x + size.x / 2 - hair;
    const float top = feet.y - size.y + hair, bottom = feet.y - hair;
    if (left < 16 || top < 16 || right > 16 * (COLUMNS - 1) || bottom > 16 * (ROWS - 1))
        return true;
    for (int y = (int)(top / 16); y <= (int)(bottom / 16); y++) {
        for (int x = (int)(left / 16); x <= (int)(right / 16); x++) {
            ce_vec2 tile[4];
            const ce_terrain_piece piece = tile_piece(cave[y][x], x, y, tile);
            if (!piece.point_count || piece.one_way) continue;
            const float slope = (tile[1].y - tile[0].y) / 16;
            const float at = slope < 0 ? fminf(right, tile[1].x) : fmaxf(left, tile[0].x);
            if (bottom - hair > tile[0].y + slope * (at - tile[0].x)) return true;
        }
    }
    return false;
}

static ce_character add_to_cave(uint64_t *seed, ce_vec2 size) {
    ce_vec2 feet;
    do {
        feet = V(random_between(seed, 0, 16 * COLUMNS), random_between(seed, 0, 16 * ROWS));
    } while (is_in_a_wall(feet, size));
    return add_character(ce_character_at(feet, size));
}

static ce_vec2 random_size(uint64_t *seed) {
    if (!test_random(seed, 3)) return V(16, 16);
    return V(random_between(seed, 4, 20), random_between(seed, 6, 30));
}

/* One step of a player who mashes the buttons. */
static void play(uint64_t *seed, ce_character hero, float *speed) {
    const ce_character_state now = state_of(hero);
    if (!test_random(seed, 25)) *speed = random_between(seed, -1, 1) * (30 << test_random(seed, 7));
    const bool jumps = now.on_ground && !test_random(seed, 20);
    const float up = jumps ? -random_between(seed, 50, 700) : now.velocity.y;
    assert_ok(ce_character_set_velocity(world, hero, V(*speed, up)));
    if (!test_random(seed, 60)) assert_ok(ce_character_drop(world, hero));
    if (!test_random(seed, 100)) {
        const ce_vec2 dash = {random_between(seed, -500, 500), random_between(seed, -500, 500)};
        assert_ok(ce_character_move_by(world, hero, dash));
    }
}

static void assert_rests(ce_character hero, int trial) {
    int steps = 0;
    for (walk(hero, 0, 1); !state_of(hero).on_ground; walk(hero, 0, 1))
        if (++steps > 200) fail_msg("trial %d hangs in the air", trial);
    walk(hero, 0, 1);
    const uint64_t hash = ce_physics_hash(world);
    for (int i = 0; i < 5; i++) {
        walk(hero, 0, 1);
        if (ce_physics_hash(world) != hash || !state_of(hero).on_ground)
            fail_msg("trial %d jitters", trial);
    }
}

/* Wherever the tiles leave room beside it or above it, it can go there. */
static void assert_free(ce_character hero, int trial) {
    const ce_character_state start = state_of(hero);
    const ce_vec2 feet = start.poses.current.position, ways[] = {{-1, 0}, {1, 0}, {0, -1}};
    for (int i = 0; i < 3; i++) {
        if (is_in_a_wall(ce_vec2_add(feet, ways[i]),
                         V(start.size.x + 0.05f, start.size.y + 0.035f)))
            continue;
        assert_ok(ce_character_move_by(world, hero, ce_vec2_scale(ways[i], 0.5f)));
        walk(hero, 0, 1);
        const ce_vec2 moved = state_of(hero).moved;
        /* A slope may lead it up against a ceiling. */
        if (moved.x * ways[i].x + moved.y * ways[i].y < 0.3f &&
            !is_in_a_wall(V(feet.x + ways[i].x, feet.y - 1), start.size))
            fail_msg("trial %d is stuck at %g, %g going %d", trial, feet.x, feet.y, i);
        assert_ok(ce_character_teleport(world, hero, feet));
        assert_rests(hero, trial);
    }
}

static void it_is_never_in_a_wall_never_stuck_and_still_at_rest(void **state) {
    for (int trial = 0; trial < trials(40); trial++) {
        uint64_t seed = trial;
        fresh_world(NULL);
        make_cave(&seed);
        const ce_vec2 size = random_size(&seed);
        const ce_character hero = add_to_cave(&seed, size);
        float speed = 0;
        for (int i = 1; i <= 600; i++) {
            play(&seed, hero, &speed);
            run(1);
            const ce_character_state now = state_of(hero);
            if (is_in_a_wall(feet_of(hero), size) || now.crushed ||
                ce_vec2_length(now.carried) > 0.05)
                fail_msg("trial %d is in a wall at step %d", trial, i);
            if (i % 100 == 0) assert_rests(hero, trial), assert_free(hero, trial);
        }
    }
}

static void nothing_shoves_it_into_a_wall(void **state) {
    int shoved = 0;
    for (int trial = 0; trial < trials(20); trial++) {
        uint64_t seed = trial + 1000000;
        fresh_world(NULL);
        make_cave(&seed);
        const ce_vec2 size = random_size(&seed);
        const ce_character heroes[] = {add_to_cave(&seed, size), add_to_cave(&seed, size)};
        ce_body presses[4];
        for (int i = 0; i < 4; i++) {
            const ce_rect box = {96.0f * i, 100, random_between(&seed, 1, 120), 1 + 30.0f * i};
            presses[i] = add_box(CE_BODY_KINEMATIC, box);
            add_box(CE_BODY_DYNAMIC, (ce_rect){40 + 80.0f * i, 20, 10, 10});
        }
        float speeds[2] = {0};
        for (int i = 0; i < 400; i++) {
            const ce_body press = presses[test_random(&seed, 4)];
            if (!test_random(&seed, 6)) {
                const ce_vec2 way = ce_vec2_subtract(feet_of(heroes[0]), place_of(press));
                assert_ok(ce_body_set_velocity(world, press,
                                               ce_vec2_scale(way, random_between(&seed, 0, 4))));
                assert_ok(ce_body_set_spin(world, press, random_between(&seed, -3, 3)));
            }
            for (int j = 0; j < 2; j++) play(&seed, heroes[j], &speeds[j]);
            run(1);
            for (int j = 0; j < 2; j++) {
                if (is_in_a_wall(feet_of(heroes[j]), size))
                    fail_msg("trial %d is in a wall at step %d", trial, i);
            }
            shoved += state_of(heroes[0]).crushed;
        }
    }
    assert_true(shoved > 100);
}

/* Columns of any width, whose tops are walkable slopes with low steps between them. */
static float make_hills(uint64_t *seed, ce_vec2 origin, float *end_y) {
    enum {
        COUNT = 60
    };
    ce_terrain_piece pieces[COUNT];
    ce_vec2 points[COUNT][4];
    float x = origin.x - 50, y = origin.y, last_width = 0;
    for (int i = 0; i < COUNT; i++) {
        const bool end = !i || i == COUNT - 1;
        const float width = end ? 100 : random_between(seed, 0.7f, 30);
        const float slope = end || !test_random(seed, 3) ? 0 : random_between(seed, -1.1f, 1.1f);
        /* Beside a narrow slope, a step would make a ledge that is higher than a step. */
        if (last_width > 13 && width > 13 && test_random(seed, 3))
            y += random_between(seed, -4.9f, 4.9f);
        points[i][0] = V(x, y);
        x += width, y += slope * width, last_width = width;
        points[i][1] = V(x, y);
        points[i][2] = V(x, origin.y + 3000);
        points[i][3] = V(points[i][0].x, origin.y + 3000);
        pieces[i] = (ce_terrain_piece){points[i], 4};
    }
    assert_ok(ce_terrain_create(world, pieces, COUNT, NULL));
    *end_y = y;
    return x - 50;
}

static void it_crosses_hills_with_no_hop_and_no_lost_speed(void **state) {
    for (int trial = 0; trial < trials(60); trial++) {
        uint64_t seed = trial + 2000000;
        fresh_world(NULL);
        const ce_vec2 origin = trial % 3 ? V(0, 0) : V(20000.3, -9000.7);
        float end_y;
        const float end = make_hills(&seed, origin, &end_y);
        const float speed = random_between(&seed, 60, 300) * (1 << test_random(&seed, 3));
        const int steps = (int)((end - origin.x) * 60 / speed);
        const ce_character hero = add_walker(origin.x, origin.y);
        for (int i = 0; i < 2 * steps; i++) {
            const float across = i < steps ? speed : -speed;
            walk(hero, across, 1);
            const ce_character_state now = state_of(hero);
            if (!now.on_ground) fail_msg("trial %d hops at step %d", trial, i);
            if (now.velocity.x != across || fabsf(now.moved.x - across / 60) > 0.2f)
                fail_msg("trial %d moves %g, not %g, at step %d", trial, now.moved.x, across / 60,
                         i);
            if (i == steps - 1) assert_near(feet_of(hero).y, end_y, 0.01);
            if (i % 97 == 96) assert_rests(hero, trial);
        }
        assert_at(feet_of(hero), origin.x, origin.y, 0.3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(it_is_never_in_a_wall_never_stuck_and_still_at_rest),
        world_test(nothing_shoves_it_into_a_wall),
        world_test(it_crosses_hills_with_no_hop_and_no_lost_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
