/* The fast marching method: a front spreads from the goals, and each spot takes its distance from
 * two neighbours at once. So the front is round, and the ways point at any angle.
 *
 * The spots wait in a ring of buckets by their rough distance. That is cheaper than a heap, and as
 * each bucket is first in, first out, a spot still comes after the two that it depends on. */
#include "march.h"

#include <float.h>
#include <string.h>

/* Beyond this, a float can no longer tell two neighbours apart. */
#define FARTHEST 2e6f

enum {
    BUCKETS_PER_UNIT = 4,
    /* A spot is queued from one axis, and again from the other if that is earlier. */
    FROM_SIDE = 1,
    FROM_ABOVE = 2
};

typedef struct cei_march_spot {
    uint8_t cost;
    uint8_t unqueued; /* The axes from which it may still be queued. */
    uint16_t turn;    /* The low bits of the turn that it was first queued for. */
} cei_march_spot;

/* An entry is twice a spot's index, plus its axis. Zero is none, as that spot is in a border. */
typedef struct cei_march_bucket {
    uint32_t first, last;
} cei_march_bucket;

typedef struct front {
    cei_field_spot *values; /* These three start at the patch. */
    cei_march_spot *spots;
    uint32_t *links;
    cei_march_bucket *buckets;
    uint32_t ring_mask, waiting, next_turn;
    ce_region region;
    int pitch, span;
    ce_vec2 step;
    float limit;
    bool has_costs; /* Other than 1. */
} front;

static int64_t area_of(ce_region region) {
    return (int64_t)region.width * region.height;
}

static ce_region unite(ce_region a, ce_region b) {
    const int x = CEI_LESSER(a.x, b.x), y = CEI_LESSER(a.y, b.y);
    return (ce_region){x, y, CEI_GREATER(a.x + a.width, b.x + b.width) - x,
                       CEI_GREATER(a.y + a.height, b.y + b.height) - y};
}

static bool overlap(ce_region a, ce_region b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* The patch that `region` must join, or -1 if it can be one of its own. */
static int patch_to_join(const cei_field_shape *shape, ce_region region) {
    int best = -1;
    int64_t least = INT64_MAX;
    for (int i = 0; i < shape->patch_count; i++) {
        const ce_region other = shape->patches[i].spots;
        if (overlap(region, other)) return i;
        const int64_t growth = area_of(unite(region, other)) - area_of(other);
        if (growth >= least) continue;
        least = growth;
        best = i;
    }
    return shape->patch_count < CEI_FIELD_PATCH_LIMIT ? -1 : best;
}

static void add_patch(cei_field_shape *shape, ce_region region) {
    for (int i; (i = patch_to_join(shape, region)) >= 0;) {
        region = unite(region, shape->patches[i].spots);
        shape->patches[i] = shape->patches[--shape->patch_count];
    }
    shape->patches[shape->patch_count++].spots = region;
}

static cei_field_shape plan(const cei_nav_cells *cells, int span, float limit,
                            const cei_goal *goals, size_t count) {
    cei_field_shape shape = {
        ce_vec2_add(cells->origin, ce_vec2_scale(cells->size, (float)(span - 1) / 2)),
        cells->per_pixel,
        {cells->size.x / cells->unit, cells->size.y / cells->unit},
        .unit = cells->unit};
    const int across = (int)(limit / shape.pitch.x) + span + 1;
    const int down = (int)(limit / shape.pitch.y) + span + 1;
    for (size_t i = 0; i < count; i++) {
        const cei_spot spot = goals[i].spot;
        /* It takes in the grid's border, where a wide agent that is against the edge may be. */
        const int x = CEI_GREATER(spot.x - across, -1), y = CEI_GREATER(spot.y - down, -1);
        add_patch(&shape, (ce_region){x, y, CEI_LESSER(spot.x + across + 1, cells->width) - x,
                                      CEI_LESSER(spot.y + down + 1, cells->height) - y});
    }
    return shape;
}

static size_t size_of(ce_region region) {
    return (size_t)(region.width + 2) * (size_t)(region.height + 2);
}

static void clear(front *wave, const cei_nav_cells *cells) {
    const ce_region region = wave->region;
    const size_t size = size_of(region);
    for (size_t i = 0; i < size; i++) wave->values[i] = (cei_field_spot){.distance = CEI_FIELD_FAR};
    memset(wave->spots, 0, size * sizeof *wave->spots);
    const cei_nav_cells grid = *cells;
    const int span = wave->span;
    int all_costs = 0;
    for (int y = 0; y < region.height; y++) {
        cei_march_spot *row = wave->spots + ((y + 1) * wave->pitch + 1);
        for (int x = 0; x < region.width; x++) {
            const int cost = cei_spot_cost(&grid, span, region.x + x, region.y + y);
            row[x] = (cei_march_spot){(uint8_t)cost, cost ? FROM_SIDE | FROM_ABOVE : 0, 0};
            all_costs |= cost;
        }
    }
    wave->has_costs = all_costs > 1;
}

static CEI_INLINE void enqueue(front *wave, uint32_t entry, float distance) {
    /* A dear spot can turn out to be nearer than its bucket, by more than the next step. */
    const uint32_t turn = (uint32_t)(distance * BUCKETS_PER_UNIT);
    cei_march_bucket *bucket = &wave->buckets[CEI_GREATER(turn, wave->next_turn) & wave->ring_mask];
    wave->links[entry] = 0;
    wave->links[bucket->last] = entry;
    bucket->first = bucket->first ? bucket->first : entry;
    bucket->last = entry;
    wave->waiting++;
}

/* The goal's spot, and those round it from which it is in plain view, get their exact distance. */
static void seed(const front *wave, const cei_nav_cells *cells, ce_vec2 goal, cei_spot spot) {
    const int own = (spot.y - wave->region.y + 1) * wave->pitch + spot.x - wave->region.x + 1;
    const uint8_t cost = wave->spots[own].cost;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            const int at = own + y * wave->pitch + x;
            if (wave->spots[at].cost != cost || wave->spots[own + x].cost != cost ||
                wave->spots[at - x].cost != cost)
                continue;
            const ce_vec2 center =
                cei_spot_center(cells, wave->span, (cei_spot){spot.x + x, spot.y + y});
            const ce_vec2 way = ce_vec2_scale(ce_vec2_subtract(goal, center), 1 / cells->unit);
            const float length = ce_vec2_length(way), distance = length * (float)cost;
            if (distance < wave->values[at].distance)
                wave->values[at] =
                    (cei_field_spot){ce_vec2_normalize(way), distance, length + FLT_MIN};
        }
    }
}

