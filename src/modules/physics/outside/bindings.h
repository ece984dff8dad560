/* Where a world meets its nodes. A body is given by its slot, and a character by its stand-in's. */
#ifndef CEI_PHYSICS_BINDINGS_H
#define CEI_PHYSICS_BINDINGS_H

#include <ce/scene/scene_node.h>

#include "base/saved.h"
#include "modules/physics/character/characters.h"

typedef struct cei_binding cei_binding;

/* What a snapshot keeps of a binding. */
typedef struct cei_bond {
    uint32_t body;
    uint64_t body_handle;
    ce_scene *scene;
    ce_node node;
    cei_xy fresh, owed; /* Root motion of this update, and that which is due from earlier. */
    bool cut;
    bool at_rest; /* The node shows the end of `step`, the latest that moved the body. */
    uint64_t step;
} cei_bond;

/* All zero but for the first three is an empty one. */
typedef struct cei_bindings {
    const ce_allocator *allocator;
    const cei_space *space;
    const cei_character_set *characters;
    CE_ARRAY(cei_binding *) all; /* Those past `count` are spare, or NULL. */
    CE_ARRAY(cei_binding *) by_body;
    int64_t motion_lag_ns; /* How much earlier than its own time a step's root motion is from. */
    double motion_fed;     /* The share of this update's that steps have taken. */
} cei_bindings;

/* Once all have ended. */
void cei_bindings_free(cei_bindings *bindings);

/* The null node only ends the body's binding. */
ce_result cei_bindings_bind(cei_bindings *bindings, uint32_t body, ce_scene *scene, ce_node node);
ce_node cei_bindings_get_node(const cei_bindings *bindings, uint32_t body);

/* Whether the driver of a node is one of these. */
bool cei_bindings_has(const cei_bindings *bindings, void (*lost)(void *driver), const void *driver);

/* Hands its node back, if it has one. That fails only where the scene may not be changed. */
ce_result cei_bindings_end(cei_bindings *bindings, uint32_t body);
ce_result cei_bindings_end_all(cei_bindings *bindings);

/* The body has teleported. */
void cei_bindings_cut(cei_bindings *bindings, uint32_t body);

/* An update of `delta_ns` begins, and `ahead_ns` is already less by that. */
void cei_bindings_begin_update(cei_bindings *bindings, int64_t delta_ns);

/* Gives the step that is about to be taken its share of the root motion. */
void cei_bindings_feed(cei_bindings *bindings, int64_t delta_ns);

/* Gives the nodes their poses. */
ce_result cei_bindings_end_update(cei_bindings *bindings);

typedef struct cei_saved_bindings {
    CE_ARRAY(cei_bond) bonds;
    cei_saved_list scenes; /* These hold nothing. They say which scenes are still there. */
    int64_t motion_lag_ns;
} cei_saved_bindings;

ce_result cei_bindings_save(const cei_bindings *bindings, cei_saved_bindings *saved);
ce_result cei_bindings_prepare(cei_bindings *bindings, const cei_saved_bindings *saved);

/* Once the bodies are back, and the scenes that are among `all`. A node of another scene jumps to
 * its body, if it still exists. */
ce_result cei_bindings_restore(cei_bindings *bindings, const cei_saved_bindings *saved,
                               const cei_saved_list *all);
void cei_saved_bindings_free(cei_saved_bindings *saved, const ce_allocator *allocator);

#endif
