/** @file
 * Maps in a scene. Part of ce::scene. Simulation.
 *
 * A node keeps the instance that it shows alive. The scene moves its time on, once a step. Its
 * cells, looks and map may change at any time. */
#ifndef CE_SCENE_MAP_H
#define CE_SCENE_MAP_H

#include <ce/assets/map_instance.h>
#include <ce/scene/scene_node.h>

CE_EXTERN_C_BEGIN

/** Content that is a layer of a map, with the map's origin at the node. It is never mirrored, and
 * its size follows the node's vertical scale. On a node with `y_sort`, each tile sorts for itself
 * among the nodes: at the bottom of its cell, or a tile object at its position. */
typedef struct ce_node_map {
    ce_map_instance *instance;
    const ce_map_layer *layer; /**< Of any kind, or a group. NULL is all of them. */
    ce_material material;      /**< Null is the built-in one, with the layer's blend. */
    bool no_parallax;
} ce_node_map;

typedef struct ce_scene_map_desc {
    ce_node parent;
    ce_vec2 position;
    /** The name of the layer or group that the game's nodes are in. It gets draw layer 0, those
     * before it -1 and down, and those after it 1 and up. With NULL, all are below 0. */
    const char *stage;
    bool y_sort; /**< The stage's tiles sort among the nodes that have `y_sort`. */
} ce_scene_map_desc;

/** Adds a node with a child for each layer but the groups, named as the layer is. `desc` and `root`
 * may be NULL. */
ce_result ce_scene_add_map(ce_scene *scene, ce_map_instance *instance,
                           const ce_scene_map_desc *desc, ce_node *root);

CE_EXTERN_C_END

#endif
