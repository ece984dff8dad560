/* Works out a flow field. */
#ifndef CEI_GAMEPLAY_MARCH_H
#define CEI_GAMEPLAY_MARCH_H

#include "field.h"
#include "goals.h"

/* Working memory. All zero is an empty one. */
typedef struct cei_marcher {
    CE_ARRAY(struct cei_march_spot) spots;
    CE_ARRAY(uint32_t) links;
    CE_ARRAY(struct cei_march_bucket) buckets;
} cei_marcher;

/* `desc` is checked. A failure changes nothing. */
ce_result cei_march(cei_marcher *marcher, const ce_allocator *allocator, const cei_nav_cells *cells,
                    const ce_flow_desc *desc, const cei_goal *goals, size_t count,
                    cei_field *field);

void cei_marcher_free(cei_marcher *marcher, const ce_allocator *allocator);

#endif
