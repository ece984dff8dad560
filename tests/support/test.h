/* CMocka, and assertions on results. They are for the test's own thread only. */
#ifndef TEST_SUPPORT_TEST_H
#define TEST_SUPPORT_TEST_H

#include "support/system.h"

#include <ce/ce.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define assert_ok(call)                                                                  \
    do {                                                                                 \
        const ce_result got_ = (call);                                                   \
        if (got_ != CE_OK) fail_msg("%s: %s", ce_result_name(got_), ce_error_message()); \
    } while (0)

#define assert_contains(text, part)                                           \
    do {                                                                      \
        if (!strstr(text, part)) fail_msg("\"%s\" lacks \"%s\"", text, part); \
    } while (0)

/* The call fails with `code`, and its message holds `part`. */
#define assert_fails(call, code, part)                                                       \
    do {                                                                                     \
        const ce_result got_ = (call);                                                       \
        if (got_ != (code))                                                                  \
            fail_msg("got %s, not %s: %s", ce_result_name(got_), #code, ce_error_message()); \
        assert_contains(ce_error_message(), part);                                           \
    } while (0)

/* Unlike assert_float_equal, this fails on NaN. */
#define assert_near(value, expected, tolerance)                            \
    do {                                                                   \
        const double got_ = (value), want_ = (expected);                   \
        if (!(got_ - want_ <= (tolerance) && want_ - got_ <= (tolerance))) \
            fail_msg("%s is %.9g, not %.9g", #value, got_, want_);         \
    } while (0)

/* Where `part` first is among `size` bytes, or NULL. */
static inline const uint8_t *test_find_bytes(const void *bytes, size_t size, const void *part,
                                             size_t part_size) {
    for (const uint8_t *at = bytes; size >= part_size; at++, size--) {
        if (memcmp(at, part, part_size) == 0) return at;
    }
    return NULL;
}

/* A seeded number below `limit`, the same on every machine. */
static inline uint32_t test_random(uint64_t *seed, uint32_t limit) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*seed >> 33) % limit;
}

#endif
