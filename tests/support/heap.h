/* An allocator that counts, and can refuse. */
#ifndef TEST_SUPPORT_HEAP_H
#define TEST_SUPPORT_HEAP_H

#include <ce/allocator.h>

#include <stdatomic.h>

typedef struct test_heap {
    atomic_llong live_bytes;
    atomic_llong peak_bytes;
    atomic_llong requests;
    atomic_llong refuse_request; /* Which request fails, counted from 1. Zero is none. */
} test_heap;

ce_allocator test_heap_allocator(test_heap *heap);

#endif
