/* Points, sorted by the square cell that each is in.
 *
 * The cells of an endless plane wrap round a table that has a few buckets for each point. So an
 * outlier costs nothing, and cells that are side by side have buckets that are side by side. A
 * bucket may also hold points of cells that are far away. */
#ifndef CEI_GAMEPLAY_POINT_TABLE_H
#define CEI_GAMEPLAY_POINT_TABLE_H

#include "values.h"

#include <ce/memory.h>

/* All zero is an empty one. A point's "slot" is its place in the sorted arrays. */
typedef struct cei_point_table {
    size_t count;
    CE_ARRAY(float) x, y;
    CE_ARRAY(uint32_t) indexes; /* In the game's array. */
    CE_ARRAY(uint32_t) starts;  /* The first slot of each bucket, and then `count`. */
    CE_ARRAY(uint32_t) buckets; /* Of each index. */
    float per_pixel;
    uint32_t mask, pitch;
    ce_vec2 low, high; /* The bounds of the points. */
} cei_point_table;

/* The slots from `first` up to `end`. */
typedef struct cei_slot_run {
    uint32_t first, end;
} cei_slot_run;

/* Makes room for that many points, so that sorting cannot fail. */
ce_result cei_point_table_reserve(cei_point_table *table, const ce_allocator *allocator,
                                  size_t count);

/* It leaves out the points that are not finite. */
void cei_point_table_sort(cei_point_table *table, const ce_vec2 *points, size_t count,
                          size_t stride, float cell_size);

void cei_point_table_free(cei_point_table *table, const ce_allocator *allocator);

/* The column or row at a coordinate. */
static inline int cei_point_line(const cei_point_table *table, double place) {
    return cei_round_down(place * table->per_pixel);
}

static inline uint32_t cei_point_bucket(const cei_point_table *table, int column, int row) {
    return ((uint32_t)row * table->pitch + (uint32_t)column) & table->mask;
}

/* The slots of `width` buckets from `bucket` on. The second run is empty unless they wrap. */
static inline void cei_point_runs(const cei_point_table *table, uint32_t bucket, uint32_t width,
                                  cei_slot_run runs[2]) {
    const uint32_t *starts = table->starts.items, size = table->mask + 1;
    const uint32_t end = bucket + CEI_LESSER(width, size);
    runs[0] = (cei_slot_run){starts[bucket], starts[CEI_LESSER(end, size)]};
    runs[1] = (cei_slot_run){0, end > size ? starts[end - size] : 0};
}

#endif
