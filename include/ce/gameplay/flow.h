/** @file
 * A flow field tells any number of agents which way leads to the nearest goal. Part of
 * ce::gameplay. Any threads may read a field at once, while none updates it. */
#ifndef CE_FLOW_H
#define CE_FLOW_H

#include <ce/gameplay/nav.h>

CE_EXTERN_C_BEGIN

typedef struct ce_flow ce_flow;

typedef struct ce_flow_desc {
    float radius; /**< Of the agents, as in ce_nav_path_desc. */
    /** How far from the goals the field reaches: pixels of walking, weighted by the cells' costs.
     * Zero means the whole grid. Set it on a large map, as an update costs the area in range. */
    float range;
} ce_flow_desc;

/** Creates a field that leads nowhere yet. `desc` may be NULL. */
ce_result ce_flow_create(ce_context *context, const ce_flow_desc *desc, ce_flow **flow);

/** NULL does nothing. */
void ce_flow_destroy(ce_flow *flow);

/** Works out the field for the grid as it is now. Call it again when goals or walls have moved. A
 * goal in a gap that is too narrow for the agents draws them to the gap's mouths, if those are
 * within 16 cells. A goal inside a wall is ignored. One that is not finite is ignored and reported
 * as a problem. The field keeps no pointer to `nav`. A failure leaves it as it was. */
ce_result ce_flow_update(ce_flow *flow, ce_nav *nav, const ce_vec2 *goals, size_t count);

/** The way to go from `position`, at any angle and with a length of 1. It is zero exactly at a
 * goal, and where no goal is in reach. */
ce_vec2 ce_flow_get_direction(const ce_flow *flow, ce_vec2 position);

/** The cost of the way from the cell at `position` to the nearest goal, as in `range`. It is an
 * estimate that tends to be a few percent high. It is INFINITY where no goal is in reach. */
float ce_flow_get_distance(const ce_flow *flow, ce_vec2 position);

/** The field, for a snapshot. You do not need it if every step updates the field before using it.
 */
ce_snapshot_part ce_snapshot_of_flow(ce_flow *flow);

CE_EXTERN_C_END

#endif
