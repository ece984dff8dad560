/* The spatial grid's searches. */
#include "point_table.h"
#include "ranking.h"

#include <ce/context.h>
#include <ce/gameplay/spatial.h>
#include <ce/service.h>

#include "base/check.h"

struct ce_spatial {
    ce_context *context;
    const ce_allocator *allocator;
    ce_cleanup cleanup;
    float cell_size;
    cei_point_table table;
    cei_ranking hits; /* It has room for every point. */
};

typedef enum search_kind {
    IN_RECT,
    IN_CIRCLE,
    NEAREST,
    ON_SEGMENT
} search_kind;

typedef struct point_search {
    search_kind kind;
    double left, top, right, bottom;
    double x, y, dx, dy, radius;
    size_t *found, capacity, count;
} point_search;

static void destroy_left_over(void *spatial) {
    ce_spatial_destroy(spatial);
}

ce_result ce_spatial_create(ce_context *context, const ce_spatial_desc *desc,
                            ce_spatial **spatial) {
    CEI_REQUIRE(spatial);
    *spatial = NULL;
    CEI_REQUIRE(context);
    const float cell_size = desc && desc->cell_size != 0 ? desc->cell_size : 32;
    if (!(cell_size >= 1e-6f && cell_size <= 1e9f))
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the spatial grid's cell size, %g, is not from a millionth to a billion",
                       (double)cell_size);
    const ce_allocator *allocator = ce_context_get_allocator(context);
    ce_spatial *made = ce_allocate(allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    *made = (ce_spatial){context, allocator, .cell_size = cell_size};
    ce_cleanup_add(context, &made->cleanup, destroy_left_over, made);
    *spatial = made;
    return CE_OK;
}

void ce_spatial_destroy(ce_spatial *spatial) {
    if (!spatial) return;
    ce_cleanup_remove(&spatial->cleanup);
    cei_point_table_free(&spatial->table, spatial->allocator);
    ce_free(spatial->allocator, spatial->hits.items);
    ce_free(spatial->allocator, spatial);
}

ce_result ce_spatial_build(ce_spatial *spatial, const ce_vec2 *positions, size_t count,
                           size_t stride) {
    CEI_REQUIRE(spatial);
    cei_point_table *table = &spatial->table;
    table->count = 0;
    if (!count) return CE_OK;
    CEI_REQUIRE(positions);
    if (stride < sizeof *positions)
        return ce_fail(CE_ERROR_ARGUMENT, "a stride of %zu bytes is less than a ce_vec2", stride);
    CE_TRY(cei_point_table_reserve(table, spatial->allocator, count));
    CE_TRY(CE_RESERVE(spatial->allocator, &spatial->hits, count));
    cei_point_table_sort(table, positions, count, stride, spatial->cell_size);
    if (table->count == count) return CE_OK;
    return ce_report_problem(
        spatial->context,
        ce_fail(CE_ERROR_ARGUMENT, "the spatial grid leaves out positions that are not finite: %zu",
                count - table->count));
}

/* Negative if the point is not found, and otherwise what it is sorted by. */
static CEI_INLINE double rank_of(const point_search *search, double x, double y) {
    if (search->kind == IN_RECT)
        return x >= search->left && x <= search->right && y >= search->top && y <= search->bottom
                   ? 0
                   : -1;
    x = search->x - x;
    y = search->y - y;
    if (search->kind != ON_SEGMENT)
        return x * x + y * y <= search->radius * search->radius ? x * x + y * y : -1;
    const double entry = cei_circle_entry(x, y, search->dx, search->dy, search->radius);
    return entry <= 1 ? fabs(entry) : -1;
}

/* With a `row`, it takes only that row's points, since other rows may share their buckets. */
static void look_through(ce_spatial *spatial, point_search *search, cei_slot_run run,
                         const int *row) {
    const cei_point_table *table = &spatial->table;
    for (uint32_t slot = run.first; slot < run.end && search->count < search->capacity; slot++) {
        const double rank = rank_of(search, table->x.items[slot], table->y.items[slot]);
        if (rank < 0 || (row && cei_point_line(table, table->y.items[slot]) != *row)) continue;
        const uint32_t index = table->indexes.items[slot];
        if (search->kind >= NEAREST) {
            cei_ranking_add(&spatial->hits, (cei_ranked){cei_ranking_key(rank), 0, index});
        } else {
            search->found[search->count++] = index;
        }
    }
}

/* Narrows the columns to those that a segment comes near within a row. */
static void follow_segment(const cei_point_table *table, const point_search *search, int row,
                           int columns[2]) {
    const double cell = 1.0 / table->per_pixel, reach = search->radius + cell / 16;
    if (search->dy == 0 || row <= -1000000000 || row >= 1000000000) return;
    const double slope = search->dx / search->dy;
    const double a = search->x + (row * cell - reach - search->y) * slope;
    const double b = a + (cell + 2 * reach) * slope;
    const int first = cei_point_line(table, CEI_LESSER(a, b) - reach);
    const int last = cei_point_line(table, CEI_GREATER(a, b) + reach);
    columns[0] = CEI_GREATER(columns[0], first);
    columns[1] = CEI_LESSER(columns[1], last);
}

