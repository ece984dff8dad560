/* What draw.c hands to record.c. */
#ifndef CEI_SCENE_RECORD_H
#define CEI_SCENE_RECORD_H

#include "state.h"

typedef struct cei_extraction {
    const ce_scene *scene;
    cei_node_drawing drawing; /* What all nodes share of it. */
    cei_aabb seen;
    bool culled;
    size_t first; /* Of the visible nodes, that which a recording counts from. */
} cei_extraction;

/* Sorts the visible nodes and draws them. It adds those that it shared out to `parallel`. */
ce_result cei_scene_record(ce_scene *scene, ce_pass *pass, cei_extraction *work,
                           size_t parallel_from, size_t *parallel);

#endif
