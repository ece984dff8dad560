/* Where a world meets its nodes. */
#ifndef CEI_PHYSICS_BINDING_H
#define CEI_PHYSICS_BINDING_H

#include "world.h"

/* An update of `delta_ns` begins, and `ahead_ns` is already less by that. */
void cei_bindings_begin_update(ce_physics *world, int64_t delta_ns);

/* Gives the step that is about to be taken its share of the root motion. */
void cei_bindings_feed(ce_physics *world, int64_t delta_ns);

/* Gives the nodes their poses. */
ce_result cei_bindings_end_update(ce_physics *world);

/* The body has teleported. */
void cei_binding_cut(cei_body *body);

/* Hands its node back, if it has one. That fails only where the scene may not be changed. */
ce_result cei_binding_end(cei_body *body);
ce_result cei_bindings_end_all(ce_physics *world);

#endif
