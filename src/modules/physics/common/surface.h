/* What a collider or a piece of terrain is, apart from its shape. */
#ifndef CEI_PHYSICS_SURFACE_H
#define CEI_PHYSICS_SURFACE_H

#include <ce/physics/collider.h>

typedef struct cei_surface {
    ce_physics_material material;
    ce_physics_filter filter; /* Its categories are not zero. */
    bool sensor, one_way;
    bool one_sided; /* It is solid terrain, whose edges have ground behind them. */
    uint64_t user;
} cei_surface;

static inline ce_physics_filter cei_filter(ce_physics_filter given) {
    return (ce_physics_filter){given.categories ? given.categories : 1, given.ignores, given.group};
}

static inline bool cei_filters_match(ce_physics_filter a, ce_physics_filter b) {
    return a.group == b.group && a.categories == b.categories && a.ignores == b.ignores;
}

/* The density means nothing to a contact. */
static inline bool cei_materials_match(const ce_physics_material *a, const ce_physics_material *b) {
    return a->friction == b->friction && a->bounce == b->bounce &&
           a->surface_speed == b->surface_speed;
}

static inline bool cei_surfaces_match(const cei_surface *a, const cei_surface *b) {
    return a->sensor == b->sensor && a->one_way == b->one_way && a->one_sided == b->one_sided &&
           a->user == b->user && cei_filters_match(a->filter, b->filter) &&
           cei_materials_match(&a->material, &b->material);
}

#endif
