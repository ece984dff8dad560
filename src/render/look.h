/* How a draw is shaded: its material's pipeline, with every parameter resolved. */
#ifndef CEI_RENDER_LOOK_H
#define CEI_RENDER_LOOK_H

#include "render/pass.h"

typedef struct cei_look {
    const ce_pipeline_view *pipeline; /* NULL is the built-in one. */
    const ce_sampler *sampler;        /* NULL is the texture's own. */
    ce_value values[];
} cei_look;

/* What a draw says of its look. */
typedef struct cei_look_request {
    ce_pipeline_kind kind;
    ce_material material;
    const cei_resource *fallback; /* A pinned material for when that is null, or NULL. */
    const ce_parameter *parameters;
    size_t parameter_count;
} cei_look_request;

/* Pins and checks all that the look needs. It sets the pipeline, the values, the blend and the
 * topology of `state`, and `sampler` to the material's or NULL. */
ce_result cei_look_resolve(ce_pass *pass, const cei_look_request *request, ce_batch_state *state,
                           const ce_sampler **sampler);

/* Checks a state, with its pipeline, blend and topology, against the pass. */
ce_result cei_look_check_constraints(const ce_pass *pass, const ce_batch_state *state);

#endif
