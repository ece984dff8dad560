#include "routes.h"

static void cross_the_wood(void) {
    run_past(15.5f), jump_to(19), run_past(20.5f), jump_to(24), run_past(26), jump_to(31);
    stand_at(42), jump_to(47), run_past(50), push(), jump_to(57), jump_to(59);
    run_past(66.3f), dash_to(75), run_past(84), fall_to(87), run_past(89), jump_to(94);
    run_past(98), fall_to(102), stand_at(106);
    wait_for(KIND_PLATFORM, 108.5f, 9), jump_to(109), wait_for(KIND_PLATFORM, 117.5f, 9);
    jump_to(121), stand_at(124.5f), wait_for(KIND_MOTH, 128.5f, 11), run_past(126.3f), jump_to(132);
    run_past(135.3f), dash_to(143), run_past(155);
}

static void cross_the_cave(void) {
    run_past(13), fall_to(16), stand_at(30);
    wait_for(KIND_PLATFORM, 32.5f, 20), jump_to(33.5f), wait_for(KIND_PLATFORM, 36.5f, 20);
    run_past(37), jump_to(41), wait_for(KIND_PLATFORM, 44.5f, 20), jump_to(48);
    run_past(50), push(), jump_to(58), jump_to(60), stand_at(66);
    wait_for(KIND_PLATFORM, 66, 17), wait_for(KIND_PLATFORM, 66, 7), jump_to(69);
    run_past(76.3f), dash_to(91), stand_at(99.2f);
    jump_to(103.5f), stand_at(104), wait_for(KIND_MOTH, 106, 13), jump_to(108.5f), stand_at(109);
    wait_for(KIND_MOTH, 111, 15), jump_to(113.5f), run_past(114.2f), jump_to(119);
    run_past(128), fall_to(132), run_past(135.3f), dash_to(143), run_past(152);
}

static void climb_the_lighthouse(void) {
    run_past(9.2f), jump_to(14), stand_at(16);
    wait_for(KIND_PLATFORM, 18.5f, 44), jump_to(19), wait_for(KIND_PLATFORM, 25.5f, 44),
        jump_to(29);
    run_past(34.3f), dash_to(49), run_past(66), push(), jump_to(73), jump_to(75);
    stand_at(74), jump_to(71), stand_at(70), jump_to(68), run_past(59.5f), fall_to(59);
    run_past(62.3f), dash_to(71), stand_at(75);
    wait_for(KIND_PLATFORM, 77, 29), stand_at(77), wait_for(KIND_PLATFORM, 77, 20), jump_to(74);
    stand_at(72.3f), jump_to(68.5f), stand_at(68), wait_for(KIND_MOTH, 65.5f, 23), jump_to(63);
    stand_at(60), jump_to(60), jump_to(62.5f), stand_at(63), jump_to(66.5f), jump_to(68);
    run_past(78);
}

void play_to_the_end(uint64_t hashes[LEVEL_COUNT]) {
    static void (*const routes[LEVEL_COUNT])(void) = {cross_the_wood, cross_the_cave,
                                                      climb_the_lighthouse};
    start_as("Nùr");
    for (int level = 0; level < LEVEL_COUNT; level++) {
        assert_int_equal(game.level_number, level);
        routes[level]();
        assert_true(game.level->won);
        rig_step(150); /* The result shows, and after a moment takes presses. */
        assert_int_equal(game.screen, SCREEN_RESULT);
        hashes[level] = ce_physics_hash(game.level->world);
        choose(level < LEVEL_COUNT - 1 ? "Next level" : "Back to the title");
    }
    choose("Quit");
    assert_false(ce_runtime_is_running(rig.runtime));
}
