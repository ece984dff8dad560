/* Every build, on every system, plays the circus to these hashes. A change to the engine that
 * alters them also stops players' recordings from replaying, so it belongs in the changelog. */
#include "circus_rig.h"

static uint64_t play(bool with_map) {
    circus_begin(1, with_map);
    assert_ok(circus_play_to(games, 1200));
    assert_true(games->contacts > 3000 && games->cues > 100);
    circus_end(games);
    rig_end();
    return games->hash;
}

static void a_world_and_a_scene_have_the_same_bits_everywhere(void **state) {
    assert_int_equal(play(false), UINT64_C(0xf6a1838454e66014));
}

static void so_do_they_on_a_map(void **state) {
    assert_int_equal(play(true), UINT64_C(0x3f64b4777d528fe9));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_and_a_scene_have_the_same_bits_everywhere),
        cmocka_unit_test(so_do_they_on_a_map),
    };
    return cmocka_run_group_tests(tests, props_prepare, NULL);
}
