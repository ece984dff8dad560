/* Part of a side is inner if a solid piece lies just outside it, which holds for tiles of any size,
 * for corners that meet a side, and for pieces that overlap. */
#include "outline.h"

#include <stdlib.h>

enum {
    NEIGHBOUR_LIMIT = 16
};

typedef struct tracer {
    const cei_terrains *terrains;
    cei_outliner *room;
    ce_result result;

    /* The terrains that may cover a side. If there are more, each side looks in the world's tree.
     */
    uint32_t neighbours[NEIGHBOUR_LIMIT];
    cei_tree_box boxes[NEIGHBOUR_LIMIT];
    size_t neighbour_count;

    cei_edge side;
    cei_xy along;
    cei_search beside;
} tracer;

static int order_of(double a, double b) {
    return (a > b) - (a < b);
}

/* Also orders stretches, by their start. */
static int compare_numbers(const void *a, const void *b) {
    return order_of(*(const double *)a, *(const double *)b);
}

static int compare_edges(const void *first, const void *second) {
    const cei_edge *a = first, *b = second;
    const int order = cei_edge_compare(a, b);
    return order ? order : (a->piece > b->piece) - (a->piece < b->piece);
}

/* The point as how far it is along the side, and how far outside. */
static cei_xy seen_from_side(const tracer *trace, ce_vec2 point) {
    const cei_xy offset = cei_subtract(cei_vector(point), trace->side.from);
    return (cei_xy){cei_dot(offset, trace->along), cei_cross(offset, trace->along)};
}

static ce_result add_cover(tracer *trace, const cei_piece *piece) {
    const ce_allocator *allocator = trace->terrains->allocator;
    CE_TRY(CE_RESERVE(allocator, &trace->room->crossings, piece->count));
    double *crossings = trace->room->crossings.items;
    size_t count = 0;
    cei_xy from = seen_from_side(trace, piece->points[piece->count - 1]);
    for (size_t i = 0; i < piece->count; i++) {
        const cei_xy to = seen_from_side(trace, piece->points[i]);
        /* Whether it crosses is judged a little outside, and where it does on the side itself. */
        if ((from.y > CEI_SEAM) != (to.y > CEI_SEAM))
            crossings[count++] = cei_lerp(from, to, cei_clamp(from.y / (from.y - to.y), 0, 1)).x;
        from = to;
    }
    if (!count) return CE_OK;
    if (count > 2 || crossings[0] > crossings[1])
        qsort(crossings, count, sizeof *crossings, compare_numbers);
    CE_TRY(CE_RESERVE(allocator, &trace->room->covered, trace->room->covered.count + count / 2));
    for (size_t i = 0; i + 1 < count; i += 2) {
        if (crossings[i + 1] - crossings[i] > CEI_SEAM / 2)
            trace->room->covered.items[trace->room->covered.count++] =
                (cei_stretch){crossings[i], crossings[i + 1]};
    }
    return CE_OK;
}

static void cover_with(void *self, const cei_terrain *terrain, const cei_piece *piece) {
    (void)terrain;
    tracer *trace = self;
    if (trace->result == CE_OK && piece->surface.one_sided &&
        cei_filters_match(piece->surface.filter, trace->side.piece->surface.filter))
        trace->result = add_cover(trace, piece);
}

static void cover_with_neighbour(void *self, uint32_t index) {
    tracer *trace = self;
    cei_terrain_search_pieces(&trace->terrains->slots.items[trace->neighbours[index]],
                              &trace->beside, cover_with, trace);
}

static ce_result find_covers(tracer *trace) {
    static const double whole = 1;
    const cei_edge *side = &trace->side;
    const cei_xy outside = cei_add(side->from, cei_scale(cei_perp_back(trace->along), CEI_SEAM));
    trace->beside = (cei_search){cei_bounds_around(outside, CEI_SEAM / 4),
                                 .delta = cei_subtract(side->to, side->from), .limit = &whole};
    if (trace->neighbour_count > NEIGHBOUR_LIMIT) {
        cei_terrains_search_pieces(trace->terrains, &trace->beside, cover_with, trace);
    } else {
        cei_boxes_search(trace->boxes, trace->neighbour_count, &trace->beside, cover_with_neighbour,
                         trace);
    }
    return trace->result;
}

static ce_result add_edge(tracer *trace, cei_stretch open, double length) {
    const cei_edge *side = &trace->side;
    const bool from_start = open.from <= CEI_SEAM, to_end = open.to >= length - CEI_SEAM;
    /* A short side stays, or a fine curve would have holes. A short remnant of one does not. */
    if (open.to - open.from <= (trace->room->covered.count ? 2 * CEI_SEAM : 0)) return CE_OK;
    CE_TRY(
        CE_RESERVE(trace->terrains->allocator, &trace->room->edges, trace->room->edges.count + 1));
    trace->room->edges.items[trace->room->edges.count++] = (cei_edge){
        .from = from_start ? side->from : cei_add(side->from, cei_scale(trace->along, open.from)),
        .to = to_end ? side->to : cei_add(side->from, cei_scale(trace->along, open.to)),
        .piece = side->piece};
    return CE_OK;
}

