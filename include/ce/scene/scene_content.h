/** @file
 * The content that nodes show. Part of ce::scene. Call these on the simulation thread.
 *
 * A node has one piece of content, and setting another replaces it. The content is copied. The node
 * keeps the content's resources alive, and its size is updated when an asset loads, fails or
 * reloads. */
#ifndef CE_SCENE_CONTENT_H
#define CE_SCENE_CONTENT_H

#include <ce/scene/scene_map.h>
#include <ce/scene/scene_node.h>
#include <ce/sprite.h>
#include <ce/text.h>

CE_EXTERN_C_BEGIN

/** Text content. It is never rotated or mirrored, and its size follows the node's vertical
 * scale. */
typedef struct ce_node_text {
    const char *text;
    const ce_text_style *style; /**< NULL uses the default style. */
} ce_node_text;

/** Retained geometry. The members have the same meaning as in ce_mesh. */
typedef struct ce_node_mesh {
    ce_geometry geometry;
    size_t first, count;
    ce_material material;
    ce_texture texture;
    ce_rect bounds; /**< The bounds of the vertices. If all zero, the mesh is never culled. */
} ce_node_mesh;

/** Describes the node that is being drawn. It is valid only during the callback. */
typedef struct ce_node_drawing {
    ce_node node;
    ce_pose pose, previous; /**< As returned by ce_node_get_shown_pose(). */
    const ce_camera *camera;
    const ce_view *view;
    ce_rect seen; /**< The area of the world that the camera covers over the whole interpolation. */
} ce_node_drawing;

/** Content that the game draws. */
typedef struct ce_node_custom {
    /** Draws the content. It may read the scene, but cannot change it. The pass's layer and sort y
     * are already set to those of the node. */
    ce_result (*draw)(void *self, ce_pass *pass, const ce_node_drawing *drawing);
    void *self; /**< Borrowed for as long as the node has this content. */
    /** The bounds of everything that `draw` draws, in the node's local space. If all zero, the node
     * is never culled, which suits content that culls itself or has parallax. */
    ce_rect bounds;
    bool any_thread; /**< Lets worker threads call `draw`, for several nodes at once. */
} ce_node_custom;

/** A node's content. Set one member, or none to show nothing. */
typedef struct ce_node_content {
    /** The sprite's position, rotation and scale are relative to the node. Its previous pose is not
     * used. */
    const ce_sprite *sprite;
    const ce_node_text *text;
    const ce_node_mesh *mesh;
    const ce_node_custom *custom;
    const ce_node_map *map;
} ce_node_content;

/** Sets a node's content. NULL shows nothing. */
ce_result ce_node_set_content(ce_scene *scene, ce_node node, const ce_node_content *content);

/** Sets a node's content to a sprite. This allocates nothing if the scene already shows the
 * texture. */
ce_result ce_node_set_sprite(ce_scene *scene, ce_node node, const ce_sprite *sprite);

/** Sets a node's content to text. `style` may be NULL. */
ce_result ce_node_set_text(ce_scene *scene, ce_node node, const char *text,
                           const ce_text_style *style);

/** Gets a node's sprite, so that you can change it and set it again. Fails with CE_ERROR_STATE if
 * the content is not a sprite. */
ce_result ce_node_get_sprite(const ce_scene *scene, ce_node node, ce_sprite *sprite);

#define CE_NODE_LEVEL_LIMIT 8

/** A level of detail. */
typedef struct ce_node_level {
    ce_node_content content;
    /** The smallest size on screen at which this level is used. The size is that of the first
     * level's longer side, in framebuffer pixels. */
    float min_pixels;
} ce_node_level;

/** Gives a node levels of detail, sorted from the largest `min_pixels` to the smallest. Below the
 * last level the node shows nothing. The current level stays until the size is 10% outside its
 * range. The first level must have bounds. */
ce_result ce_node_set_levels(ce_scene *scene, ce_node node, const ce_node_level *levels,
                             size_t count);

CE_EXTERN_C_END

#endif