/* Nearest first, since a wrong order within a bucket would last all along a row. */
static void enqueue_seeds(front *wave, cei_spot spot) {
    const int own = (spot.y - wave->region.y + 1) * wave->pitch + spot.x - wave->region.x + 1;
    const cei_field_spot *values = wave->values;
    for (;;) {
        int nearest = 0;
        for (int i = 0; i < 9; i++) {
            const int at = own + (i / 3 - 1) * wave->pitch + i % 3 - 1;
            if (values[at].to_goal > 0 && wave->spots[at].unqueued &&
                values[at].distance < values[nearest].distance)
                nearest = at;
        }
        if (!nearest) return;
        wave->spots[nearest].unqueued = 0;
        enqueue(wave, 2 * (uint32_t)nearest, CEI_LESSER(values[nearest].distance, wave->limit));
    }
}

static CEI_INLINE void touch(front *wave, int at, int axis, float from, float step) {
    cei_march_spot *spot = &wave->spots[at];
    if (!(spot->unqueued & axis)) return;
    const float distance = from + (float)spot->cost * step;
    const uint16_t turn = (uint16_t)(uint32_t)(distance * BUCKETS_PER_UNIT);
    const bool is_later = spot->unqueued == axis && (uint16_t)(turn - spot->turn) <= INT16_MAX;
    spot->unqueued &= (uint8_t)~axis;
    spot->turn = turn;
    if (!is_later) enqueue(wave, 2 * (uint32_t)at + (axis == FROM_ABOVE), distance);
}

static void spread(front wave) {
    const ce_vec2 step = wave.step, square = {step.x * step.x, step.y * step.y};
    const float sum = square.x + square.y, share = square.x / sum, scale = step.x * step.y / sum;
    const int pitch = wave.pitch;
    while (wave.waiting) {
        cei_march_bucket *bucket = &wave.buckets[wave.next_turn++ & wave.ring_mask];
        uint32_t entry = bucket->first;
        *bucket = (cei_march_bucket){0, 0};
        for (; entry; entry = wave.links[entry], wave.waiting--) {
            const int at = (int)(entry / 2);
            cei_field_spot *value = &wave.values[at];
            if (value->to_goal == 0) {
                if (value->distance != CEI_FIELD_FAR) continue;
                const float cost = wave.spots[at].cost;
                const float beside = CEI_LESSER(value[-1].distance, value[1].distance);
                const float above = CEI_LESSER(value[-pitch].distance, value[pitch].distance);
                /* A neighbour that is too far to help counts as just far enough. */
                const float a = CEI_LESSER(beside, above + cost * step.y);
                const float b = CEI_LESSER(above, beside + cost * step.x);
                const float rest = cost * cost * sum - (b - a) * (b - a);
                const float distance = a + (b - a) * share + scale * cei_root(CEI_GREATER(rest, 0));
                if (distance > wave.limit) continue;
                value->distance = distance;
            }
            wave.spots[at].unqueued = 0;
            touch(&wave, at - 1, FROM_SIDE, value->distance, step.x);
            touch(&wave, at + 1, FROM_SIDE, value->distance, step.x);
            touch(&wave, at - pitch, FROM_ABOVE, value->distance, step.y);
            touch(&wave, at + pitch, FROM_ABOVE, value->distance, step.y);
        }
    }
}

/* How steeply the distance falls along one axis, with the sign of the way down.
 *
 * Beside the row or column of a goal or a corner, the plain difference is too steep by about one
 * row's worth, which would draw agents into lanes there. The next difference uphill corrects it. */
