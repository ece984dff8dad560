/* Finds a terrain's outline. Part of a side is inner if a solid piece lies just outside it, which
 * holds for tiles of any size, for corners that meet a side, and for pieces that overlap. */
#include "terrain.h"

/* A stretch of a side, measured from its start. */
typedef struct stretch {
    double from, to;
} stretch;

typedef struct tracer {
    const ce_physics *world;
    cei_edges *edges;
    ce_result result;

    cei_edge side;
    cpVect along;
    CE_ARRAY(double) crossings;
    CE_ARRAY(stretch) covered;
} tracer;

static int order_of(double a, double b) {
    return (a > b) - (a < b);
}

/* Also orders stretches, by their start. */
static int compare_numbers(const void *a, const void *b) {
    return order_of(*(const double *)a, *(const double *)b);
}

static int compare_points(cpVect a, cpVect b) {
    return a.x != b.x ? order_of(a.x, b.x) : order_of(a.y, b.y);
}

int cei_edge_compare(const cei_edge *a, const cei_edge *b) {
    const int order = compare_points(a->from, b->from);
    return order ? order : compare_points(a->to, b->to);
}

static int compare_edges(const void *first, const void *second) {
    const cei_edge *a = first, *b = second;
    const int order = cei_edge_compare(a, b);
    return order ? order : (a->piece > b->piece) - (a->piece < b->piece);
}

/* The point as how far it is along the side, and how far outside. */
static cpVect seen_from_side(const tracer *trace, ce_vec2 point) {
    const cpVect offset = cpvsub(cei_vector(point), trace->side.from);
    return cpv(cpvdot(offset, trace->along), cpvcross(offset, trace->along));
}

static ce_result add_cover(tracer *trace, const cei_piece *piece) {
    const ce_allocator *allocator = &trace->world->allocator;
    CE_TRY(CE_RESERVE(allocator, &trace->crossings, piece->count));
    double *crossings = trace->crossings.items;
    size_t count = 0;
    cpVect from = seen_from_side(trace, piece->points[piece->count - 1]);
    for (size_t i = 0; i < piece->count; i++) {
        const cpVect to = seen_from_side(trace, piece->points[i]);
        /* Whether it crosses is judged a little outside, and where it does on the side itself. */
        if ((from.y > CEI_SEAM) != (to.y > CEI_SEAM))
            crossings[count++] = cpflerp(from.x, to.x, cpfclamp01(from.y / (from.y - to.y)));
        from = to;
    }
    if (!count) return CE_OK;
    qsort(crossings, count, sizeof *crossings, compare_numbers);
    CE_TRY(CE_RESERVE(allocator, &trace->covered, trace->covered.count + count / 2));
    for (size_t i = 0; i + 1 < count; i += 2) {
        if (crossings[i + 1] - crossings[i] > CEI_SEAM / 2)
            trace->covered.items[trace->covered.count++] =
                (stretch){crossings[i], crossings[i + 1]};
    }
    return CE_OK;
}

static void cover_with(void *self, void *item) {
    tracer *trace = self;
    const cei_piece *piece = item;
    if (trace->result == CE_OK && cei_piece_is_solid(piece) && !piece->leaving &&
        cei_filters_match(piece->filter, trace->side.piece->filter))
        trace->result = add_cover(trace, piece);
}

static ce_result add_edge(tracer *trace, stretch open, double length) {
    const cei_edge *side = &trace->side;
    const bool from_start = open.from <= CEI_SEAM, to_end = open.to >= length - CEI_SEAM;
    /* A short side stays, or a fine curve would have holes. A short remnant of one does not. */
    if (open.to - open.from <= (trace->covered.count ? 2 * CEI_SEAM : 0)) return CE_OK;
    CE_TRY(CE_RESERVE(&trace->world->allocator, trace->edges, trace->edges->count + 1));
    trace->edges->items[trace->edges->count++] = (cei_edge){
        .from = from_start ? side->from : cpvadd(side->from, cpvmult(trace->along, open.from)),
        .to = to_end ? side->to : cpvadd(side->from, cpvmult(trace->along, open.to)),
        .piece = side->piece};
    return CE_OK;
}

