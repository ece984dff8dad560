/* Keeps stacks upright.
 *
 * Each contact gives a little, so a column bends like a spring, and one of 20 boxes would buckle.
 * But bodies that each lie flat on one other form a tree, and the impulses that make a tree move as
 * one follow directly, from the top down. Where none of them pulls or slips they are the exact
 * solution, and replace the solver's. So what should topple does. */
#ifndef CEI_PHYSICS_STACKS_H
#define CEI_PHYSICS_STACKS_H

#include "colours.h"

typedef struct cei_stacked cei_stacked;
typedef struct cei_support cei_support;

/* All zero is an empty one. */
typedef struct cei_stacks {
    CE_ARRAY(cei_stacked) members; /* Each comes after the one under it. */
    CE_ARRAY(cei_support) supports;
} cei_stacks;

ce_result cei_stacks_find(cei_stacks *stacks, const cei_contacts *contacts,
                          const cei_colours *colours, const cei_movers *movers,
                          const cei_bodies *bodies);
void cei_stacks_free(cei_stacks *stacks, const ce_allocator *allocator);

/* After each pass over the contacts. */
void cei_stacks_settle(const cei_stacks *stacks, const cei_movers *movers);

/* Once in a step. It moves each body a little towards lying exactly on the one under it. */
void cei_stacks_level(const cei_stacks *stacks, const cei_movers *movers);

#endif
