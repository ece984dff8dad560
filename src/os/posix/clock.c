#include <ce/clock.h>

#include <errno.h>
#include <time.h>

static int64_t read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * CE_SECOND + time.tv_nsec;
}

int64_t ce_time_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

int64_t ce_time_utc(void) {
    return read_clock(CLOCK_REALTIME);
}

void ce_time_sleep(int64_t duration_ns) {
    if (duration_ns <= 0) return;
    struct timespec left = {.tv_sec = duration_ns / CE_SECOND, .tv_nsec = duration_ns % CE_SECOND};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}
