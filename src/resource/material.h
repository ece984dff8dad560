/* Materials in the resource table. A material is only a name for its current generation, which is a
 * resource of its own that never changes. Any thread may call all of it. */
#ifndef CEI_RESOURCE_MATERIAL_H
#define CEI_RESOURCE_MATERIAL_H

#include "resource/pipeline.h"

typedef struct cei_material {
    /* The handle of a generation that the material owns. A change may make it stale at any moment,
     * so a pin that fails as stale is tried again. */
    _Atomic uint64_t generation;
} cei_material;

typedef struct cei_generation {
    char label[CEI_NAME_SIZE];
    cei_resource *pipeline_entry; /* Pinned. Both are NULL for the built-in pipeline. */
    const cei_pipeline *pipeline; /* Of a proxy, its contract. */
    bool has_sampler;
    ce_sampler sampler;
    atomic_bool holds_assets; /* Until it is replaced, or its material is released. */
    size_t count;
    cei_setting settings[]; /* In the order of the contract. */
} cei_generation;

extern const cei_resource_type cei_material_type;
extern const cei_resource_type cei_generation_type;

ce_result cei_material_create(cei_table *table, const ce_material_desc *desc,
                              ce_material *material);
ce_result cei_material_set(cei_table *table, ce_material material, const ce_parameter *parameters,
                           size_t count);

#endif
