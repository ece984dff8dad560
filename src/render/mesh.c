#include <ce/mesh.h>

#include "base/matrix.h"
#include "render/look.h"
#include "resource/geometry.h"

#include <string.h>

static bool is_strip(ce_topology topology) {
    return topology == CE_TOPOLOGY_TRIANGLE_STRIP || topology == CE_TOPOLOGY_LINE_STRIP;
}

static size_t corners_of(ce_topology topology) {
    return topology == CE_TOPOLOGY_POINTS ? 1 : topology >= CE_TOPOLOGY_LINES ? 2 : 3;
}

static ce_result find_range(const ce_mesh *mesh, size_t available, const char *what,
                            ce_topology topology, size_t *count) {
    *count = mesh->count ? mesh->count : available - mesh->first;
    if (mesh->first > available || *count > available - mesh->first)
        return ce_fail(CEI_BAD_VALUE, "the range of %zu from %zu is outside the %zu %s",
                       mesh->count, mesh->first, available, what);
    const size_t corners = corners_of(topology);
    if (*count == 0 || (is_strip(topology) ? *count >= corners : *count % corners == 0))
        return CE_OK;
    return ce_fail(CEI_BAD_VALUE, "%zu %s do not make whole %s", *count, what,
                   corners == 3 ? "triangles" : "lines");
}

#define NO_COLOR "a mesh's vertices have no color, so it does not show"

static ce_result pin_geometry(ce_pass *pass, const ce_mesh *mesh, const ce_vertex_layout *layout,
                              cei_draw *draw, size_t *count) {
    if (mesh->vertices || mesh->indices)
        return ce_fail(CE_ERROR_ARGUMENT, "it has both geometry and vertices of its own");
    cei_pin *pin = NULL;
    CE_TRY(cei_recorder_pin(pass->recorder, &cei_geometry_type, mesh->geometry.id, &pin));
    const cei_geometry *geometry = pin->entry->payload;
    const ce_geometry_view *view = &geometry->view;
    if (!cei_vertex_layout_serves(&geometry->layout, layout))
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the geometry '%s' does not have the vertex layout of the pipeline '%s'",
                       view->label,
                       draw->state.pipeline ? draw->state.pipeline->desc.label : "built-in");
    if (geometry->lacks_color && !draw->state.pipeline) cei_pass_warn(pass, NO_COLOR);
    draw->state.kind = CE_BATCH_GEOMETRY;
    draw->state.geometry = view;
    const ce_result result =
        view->index_count
            ? find_range(mesh, view->index_count, "indices", draw->state.topology, count)
            : find_range(mesh, view->vertex_count, "vertices", draw->state.topology, count);
    return result == CE_OK
               ? CE_OK
               : ce_fail(result, "the geometry '%s': %s", view->label, ce_error_message());
}

static ce_result check_vertices(const ce_mesh *mesh, const cei_draw *draw, size_t *count) {
    if (!mesh->vertices && mesh->vertex_count > 0)
        return ce_fail(CE_ERROR_ARGUMENT, "the vertices are NULL");
    if (!mesh->vertices)
        return ce_fail(CE_ERROR_NULL_HANDLE, "it has neither geometry nor vertices");
    if (!mesh->indices && mesh->index_count > 0)
        return ce_fail(CE_ERROR_ARGUMENT, "the indices are NULL");
    CE_TRY(mesh->indices
               ? find_range(mesh, mesh->index_count, "indices", draw->state.topology, count)
               : find_range(mesh, mesh->vertex_count, "vertices", draw->state.topology, count));
    if (*count > CEI_VERTEX_BYTE_LIMIT / draw->state.stride)
        return ce_fail(CE_ERROR_LIMIT, "its vertices take more than 1 GiB");
    return mesh->indices ? cei_blame_value(cei_indices_check(mesh->indices + mesh->first, *count,
                                                             mesh->vertex_count))
                         : CE_OK;
}

/* Where in the range a primitive's corner is. Every other triangle of a strip is turned over. */
static size_t corner_at(ce_topology topology, size_t primitive, size_t corner) {
    if (!is_strip(topology)) return primitive * corners_of(topology) + corner;
    const bool turned = topology == CE_TOPOLOGY_TRIANGLE_STRIP && primitive % 2 == 1 && corner < 2;
    return primitive + (turned ? 1 - corner : corner);
}

