#include "runtime/scheduler.h"
#include "support/journal.h"
#include "support/rig.h"

#define MS CE_MILLISECOND

static int64_t now;

static int64_t read_clock(void *self) {
    (void)self;
    return now;
}

static void advance_by(void *self, int64_t step_ns) {
    (void)step_ns;
    now += *(const int64_t *)self;
}

static ce_result note_tick(void *self, ce_tick *tick) {
    (void)self;
    journal_add("%d", (int)(tick->delta_ns / MS));
    if (tick->wall_ns) journal_add("wall=%d", (int)(tick->wall_ns / MS));
    if (tick->dropped_ns) journal_add("dropped=%d", (int)(tick->dropped_ns / MS));
    return CE_OK;
}

/* What was kept shows in how soon the next step is due. */
static void check_stall(ce_run_mode mode, ce_timing_desc timing, const char *ticks, int kept_ms) {
    int64_t jump = 500 * MS;
    journal_clear();
    rig_begin(&(rig_desc){.context.clock = {read_clock, advance_by, &jump},
                          .runtime = {.mode = mode, .timing = timing},
                          .hooks.update = note_tick});
    rig_step(1);
    assert_string_equal(journal_text(), ticks);
    const uint64_t updates = ce_runtime_get_stats(rig.runtime).updates;
    jump = timing.step_ns - kept_ms * MS - 1;
    rig_step(1);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).updates, updates);
    jump = 1;
    rig_step(1);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).updates, updates + 1);
    rig_end();
}

static void a_stall_of_500_ms_is_dropped_or_caught_up(void **state) {
    const ce_timing_desc drop = {.mode = CE_TIMING_FIXED, .step_ns = 30 * MS, .max_steps = 2};
    check_stall(test_mode(state), drop, "30 wall=500 30 dropped=420", 20);
    ce_timing_desc catch_up = {.mode = CE_TIMING_FIXED,
                               .step_ns = 20 * MS,
                               .max_delta_ns = 100 * MS,
                               .recovery = CE_RECOVERY_CATCH_UP};
    check_stall(test_mode(state), catch_up, "100 wall=500 dropped=400", 0);
    catch_up.catch_up_steps = 2;
    check_stall(test_mode(state), catch_up, "20 wall=500 20 100 dropped=360", 0);
}

static cei_scheduler start(ce_timing_desc timing) {
    assert_ok(cei_timing_resolve(&timing));
    return cei_scheduler_start(&timing, 0);
}

static void a_variable_update_is_capped_at_100_ms(void **state) {
    (void)state;
    cei_scheduler scheduler = start((ce_timing_desc){0});
    assert_int_equal(cei_scheduler_advance(&scheduler, 7 * MS).variable_ns, 7 * MS);
    assert_int_equal(cei_scheduler_advance(&scheduler, 7 * MS).variable_ns, 0);
    const cei_batch late = cei_scheduler_advance(&scheduler, 507 * MS);
    assert_int_equal(late.variable_ns, 100 * MS);
    assert_int_equal(late.dropped_ns, 400 * MS);
}

static void a_late_interval_does_not_delay_the_next(void **state) {
    (void)state;
    cei_scheduler scheduler =
        start((ce_timing_desc){.pacing = CE_PACING_INTERVAL, .step_ns = 10 * MS});
    assert_int_equal(cei_scheduler_advance(&scheduler, 9 * MS).variable_ns, 0);
    assert_int_equal(cei_scheduler_advance(&scheduler, 13 * MS).variable_ns, 13 * MS);
    assert_int_equal(cei_scheduler_due(&scheduler), 20 * MS);
}

static void all_time_is_simulated_dropped_or_less_than_a_step(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        const int most = 1 + (int)test_random(&seed, 8);
        cei_scheduler scheduler =
            start((ce_timing_desc){.mode = CE_TIMING_FIXED,
                                   .step_ns = 1000 + test_random(&seed, 40 * MS),
                                   .recovery = test_random(&seed, 2),
                                   .max_steps = most,
                                   .catch_up_steps = (int)test_random(&seed, (uint32_t)most + 1)});
        const int64_t step = scheduler.timing.step_ns;
        for (int64_t i = 0, time = 0, spent = 0; i < 100; i++) {
            time += test_random(&seed, test_random(&seed, 10) ? 20 * MS : 900 * MS);
            const cei_batch batch = cei_scheduler_advance(&scheduler, time);
            spent += batch.fixed_steps * step + batch.variable_ns + batch.dropped_ns;
            assert_in_range(time - spent, 0, step - 1);
            assert_in_range(batch.fixed_steps, 0, most);
        }
    }
}

static void timing_out_of_range_is_refused(void **state) {
    (void)state;
    assert_fails(cei_timing_resolve(&(ce_timing_desc){.step_ns = -1}), CE_ERROR_ARGUMENT,
                 "step_ns");
    assert_fails(cei_timing_resolve(&(ce_timing_desc){.mode = 7}), CE_ERROR_ARGUMENT, "mode is 7");
    assert_fails(cei_timing_resolve(&(ce_timing_desc){.catch_up_steps = 6}), CE_ERROR_ARGUMENT,
                 "from 0 to 5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(a_stall_of_500_ms_is_dropped_or_caught_up),
        cmocka_unit_test(a_variable_update_is_capped_at_100_ms),
        cmocka_unit_test(a_late_interval_does_not_delay_the_next),
        cmocka_unit_test(all_time_is_simulated_dropped_or_less_than_a_step),
        cmocka_unit_test(timing_out_of_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
