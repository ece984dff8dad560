#include "modules/assets/map/content.h"

#include <stdlib.h>

static int compare_rows(const void *first, const void *second) {
    const ce_map_chunk *a = first, *b = second;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static int compare_diagonals(const void *first, const void *second) {
    const ce_map_chunk *a = first, *b = second;
    const int bands = (a->x + a->y) - (b->x + b->y);
    return bands != 0 ? bands : a->x - b->x;
}

void cei_chunks_sort(const ce_map *map, ce_map_chunk *chunks, size_t count) {
    qsort(chunks, count, sizeof *chunks,
          map->orientation == CE_MAP_ISOMETRIC ? compare_diagonals : compare_rows);
}

size_t cei_chunks_seek(const ce_map *map, ce_map_chunks chunks, int band, int x) {
    size_t low = 0, high = chunks.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const ce_map_chunk *chunk = &chunks.items[middle];
        const int its_band = cei_band_of(map, chunk->x, chunk->y);
        if (its_band < band || (its_band == band && chunk->x < x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
