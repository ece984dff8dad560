#include "colours.h"

#define UNSORTED UINT32_MAX

static void take(uint32_t *taken, const uint32_t writes[2], uint32_t colour) {
    taken[writes[0]] |= UINT32_C(1) << colour;
    taken[writes[1]] |= UINT32_C(1) << colour;
    taken[0] = 0;
}

static void find_writes(const cei_acting *acting, const cei_movers *movers, uint32_t writes[2]) {
    for (int side = 0; side < 2; side++)
        writes[side] =
            cei_mover_is_dynamic(movers, acting->places[side]) ? acting->places[side] : 0;
}

/* Contacts with what does not give way are solved last, so that they have the last word. */
static uint32_t find_free(const uint32_t *taken, const uint32_t writes[2]) {
    const uint32_t used = taken[writes[0]] | taken[writes[1]];
    for (uint32_t i = 0; i < CEI_COLOURS; i++) {
        const uint32_t colour = writes[0] && writes[1] ? i : CEI_COLOURS - 1 - i;
        if (!(used >> colour & 1)) return colour;
    }
    return CEI_COLOURS;
}

/* A contact keeps its colour if it can, since a new order would stir a pile. This leaves each one's
 * colour in `lanes`. */
static void choose(cei_colours *colours, cei_contacts *contacts, const cei_movers *movers,
                   size_t counts[CEI_COLOURS + 1]) {
    uint32_t *taken = colours->taken.items, *chosen = colours->lanes.items, writes[2];
    memset(taken, 0, movers->count * sizeof *taken);
    for (size_t i = 0; i < contacts->acting.count; i++) {
        const cei_acting *acting = &contacts->acting.items[i];
        const uint32_t colour = contacts->pairs.items[acting->pair].colour - 1u;
        find_writes(acting, movers, writes);
        const bool keeps =
            colour < CEI_COLOURS && !((taken[writes[0]] | taken[writes[1]]) >> colour & 1);
        chosen[i] = keeps ? colour : UNSORTED;
        if (keeps) take(taken, writes, colour);
    }
    for (size_t i = 0; i < contacts->acting.count; i++) {
        if (chosen[i] == UNSORTED) {
            const cei_acting *acting = &contacts->acting.items[i];
            find_writes(acting, movers, writes);
            chosen[i] = find_free(taken, writes);
            if (chosen[i] < CEI_COLOURS) take(taken, writes, chosen[i]);
            contacts->pairs.items[acting->pair].colour = (uint8_t)(chosen[i] + 1);
        }
        counts[chosen[i]]++;
    }
}

static void clear_lanes(cei_rows *row) {
    memset(row->places, 0, sizeof row->places);
    memset(row->writes, 0, sizeof row->writes);
    memset(row->pairs, 0, sizeof row->pairs);
}

ce_result cei_colours_sort(cei_colours *colours, cei_contacts *contacts, const cei_movers *movers) {
    CE_TRY(CE_RESERVE(contacts->allocator, &colours->taken, movers->count));
    CE_TRY(CE_RESERVE(contacts->allocator, &colours->lanes, contacts->acting.count));
    size_t counts[CEI_COLOURS + 1] = {0}, next[CEI_COLOURS + 1], rows = 0;
    choose(colours, contacts, movers, counts);
    for (size_t colour = 0; colour <= CEI_COLOURS; colour++) {
        colours->starts[colour] = rows;
        next[colour] = rows * CEI_LANES;
        rows +=
            colour < CEI_COLOURS ? (counts[colour] + CEI_LANES - 1) / CEI_LANES : counts[colour];
    }
    CE_TRY(CE_RESERVE(contacts->allocator, &colours->rows, rows));
    colours->starts[CEI_COLOURS + 1] = colours->rows.count = rows;

    for (size_t colour = 0; colour < CEI_COLOURS; colour++)
        if (counts[colour]) clear_lanes(&colours->rows.items[colours->starts[colour + 1] - 1]);
    for (size_t i = colours->starts[CEI_COLOURS]; i < rows; i++)
        clear_lanes(&colours->rows.items[i]);
    for (size_t i = 0; i < contacts->acting.count; i++) {
        const cei_acting *acting = &contacts->acting.items[i];
        const uint32_t colour = colours->lanes.items[i];
        colours->lanes.items[i] = (uint32_t)next[colour];
        next[colour] += colour < CEI_COLOURS ? 1 : CEI_LANES;
        const cei_row row = cei_colours_row_of(colours, i);
        uint32_t writes[2];
        find_writes(acting, movers, writes);
        row.rows->pairs[row.lane] = acting->pair;
        for (int side = 0; side < 2; side++) {
            row.rows->places[side][row.lane] = acting->places[side];
            row.rows->writes[side][row.lane] = writes[side];
        }
    }
    return CE_OK;
}

void cei_colours_free(cei_colours *colours, const ce_allocator *allocator) {
    ce_free(allocator, colours->rows.items);
    ce_free(allocator, colours->taken.items);
    ce_free(allocator, colours->lanes.items);
}
