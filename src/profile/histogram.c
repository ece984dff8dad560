#include "profile/histogram.h"

enum {
    STEPS = CEI_BUCKETS_IN_A_DOUBLING,
    LAST = CEI_DOUBLINGS * STEPS - 1
};

static size_t bucket_of(int64_t ns) {
    size_t bucket = 0;
    for (; ns >= (int64_t)2 * STEPS; ns /= 2) bucket += STEPS;
    bucket += (size_t)ns;
    return bucket < LAST ? bucket : LAST;
}

static int64_t middle_of(size_t bucket) {
    if (bucket < STEPS) return (int64_t)bucket;
    const int64_t width = INT64_C(1) << (bucket / STEPS - 1);
    return (int64_t)(bucket % STEPS + STEPS) * width + width / 2;
}

void cei_histogram_add(cei_histogram *histogram, int64_t ns) {
    if (ns < 0) ns = 0;
    uint32_t *bucket = &histogram->buckets[bucket_of(ns)];
    if (*bucket == UINT32_MAX) return;
    ++*bucket;
    histogram->count++;
    histogram->total_ns += ns;
    if (histogram->longest_ns < ns) histogram->longest_ns = ns;
}

ce_spread cei_histogram_spread(const cei_histogram *histogram) {
    ce_spread spread = {.count = histogram->count, .longest_ns = histogram->longest_ns};
    if (spread.count == 0) return spread;
    spread.mean_ns = histogram->total_ns / (int64_t)spread.count;
    const uint64_t percents[] = {50, 95, 99};
    int64_t *const results[] = {&spread.median_ns, &spread.p95_ns, &spread.p99_ns};
    size_t bucket = 0;
    uint64_t up_to_it = histogram->buckets[0];
    for (size_t i = 0; i < CE_COUNT_OF(percents); i++) {
        while (100 * up_to_it < percents[i] * spread.count)
            up_to_it += histogram->buckets[++bucket];
        *results[i] = bucket == LAST || middle_of(bucket) > spread.longest_ns ? spread.longest_ns
                                                                              : middle_of(bucket);
    }
    return spread;
}
