/* Visits the cells in view. It goes along whole rows of the screen, through one chunk after
 * another, because tiles that are larger than their cells must overlap as if there were no chunks.
 */
#include "modules/assets/map/content.h"

#include <limits.h>

typedef struct range {
    int first, last;
} range;

typedef struct span {
    size_t begin, end;
} span;

typedef struct walk {
    const ce_map *map;
    ce_map_chunks chunks;
    range across, down; /* x and y, or on an isometric map x - y and x + y. */
    ce_result (*visit)(void *self, cei_cell_run run);
    void *self;
} walk;

/* The multiples of `step` that lie between two places. */
static range multiples(double low, double high, double step) {
    const double limit = 8.0 * CE_MAP_COORDINATE_LIMIT;
    return (range){(int)fmax(fmin(ceil(low / step), limit), -limit),
                   (int)fmin(fmax(floor(high / step), -limit), limit)};
}

/* The part of a range within a chunk's side that starts at `start`. */
static range clip(range whole, int start) {
    return (range){whole.first > start ? whole.first : start,
                   whole.last < start + CEI_SIDE - 1 ? whole.last : start + CEI_SIDE - 1};
}

static span span_of(const walk *w, int band, range columns) {
    return (span){cei_chunks_seek(w->map, w->chunks, band, cei_chunk_start(columns.first)),
                  cei_chunks_seek(w->map, w->chunks, band, columns.last + 1)};
}

/* Moves `band` on to the nearest that has chunks, which may be itself. */
static bool find_band(const walk *w, int *band, bool upward) {
    const size_t place = cei_chunks_seek(w->map, w->chunks, *band, upward ? INT_MAX : INT_MIN);
    if (place == (upward ? 0 : w->chunks.count)) return false;
    const ce_map_chunk *chunk = &w->chunks.items[place - upward];
    *band = cei_band_of(w->map, chunk->x, chunk->y);
    return true;
}

static ce_result walk_row(const walk *w, span chunks, int y) {
    const bool leftward = w->map->leftward;
    for (size_t i = chunks.begin; i < chunks.end; i++) {
        const ce_map_chunk *chunk =
            &w->chunks.items[leftward ? chunks.end - 1 - (i - chunks.begin) : i];
        const range x = clip(w->across, chunk->x);
        CE_TRY(w->visit(w->self, (cei_cell_run){chunk->cells, leftward ? x.last : x.first, y,
                                                leftward ? -1 : 1, 0, x.last - x.first + 1}));
    }
    return CE_OK;
}

/* Half of a row whose columns are staggered. */
static ce_result walk_every_other(const walk *w, span chunks, int y, bool shifted) {
    for (size_t i = chunks.begin; i < chunks.end; i++) {
        const ce_map_chunk *chunk = &w->chunks.items[i];
        range x = clip(w->across, chunk->x);
        x.first += cei_is_shifted(w->map, x.first) != shifted;
        CE_TRY(w->visit(
            w->self, (cei_cell_run){chunk->cells, x.first, y, 2, 0, (x.last - x.first + 2) / 2}));
    }
    return CE_OK;
}

static ce_result walk_rows(const walk *w) {
    const bool upward = w->map->upward;
    for (int band = cei_chunk_start(upward ? w->down.last : w->down.first);
         find_band(w, &band, upward); band += upward ? -CEI_SIDE : CEI_SIDE) {
        const range rows = clip(w->down, band);
        if (rows.first > rows.last) break;
        const span chunks = span_of(w, band, w->across);
        for (int i = 0; i <= rows.last - rows.first; i++) {
            const int y = upward ? rows.last - i : rows.first + i;
            CE_TRY(w->map->stagger_x ? walk_every_other(w, chunks, y, false)
                                     : walk_row(w, chunks, y));
            if (w->map->stagger_x) CE_TRY(walk_every_other(w, chunks, y, true));
        }
    }
    return CE_OK;
}

/* The x of the cells in view whose x + y is in `sums`. */
static range columns_of(const walk *w, range sums) {
    return multiples(w->across.first + sums.first, w->across.last + sums.last, 2);
}

/* A diagonal passes by turns through the chunks of its own band and of the band above. */
static ce_result walk_diagonal(const walk *w, span own, span above, int sum) {
    const ce_map_chunk *items = w->chunks.items;
    const range columns = columns_of(w, (range){sum, sum});
    while (own.begin < own.end || above.begin < above.end) {
        const bool is_own = above.begin >= above.end ||
                            (own.begin < own.end && items[own.begin].x <= items[above.begin].x);
        const ce_map_chunk *chunk = &items[is_own ? own.begin++ : above.begin++];
        const range x = clip(clip(columns, chunk->x), sum - chunk->y - (CEI_SIDE - 1));
        CE_TRY(w->visit(w->self, (cei_cell_run){chunk->cells, x.first, sum - x.first, 1, -1,
                                                x.last - x.first + 1}));
    }
    return CE_OK;
}

static ce_result walk_diagonals(const walk *w) {
    for (int band = cei_chunk_start(w->down.first);; band += CEI_SIDE) {
        int filled = band - CEI_SIDE;
        if (!find_band(w, &filled, false)) return CE_OK;
        if (filled > band) band = filled;
        const range sums = clip(w->down, band);
        if (sums.first > sums.last) return CE_OK;
        const range columns = columns_of(w, sums);
        const span own = span_of(w, band, columns), above = span_of(w, band - CEI_SIDE, columns);
        for (int sum = sums.first; sum <= sums.last; sum++)
            CE_TRY(walk_diagonal(w, own, above, sum));
    }
}

/* The columns and rows that hold all cells whose corners are in `area`. */
static cei_box oblique_cells_in(const ce_map *map, cei_box area) {
    cei_box cells = CEI_NO_BOX;
    for (int i = 0; i < 4; i++) {
        const cei_point at = cei_oblique_cells(map, (i & 1 ? area.right : area.left) - map->skew_x,
                                               i & 2 ? area.bottom : area.top);
        cells = cei_box_unite(cells, (cei_box){at.x, at.y, at.x, at.y});
    }
    return cells;
}

ce_result cei_walk_cells(const cei_map_content *content, ce_map_chunks chunks, cei_box area,
                         ce_result (*visit)(void *self, cei_cell_run run), void *self) {
    const cei_lattice *cell = &content->lattice;
    walk w = {&content->map, chunks, .visit = visit, .self = self};
    if (w.map->orientation == CE_MAP_ISOMETRIC) {
        const double start = cei_cell_corner(content, 0, 0).x;
        w.across = multiples(area.left - start, area.right - start, cell->width / 2.0);
        w.down = multiples(area.top, area.bottom, cell->height / 2.0);
        return walk_diagonals(&w);
    }
    if (w.map->orientation == CE_MAP_OBLIQUE) {
        const cei_box cells = oblique_cells_in(w.map, area);
        w.across = multiples(cells.left, cells.right, 1);
        w.down = multiples(cells.top, cells.bottom, 1);
    } else if (w.map->stagger_x) {
        w.across = multiples(area.left, area.right, cell->column);
        w.down = multiples(area.top - cell->row, area.bottom, cell->height);
    } else {
        const int shift = w.map->orientation == CE_MAP_ORTHOGONAL ? 0 : cell->column;
        w.across = multiples(area.left - shift, area.right, cell->width);
        w.down = multiples(area.top, area.bottom, cell->row);
    }
    return walk_rows(&w);
}
