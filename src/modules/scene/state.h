/* What a scene holds. Nodes are slots of one array and link by number. Slot 0 is the parent of the
 * top nodes, and as a child or a sibling it means none. */
#ifndef CEI_SCENE_STATE_H
#define CEI_SCENE_STATE_H

#include "content.h"
#include "holds.h"
#include "quadtree.h"
#include "sharing.h"

#include <ce/context.h>
#include <ce/proxy.h>
#include <ce/scene.h>
#include <ce/service.h>

#include "base/check.h"
#include "base/latch.h"
#include "base/saved.h"
#include "base/slot_table.h"

/* A node's three poses, within its parent or in the world. */
typedef struct cei_poses {
    ce_pose now;      /* What the game reads. */
    ce_pose shown;    /* What is drawn. */
    ce_pose previous; /* What playback glides from. */
} cei_poses;

/* What follows from a node and its ancestors. */
typedef struct cei_resolved {
    cei_poses poses;
    ce_vec2 rounding; /* What snapping took from the shown position. */
    int layer;
    float sort_y;
    uint64_t sort_group; /* The serial of the node that gives `sort_y`, or zero. */
    bool hidden, jumped;
} cei_resolved;

typedef struct cei_scene_node {
    uint64_t handle;
    cei_content content;
    cei_resolved world;
    uint64_t serial; /* Counts creations, from 1. Zero in a free slot. */
    ce_node_order order;
    bool needs_owner; /* As its content says, here where sorting reads anyway. */

    /* Previous poses are kept within the parent, so a node that appears or teleports on a moving
     * parent still glides with that. While it is driven, positions and rotations are the world's.
     */
    cei_poses local;
    bool hidden, driven;
    bool jumped; /* It appeared or teleported in this step. */
    bool stale;  /* `world` is out of date. Then so is that of every descendant. */

    /* Whether the slot is in the scene's list of that name. These outlast a node. */
    bool changed, unplaced;

    uint32_t parent, first_child;
    uint32_t next;     /* A sibling. */
    uint32_t previous; /* The first child's is the last. */
    uint32_t way_down; /* Scratch, for resolving. */
    char *name;
    void *user;
    struct cei_animator *animator;
    void (*lost)(void *driver); /* These two are as in ce_drive. */
    void *driver;
} cei_scene_node;

typedef CE_ARRAY(uint32_t) cei_slot_list;

typedef struct cei_order_item {
    uint64_t key;
    uint32_t place;
} cei_order_item;

/* The words of a node's place in the order, from the least to the most significant. */
typedef struct cei_order_key {
    uint64_t words[4];
    uint32_t slot;
} cei_order_key;

/* A sprite that sorts among the nodes, such as a tile. */
typedef struct cei_sorted_sprite {
    ce_sprite sprite;
    int layer;
    float sort_y;
} cei_sorted_sprite;

typedef struct cei_map_use {
    ce_map_instance *instance;
    size_t contents; /* With those that only snapshots keep. */
    size_t nodes;
} cei_map_use;

typedef struct cei_travel_request {
    ce_node node;
    ce_vec2 travel;
} cei_travel_request;

struct ce_scene {
    ce_context *context;
    const ce_allocator *allocator;
    const void *thread; /* Simulation's. */
    float snap;
    ce_service services[6];
    ce_cleanup cleanup;
    cei_latch latch;
    cei_holds holds;
    uint64_t clip_revisions; /* The context's count, when the clips were last looked at. */
    uint64_t clip_remakes;
    cei_saved *snapshots;
    cei_hash_table shared; /* The users of names and of contents' data that snapshots have had. */
    ce_view view;
    ce_tick tick; /* Of this update. */
    bool by_hand, paused;
    bool frozen; /* The game clock stands still in this update. */
    bool drawing, calling_movers;

    CEI_SLOT_TABLE(cei_scene_node) nodes;
    uint64_t serials;

    /* Each has room for every slot, so that no change of a node can fail half way. */
    cei_slot_list changed;  /* In this step. */
    cei_slot_list unplaced; /* Their boxes in the index are out of date. */
    cei_slot_list visible;

    cei_quadtree index;
    CE_ARRAY(cei_order_key) order_keys;
    CE_ARRAY(cei_order_item) order_items;
    size_t needing_owner; /* Of the visible nodes. */
    cei_sharing sharing[CE_SCENE_VIEWER_LIMIT];

    CE_ARRAY(cei_map_use) maps;
    CE_ARRAY(cei_sorted_sprite) pieces;
    const cei_order_item *piece_order; /* Their depths and places, within `order_items`. */

    ce_follower *followers;
    ce_animation *animations;
    CE_ARRAY(struct cei_animator *) playing;
    struct cei_animator *spare_animators;
    CE_ARRAY(ce_animation_event) events;
    CE_ARRAY(cei_travel_request) requests;
};

