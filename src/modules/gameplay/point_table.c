#include "point_table.h"

#include <ce/gameplay/spatial.h>

#include <string.h>

static uint32_t bucket_count(size_t points) {
    uint32_t count = 64;
    while (count < 2 * points) count *= 2;
    return count;
}

ce_result cei_point_table_reserve(cei_point_table *table, const ce_allocator *allocator,
                                  size_t count) {
    if (count > CE_SPATIAL_POINT_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "%zu points or agents are too many: the limit is %d", count,
                       CE_SPATIAL_POINT_LIMIT);
    CE_TRY(CE_RESERVE(allocator, &table->x, count));
    CE_TRY(CE_RESERVE(allocator, &table->y, count));
    CE_TRY(CE_RESERVE(allocator, &table->indexes, count));
    CE_TRY(CE_RESERVE(allocator, &table->buckets, count));
    return CE_RESERVE(allocator, &table->starts, (size_t)bucket_count(count) + 1);
}

static ce_vec2 point_at(const ce_vec2 *points, size_t stride, size_t index) {
    ce_vec2 point;
    memcpy(&point, (const char *)points + index * stride, sizeof point);
    return point;
}

/* As cei_point_line(), for a coordinate that is within a billion cells of zero. */
static int near_line(double per_pixel, float place) {
    const double line = place * per_pixel;
    const int whole = (int)line;
    return whole - (line < whole);
}

/* A counting sort, which keeps the points of a bucket in the order of their indexes. */
void cei_point_table_sort(cei_point_table *table, const ce_vec2 *points, size_t count,
                          size_t stride, float cell_size) {
    const uint32_t size = bucket_count(count);
    table->per_pixel = 1 / cell_size;
    table->mask = size - 1;
    /* Rows about as long as they are many. An odd length spreads a single column too. */
    table->pitch = (uint32_t)cei_sqrt(size) | 1;
    const cei_point_table shape = *table;
    uint32_t *starts = shape.starts.items, *buckets = shape.buckets.items;
    memset(starts, 0, (size + 1) * sizeof *starts);

    ce_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    const float limit = CEI_LESSER(cell_size, 1e9f) * 1e8f;
    for (size_t i = 0; i < count; i++) {
        const ce_vec2 at = point_at(points, stride, i);
        uint32_t bucket = size;
        if (fabsf(at.x) + fabsf(at.y) < limit) {
            bucket = cei_point_bucket(&shape, near_line(shape.per_pixel, at.x),
                                      near_line(shape.per_pixel, at.y));
        } else if (cei_vec2_is_finite(at)) {
            bucket = cei_point_bucket(&shape, cei_point_line(&shape, at.x),
                                      cei_point_line(&shape, at.y));
        }
        buckets[i] = bucket;
        if (bucket == size) continue;
        starts[bucket]++;
        low = (ce_vec2){CEI_LESSER(low.x, at.x), CEI_LESSER(low.y, at.y)};
        high = (ce_vec2){CEI_GREATER(high.x, at.x), CEI_GREATER(high.y, at.y)};
    }
    uint32_t sum = 0;
    for (uint32_t *four = starts; four < starts + size; four += 4)
        for (int i = 0; i < 4; i++) four[i] = sum += four[i];
    starts[size] = sum;
    for (size_t i = count; i-- > 0;) {
        if (buckets[i] == size) continue;
        const uint32_t slot = --starts[buckets[i]];
        const ce_vec2 at = point_at(points, stride, i);
        shape.x.items[slot] = at.x;
        shape.y.items[slot] = at.y;
        shape.indexes.items[slot] = (uint32_t)i;
    }
    table->count = sum;
    table->low = low;
    table->high = high;
}

void cei_point_table_free(cei_point_table *table, const ce_allocator *allocator) {
    void *blocks[] = {table->x.items, table->y.items, table->indexes.items, table->starts.items,
                      table->buckets.items};
    for (size_t i = 0; i < CE_COUNT_OF(blocks); i++) ce_free(allocator, blocks[i]);
}
