/** @file
 * Maps in a scene. Part of ce::scene. Call these on the simulation thread.
 *
 * A node keeps the map instance that it shows alive. The scene advances the instance's time once
 * per step. You may change the instance's cells, layer appearance and map at any time. */
#ifndef CE_SCENE_MAP_H
#define CE_SCENE_MAP_H

#include <ce/assets/map_instance.h>
#include <ce/scene/scene_node.h>

CE_EXTERN_C_BEGIN

/** Content that shows a map layer, with the map's origin at the node. It is never mirrored, and its
 * size follows the node's vertical scale. If the node has `y_sort`, each tile is sorted separately
 * among the nodes, by the bottom of its cell. A tile object is sorted by its position. */
typedef struct ce_node_map {
    ce_map_instance *instance;
    const ce_map_layer *layer; /**< A layer of any kind, or a group. NULL shows all layers. */
    ce_material material;      /**< Null uses the built-in material, with the layer's blend mode. */
    bool no_parallax;
} ce_node_map;

typedef struct ce_scene_map_desc {
    ce_node parent;
    ce_vec2 position;
    /** The name of the map layer or group that the game's nodes are in. It gets draw layer 0.
     * Earlier map layers get -1 and below, and later ones get 1 and above. With NULL, all map
     * layers are below 0. */
    const char *stage;
    bool y_sort; /**< Sorts the tiles of `stage` among the nodes that have `y_sort`. */
} ce_scene_map_desc;

/** Adds a map to a scene, as a root node with one child for each layer that is not a group. Each
 * child has its layer's name. `desc` and `root` may be NULL. */
ce_result ce_scene_add_map(ce_scene *scene, ce_map_instance *instance,
                           const ce_scene_map_desc *desc, ce_node *root);

CE_EXTERN_C_END

#endif
