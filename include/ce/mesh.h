/** @file
 * Drawing vertices. frame.h says who may draw, and when. */
#ifndef CE_MESH_H
#define CE_MESH_H

#include <ce/frame.h>

CE_EXTERN_C_BEGIN

/** One draw. All that it points to is copied. */
typedef struct ce_mesh {
    /** Retained vertices, whose layout must be the pipeline's. */
    ce_geometry geometry;
    /** Or vertices for this frame alone, in the pipeline's layout. */
    const void *vertices;
    size_t vertex_count;
    const uint32_t *indices; /**< NULL takes those vertices in order. */
    size_t index_count;

    /** The range to draw, in indices if there are any and else in vertices. A `count` of zero is
     * all from `first` on. It must hold whole triangles or lines. */
    size_t first, count;

    /** Null draws triangles of ce_vertex, coloured and textured, with alpha blending. */
    ce_material material;
    ce_texture texture;   /**< Shaders see it as ce_texture. Null is white. */
    const ce_mat4 *model; /**< NULL is the identity. */
    /** With fixed timing, playback glides from this, the model one step ago. May be NULL. */
    const ce_mat4 *previous_model;

    const ce_parameter *parameters;
    size_t parameter_count;
} ce_mesh;

/** A mesh whose model is not finite is skipped and counted. It sorts by its model's y. */
ce_result ce_draw_mesh(ce_pass *pass, const ce_mesh *mesh);

CE_EXTERN_C_END

#endif
