/* How the agents of a crowd press on each other. */
#ifndef CEI_GAMEPLAY_SEPARATION_H
#define CEI_GAMEPLAY_SEPARATION_H

#include "point_table.h"

typedef struct cei_disc {
    ce_vec2 position; /* Not finite if it takes no part. */
    ce_vec2 facing;   /* Of length 1, or zero. */
    float radius;
} cei_disc;

/* Sums over the discs that overlap one, in pixels. */
typedef struct cei_pressure {
    ce_vec2 push;  /* Each overlap, along the way out of it. */
    ce_vec2 block; /* The same, with each weighted by how squarely it is ahead. */
    float total;   /* Each overlap. */
} cei_pressure;

/* All zero is an empty one. */
typedef struct cei_separation {
    CE_ARRAY(cei_disc) discs;         /* The caller fills these. */
    CE_ARRAY(cei_pressure) pressures; /* One for each disc. */
    CE_ARRAY(float) reaches;          /* By slot. */
    CE_ARRAY(uint32_t) large;         /* The slots of the discs that are much larger than most. */
    cei_point_table table;
} cei_separation;

/* Makes room for that many discs, so that measuring cannot fail. The discs and the pressures have
 * room for a whole number of fours. */
ce_result cei_separation_reserve(cei_separation *separation, const ce_allocator *allocator,
                                 size_t count);
void cei_separation_measure(cei_separation *separation, size_t count);
void cei_separation_free(cei_separation *separation, const ce_allocator *allocator);

#endif