static ce_result trace_side(tracer *trace, const cei_piece *piece, cpVect from, cpVect to) {
    const bool flip = piece->line && piece->one_way && to.x < from.x;
    trace->side = (cei_edge){.from = flip ? to : from, .to = flip ? from : to, .piece = piece};
    trace->along = cpvnormalize(cpvsub(trace->side.to, trace->side.from));
    trace->covered.count = 0;
    const double length = cpvdist(from, to);
    if (length < 1e-4 || (piece->one_way && trace->along.x < 0.1)) return CE_OK;
    if (!piece->line) {
        const cpVect outside = cpvadd(from, cpvmult(cpvrperp(trace->along), CEI_SEAM));
        cei_tree_sweep(&trace->world->pieces, cpBBNewForCircle(outside, CEI_SEAM / 4),
                       cpvsub(to, from), &(double){1}, cover_with, trace);
        CE_TRY(trace->result);
    }

    const stretch *covered = trace->covered.items;
    if (trace->covered.count > 1)
        qsort(trace->covered.items, trace->covered.count, sizeof *covered, compare_numbers);
    double reached = 0;
    for (size_t i = 0; i < trace->covered.count && covered[i].from < length; i++) {
        CE_TRY(add_edge(trace, (stretch){reached, covered[i].from}, length));
        reached = fmax(reached, covered[i].to);
    }
    return add_edge(trace, (stretch){reached, length}, length);
}

static ce_result trace_piece(tracer *trace, const cei_piece *piece) {
    for (size_t i = 0; i < piece->count - piece->line; i++) {
        CE_TRY(trace_side(trace, piece, cei_vector(piece->points[i]),
                          cei_vector(piece->points[(i + 1) % piece->count])));
    }
    return CE_OK;
}

/* The edge that goes straight on from `edge`, or NULL. The edges are sorted by their start. */
static cei_edge *find_sequel(const cei_edges *edges, const cei_edge *edge) {
    size_t low = 0, high = edges->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_points(edges->items[middle].from, edge->to) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const cpVect way = cpvnormalize(cpvsub(edge->to, edge->from));
    for (; low < edges->count && cpveql(edges->items[low].from, edge->to); low++) {
        cei_edge *next = &edges->items[low];
        const cpVect on = cpvsub(next->to, next->from);
        if (!next->joined && cpvdot(way, on) > 0 && fabs(cpvcross(way, on)) < 1e-6 &&
            cei_pieces_are_alike(edge->piece, next->piece))
            return next;
    }
    return NULL;
}

static void join(cei_edges *edges) {
    qsort(edges->items, edges->count, sizeof(cei_edge), compare_edges);
    for (size_t i = 0; i < edges->count; i++) {
        cei_edge *edge = &edges->items[i], *next;
        while (!edge->joined && (next = find_sequel(edges, edge))) {
            edge->to = next->to;
            next->joined = true;
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < edges->count; i++)
        if (!edges->items[i].joined) edges->items[count++] = edges->items[i];
    edges->count = count;
    qsort(edges->items, edges->count, sizeof(cei_edge), compare_edges);
}

ce_result cei_outline_find(const ce_physics *world, cei_terrain_pieces pieces, cei_edges *edges) {
    tracer trace = {.world = world, .edges = edges};
    ce_result result = CE_OK;
    edges->count = 0;
    for (size_t i = 0; i < pieces.count && result == CE_OK; i++)
        result = trace_piece(&trace, &pieces.items[i]);
    ce_free(&world->allocator, trace.crossings.items);
    ce_free(&world->allocator, trace.covered.items);
    if (result == CE_OK && edges->count) join(edges);
    return result;
}
