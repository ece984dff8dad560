/* Frame Lab's model against schedules worked out from its four rules. Times are milliseconds, and a
 * frame is {the CPU starts, the GPU starts, shown}. */
#include "frame_lab/model.h"
#include "support/test.h"

enum {
    FRAMES = 6
};

static model model_in_ms(int cpu, int gpu, size_t in_flight, int refresh_or_zero) {
    return (model){.cpu_ns = cpu * CE_MILLISECOND,
                   .gpu_ns = gpu * CE_MILLISECOND,
                   .refresh_ns = (refresh_or_zero ? refresh_or_zero : 7) * CE_MILLISECOND,
                   .in_flight = in_flight,
                   .vsync = refresh_or_zero != 0};
}

/* Returns the summary of the last two frames. */
static model_summary check(model m, const int expected[FRAMES][3]) {
    model_frame frames[FRAMES];
    model_schedule(&m, frames, FRAMES);
    for (int i = 0; i < FRAMES; i++) {
        assert_int_equal(frames[i].cpu_start_ns, expected[i][0] * CE_MILLISECOND);
        assert_int_equal(frames[i].gpu_start_ns, expected[i][1] * CE_MILLISECOND);
        assert_int_equal(frames[i].shown_ns, expected[i][2] * CE_MILLISECOND);
    }
    return model_summarize(&m, frames + FRAMES - 3, 3);
}

static void assert_summary(model_summary sum, double interval, double cpu_idle, double gpu_idle,
                           double latency) {
    assert_near(sum.frames_a_second, 1000 / interval, 1e-9);
    assert_near(sum.cpu_idle, cpu_idle, 1e-9);
    assert_near(sum.gpu_idle, gpu_idle, 1e-9);
    assert_near(sum.latency_ns, latency * 1e6, 1e-3);
}

/* CPU 4, GPU 6. Each frame starts when the last is shown, 4 + 6 = 10 later. Of those 10 the CPU
 * rests for 6 and the GPU for 4. */
static void with_one_in_flight_the_two_take_turns(void **state) {
    (void)state;
    const int frames[][3] = {{0, 4, 10},   {10, 14, 20}, {20, 24, 30},
                             {30, 34, 40}, {40, 44, 50}, {50, 54, 60}};
    assert_summary(check(model_in_ms(4, 6, 1, 0), frames), 10, 0.6, 0.4, 10);
}

/* The same work. Frame 1 starts at 4, is ready at 8 and waits for the GPU until 10. Frame 2 could
 * start at 8, but needs frame 0 shown, at 10. From there the GPU never rests: a frame every 6, of
 * which the CPU rests for 2, and each is in flight for 2 x 6 = 12. */
static void with_two_in_flight_the_slower_gpu_never_rests(void **state) {
    (void)state;
    const int frames[][3] = {{0, 4, 10},   {4, 10, 16},  {10, 16, 22},
                             {16, 22, 28}, {22, 28, 34}, {28, 34, 40}};
    assert_summary(check(model_in_ms(4, 6, 2, 0), frames), 6, 2.0 / 6, 0, 12);
}

/* The same again. The CPU runs on at 8 and 12, as frame 0 is shown by 10, and at 16, just as frame
 * 1 is. Frame 5 waits from 20 for frame 2, at 22. The GPU's times are as with two, so nothing is
 * gained, and the latency has grown to 34 - 16 = 40 - 22 = 18. The last two CPU starts took
 * 22 - 12 = 10, with 8 of work. */
static void a_third_in_flight_only_adds_latency(void **state) {
    (void)state;
    const int frames[][3] = {{0, 4, 10},   {4, 10, 16},  {8, 16, 22},
                             {12, 22, 28}, {16, 28, 34}, {22, 34, 40}};
    assert_summary(check(model_in_ms(4, 6, 3, 0), frames), 6, 0.2, 0, 18);
}

/* CPU 8, GPU 3. The GPU is done 5 before the next frame comes, so no queue forms, and the latency
 * is 8 + 3 with two in flight or three. */
