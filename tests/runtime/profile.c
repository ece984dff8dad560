#include "profile/histogram.h"
#include "profile/verdict.h"
#include "support/rig.h"

static int compare(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static void percentiles_are_within_3_percent_of_sorting(void **state) {
    (void)state;
    uint64_t seed = 9;
    static int64_t times[1000];
    for (int round = 0; round < 300; round++) {
        cei_histogram histogram = {0};
        const size_t count = 1 + test_random(&seed, 1000);
        int64_t total = 0;
        for (size_t i = 0; i < count; i++) {
            times[i] = test_random(&seed, 1000);
            times[i] <<= test_random(&seed, 1 + (uint32_t)round % 26);
            total += times[i];
            cei_histogram_add(&histogram, times[i]);
        }
        qsort(times, count, sizeof *times, compare);
        const ce_spread spread = cei_histogram_spread(&histogram);
        assert_true(spread.count == count && spread.mean_ns == total / (int64_t)count &&
                    spread.longest_ns == times[count - 1]);
        const int64_t got[] = {spread.median_ns, spread.p95_ns, spread.p99_ns};
        const size_t percents[] = {50, 95, 99};
        for (size_t i = 0; i < 3; i++) {
            const int64_t exact = times[(percents[i] * count + 99) / 100 - 1];
            assert_near(got[i], exact, 0.03 * exact);
        }
    }
    cei_histogram hours = {0};
    cei_histogram_add(&hours, 7200 * CE_SECOND);
    assert_int_equal(cei_histogram_spread(&hours).median_ns, 7200 * CE_SECOND);
}

static void the_verdict_allows_for_vsync_and_for_overlap(void **state) {
    (void)state;
    static const struct {
        bool concurrent;
        int64_t refresh;
        int64_t means[CE_MEASURE_COUNT]; /* Frame, update, prepare, platform, submit, fence,
                                            present, GPU. */
        ce_bottleneck verdict;
        bool redrew;
        int64_t longest_update;
    } cases[] = {
        {false, 160, {161, 50, 30, 0, 10, 0, 70, 40}, CE_BOUND_VSYNC},
        {false, 160, {320, 120, 40, 0, 10, 0, 150, 40}, CE_BOUND_SIMULATION},
        {false, 160, {320, 10, 10, 0, 10, 0, 290, 170}, CE_BOUND_GPU},
        {false, 160, {213, 10, 10, 0, 130, 0, 60, 135}, CE_BOUND_SUBMISSION},
        {true, 160, {330, 20, 10, 0, 10, 0, 100, 20}, CE_BOUND_PACING},
        {true, 0, {100, 40, 40, 0, 5, 0, 95, 0}, CE_BOUND_GPU},
        {true, 0, {100, 60, 38, 0, 5, 0, 80, 70}, CE_BOUND_SIMULATION},
        {true, 0, {100, 40, 30, 0, 60, 40, 0, 0}, CE_BOUND_SUBMISSION},
        {true, 0, {100, 40, 30, 90, 5, 0, 5, 0}, CE_BOUND_PLATFORM},
        {true, 160, {185, 81, 2, 0, 26, 0, 145, 0}, CE_BOUND_GPU},
        {true, 160, {200, 10, 10, 0, 10, 0, 150, 20}, CE_BOUND_PACING, .redrew = true},
        {false, 160, {200, 50, 10, 0, 10, 0, 130, 20}, CE_BOUND_SIMULATION, .longest_update = 900},
    };
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        ce_spread recent[CE_MEASURE_COUNT];
        for (size_t j = 0; j < CE_MEASURE_COUNT; j++)
            recent[j] = (ce_spread){.count = 9, .mean_ns = cases[i].means[j]};
        recent[CE_MEASURE_UPDATE].longest_ns = cases[i].longest_update;
        assert_int_equal(
            cei_verdict(recent, cases[i].concurrent, cases[i].refresh, cases[i].redrew),
            cases[i].verdict);
        recent[CE_MEASURE_FRAME].count = 1;
        assert_int_equal(cei_verdict(recent, cases[i].concurrent, cases[i].refresh, false),
                         CE_BOUND_UNKNOWN);
    }
}

static ce_result clear_to_white(void *self, ce_frame_writer *frame) {
    (void)self;
    ce_frame_begin_pass(frame,
                        &(ce_pass_desc){"sky", .clear = true, .clear_color = {255, 255, 255, 255}});
    return CE_OK;
}

static uint8_t red_at(int x, int y) {
    return rig.picture.pixels[4 * (size_t)(y * rig.picture.width + x)];
}

static void the_overlay_comes_and_goes_in_the_top_right_corner(void **state) {
    rig_begin(&(rig_desc){.opengl = true,
                          .context = {.width = 400, .height = 100},
                          .runtime = {test_mode(state), .overlay = true},
                          .hooks.prepare_render_frame = clear_to_white});
    rig.keeps_pictures = true;
    rig_step(8);
    assert_true(red_at(95, 50) < 50 && red_at(85, 50) == 255);
    assert_true(ce_runtime_get_stats(rig.runtime).sprites > 800);
    ce_runtime_set_overlay(rig.runtime, false);
    rig_step(1);
    assert_int_equal(red_at(95, 50), 255);
    rig_end();
}

static void read_until_stopped(void *seen) {
    ce_profile profile;
    ce_frame_times frames[CE_TIMELINE_LENGTH];
    while (ce_runtime_is_running(rig.runtime)) {
        ce_runtime_get_profile(rig.runtime, &profile);
        const size_t count = ce_runtime_get_timeline(rig.runtime, frames, CE_COUNT_OF(frames));
        if (count > 0 && frames[count - 1].serial - frames[0].serial == count - 1)
            *(atomic_size_t *)seen = count;
    }
}

static void another_thread_reads_the_profile_during_the_run(void **state) {
    rig_begin(&(rig_desc){.runtime.mode = test_mode(state)});
    atomic_size_t seen = 0;
    ce_thread reader;
    assert_ok(ce_thread_start(&reader, "reader", read_until_stopped, &seen));
    rig_step(300);
    test_await(atomic_load(&seen) == CE_TIMELINE_LENGTH);
    ce_runtime_stop(rig.runtime);
    ce_thread_join(&reader);
    ce_frame_times last;
    assert_int_equal(ce_runtime_get_timeline(rig.runtime, &last, 1), 1);
    assert_int_equal(last.serial, 300);
    const int64_t in_order[] = {last.input_ns, last.update.start_ns, last.prepare.start_ns,
                                last.submit.start_ns, last.present.start_ns};
    for (size_t i = 1; i < CE_COUNT_OF(in_order); i++)
        assert_true(in_order[i - 1] > 0 && in_order[i - 1] <= in_order[i]);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(percentiles_are_within_3_percent_of_sorting),
        cmocka_unit_test(the_verdict_allows_for_vsync_and_for_overlap),
        in_both_modes(the_overlay_comes_and_goes_in_the_top_right_corner),
        in_both_modes(another_thread_reads_the_profile_during_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
