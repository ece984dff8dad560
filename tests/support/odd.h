/* Seeded values such as a game computes by mistake, mixed with ordinary ones. */
#ifndef TEST_SUPPORT_ODD_H
#define TEST_SUPPORT_ODD_H

#include "support/test.h"

#include <float.h>
#include <limits.h>
#include <math.h>

static inline float odd_float(uint64_t *seed) {
    static const float odd[] = {NAN,  INFINITY, FLT_MAX, 1e30f,   1e19f,  3e9f,
                                1e5f, 1,        0,       FLT_MIN, 1e-42f, 1e-9f};
    if (test_random(seed, 3) > 0) return (float)test_random(seed, 400) / 8;
    const float value = odd[test_random(seed, CE_COUNT_OF(odd))];
    return test_random(seed, 3) ? value : -value;
}

static inline int odd_int(uint64_t *seed) {
    static const int odd[] = {INT_MIN, INT_MIN + 1, -70000, -1, 32767, 65536, INT_MAX - 1, INT_MAX};
    if (test_random(seed, 4) > 0) return (int)test_random(seed, 4);
    return odd[test_random(seed, CE_COUNT_OF(odd))];
}

static inline ce_vec2 odd_vec2(uint64_t *seed) {
    const float x = odd_float(seed);
    return (ce_vec2){x, odd_float(seed)};
}

static inline ce_rect odd_rect(uint64_t *seed) {
    const ce_vec2 corner = odd_vec2(seed), size = odd_vec2(seed);
    return (ce_rect){corner.x, corner.y, size.x, size.y};
}

/* Each part is odd in some of them only, so that most are cameras that can be used. */
static inline ce_camera odd_camera(uint64_t *seed) {
    ce_camera camera = ce_camera_screen();
    for (int i = 0; i < 2; i++) {
        if (i == 1 && test_random(seed, 2)) ce_camera_remember(&camera);
        if (test_random(seed, 4) == 0) camera.position = odd_vec2(seed);
        if (test_random(seed, 4) == 0) camera.rotation = odd_float(seed);
        if (test_random(seed, 4) == 0) camera.zoom = odd_float(seed);
    }
    if (test_random(seed, 4) == 0) camera.anchor = odd_vec2(seed);
    if (test_random(seed, 4) == 0) camera.resolution = odd_vec2(seed);
    camera.whole_scale = test_random(seed, 2);
    return camera;
}

#endif
