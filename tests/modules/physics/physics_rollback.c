/* Two copies of a game, each of which hears the other's keys up to 8 ticks late. A copy guesses
 * that those have not changed, and when it was wrong goes back and plays the ticks again. */
#include "circus_rig.h"

enum {
    TICKS = 400,
    LATEST = 8
};

typedef struct peer {
    int player;
    circus *game;
    ce_snapshot *before[LATEST + 1]; /* Each of the latest ticks. */
    unsigned guesses[TICKS];
    int heard; /* The other's keys are known for the ticks before this. */
    uint64_t hashes[TICKS];
    int rollbacks, furthest;
} peer;

static void start(peer *one, int player) {
    one->player = player;
    one->game = &games[player];
    const ce_snapshot_part parts[] = {ce_snapshot_of_physics(one->game->world),
                                      ce_snapshot_of_scene(one->game->scene),
                                      ce_snapshot_of_bytes(one->game, sizeof *one->game)};
    for (int i = 0; i <= LATEST; i++)
        assert_ok(ce_snapshot_create(rig.context, parts, 3, &one->before[i]));
}

static void play_to(peer *one, int last) {
    for (int tick; (tick = one->game->ticks) < last;) {
        const int known = tick < one->heard ? tick : one->heard - 1;
        unsigned keys[2];
        keys[one->player] = circus_keys(one->player, tick);
        keys[!one->player] = one->guesses[tick] = known < 0 ? 0 : circus_keys(!one->player, known);
        assert_ok(ce_snapshot_save(one->before[tick % (LATEST + 1)]));
        assert_ok(circus_tick(one->game, keys[0], keys[1]));
        one->hashes[tick] = one->game->hash;
    }
}

static void hear(peer *one, int heard) {
    const int now = one->game->ticks;
    int wrong = one->heard;
    while (wrong < heard && one->guesses[wrong] == circus_keys(!one->player, wrong)) wrong++;
    if (heard > one->heard) one->heard = heard;
    if (wrong >= heard) return;
    assert_ok(ce_snapshot_restore(one->before[wrong % (LATEST + 1)]));
    assert_int_equal(one->game->ticks, wrong);
    one->rollbacks++;
    if (now - wrong > one->furthest) one->furthest = now - wrong;
    play_to(one, now);
}

static void both_copies_have_the_hashes_of_a_game_with_no_delay(void **state) {
    static peer peers[2];
    circus_begin(3, true);
    uint64_t seed = 1;
    for (int i = 0; i < 2; i++) start(&peers[i], i);
    for (int tick = 1; tick <= TICKS; tick++) {
        for (int i = 0; i < 2; i++) {
            play_to(&peers[i], tick);
            const bool arrives = tick - peers[i].heard == LATEST || test_random(&seed, 4) == 0;
            if (arrives) hear(&peers[i], tick - (int)test_random(&seed, LATEST));
        }
    }

    for (int i = 0; i < 2; i++) {
        hear(&peers[i], TICKS);
        assert_true(peers[i].rollbacks > 20 && peers[i].furthest == LATEST);
    }
    for (int tick = 0; tick < TICKS; tick++) {
        assert_ok(circus_play_to(&games[2], tick + 1));
        for (int i = 0; i < 2; i++)
            if (peers[i].hashes[tick] != games[2].hash)
                fail_msg("copy %d strays at tick %d", i, tick);
    }
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_copies_have_the_hashes_of_a_game_with_no_delay)};
    return cmocka_run_group_tests(tests, props_prepare, NULL);
}