static void look_everywhere(ce_spatial *spatial, point_search *search) {
    const cei_point_table *table = &spatial->table;
    const int left = cei_point_line(table, CEI_GREATER(search->left, table->low.x));
    const int right = cei_point_line(table, CEI_LESSER(search->right, table->high.x));
    const int top = cei_point_line(table, CEI_GREATER(search->top, table->low.y));
    const int bottom = cei_point_line(table, CEI_LESSER(search->bottom, table->high.y));
    spatial->hits.count = 0;
    if (left > right || top > bottom) return;
    const double width = right - left + 1, height = bottom - top + 1;
    const double thickness = 2 * search->radius * table->per_pixel + 2;
    const double cells = search->kind == ON_SEGMENT ? (width + height) * thickness : width * height;
    if (cells > table->mask) {
        look_through(spatial, search, (cei_slot_run){0, (uint32_t)table->count}, NULL);
        return;
    }
    for (int row = top; row <= bottom; row++) {
        int columns[2] = {left, right};
        if (search->kind == ON_SEGMENT) follow_segment(table, search, row, columns);
        if (columns[0] > columns[1]) continue;
        cei_slot_run runs[2];
        cei_point_runs(table, cei_point_bucket(table, columns[0], row),
                       (uint32_t)(columns[1] - columns[0]) + 1, runs);
        look_through(spatial, search, runs[0], &row);
        look_through(spatial, search, runs[1], &row);
    }
}

static point_search along(search_kind kind, ce_vec2 from, ce_vec2 to, double radius) {
    return (point_search){kind,
                          CEI_LESSER(from.x, to.x) - radius,
                          CEI_LESSER(from.y, to.y) - radius,
                          CEI_GREATER(from.x, to.x) + radius,
                          CEI_GREATER(from.y, to.y) + radius,
                          from.x,
                          from.y,
                          (double)to.x - from.x,
                          (double)to.y - from.y,
                          .radius = radius};
}

static bool can_search(const ce_spatial *spatial, bool is_sound, const size_t *found,
                       size_t capacity) {
    if (!spatial || !capacity) return false;
    if (is_sound && found) return spatial->table.count > 0;
    ce_report_problem(
        spatial->context,
        ce_fail(CE_ERROR_ARGUMENT, "a search of the spatial grid has %s",
                found ? "a place that is not finite, or a negative size" : "NULL for its results"));
    return false;
}

static size_t run_search(ce_spatial *spatial, point_search search, size_t *found, size_t capacity) {
    search.found = found;
    search.capacity = capacity;
    look_everywhere(spatial, &search);
    while (spatial->hits.count && search.count < capacity)
        found[search.count++] = cei_ranking_take(&spatial->hits).value;
    return search.count;
}

size_t ce_spatial_find_in_circle(ce_spatial *spatial, ce_vec2 center, float radius, size_t *found,
                                 size_t capacity) {
    if (!can_search(spatial, cei_vec2_is_finite(center) && radius >= 0, found, capacity)) return 0;
    return run_search(spatial, along(IN_CIRCLE, center, center, radius), found, capacity);
}

size_t ce_spatial_find_in_rect(ce_spatial *spatial, ce_rect rect, size_t *found, size_t capacity) {
    const bool is_sound =
        isfinite(rect.x) && isfinite(rect.y) && rect.width >= 0 && rect.height >= 0;
    if (!can_search(spatial, is_sound, found, capacity)) return 0;
    const point_search search = {IN_RECT, .left = rect.x, .top = rect.y,
                                 .right = rect.x + rect.width, .bottom = rect.y + rect.height};
    return run_search(spatial, search, found, capacity);
}

size_t ce_spatial_find_on_segment(ce_spatial *spatial, ce_vec2 from, ce_vec2 to, float radius,
                                  size_t *found, size_t capacity) {
    const bool is_sound = cei_vec2_is_finite(from) && cei_vec2_is_finite(to) && radius >= 0;
    if (!can_search(spatial, is_sound, found, capacity)) return 0;
    return run_search(spatial, along(ON_SEGMENT, from, to, radius), found, capacity);
}

/* It searches circles that double in size, until one holds enough points. */
size_t ce_spatial_find_nearest(ce_spatial *spatial, ce_vec2 center, float range, size_t *found,
                               size_t capacity) {
    if (!can_search(spatial, cei_vec2_is_finite(center) && range >= 0, found, capacity)) return 0;
    capacity = CEI_LESSER(capacity, spatial->table.count);
    for (double radius = spatial->cell_size / 2;;) {
        const point_search search = along(NEAREST, center, center, CEI_LESSER(radius, range));
        const size_t count = run_search(spatial, search, found, capacity);
        if (count == capacity || radius >= range) return count;
        radius *= 2;
    }
}