/* As plain lists, which can be cut anywhere and joined to the next draw's. */
static ce_result add_vertices(ce_pass *pass, const ce_mesh *mesh, cei_draw *draw, size_t count) {
    const ce_topology topology = draw->state.topology;
    const size_t corners = corners_of(topology);
    const size_t stride = draw->state.stride;
    const size_t primitives = is_strip(topology) ? count - corners + 1 : count / corners;
    const size_t most = CEI_DRAW_BYTES / (corners * stride);
    const unsigned char *vertices = mesh->vertices;
    if (is_strip(topology))
        draw->state.topology = corners == 3 ? CE_TOPOLOGY_TRIANGLES : CE_TOPOLOGY_LINES;

    for (size_t done = 0, now = 0; done < primitives; done += now) {
        now = primitives - done < most ? primitives - done : most;
        void *room = NULL;
        CE_TRY(cei_pass_add_records(pass, draw, now * corners, &room));
        if (!mesh->indices && !is_strip(topology)) {
            memcpy(room, vertices + (mesh->first + done * corners) * stride,
                   now * corners * stride);
            continue;
        }
        unsigned char *next = room;
        for (size_t primitive = done; primitive < done + now; primitive++) {
            for (size_t corner = 0; corner < corners; corner++, next += stride) {
                const size_t at = mesh->first + corner_at(topology, primitive, corner);
                memcpy(next, vertices + (mesh->indices ? mesh->indices[at] : at) * stride, stride);
            }
        }
    }
    return CE_OK;
}

static ce_result resolve(ce_pass *pass, const ce_mesh *mesh, cei_draw *draw, size_t *count) {
    const cei_look_request request = {CE_PIPELINE_MESH, mesh->material, NULL, mesh->parameters,
                                      mesh->parameter_count};
    const ce_sampler *sampler = NULL;
    CE_TRY(cei_look_resolve(pass, &request, &draw->state, &sampler));
    if (mesh->texture.id) {
        cei_texture *texture = NULL;
        CE_TRY(cei_pass_pin_texture(pass, mesh->texture, &texture));
        CE_TRY(cei_pass_read(pass, &texture->view));
        draw->texture = cei_binding_of(&texture->view, sampler);
    }
    const ce_vertex_layout *layout =
        draw->state.pipeline ? &draw->state.pipeline->desc.layout : ce_vertex_layout_default();
    draw->state.stride = (uint32_t)layout->stride;
    return mesh->geometry.id ? pin_geometry(pass, mesh, layout, draw, count)
                             : check_vertices(mesh, draw, count);
}

static ce_result add_mesh(ce_pass *pass, const ce_mesh *mesh) {
    if (!mesh) return ce_fail(CE_ERROR_ARGUMENT, "the mesh is NULL");
    cei_draw draw = {.state.kind = CE_BATCH_VERTICES};
    size_t count = 0;
    CE_TRY(resolve(pass, mesh, &draw, &count));
    if (count == 0) return CE_OK;
    if (mesh->vertices && !draw.state.pipeline &&
        cei_vertices_lack_color(mesh->vertices, mesh->vertex_count))
        cei_pass_warn(pass, NO_COLOR);
    if (mesh->model || mesh->previous_model) {
        const ce_mat4 model = mesh->model ? *mesh->model : ce_mat4_identity();
        if (!cei_mat4_is_finite(&model) ||
            (mesh->previous_model && !cei_mat4_is_finite(mesh->previous_model)))
            return ce_fail(CEI_BAD_VALUE, "its model is not finite");
        CE_TRY(cei_pass_keep_matrix(pass, &model, mesh->previous_model, &draw.state.model));
        draw.y = model.m[13];
    }
    return draw.state.geometry
               ? cei_pass_add_range(pass, &draw, (uint32_t)mesh->first, (uint32_t)count)
               : add_vertices(pass, mesh, &draw, count);
}

ce_result ce_draw_mesh(ce_pass *pass, const ce_mesh *mesh) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing a mesh", add_mesh(pass, mesh));
}
