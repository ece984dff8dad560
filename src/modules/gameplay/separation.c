/* The cells suit the usual size of disc, and such a disc looks only at the nine cells round it. The
 * few that are much larger look as far as they need, and press on both sides of each overlap.
 *
 * Where discs are piled up, each looks at only some of them, so the cost stays bounded. */
#include "separation.h"

#include "base/wide.h"

#include <float.h>

/* Discs start to press on each other a little before they touch. */
#define REACH 1.15f

enum {
    MOST_IN_A_CELL = 8, /* Of the usual size. */
    MOST_SMALL_IN_A_CELL = 512
};

ce_result cei_separation_reserve(cei_separation *separation, const ce_allocator *allocator,
                                 size_t count) {
    CE_TRY(cei_point_table_reserve(&separation->table, allocator, count));
    CE_TRY(CE_RESERVE(allocator, &separation->discs, count));
    CE_TRY(CE_RESERVE(allocator, &separation->pressures, count));
    CE_TRY(CE_RESERVE(allocator, &separation->large, count));
    return CE_RESERVE(allocator, &separation->reaches, count + CEI_POINT_PADDING);
}

void cei_separation_free(cei_separation *separation, const ce_allocator *allocator) {
    cei_point_table_free(&separation->table, allocator);
    void *blocks[] = {separation->discs.items, separation->pressures.items,
                      separation->reaches.items, separation->large.items};
    for (size_t i = 0; i < CE_COUNT_OF(blocks); i++) ce_free(allocator, blocks[i]);
}

/* The largest radius that is not far above the mean. It is zero if no disc takes part. */
static float usual_radius(const cei_disc *discs, size_t count) {
    double sum = 0;
    size_t taking_part = 0;
    for (size_t i = 0; i < count; i++) {
        sum += discs[i].radius;
        taking_part += discs[i].radius > 0;
    }
    const float mean = taking_part ? (float)(sum / (double)taking_part) : 0;
    float usual = mean;
    for (size_t i = 0; i < count; i++) {
        const float radius = discs[i].radius <= 1.5f * mean ? discs[i].radius : 0;
        usual = CEI_GREATER(usual, radius);
    }
    return usual;
}

static uint32_t scramble(uint32_t number) {
    return number * UINT32_C(0x9E3779B1);
}

/* A tiny offset of its own for each disc, which parts those that are exactly on top of each other.
 * All are in one half of the plane, so that two discs never leave in the same direction. */
static ce_vec2 nudge_of(uint32_t index, float reach) {
    const float x = (float)(int)(scramble(index) >> 16) * (1.0f / 32768) - 1;
    return ce_vec2_scale((ce_vec2){x, 1.01f - x * x}, reach * 1e-6f);
}

/* How many of a cell's discs to look at, if they may be `smaller` times as small as is usual. */
static uint32_t most_in_a_cell(float smaller) {
    return (uint32_t)ce_clamp(1.5f * smaller * smaller, MOST_IN_A_CELL, MOST_SMALL_IN_A_CELL);
}

static CEI_INLINE cei_slot_run at_most(cei_slot_run run, uint32_t most, uint32_t index) {
    if (run.end - run.first <= most) return run;
    const uint32_t first = run.first + (scramble(index) >> 4) % (run.end - run.first - most + 1);
    return (cei_slot_run){first, first + most};
}

typedef struct four_pressures {
    cei_wide x, y, total, block_x, block_y;
} four_pressures;

static float sum_of(cei_wide wide) {
    return (CEI_LANE(wide, 0) + CEI_LANE(wide, 2)) + (CEI_LANE(wide, 1) + CEI_LANE(wide, 3));
}

static CEI_INLINE void press_run(const cei_separation *separation, uint32_t slot, cei_slot_run run,
                                 ce_vec2 facing, ce_vec2 nudge, four_pressures *sums) {
    static const float in_run[] = {FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX, 0, 0, 0, 0};
    const float *xs = separation->table.x.items, *ys = separation->table.y.items;
    const float *reaches = separation->reaches.items;
    const cei_wide zero = cei_wide_all(0);
    for (uint32_t at = run.first; at < run.end; at += CEI_LANES) {
        const cei_wide apart =
            cei_wide_subtract(cei_wide_all((float)((int)slot - (int)at)), cei_wide_of(0, 1, 2, 3));
        const cei_wide x =
            cei_wide_plus(cei_wide_subtract(cei_wide_all(xs[slot]), cei_wide_load(xs + at)), apart,
                          cei_wide_all(nudge.x));
        const cei_wide y =
            cei_wide_plus(cei_wide_subtract(cei_wide_all(ys[slot]), cei_wide_load(ys + at)), apart,
                          cei_wide_all(nudge.y));
        const cei_wide distance =
            cei_wide_root(cei_wide_plus(cei_wide_plus(cei_wide_all(1e-30f), x, x), y, y));
        const cei_wide reach =
            cei_wide_add(cei_wide_all(reaches[slot]), cei_wide_load(reaches + at));
        const cei_wide overlap =
            cei_wide_min(cei_wide_max(cei_wide_subtract(reach, distance), zero),
                         cei_wide_load(in_run + CEI_LANES - CEI_LESSER(run.end - at, CEI_LANES)));
        const cei_wide inverse = cei_wide_divide(cei_wide_all(1), distance);
        const cei_wide out_x = cei_wide_times(x, inverse), out_y = cei_wide_times(y, inverse);
        const cei_wide ahead = cei_wide_plus(cei_wide_times(out_x, cei_wide_all(-facing.x)), out_y,
                                             cei_wide_all(-facing.y));
        const cei_wide block = cei_wide_times(overlap, cei_wide_max(ahead, zero));
        *sums = (four_pressures){
            cei_wide_plus(sums->x, out_x, overlap), cei_wide_plus(sums->y, out_y, overlap),
            cei_wide_add(sums->total, overlap), cei_wide_plus(sums->block_x, out_x, block),
            cei_wide_plus(sums->block_y, out_y, block)};
    }
}

