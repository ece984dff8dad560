/* Finds the items of a list that never changes by their boxes. */
#ifndef CEI_PHYSICS_CATALOG_H
#define CEI_PHYSICS_CATALOG_H

#include "modules/physics/geometry/tree.h"

typedef struct cei_catalog {
    cei_tree_box *boxes; /* The owner's. That of CEI_NO_BOX is never found. */
    size_t count;
    cei_tree tree; /* Empty for a short list, which is quicker to go through. */
} cei_catalog;

#define CEI_NO_BOX ((cei_tree_box){INFINITY, INFINITY, -INFINITY, -INFINITY})

/* Call it once the boxes are set. Free `tree.nodes.items` to end it. */
ce_result cei_catalog_finish(cei_catalog *catalog, const ce_allocator *allocator);

void cei_catalog_search(const cei_catalog *catalog, const cei_search *search, cei_visit_item visit,
                        void *self);

#endif