static CEI_INLINE float slope_of(float before, float own, float after) {
    const float lower = CEI_LESSER(before, after), higher = CEI_GREATER(before, after);
    const float fall = own - lower;
    if (fall <= 0) return 0;
    float slope = higher == CEI_FIELD_FAR ? fall : 2 * fall - (higher - own);
    slope = CEI_LESSER(slope, fall);
    slope = CEI_GREATER(slope, 0.65f * fall);
    return before < after ? -slope : slope;
}

static bool borders_other_ground(const front *wave, int at) {
    const int own = wave->spots[at].cost;
    bool borders = false;
    for (int row = at - wave->pitch; row <= at + wave->pitch; row += wave->pitch)
        for (int i = row - 1; i <= row + 1; i++)
            borders |= wave->spots[i].cost && wave->spots[i].cost != own;
    return borders;
}

static void point_downhill(const front *wave) {
    const int pitch = wave->pitch, end = (int)size_of(wave->region) - pitch;
    const ce_vec2 step = wave->step;
    for (int at = pitch; at < end; at++) {
        cei_field_spot *value = &wave->values[at];
        const float own = value->distance;
        if (own == CEI_FIELD_FAR || value->to_goal > 0) continue;
        ce_vec2 way = {slope_of(value[-1].distance, own, value[1].distance) * step.y,
                       slope_of(value[-pitch].distance, own, value[pitch].distance) * step.x};
        /* Where two routes part at a corner, it takes one, and does not head between them. */
        if (value[(way.x < 0 ? -1 : 1) + (way.y < 0 ? -pitch : pitch)].distance > own)
            way = fabsf(way.x) > fabsf(way.y) ? (ce_vec2){way.x, 0} : (ce_vec2){0, way.y};
        value->way = ce_vec2_scale(way, 1 / cei_root(ce_vec2_dot(way, way) + 1e-20f));
        if (wave->has_costs && borders_other_ground(wave, at)) value->to_goal = CEI_FIELD_UNBLENDED;
    }
}

static bool covers(const front *wave, cei_spot spot) {
    return overlap(wave->region, (ce_region){spot.x, spot.y, 1, 1});
}

/* A power of two that covers the longest step, and the farthest spot that a goal can seed. */
static size_t ring_size(const cei_field_shape *shape, int span) {
    const float longest = (shape->pitch.x + shape->pitch.y) * (float)(span + 2) / 2;
    size_t size = 1;
    while ((float)size < (longest * CE_NAV_COST_LIMIT + 2) * BUCKETS_PER_UNIT) size *= 2;
    return size;
}

ce_result cei_march(cei_marcher *marcher, const ce_allocator *allocator, const cei_nav_cells *cells,
                    const ce_flow_desc *desc, const cei_goal *goals, size_t count,
                    cei_field *field) {
    const int span = cei_span_of(cells, desc->radius);
    const float range = desc->range > 0 ? desc->range / cells->unit : FARTHEST;
    const float limit = CEI_LESSER(range, FARTHEST);
    cei_field_shape shape = plan(cells, span, limit, goals, count);
    size_t total = 0, largest = 0;
    for (int i = 0; i < shape.patch_count; i++) {
        const size_t size = size_of(shape.patches[i].spots);
        shape.patches[i].first = total;
        total += size;
        largest = CEI_GREATER(largest, size);
    }
    const size_t ring = ring_size(&shape, span);
    CE_TRY(CE_RESERVE(allocator, &marcher->spots, largest));
    CE_TRY(CE_RESERVE(allocator, &marcher->links, 2 * largest));
    CE_TRY(CE_RESERVE(allocator, &marcher->buckets, ring));
    CE_TRY(CE_RESERVE(allocator, &field->spots, total));
    field->shape = shape;
    field->spots.count = total;

    for (int i = 0; i < shape.patch_count; i++) {
        const ce_region region = shape.patches[i].spots;
        front wave = {field->spots.items + shape.patches[i].first,
                      marcher->spots.items,
                      marcher->links.items,
                      marcher->buckets.items,
                      .ring_mask = (uint32_t)ring - 1,
                      .region = region,
                      .pitch = region.width + 2,
                      .span = span,
                      .step = shape.pitch,
                      .limit = limit};
        clear(&wave, cells);
        for (size_t goal = 0; goal < count; goal++)
            if (covers(&wave, goals[goal].spot))
                seed(&wave, cells, goals[goal].at, goals[goal].spot);
        for (size_t goal = 0; goal < count; goal++)
            if (covers(&wave, goals[goal].spot)) enqueue_seeds(&wave, goals[goal].spot);
        spread(wave);
        point_downhill(&wave);
    }
    return CE_OK;
}

void cei_marcher_free(cei_marcher *marcher, const ce_allocator *allocator) {
    ce_free(allocator, marcher->spots.items);
    ce_free(allocator, marcher->links.items);
    ce_free(allocator, marcher->buckets.items);
}
