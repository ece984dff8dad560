/* How a draw is shaded: its material's pipeline, with every parameter resolved. */
#ifndef CEI_RENDER_SHADING_H
#define CEI_RENDER_SHADING_H

#include <ce/target.h>

#include "render/setup.h"

/* It lasts as long as the frame. */
typedef struct cei_shading {
    const ce_pipeline_view *pipeline; /* NULL is the built-in one. */
    const ce_sampler *sampler;        /* NULL is the texture's own. */
    uint32_t missing;                 /* A bit for each parameter that nothing gave. */
    uint32_t row;                     /* The first of `rows`, or zero. */
    const ce_row *rows;               /* The packed values. */
    ce_value values[];
} cei_shading;

/* What one thread knows of the handles that it has met in a pass. */
typedef struct cei_resolver {
    const cei_writing *writing;
    const cei_pass_setup *setup;
    cei_recorder *recorder;
    uint64_t stamp;
    CE_ARRAY(cei_texture *) reads; /* Targets. */
    const cei_shading *last;       /* Of a draw with parameters of its own. */
    const ce_row *last_rows;       /* The same for packed ones, */
    uint32_t last_row;             /* with their number */
    uint32_t last_row_count;       /* and their count. */
} cei_resolver;

/* `resolver` is zeroed, or was used before. */
void cei_resolver_begin(cei_resolver *resolver, const cei_writing *writing,
                        const cei_pass_setup *setup, cei_recorder *recorder);

/* Checks that the pass may read `texture`, and notes it if it is a target. */
ce_result cei_resolver_read(cei_resolver *resolver, const ce_texture_view *texture);

typedef struct cei_shading_request {
    ce_pipeline_kind kind;
    ce_material material;
    const cei_resource *fallback; /* A pinned material for when that is null, or NULL. */
    const ce_parameter *parameters;
    size_t parameter_count;
    bool partial;   /* Parameters may be missing. */
    ce_blend blend; /* Any but CE_BLEND_ALPHA takes the place of the pipeline's. */
} cei_shading_request;

/* Pins all that it needs, and checks it against the pass. `shading` is NULL with no material. */
ce_result cei_shading_resolve(cei_resolver *resolver, const cei_shading_request *request,
                              const cei_shading **shading, ce_blend *blend);

/* Whether the parameters, which have been checked, are all packed ones of the shading's pipeline.
 */
bool cei_shading_packs(const cei_shading *shading, const ce_parameter *parameters, size_t count);

/* The packed word that `given` replaces, or -1 unless it is a float that leaves nothing missing. */
int cei_shading_find_float(const cei_shading *shading, const ce_parameter *given);

/* The short way for a draw's own values. It gives the first of new packed rows, or zero if the
 * parameters are not all packed, or are wrong in any way. */
ce_result cei_shading_vary(cei_resolver *resolver, const cei_shading *shading,
                           const ce_parameter *parameters, size_t count, uint32_t *row);

#endif
