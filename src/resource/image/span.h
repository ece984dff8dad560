/* Borrowed bytes, and the integers that files store in them. */
#ifndef CEI_RESOURCE_IMAGE_SPAN_H
#define CEI_RESOURCE_IMAGE_SPAN_H

#include <ce/base.h>

#include <string.h>

typedef struct cei_span {
    const uint8_t *data;
    size_t size;
} cei_span;

/* What follows the first `count` bytes; empty if there are no more. */
static inline cei_span cei_span_after(cei_span span, size_t count) {
    if (count > span.size) count = span.size;
    return (cei_span){span.data + count, span.size - count};
}

static inline bool cei_span_starts_with(cei_span span, const void *prefix, size_t size) {
    return span.size >= size && memcmp(span.data, prefix, size) == 0;
}

static inline uint32_t cei_read_big16(const uint8_t *at) {
    return (uint32_t)at[0] << 8 | at[1];
}

static inline uint32_t cei_read_big32(const uint8_t *at) {
    return cei_read_big16(at) << 16 | cei_read_big16(at + 2);
}

static inline uint32_t cei_read_little16(const uint8_t *at) {
    return (uint32_t)at[1] << 8 | at[0];
}

static inline uint32_t cei_read_little32(const uint8_t *at) {
    return cei_read_little16(at + 2) << 16 | cei_read_little16(at);
}

static inline void cei_write_big32(uint8_t *at, uint32_t value) {
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(value >> (24 - 8 * i));
}

static inline void cei_write_little32(uint8_t *at, uint32_t value) {
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(value >> (8 * i));
}

#endif
