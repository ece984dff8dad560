#include "modules/assets/shelf.h"

static ce_animation_frame frames[6];
static const ce_animation_sheet sheet = {.frames = frames, .frame_count = 6};

static void deal_durations(uint64_t *seed) {
    for (int i = 0; i < 6; i++) {
        frames[i].duration_ms = 1 + (int)test_random(seed, 9);
        frames[i].start_ms = i ? frames[i - 1].start_ms + frames[i - 1].duration_ms : 0;
    }
}

static void each_direction_plays_as_in_aseprite(void **state) {
    static const struct {
        ce_clip_direction direction;
        int repeat, last;
        const char *frames;
    } cases[] = {
        {CE_CLIP_FORWARD, 0, 3, "123123123123"},
        {CE_CLIP_FORWARD, 2, 3, "123123"},
        {CE_CLIP_REVERSE, 1, 3, "321"},
        {CE_CLIP_PING_PONG, 0, 3, "123212321232"},
        {CE_CLIP_PING_PONG, 1, 3, "123"},
        {CE_CLIP_PING_PONG, 2, 3, "12321"},
        {CE_CLIP_PING_PONG, 3, 2, "1212"},
        {CE_CLIP_PING_PONG, 2, 1, "11"},
        {CE_CLIP_PING_PONG_REVERSE, 0, 4, "432123432123"},
        {CE_CLIP_PING_PONG_REVERSE, 3, 3, "3212321"},
    };
    deal_durations(&(uint64_t){1});
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        const ce_clip clip = {&sheet, .first = 1, .last = cases[i].last,
                              .direction = cases[i].direction, .repeat = cases[i].repeat};
        ce_clip_cursor cursor = {0};
        ce_clip_step step = ce_clip_advance(&clip, &cursor, INT64_MAX);
        char played[13] = "";
        ce_clip_crossing crossing;
        for (int j = 0; j < 12 && ce_clip_step_next(&step, &crossing); j++)
            played[j] = (char)('0' + crossing.frame);
        assert_string_equal(played, cases[i].frames);
        assert_int_equal(ce_clip_is_finished(&clip, cursor), clip.repeat > 0);
        if (clip.repeat > 0) assert_int_equal(ce_clip_frame(&clip, cursor), crossing.frame);
    }
}

static void one_large_step_equals_many_small_ones(void **state) {
    uint64_t seed = 2;
    for (int round = 0; round < 400; round++) {
        deal_durations(&seed);
        ce_clip clip = {&sheet, .first = (int)test_random(&seed, 6), .direction = round % 4,
                        .repeat = round / 4 % 5};
        clip.last = clip.first + (int)test_random(&seed, 6 - (uint32_t)clip.first);
        const int64_t total = 300 * CE_MILLISECOND;
        ce_clip_cursor large = {0}, small = {0};
        ce_clip_step all = ce_clip_advance(&clip, &large, total);
        int frame = -1;
        int64_t due = 0;
        while (small.time_ns < total) {
            /* Often on a boundary, and often of no time at all. */
            int64_t delta = (int64_t)test_random(&seed, 12) * CE_MILLISECOND / 2;
            if (delta > total - small.time_ns) delta = total - small.time_ns;
            ce_clip_step step = ce_clip_advance(&clip, &small, delta);
            for (ce_clip_crossing crossing, same; ce_clip_step_next(&step, &crossing);) {
                assert_true(ce_clip_step_next(&all, &same));
                assert_true(same.frame == crossing.frame && same.time_ns == crossing.time_ns);
                assert_int_equal(crossing.previous, frame);
                assert_int_equal(crossing.time_ns, due);
                assert_int_equal(crossing.looped,
                                 frame >= 0 &&
                                     crossing.frame == ce_clip_frame(&clip, (ce_clip_cursor){0}));
                frame = crossing.frame;
                due += frames[frame].duration_ms * CE_MILLISECOND;
            }
            if (frame < 0) continue;
            assert_int_equal(ce_clip_frame(&clip, small), frame);
            assert_int_equal(ce_clip_is_finished(&clip, small), small.time_ns >= due);
        }
        assert_false(ce_clip_step_next(&all, &(ce_clip_crossing){0}));
        if (clip.repeat > 0) assert_int_equal(ce_clip_duration_ns(&clip), due);
    }
}

static void a_missing_clip_has_no_frames(void **state) {
    const ce_clip beyond = {&sheet, .last = 6};
    ce_clip_cursor cursor = {0};
    ce_clip_step step = ce_clip_advance(&beyond, &cursor, 5);
    assert_false(ce_clip_step_next(&step, &(ce_clip_crossing){0}));
    assert_int_equal(ce_clip_frame(NULL, cursor), -1);
    assert_int_equal(ce_clip_sprite(&beyond, cursor, (ce_vec2){0, 0}, 0).sheet.id, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_direction_plays_as_in_aseprite),
        cmocka_unit_test(one_large_step_equals_many_small_ones),
        cmocka_unit_test(a_missing_clip_has_no_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