static void a_slower_cpu_never_fills_the_queue(void **state) {
    (void)state;
    const int frames[][3] = {{0, 8, 11},   {8, 16, 19},  {16, 24, 27},
                             {24, 32, 35}, {32, 40, 43}, {40, 48, 51}};
    for (size_t in_flight = 2; in_flight <= 3; in_flight++)
        assert_summary(check(model_in_ms(8, 3, in_flight, 0), frames), 8, 0, 5.0 / 8, 11);
}

/* A refresh every 10. CPU 4 and GPU 6 end just on one, and make it. With GPU 7 they end at 11 and
 * wait for 20, so 1 ms more halves the rate: of 20, the CPU rests for 16 and the GPU for 13. */
static void just_missing_a_refresh_halves_the_rate(void **state) {
    (void)state;
    const int made[][3] = {{0, 4, 10},   {10, 14, 20}, {20, 24, 30},
                           {30, 34, 40}, {40, 44, 50}, {50, 54, 60}};
    assert_summary(check(model_in_ms(4, 6, 1, 10), made), 10, 0.6, 0.4, 10);
    const int missed[][3] = {{0, 4, 20},   {20, 24, 40},  {40, 44, 60},
                             {60, 64, 80}, {80, 84, 100}, {100, 104, 120}};
    assert_summary(check(model_in_ms(4, 7, 1, 10), missed), 20, 0.8, 0.65, 20);
}

/* CPU 1, GPU 2, a refresh every 10. Three frames are drawn by 3, 5 and 7, and take the refreshes at
 * 10, 20 and 30. Each later one starts as a place frees, three refreshes before its own. */
static void under_vsync_light_frames_queue_for_a_refresh_each(void **state) {
    (void)state;
    const int frames[][3] = {{0, 1, 10},   {1, 3, 20},   {2, 5, 30},
                             {10, 11, 40}, {20, 21, 50}, {30, 31, 60}};
    assert_summary(check(model_in_ms(1, 2, 3, 10), frames), 10, 0.9, 0.8, 30);
}

/* CPU 2, GPU 15, a refresh every 10, two in flight. The GPU ends at 17, 32, 47, 62, 77 and 92, so
 * frames are shown at 20, 40, 50, 70, 80 and 100. Frames 2 to 5 start at 20, 40, 50 and 70, and
 * reach the GPU before it is free. Gaps of 10 and 20 make 15 a frame, and 80 - 50 = 100 - 70 = 30.
 */
static void work_between_two_refreshes_alternates(void **state) {
    (void)state;
    const int frames[][3] = {{0, 2, 20},   {2, 17, 40},  {20, 32, 50},
                             {40, 47, 70}, {50, 62, 80}, {70, 77, 100}};
    assert_summary(check(model_in_ms(2, 15, 2, 10), frames), 15, 13.0 / 15, 0, 30);
}

static void more_in_flight_never_shows_a_frame_later(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        const int cpu = 1 + (int)test_random(&seed, 40), gpu = 1 + (int)test_random(&seed, 40);
        const int refresh = (int)test_random(&seed, 34);
        model_frame frames[3][50];
        for (size_t n = 0; n < 3; n++) {
            const model m = model_in_ms(cpu, gpu, n + 1, refresh);
            model_schedule(&m, frames[n], 50);
            const model_summary sum = model_summarize(&m, frames[n], 50);
            assert_true(sum.cpu_idle >= 0 && sum.gpu_idle >= 0);
            assert_true(sum.latency_ns >= 1e6 * (cpu + gpu));
            for (int i = 0; n > 0 && i < 50; i++)
                assert_true(frames[n][i].shown_ns <= frames[n - 1][i].shown_ns);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_one_in_flight_the_two_take_turns),
        cmocka_unit_test(with_two_in_flight_the_slower_gpu_never_rests),
        cmocka_unit_test(a_third_in_flight_only_adds_latency),
        cmocka_unit_test(a_slower_cpu_never_fills_the_queue),
        cmocka_unit_test(just_missing_a_refresh_halves_the_rate),
        cmocka_unit_test(under_vsync_light_frames_queue_for_a_refresh_each),
        cmocka_unit_test(work_between_two_refreshes_alternates),
        cmocka_unit_test(more_in_flight_never_shows_a_frame_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
