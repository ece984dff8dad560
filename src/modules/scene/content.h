/* The kinds of thing that a node shows. A kind is one file with a table and a function that makes
 * it, a member of ce_node_content, and a line in cei_content_make(). */
#ifndef CEI_SCENE_CONTENT_H
#define CEI_SCENE_CONTENT_H

#include "pose.h"

#include <ce/scene/scene_content.h>

typedef struct cei_content cei_content;

typedef struct cei_node_drawing {
    ce_node_drawing shared;
    float pixels_in_a_unit;
    int viewer;
    bool in_view; /* False only with culling off. */
} cei_node_drawing;

typedef ce_result (*cei_sprite_taker)(void *self, const ce_sprite *sprite, float sort_y);

typedef struct cei_content_kind {
    /* All of the world that it covers while it glides between the poses. */
    cei_aabb (*bound)(const cei_content *content, const ce_pose *from, const ce_pose *to);
    ce_result (*draw)(const cei_content *content, ce_pass *pass, const cei_node_drawing *drawing);
    /* Optional. Lets go of its resources, and frees what `data` points to in turn. */
    void (*release)(const cei_content *content, ce_scene *scene);
    /* Optional. On a node that sorts by y, it gives sprites that sort singly, in place of `draw`.
     */
    ce_result (*scatter)(const cei_content *content, ce_pass *pass, const cei_node_drawing *drawing,
                         cei_sprite_taker take, void *self);
    /* Optional. Measures it again if an asset that it shows has changed, and then sets `changed`.
     */
    ce_result (*follow)(cei_content *content, ce_scene *scene, bool *changed);
    /* Optional. It leaves its node, or a snapshot that kept it gives it back. */
    void (*set_on_node)(const cei_content *content, ce_scene *scene, bool on_node);
} cei_content_kind;

struct cei_content {
    const cei_content_kind *kind; /* NULL shows nothing. */
    cei_aabb box;                 /* In its own space, or CEI_AABB_EVERYWHERE. */
    void *data;                   /* Owned. */
    bool needs_owner;             /* Workers may not draw it. */
    ce_sprite sprite;             /* The commonest kind has no `data`. */
};

extern const cei_content_kind cei_sprite_content;

/* `size` is that of its texture or cell, and counts only if it has no source. If neither is known,
 * the box is everywhere. */
cei_aabb cei_sprite_box(const ce_sprite *sprite, ce_vec2 size);

/* Each fills a zeroed content, which is to be freed even if it fails. */
ce_result cei_content_make(ce_scene *scene, const ce_node_content *given, cei_content *content);
ce_result cei_content_make_sprite(ce_scene *scene, const ce_sprite *sprite, cei_content *content);
ce_result cei_content_make_text(ce_scene *scene, const ce_node_text *text, cei_content *content);
ce_result cei_content_make_mesh(ce_scene *scene, const ce_node_mesh *mesh, cei_content *content);
ce_result cei_content_make_custom(ce_scene *scene, const ce_node_custom *custom,
                                  cei_content *content);
ce_result cei_content_make_map(ce_scene *scene, const ce_node_map *given, cei_content *content);
ce_result cei_content_make_levels(ce_scene *scene, const ce_node_level *levels, size_t count,
                                  cei_content *content);

/* Lets a copy of it last as long as it does. It cannot fail the second time. */
ce_result cei_content_share(const cei_content *content, ce_scene *scene);
void cei_content_unshare(cei_content *content, ce_scene *scene);
void cei_content_set_on_node(const cei_content *content, ce_scene *scene, bool on_node);

/* Takes it off its node. It lasts until no copy is left. */
void cei_content_free(cei_content *content, ce_scene *scene);

/* For a kind that is a copy of its description, with bounds that the game gave. */
ce_result cei_content_keep(ce_scene *scene, const void *description, size_t size, ce_rect bounds,
                           cei_content *content);

/* The `bound` of a kind whose box turns and scales with the node. */
cei_aabb cei_content_sweep(const cei_content *content, const ce_pose *from, const ce_pose *to);

#endif
