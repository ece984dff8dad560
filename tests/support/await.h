#ifndef TEST_SUPPORT_AWAIT_H
#define TEST_SUPPORT_AWAIT_H

#include <ce/clock.h>

#include <stdio.h>
#include <stdlib.h>

/* Waits, on any thread, until `condition` holds. Only a fault takes a minute, and that aborts. */
#define test_await(condition)                                                       \
    for (const int64_t end_ = ce_time_now() + 60 * CE_SECOND; !(condition);) {      \
        ce_time_sleep(CE_MILLISECOND / 20);                                         \
        if (ce_time_now() < end_) continue;                                         \
        fprintf(stderr, "%s:%d: never true: %s\n", __FILE__, __LINE__, #condition); \
        abort();                                                                    \
    }

#endif
