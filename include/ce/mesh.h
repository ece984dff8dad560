/** @file
 * Drawing meshes and ribbons. See frame.h for which thread may draw, and when. */
#ifndef CE_MESH_H
#define CE_MESH_H

#include <ce/frame.h>

CE_EXTERN_C_BEGIN

/** One instance of a mesh. Start from ce_instance_at(). */
typedef struct ce_instance {
    ce_mat4 model; /**< Applied before the mesh's own model matrix. The bottom row is ignored. */
    /** Multiplies the output of the built-in shader. Custom shaders receive it as
     * ce_instance_color. */
    ce_color color;
    float data[4]; /**< A vertex shader receives this as ce_instance_data. */
} ce_instance;

/** Returns a white instance with the given model matrix. Callable from any thread. */
static inline ce_instance ce_instance_at(ce_mat4 model) {
    const ce_instance instance = {model, {255, 255, 255, 255}, {0, 0, 0, 0}};
    return instance;
}

/** Describes one mesh draw. Everything that it points to is copied. */
typedef struct ce_mesh {
    /** Vertices that are already on the GPU. Their layout must match the pipeline's. */
    ce_geometry geometry;
    /** Instead of `geometry`, vertices for this frame only, in the pipeline's layout. */
    const void *vertices;
    size_t vertex_count;
    const uint32_t *indices; /**< If NULL, `vertices` are used in order. */
    size_t index_count;

    /** The range to draw, counted in indices if there are any, and otherwise in vertices. A `count`
     * of zero means everything from `first` on. The range must contain whole triangles or lines. */
    size_t first, count;

    /** If null, the mesh is drawn as coloured, textured triangles of ce_vertex, with alpha
     * blending. */
    ce_material material;
    ce_texture texture;   /**< Shaders receive this as ce_texture. Null means plain white. */
    const ce_mat4 *model; /**< NULL means the identity. */
    /** The model matrix one step ago, which fixed timing interpolates from. May be NULL. */
    const ce_mat4 *previous_model;

    const ce_parameter *parameters;
    size_t parameter_count;

    /** The `vertices` one step ago, which fixed timing interpolates from. Only their positions are
     * used, which are the layout's first attribute. May be NULL. */
    const void *previous_vertices;

    /** Draws `geometry` once for each instance, in one draw call. If NULL, it is drawn once. */
    const ce_instance *instances;
    size_t instance_count;
    /** The instances one step ago. Fixed timing interpolates from their model matrices. May be
     * NULL. */
    const ce_instance *previous_instances;
} ce_mesh;

/** Draws a mesh. It sorts by the y of its model matrix. If that matrix is not finite, the draw is
 * skipped and reported. */
ce_result ce_draw_mesh(ce_pass *pass, const ce_mesh *mesh);

typedef struct ce_ribbon_point {
    ce_vec2 position;
    float width;
    ce_color color;
} ce_ribbon_point;

/** A strip that follows a path, such as a trail, a rope or a beam. */
typedef struct ce_ribbon {
    const ce_ribbon_point *points; /**< At most 4,096. */
    size_t count;
    /** The points one step ago, which fixed timing interpolates from. There must be as many as in
     * `points`. Their colours are ignored. May be NULL. */
    const ce_ribbon_point *previous_points;
    ce_texture texture; /**< The texture's width runs along the path. Null means plain white. */
    /** The length of path after which the texture repeats. Zero stretches the texture over the
     * whole path. */
    float repeat;
    float offset; /**< Scrolls the texture along the path, in texture widths. */
    ce_blend blend;
    ce_material material; /**< A sprite material, or null. */
} ce_ribbon;

/** Draws a ribbon. It batches with sprites, and sorts by its lowest point. Its edges are only as
 * soft as those of its texture. */
ce_result ce_draw_ribbon(ce_pass *pass, const ce_ribbon *ribbon);

CE_EXTERN_C_END

#endif
