#include <ce/clock.h>

#include <errno.h>
#include <time.h>

int64_t ce_time_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * CE_SECOND + time.tv_nsec;
}

void ce_time_sleep(int64_t duration_ns) {
    if (duration_ns <= 0) return;
    struct timespec left = {.tv_sec = duration_ns / CE_SECOND, .tv_nsec = duration_ns % CE_SECOND};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}
