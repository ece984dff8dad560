/** @file
 * Nodes, their poses and their hierarchy. Part of ce::scene. Call these on the simulation thread.
 *
 * A change is visible at once to every getter, and is drawn in the frame of the same step. A call
 * that fails changes nothing. Poses must be finite. There is no shear: a rotated child of a
 * non-uniformly scaled parent applies that scale along its own axes. */
#ifndef CE_SCENE_NODE_H
#define CE_SCENE_NODE_H

#include <ce/math.h>
#include <ce/result.h>

CE_EXTERN_C_BEGIN

typedef struct ce_scene ce_scene;

/** A handle to a node. Zero is the null handle. Never sort by, hash or save the value of any other
 * handle. */
typedef struct ce_node {
    uint64_t id;
} ce_node;

/** The most nodes that a scene holds at once. */
#define CE_NODE_LIMIT 16000000

/** A node's draw order. Nodes are sorted by layer, then by y, then by rank, and then by order of
 * creation. */
typedef struct ce_node_order {
    int layer; /**< Added to the parent's layer. */
    /** Sorts the node and its descendants as one unit, by the node's y. They are drawn over the
     * layer's nodes that do not sort by y. */
    bool y_sort;
    int rank; /**< The order among nodes that sort as one unit, such as the limbs of a rig. */
} ce_node_order;

typedef struct ce_node_desc {
    const char *name; /**< Used by animations and ce_node_find(). It is copied, and may be NULL. */
    ce_node parent;   /**< Null makes it a top-level node. */
    ce_vec2 position; /**< Relative to the parent. */
    float rotation;
    ce_vec2 scale; /**< All zero means (1, 1). */
    ce_node_order order;
    bool hidden;
    void *user;
} ce_node_desc;

typedef struct ce_node_info {
    const char *name; /**< Never NULL. Valid as long as the node is. */
    ce_node parent, first_child, next_sibling;
    ce_node_order order;
    bool hidden; /**< The node's own flag, whether or not an ancestor is hidden. */
    bool driven;
    void *user;
} ce_node_info;

/** Which pose stays the same when a node changes its parent. */
typedef enum ce_node_keep {
    CE_NODE_KEEP_WORLD, /**< The node stays where it is in the world. */
    CE_NODE_KEEP_LOCAL  /**< The node teleports to the same pose relative to its new parent. */
} ce_node_keep;

/** Creates a node as its parent's last child. If you move it during this step, it appears at the
 * new place without interpolation. `desc` and `node` may be NULL. */
ce_result ce_node_create(ce_scene *scene, const ce_node_desc *desc, ce_node *node);

/** Destroys a node and its descendants. The null handle does nothing. */
ce_result ce_node_destroy(ce_scene *scene, ce_node node);

/** Returns true if the handle refers to a node in this scene. */
bool ce_node_exists(const ce_scene *scene, ce_node node);

/** Gets a node's name, place in the tree, draw order, flags and user pointer. */
ce_result ce_node_get_info(const ce_scene *scene, ce_node node, ce_node_info *info);

/** Finds the first node with this name among `root` and its descendants, parents before children. A
 * null `root` searches the whole scene. The search is linear, so keep the handle. */
ce_result ce_node_find(const ce_scene *scene, ce_node root, const char *name, ce_node *found);

/** Makes a node the last child of `parent`, or a top-level node if `parent` is null. Fails if that
 * would form a cycle, or if the world pose is to be kept under a parent whose scale is zero. */
ce_result ce_node_set_parent(ce_scene *scene, ce_node node, ce_node parent, ce_node_keep keep);

/** Sets a node's pose, or one part of it, relative to its parent. A scale that changes sign flips
 * at once. */
ce_result ce_node_set_pose(ce_scene *scene, ce_node node, ce_pose pose);
ce_result ce_node_set_position(ce_scene *scene, ce_node node, ce_vec2 position);
ce_result ce_node_set_rotation(ce_scene *scene, ce_node node, float rotation);
ce_result ce_node_set_scale(ce_scene *scene, ce_node node, ce_vec2 scale);

/** Adds `offset` to a node's position relative to its parent. */
ce_result ce_node_move(ce_scene *scene, ce_node node, ce_vec2 offset);

/** Sets a node's position, and turns off interpolation of its pose for this step. Followers jump to
 * the node. */
ce_result ce_node_teleport(ce_scene *scene, ce_node node, ce_vec2 position);

/** Gets a node's pose relative to its parent. */
ce_result ce_node_get_pose(ce_scene *scene, ce_node node, ce_pose *pose);

/** Gets a node's pose in world space. */
ce_result ce_node_get_world_pose(ce_scene *scene, ce_node node, ce_pose *pose);

/** Gets the world pose at which a node is drawn, after snapping and a driver's `fraction`, and the
 * pose that it is interpolated from. Either output may be NULL. */
ce_result ce_node_get_shown_pose(ce_scene *scene, ce_node node, ce_pose *pose, ce_pose *previous);

/** Sets a node's draw order. */
ce_result ce_node_set_order(ce_scene *scene, ce_node node, ce_node_order order);

/** Hides or shows a node. Hiding it also hides its descendants. Hidden nodes still move and
 * animate. */
ce_result ce_node_set_hidden(ce_scene *scene, ce_node node, bool hidden);

CE_EXTERN_C_END

#endif
