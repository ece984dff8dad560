#include "os/thread_id.h"
#include "support/await.h"
#include "support/test.h"

#include <ce/sprite_inline.h>

#include <time.h>

static ce_mutex mutex;
static ce_condition condition;
static int waiting, woken;
static bool open_gate;

static void neither_a_sleep_nor_a_timeout_ends_early(void **state) {
    for (int64_t duration = 1; duration < 30 * CE_MILLISECOND; duration *= 3) {
        int64_t start = ce_time_now();
        ce_time_sleep(duration);
        assert_true(ce_time_now() - start >= duration);
        ce_mutex_lock(&mutex);
        do start = ce_time_now();
        while (ce_condition_wait(&condition, &mutex, duration));
        ce_mutex_unlock(&mutex);
        assert_true(ce_time_now() - start >= duration);
    }
}

static void wait_at_gate(void *timeout) {
    ce_mutex_lock(&mutex);
    waiting++;
    while (!open_gate) ce_condition_wait(&condition, &mutex, *(const int64_t *)timeout);
    woken++;
    ce_mutex_unlock(&mutex);
}

static int count(const int *counter) {
    ce_mutex_lock(&mutex);
    const int value = *counter;
    ce_mutex_unlock(&mutex);
    return value;
}

static void a_broadcast_wakes_waits_with_and_without_a_timeout(void **state) {
    int64_t timeouts[] = {CE_FOREVER, 3600 * CE_SECOND, CE_FOREVER / 2, CE_MILLISECOND};
    ce_thread threads[CE_COUNT_OF(timeouts)];
    for (size_t i = 0; i < CE_COUNT_OF(threads); i++)
        assert_ok(ce_thread_start(&threads[i], "waiter", wait_at_gate, &timeouts[i]));
    test_await(count(&waiting) == CE_COUNT_OF(threads));
    ce_mutex_lock(&mutex);
    open_gate = true;
    ce_mutex_unlock(&mutex);
    ce_condition_broadcast(&condition);
    test_await(count(&woken) == CE_COUNT_OF(threads));
    for (size_t i = 0; i < CE_COUNT_OF(threads); i++) ce_thread_join(&threads[i]);
}

static void the_wall_clock_counts_from_1970(void **state) {
    assert_near((double)ce_time_utc() / CE_SECOND, (double)time(NULL), 60);
}

static void note_ids(void *ids) {
    ((uintptr_t *)ids)[0] = cei_thread_id();
    ((uintptr_t *)ids)[1] = cei_sprite_thread();
}

static void inlined_sprites_tell_threads_apart_as_the_library_does(void **state) {
    uintptr_t ids[2];
    ce_thread thread;
    assert_ok(ce_thread_start(&thread, "other", note_ids, ids));
    ce_thread_join(&thread);
    assert_int_equal(ids[0], ids[1]);
    assert_int_not_equal(ids[0], cei_thread_id());
}

int main(void) {
    ce_mutex_init(&mutex);
    ce_condition_init(&condition);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neither_a_sleep_nor_a_timeout_ends_early),
        cmocka_unit_test(a_broadcast_wakes_waits_with_and_without_a_timeout),
        cmocka_unit_test(the_wall_clock_counts_from_1970),
        cmocka_unit_test(inlined_sprites_tell_threads_apart_as_the_library_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
