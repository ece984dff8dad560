/* Plays Horde to its end in both run modes, on a short night. See --help for the real one. */
#include "player.h"

#include <inttypes.h>

static bool is_real, is_blind, is_idle, is_single, has_two;
static int64_t seed = 1;
static ce_path recording;

struct outcome {
    enum screen ending;
    int level;
    uint64_t hash;
    size_t most_enemies, most_bolts;
    float most_wounds;
};

static struct outcome play(ce_run_mode mode) {
    const bool records = recording.text[0] && mode == CE_RUN_SEQUENTIAL;
    player_begin((ce_app_desc){{.seed = seed, .record_path = records ? recording.text : NULL},
                               {.mode = mode}},
                 is_real ? "tuning.json" : SHORT_NIGHT);
    choose(has_two);
    const struct night *night = &game.night;
    struct outcome outcome = {0};
    for (int reported = 0; game.screen == PLAY || game.screen == CARDS;) {
        if (game.screen == CARDS) {
            pick_a_card(is_blind);
        } else if (is_idle) {
            step(6);
        } else {
            play_a_moment();
        }
        outcome.hash = outcome.hash * 31 + hash_night();
        if (night->enemy_count > outcome.most_enemies) outcome.most_enemies = night->enemy_count;
        if (night->bolt_count > outcome.most_bolts) outcome.most_bolts = night->bolt_count;
        outcome.most_wounds = fmaxf(outcome.most_wounds, night->heroes[0].wounds);
        if (!is_real || night->seconds < reported + 30) continue;
        reported += 30;
        print_message("%3d s: level %2d, %5d enemies, %6d slain, health %3.0f\n", reported,
                      night->level, (int)night->enemy_count, night->kills,
                      game.powers[HEALTH] - night->heroes[0].wounds);
    }
    outcome.ending = game.screen;
    outcome.level = night->level;
    print_message("%s after %.0f s at level %d: %d slain, at most %d enemies, %d bolts and %.0f "
                  "of %.0f health lost; hash %016" PRIx64 "\n",
                  game.screen == WON ? "Won" : "Lost", night->seconds, night->level, night->kills,
                  (int)outcome.most_enemies, (int)outcome.most_bolts, outcome.most_wounds,
                  game.powers[HEALTH], outcome.hash);
    const size_t left = night->enemy_count;
    step(330);
    if (game.screen == WON) assert_true(night->enemy_count < left / 4);
    choose(1);
    assert_int_equal(game.screen, TITLE);
    player_end();
    return outcome;
}

static void it_is_won_through_level_ups_alike_in_both_modes(void **state) {
    const struct outcome sequential = play(CE_RUN_SEQUENTIAL);
    assert_int_equal(sequential.ending, WON);
    assert_true(sequential.level >= 5);
    assert_true(sequential.most_enemies >= (is_real ? 10000 : 200));
    if (!is_single) assert_int_equal(play(CE_RUN_CONCURRENT).hash, sequential.hash);
}

int main(int argc, char **argv) {
    const ce_flag flags[] = {
        {"--real", "Play the game's own five minutes.", &is_real},
        {"--blind", "Always take the first card.", &is_blind},
        {"--idle", "Never move.", &is_idle},
        {"--two", "Play as two players.", &has_two},
        {"--sequential", "Leave out the concurrent run.", &is_single},
        {"--seed", "The game's seed.", .integer = &seed},
        {"--record", "Record the sequential run in this file.", .path = &recording}};
    ce_app_desc app = {.flags = flags, .flag_count = CE_COUNT_OF(flags), .no_common_flags = true};
    const ce_result parsed = ce_app_parse(argc, argv, &app);
    if (parsed != CE_OK) return ce_app_report(argv[0], parsed);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_won_through_level_ups_alike_in_both_modes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
