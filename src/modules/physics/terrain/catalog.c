#include "catalog.h"

enum {
    SHORT_LIST = 64
};

ce_result cei_catalog_finish(cei_catalog *catalog, const ce_allocator *allocator) {
    if (catalog->count <= SHORT_LIST) return CE_OK;
    CE_TRY(cei_tree_reserve(&catalog->tree, allocator, catalog->count));
    for (uint32_t i = 0; i < catalog->count; i++) {
        const cei_tree_box box = catalog->boxes[i];
        if (box.left <= box.right) cei_tree_insert(&catalog->tree, i, box, (cei_sieve){0});
    }
    return CE_OK;
}

void cei_catalog_search(const cei_catalog *catalog, const cei_search *search, cei_visit_item visit,
                        void *self) {
    if (catalog->count <= SHORT_LIST) {
        cei_boxes_search(catalog->boxes, catalog->count, search, visit, self);
    } else {
        cei_tree_search(&catalog->tree, search, visit, self);
    }
}