static ce_result trace_side(tracer *trace, const cei_piece *piece, cei_xy from, cei_xy to) {
    const bool flip = piece->line && piece->surface.one_way && to.x < from.x;
    trace->side = (cei_edge){.from = flip ? to : from, .to = flip ? from : to, .piece = piece};
    trace->along = cei_normalize(cei_subtract(trace->side.to, trace->side.from));
    trace->room->covered.count = 0;
    const double length = cei_apart(from, to);
    if (length < 1e-4 || (piece->surface.one_way && trace->along.x < 0.1)) return CE_OK;
    if (!piece->line && !piece->surface.sensor) CE_TRY(find_covers(trace));

    const cei_stretch *covered = trace->room->covered.items;
    if (trace->room->covered.count > 1)
        qsort(trace->room->covered.items, trace->room->covered.count, sizeof *covered,
              compare_numbers);
    double reached = 0;
    for (size_t i = 0; i < trace->room->covered.count && covered[i].from < length; i++) {
        CE_TRY(add_edge(trace, (cei_stretch){reached, covered[i].from}, length));
        reached = cei_max(reached, covered[i].to);
    }
    return add_edge(trace, (cei_stretch){reached, length}, length);
}

static ce_result trace_piece(tracer *trace, const cei_piece *piece) {
    const size_t sides = piece->line ? piece->count - 1 : piece->surface.sensor ? 1 : piece->count;
    for (size_t i = 0; i < sides; i++) {
        CE_TRY(trace_side(trace, piece, cei_vector(piece->points[i]),
                          cei_vector(piece->points[(i + 1) % piece->count])));
    }
    return CE_OK;
}

/* The edge that goes straight on from `edge`, or NULL. The edges are sorted by their start. */
static cei_edge *find_sequel(const cei_edge_list *edges, const cei_edge *edge) {
    size_t low = 0, high = edges->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (cei_point_compare(edges->items[middle].from, edge->to) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const cei_xy way = cei_normalize(cei_subtract(edge->to, edge->from));
    for (; low < edges->count && cei_equal(edges->items[low].from, edge->to); low++) {
        cei_edge *next = &edges->items[low];
        const cei_xy on = cei_subtract(next->to, next->from);
        if (next->piece && cei_dot(way, on) > 0 && fabs(cei_cross(way, on)) < 1e-6 &&
            cei_pieces_are_alike(edge->piece, next->piece))
            return next;
    }
    return NULL;
}

static void join(cei_edge_list *edges) {
    qsort(edges->items, edges->count, sizeof(cei_edge), compare_edges);
    for (size_t i = 0; i < edges->count; i++) {
        cei_edge *edge = &edges->items[i], *next;
        while (edge->piece && !edge->piece->surface.sensor && (next = find_sequel(edges, edge))) {
            edge->to = next->to;
            next->piece = NULL;
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < edges->count; i++)
        if (edges->items[i].piece) edges->items[count++] = edges->items[i];
    edges->count = count;
    qsort(edges->items, edges->count, sizeof(cei_edge), compare_edges);
}

static void add_neighbour(void *self, uint32_t slot) {
    tracer *trace = self;
    const size_t index = trace->neighbour_count++;
    if (index >= NEIGHBOUR_LIMIT) return;
    trace->neighbours[index] = slot;
    trace->boxes[index] = cei_tree_box_of(trace->terrains->slots.items[slot].pieces->bounds);
}

ce_result cei_outliner_trace(cei_outliner *outliner, const cei_terrains *terrains,
                             const cei_piece_set *pieces) {
    tracer trace = {.terrains = terrains, .room = outliner};
    const cei_search around = {.bounds = cei_bounds_grow(pieces->bounds, 2 * CEI_SEAM)};
    cei_tree_search(&terrains->tree, &around, add_neighbour, &trace);
    outliner->edges.count = 0;
    for (size_t i = 0; i < pieces->count; i++) CE_TRY(trace_piece(&trace, &pieces->items[i]));
    if (outliner->edges.count) join(&outliner->edges);
    return CE_OK;
}

void cei_outliner_free(cei_outliner *outliner, const ce_allocator *allocator) {
    ce_free(allocator, outliner->edges.items);
    ce_free(allocator, outliner->crossings.items);
    ce_free(allocator, outliner->covered.items);
}