/* tree.c. Pointers to nodes last until one is created. */

/* NULL for any handle but a live one. */
static inline cei_scene_node *cei_node_of(const ce_scene *scene, ce_node handle) {
    return CEI_SLOT_FIND(&scene->nodes, handle.id);
}

/* These two explain a bad scene or handle, and the second also a bad time for a change. */
ce_result cei_node_read(const ce_scene *scene, ce_node handle, cei_scene_node **node);
ce_result cei_node_edit(const ce_scene *scene, ce_node handle, cei_scene_node **node);

static inline ce_node cei_node_handle(const ce_scene *scene, uint32_t slot) {
    return (ce_node){slot ? scene->nodes.items[slot].handle : 0};
}

static inline uint32_t cei_node_slot(const ce_scene *scene, const cei_scene_node *node) {
    return (uint32_t)(node - scene->nodes.items);
}

static inline const char *cei_node_label(const cei_scene_node *node) {
    return node->name ? node->name : "unnamed";
}

/* Nodes that are drawn together lie far apart in memory, so a walk over a list of them fetches
 * ahead. These are the bytes that it will read. */
static inline void cei_node_fetch_ahead(const ce_scene *scene, const uint32_t *slots, size_t at,
                                        size_t end, size_t from, size_t to) {
    if (at + 12 >= end) return;
    const char *node = (const char *)&scene->nodes.items[slots[at + 12]];
    for (; from < to; from += 64) CEI_FETCH_AHEAD(node + from);
    CEI_FETCH_AHEAD(node + to - 1);
}

/* The slot after `at` in a walk of `root`, parents first, or zero at the end. */
uint32_t cei_node_walk(const ce_scene *scene, uint32_t root, uint32_t at, bool descend);

/* Frees what the node owns. */
void cei_node_empty(ce_scene *scene, cei_scene_node *node);

/* resolve.c */

/* Call it after changing anything that `world` follows from. */
void cei_node_touch(ce_scene *scene, cei_scene_node *node);
void cei_node_unplace(ce_scene *scene, cei_scene_node *node);
const cei_resolved *cei_node_resolve(ce_scene *scene, cei_scene_node *node);
void cei_scene_resolve(ce_scene *scene);

/* Starts a step: shown poses become previous ones. */
void cei_scene_remember(ce_scene *scene);

/* place.c */

/* Sets the pose within the parent, unchecked. */
void cei_node_put(ce_scene *scene, cei_scene_node *node, ce_pose pose);

/* The local poses that would leave the node where it is within `parent`. */
cei_poses cei_node_rebase(ce_scene *scene, cei_scene_node *node, cei_scene_node *parent,
                          bool driven);

/* scene.c */
ce_result cei_scene_check_edit(const ce_scene *scene);

/* For the failure of a setter, which it returns. It reports a bad value as a problem, and latches
 * anything else. `scene` may be NULL. */
CEI_COLD ce_result cei_scene_keep(ce_scene *scene, ce_result failure);

/* CE_TRY for a setter. */
#define CEI_SCENE_TRY(scene, call)                                                           \
    do {                                                                                     \
        const ce_result tried_ = (call);                                                     \
        if (tried_ != CE_OK) return cei_scene_keep(scene, cei_blame_call(__func__, tried_)); \
    } while (0)

/* content.c: measures again what shows an asset that has changed. */
ce_result cei_contents_follow(ce_scene *scene);

/* Adds a user to a block that nodes and snapshots share, and takes one away. That frees it, unless
 * it has others. It may be NULL. Sharing what has been shared before cannot fail. */
ce_result cei_block_share(ce_scene *scene, const void *block);
void cei_block_free(ce_scene *scene, void *block);

/* order.c */

/* Rises with the layer, and then with y. */
uint64_t cei_depth(int layer, float sort_y);

/* Sorts `visible`, and sets `needing_owner` and `piece_order`. */
ce_result cei_scene_sort(ce_scene *scene);

/* map.c */
void cei_maps_advance(ce_scene *scene, int64_t delta_ns);

/* drive.c: tells its driver, if it has one, that this is over. */
void cei_node_lose_driver(cei_scene_node *node);

/* follower.c: ends their step. */
void cei_followers_remember(ce_scene *scene);

/* A snapshot's copies, which keep the followers in memory. */
typedef CE_ARRAY(ce_follower) cei_saved_followers;

ce_result cei_followers_save(ce_scene *scene, cei_saved_followers *saved);
void cei_followers_restore(const cei_saved_followers *saved);
void cei_followers_release(ce_scene *scene, cei_saved_followers *saved);

#endif
