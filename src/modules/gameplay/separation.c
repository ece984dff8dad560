/* The cells suit the usual size of disc, and such a disc looks only at the cells round it. Four
 * that are side by side do so together, one in each lane. The few that are much larger look as far
 * as they need, and press on both sides of each overlap.
 *
 * Where discs are piled up, each looks at only some of them, so the cost stays bounded. */
#include "separation.h"

#include "four_vectors.h"

/* Discs start to press on each other a little before they touch. */
#define REACH 1.15f

enum {
    MOST_IN_A_CELL = 8, /* Of the usual size. */
    MOST_SMALL_IN_A_CELL = 512,
    /* The cells that a group may lie in. With one more at each end they fit in the shortest row
     * that a table has, so a group meets no disc twice. */
    GROUP_CELLS = 7
};

ce_result cei_separation_reserve(cei_separation *separation, const ce_allocator *allocator,
                                 size_t count) {
    CE_TRY(cei_point_table_reserve(&separation->table, allocator, count));
    CE_TRY(CE_RESERVE(allocator, &separation->discs, count + CEI_LANES));
    CE_TRY(CE_RESERVE(allocator, &separation->pressures, count + CEI_LANES));
    CE_TRY(CE_RESERVE(allocator, &separation->large, count));
    return CE_RESERVE(allocator, &separation->reaches, count + CEI_LANES);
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
static cei_four nudges_of(const uint32_t index[CEI_LANES], cei_wide reach) {
    float turns[CEI_LANES];
    for (int i = 0; i < CEI_LANES; i++) turns[i] = (float)(int)(scramble(index[i]) >> 16);
    const cei_wide x =
        cei_wide_plus(cei_wide_all(-1), cei_wide_load(turns), cei_wide_all(1.0f / 32768));
    return cei_four_scale(
        (cei_four){x, cei_wide_minus(cei_wide_all(1.01f), x, x)},
        cei_wide_times(cei_wide_max(reach, cei_wide_all(0)), cei_wide_all(1e-6f)));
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

/* The discs of four slots in a row, and the pressures on them so far. */
typedef struct disc_group {
    uint32_t slot;
    cei_four position, behind, nudge;
    cei_wide reach;
    cei_four push, block;
    cei_wide total;
} disc_group;

/* Only a disc of the group's own row can be exactly on top of one of them. */
static CEI_INLINE void press_run(const cei_separation *separation, disc_group *group,
                                 cei_slot_run run, bool is_own_row) {
    const float *xs = separation->table.x.items, *ys = separation->table.y.items;
    const float *reaches = separation->reaches.items;
    const cei_wide zero = cei_wide_all(0), one = cei_wide_all(1);
    cei_wide apart = cei_wide_add(cei_wide_all((float)((int)group->slot - (int)run.first)),
                                  cei_wide_of(0, 1, 2, 3));
    for (size_t at = run.first; at < run.end; at++) {
        cei_four out = {cei_wide_subtract(group->position.x, cei_wide_all(xs[at])),
                        cei_wide_subtract(group->position.y, cei_wide_all(ys[at]))};
        if (is_own_row) out = cei_four_plus(out, group->nudge, apart);
        apart = cei_wide_subtract(apart, one);
        const cei_wide distance =
            cei_wide_root(cei_wide_add(cei_four_dot(out, out), cei_wide_all(1e-30f)));
        const cei_wide reach = cei_wide_add(group->reach, cei_wide_all(reaches[at]));
        const cei_wide overlap = cei_wide_max(cei_wide_subtract(reach, distance), zero);
        const cei_wide inverse = cei_wide_divide(one, distance);
        const cei_wide ahead = cei_wide_max(cei_four_dot(out, group->behind), zero);
        const cei_four push = cei_four_scale(out, cei_wide_times(overlap, inverse));
        group->total = cei_wide_add(group->total, overlap);
        group->push = cei_four_add(group->push, push);
        group->block = cei_four_plus(group->block, push, cei_wide_times(ahead, inverse));
    }
}

/* Measures the usual discs among up to four from `slot` on, and returns how many slots it took. */
static uint32_t press_group(cei_separation *separation, uint32_t slot, float usual) {
    const cei_point_table *table = &separation->table;
    const uint32_t *indexes = table->indexes.items + slot, *buckets = table->buckets.items;
    const float *reaches = separation->reaches.items + slot;
    const uint32_t first = buckets[indexes[0]];
    const uint32_t end = table->starts.items[CEI_LESSER(first + GROUP_CELLS, table->mask + 1)];
    const uint32_t count = CEI_LESSER(end - slot, CEI_LANES);
    uint32_t index[CEI_LANES];
    float smallest = usual * REACH;
    for (uint32_t i = 0; i < CEI_LANES; i++) {
        const uint32_t lane = CEI_LESSER(i, count - 1);
        index[i] = indexes[lane];
        smallest = CEI_LESSER(smallest, fabsf(reaches[lane]));
    }
    const cei_disc *discs = separation->discs.items;
    const cei_wide_square own =
        cei_four_gather(&discs[index[0]], &discs[index[1]], &discs[index[2]], &discs[index[3]]);
    const cei_wide zero = cei_wide_all(0), reach = cei_wide_load(reaches);
    disc_group group = {
        slot,
        {own.rows[0], own.rows[1]},
        {cei_wide_subtract(zero, own.rows[2]), cei_wide_subtract(zero, own.rows[3])},
        nudges_of(index, reach),
        reach,
        {zero, zero},
        {zero, zero},
        zero};

    const uint32_t width = buckets[index[CEI_LANES - 1]] - first + 3;
    const uint32_t most = width * most_in_a_cell(usual * REACH / smallest);
    cei_slot_run met = {0, 0}; /* The slots that it met in its own row. */
    uint32_t bucket = first - table->pitch - 1;
    for (int row = -1; row <= 1; row++, bucket += table->pitch) {
        cei_slot_run runs[2];
        cei_point_runs(table, bucket & table->mask, width, runs);
        for (int i = 0; i < 2 && (i == 0 || runs[1].end); i++) {
            const cei_slot_run run = at_most(runs[i], most, index[0]);
            if (row == 0) {
                press_run(separation, &group, run, true);
                if (run.first < slot + count && run.end > slot) met = run;
            } else {
                press_run(separation, &group, run, false);
            }
        }
    }

    const cei_wide_square sums =
        cei_wide_transpose(group.push.x, group.push.y, group.block.x, group.block.y);
    float totals[CEI_LANES];
    cei_wide_store(totals, group.total);
    for (uint32_t i = 0; i < count; i++) {
        cei_pressure *pressure = &separation->pressures.items[index[i]];
        cei_wide_store(pressure, sums.rows[i]);
        /* It overlaps itself wholly, in no direction. */
        const bool met_itself = slot + i - met.first < met.end - met.first && reaches[i] > 0;
        pressure->total = totals[i] - (met_itself ? 2 * reaches[i] : 0);
    }
    return count;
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
    memset(pressures, 0, (count + CEI_LANES) * sizeof *pressures);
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
    memset(reaches + table->count, 0, CEI_LANES * sizeof *reaches);
    for (uint32_t slot = 0; slot < table->count;) slot += press_group(separation, slot, usual);
    for (size_t i = 0; i < separation->large.count; i++)
        press_large(separation, indexes[separation->large.items[i]],
                    most_in_a_cell(usual / smallest));
}
