/* The spread of any number of times, in a fixed space. Pure. */
#ifndef CEI_PROFILE_HISTOGRAM_H
#define CEI_PROFILE_HISTOGRAM_H

#include <ce/profile.h>

enum {
    CEI_BUCKETS_IN_A_DOUBLING = 32,
    CEI_DOUBLINGS = 32 /* Up to 68 seconds. Longer times share the last bucket. */
};

/* All zero is an empty one. */
typedef struct cei_histogram {
    uint64_t count;
    int64_t total_ns, longest_ns;
    uint32_t buckets[CEI_DOUBLINGS * CEI_BUCKETS_IN_A_DOUBLING];
} cei_histogram;

void cei_histogram_add(cei_histogram *histogram, int64_t ns);
ce_spread cei_histogram_spread(const cei_histogram *histogram);

#endif