static cei_pressure press_usual(const cei_separation *separation, uint32_t slot, uint32_t index,
                                float usual) {
    const cei_point_table *table = &separation->table;
    const float reach = separation->reaches.items[slot];
    const ce_vec2 facing = separation->discs.items[index].facing, nudge = nudge_of(index, reach);
    const cei_wide zero = cei_wide_all(0);
    four_pressures sums = {zero, zero, zero, zero, zero};
    bool met_itself = false;
    const uint32_t most = 3 * most_in_a_cell(usual * REACH / reach);
    uint32_t bucket = table->buckets.items[index] - table->pitch - 1;
    for (int row = 0; row < 3; row++, bucket += table->pitch) {
        cei_slot_run runs[2];
        cei_point_runs(table, bucket & table->mask, 3, runs);
        for (int i = 0; i < 2 && (i == 0 || runs[1].end); i++) {
            const cei_slot_run run = at_most(runs[i], most, index);
            met_itself |= slot - run.first < run.end - run.first;
            press_run(separation, slot, run, facing, nudge, &sums);
        }
    }
    /* It overlaps itself wholly, in no direction. */
    const float total = sum_of(sums.total) - (met_itself ? 2 * reach : 0);
    return (cei_pressure){
        {sum_of(sums.x), sum_of(sums.y)}, total, {sum_of(sums.block_x), sum_of(sums.block_y)}};
}

static void add_overlap(cei_separation *separation, uint32_t index, ce_vec2 out, float overlap) {
    cei_pressure *pressure = &separation->pressures.items[index];
    const float ahead = -ce_vec2_dot(out, separation->discs.items[index].facing);
    pressure->push = ce_vec2_add(pressure->push, ce_vec2_scale(out, overlap));
    pressure->total += overlap;
    pressure->block =
        ce_vec2_add(pressure->block, ce_vec2_scale(out, overlap * CEI_GREATER(ahead, 0)));
}

/* The larger of two takes care of the pair. It gives way less, by the ratio of their areas. */
static void press_pair(cei_separation *separation, uint32_t index, uint32_t other) {
    const cei_disc *own = &separation->discs.items[index], *its = &separation->discs.items[other];
    ce_vec2 out = ce_vec2_subtract(own->position, its->position);
    const float reach = (own->radius + its->radius) * REACH, square = ce_vec2_dot(out, out);
    if (square >= reach * reach || its->radius > own->radius ||
        (its->radius == own->radius && other <= index))
        return;
    const float distance = cei_root(square);
    out = distance > 0 ? ce_vec2_scale(out, 1 / distance)
                       : ce_vec2_from_angle((float)(scramble(index + 3 * other) >> 20));
    const float ratio = its->radius / own->radius;
    add_overlap(separation, index, out, (reach - distance) * ratio * ratio);
    add_overlap(separation, other, ce_vec2_scale(out, -1), reach - distance);
}

static void press_large(cei_separation *separation, uint32_t index, uint32_t most) {
    const cei_point_table *table = &separation->table;
    const cei_disc *own = &separation->discs.items[index];
    const double reach = 2.0 * REACH * own->radius;
    const int left = cei_point_line(table, own->position.x - reach);
    const uint32_t width = (uint32_t)(cei_point_line(table, own->position.x + reach) - left) + 1;
    const int top = cei_point_line(table, own->position.y - reach);
    const int bottom = cei_point_line(table, own->position.y + reach);
    if ((double)width * (bottom - top + 1) > table->mask) {
        for (size_t slot = 0; slot < table->count; slot++)
            press_pair(separation, index, table->indexes.items[slot]);
        return;
    }
    for (int row = top; row <= bottom; row++) {
        cei_slot_run runs[2];
        cei_point_runs(table, cei_point_bucket(table, left, row), width, runs);
        for (int i = 0; i < 2; i++) {
            const cei_slot_run run = at_most(runs[i], width * most, index);
            /* Rows share buckets only if they are longer than the table's. */
            for (uint32_t slot = run.first; slot < run.end; slot++)
                if (width <= table->pitch / 2 || cei_point_line(table, table->y.items[slot]) == row)
                    press_pair(separation, index, table->indexes.items[slot]);
        }
    }
}

void cei_separation_measure(cei_separation *separation, size_t count) {
    const cei_disc *discs = separation->discs.items;
    cei_pressure *pressures = separation->pressures.items;
    memset(pressures, 0, count * sizeof *pressures);
    const float usual = usual_radius(discs, count);
    if (usual == 0) return;
    cei_point_table *table = &separation->table;
    cei_point_table_sort(table, &discs->position, count, sizeof *discs, 2 * REACH * usual);

    const uint32_t *indexes = table->indexes.items;
    float *reaches = separation->reaches.items;
    separation->large.count = 0;
    float smallest = usual;
    for (uint32_t slot = 0; slot < table->count; slot++) {
        const float radius = discs[indexes[slot]].radius;
        smallest = CEI_LESSER(smallest, radius);
        reaches[slot] = radius > usual ? -1e30f : radius * REACH;
        if (radius > usual) separation->large.items[separation->large.count++] = slot;
    }
    for (uint32_t slot = 0; slot < table->count; slot++)
        if (reaches[slot] > 0)
            pressures[indexes[slot]] = press_usual(separation, slot, indexes[slot], usual);
    for (size_t i = 0; i < separation->large.count; i++)
        press_large(separation, indexes[separation->large.items[i]],
                    most_in_a_cell(usual / smallest));
}
