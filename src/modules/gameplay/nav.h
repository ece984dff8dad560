/* What a navigation grid holds. */
#ifndef CEI_GAMEPLAY_NAV_H
#define CEI_GAMEPLAY_NAV_H

#include "layer.h"
#include "search.h"

#include <ce/context.h>
#include <ce/service.h>

#include "base/saved.h"

typedef struct cei_waypoint {
    ce_vec2 at;
    double cost; /* From the start of the path. */
} cei_waypoint;

struct ce_nav {
    ce_context *context;
    const ce_allocator *allocator;
    ce_cleanup cleanup;
    cei_nav_cells cells;
    cei_nav_layer *layer; /* NULL if the game fills it. */

    cei_saved *snapshots;
    uint64_t edits;   /* Counts up, even across a restore. */
    uint64_t version; /* The edit that left the cells as they are. */

    cei_searcher searcher;
    CE_ARRAY(cei_waypoint) waypoints;
};

/* Brings the cells up to date with the map. It fails only as ce_report_problem() does. */
static inline ce_result cei_nav_refresh(ce_nav *nav) {
    const ce_result result = nav->layer ? cei_nav_layer_follow(nav->layer, &nav->cells) : CE_OK;
    return result == CE_OK ? CE_OK : ce_report_problem(nav->context, result);
}

#endif
