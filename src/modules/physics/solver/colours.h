/* Sorts contacts into colours. No two of one colour share a dynamic body, so a colour can be solved
 * in any order, by any number of lanes and threads, with the same result. */
#ifndef CEI_PHYSICS_COLOURS_H
#define CEI_PHYSICS_COLOURS_H

#include "rows.h"

enum {
    CEI_COLOURS = 32 /* Contacts that find none of these free come last, with a row each. */
};

/* All zero is an empty one. */
typedef struct cei_colours {
    CE_ARRAY(cei_rows) rows;
    size_t starts[CEI_COLOURS + 2]; /* Of each colour's rows, then the rest's, and then the end. */
    CE_ARRAY(uint32_t) taken;       /* For each mover, a bit for each colour that it is in. */
    CE_ARRAY(uint32_t) lanes;       /* For each acting contact, its lane among all the rows. */
} cei_colours;

/* Gives the rows their places and pairs. The movers have their lightness. */
ce_result cei_colours_sort(cei_colours *colours, cei_contacts *contacts, const cei_movers *movers);
void cei_colours_free(cei_colours *colours, const ce_allocator *allocator);

static inline cei_row cei_colours_row_of(const cei_colours *colours, size_t acting) {
    const uint32_t lane = colours->lanes.items[acting];
    return (cei_row){&colours->rows.items[lane / CEI_LANES], (int)(lane % CEI_LANES)};
}

#endif
