/** @file
 * A flow field tells any number of agents which way leads to the nearest goal. Part of
 * ce::gameplay. Several threads may read a field at once, as long as none is updating it. */
#ifndef CE_FLOW_H
#define CE_FLOW_H

#include <ce/gameplay/nav.h>

CE_EXTERN_C_BEGIN

typedef struct ce_flow ce_flow;

typedef struct ce_flow_desc {
    float radius; /**< The radius of the agents, as in ce_nav_path_desc. */
    /** How far from the goals the field reaches, as a walking distance in pixels that is weighted
     * by the cells' costs. Zero means the whole grid. Set it on a large map, because the time of an
     * update grows with the area in range. */
    float range;
} ce_flow_desc;

/** Creates a flow field, which has no goals until you update it. `desc` may be NULL. */
ce_result ce_flow_create(ce_context *context, const ce_flow_desc *desc, ce_flow **flow);

/** Destroys a flow field. Does nothing for NULL. */
void ce_flow_destroy(ce_flow *flow);

/** Computes the way to the nearest of `goals` from each cell of the grid as it is now. Call it
 * again when goals or walls have moved. A goal in a gap that is too narrow for the agents leads
 * them to the gap's entrances, if those are within 16 cells. A goal inside a wall is ignored. One
 * that is not finite is ignored and reported as a problem. The field keeps no pointer to `nav`. If
 * the call fails, the field stays as it was. */
ce_result ce_flow_update(ce_flow *flow, ce_nav *nav, const ce_vec2 *goals, size_t count);

/** Returns the direction to go from `position`, at any angle and with a length of 1. Returns zero
 * exactly at a goal, and where no goal is in reach. */
ce_vec2 ce_flow_get_direction(const ce_flow *flow, ce_vec2 position);

/** Returns the walking distance from the cell at `position` to the nearest goal, weighted by the
 * cells' costs. It is an estimate that tends to be a few percent high. It is INFINITY where no goal
 * is in reach. */
float ce_flow_get_distance(const ce_flow *flow, ce_vec2 position);

/** Returns the snapshot part that holds the flow field. You do not need it if every step updates
 * the field before using it. */
ce_snapshot_part ce_snapshot_of_flow(ce_flow *flow);

CE_EXTERN_C_END

#endif
