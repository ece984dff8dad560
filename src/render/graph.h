/* The order of a frame's passes, and which of its targets share memory. Pure. */
#ifndef CEI_RENDER_GRAPH_H
#define CEI_RENDER_GRAPH_H

#include <ce/adapter/provider.h>
#include <ce/target.h>

#include "base/memory.h"

enum {
    /* Targets are numbered from 0 in each frame. */
    CEI_SCREEN = CE_FRAME_TARGET_LIMIT,
    CEI_NO_STORAGE = CE_FRAME_TARGET_LIMIT
};

typedef struct cei_target_set {
    uint64_t words[CE_FRAME_TARGET_LIMIT / 64];
} cei_target_set;

static inline void cei_target_set_add(cei_target_set *set, size_t target) {
    set->words[target / 64] |= UINT64_C(1) << target % 64;
}

static inline bool cei_target_set_has(const cei_target_set *set, size_t target) {
    return set->words[target / 64] >> target % 64 & 1;
}

/* Neither has padding. */
typedef struct cei_graph_pass {
    cei_target_set reads;
    uint64_t writes;
} cei_graph_pass;

typedef struct cei_target_shape {
    int width, height;
    ce_pixel_format format;
} cei_target_shape;

typedef struct cei_graph {
    CE_ARRAY(cei_graph_pass) passes;
    CE_ARRAY(cei_target_shape) targets;
} cei_graph;

typedef struct cei_step {
    uint16_t pass;
    bool first_write;
} cei_step;

typedef struct cei_plan {
    CE_ARRAY(cei_step) steps;
    /* For each target. Those with the same number share memory, and numbers start at 0. */
    CE_ARRAY(uint16_t) storages;
} cei_plan;

typedef enum cei_graph_fault_kind {
    CEI_GRAPH_SOUND,
    CEI_GRAPH_UNWRITTEN, /* The pass reads the target, and none writes it. */
    CEI_GRAPH_CYCLE      /* The pass reads the target, which needs what the pass writes. */
} cei_graph_fault_kind;

typedef struct cei_graph_fault {
    cei_graph_fault_kind kind;
    size_t pass, target;
} cei_graph_fault;

/* `plan` has capacity for every pass and every target. */
cei_graph_fault cei_graph_compile(const cei_graph *graph, cei_plan *plan);

bool cei_graph_equal(const cei_graph *a, const cei_graph *b);

#endif
