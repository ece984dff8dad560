#include <ce/mesh.h>

#include "base/matrix.h"
#include "render/pass.h"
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
                              cei_mesh_draw *draw, size_t *count) {
    if (mesh->vertices || mesh->indices || mesh->previous_vertices)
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

static ce_result check_vertices(const ce_mesh *mesh, const cei_mesh_draw *draw, size_t *count) {
    if (mesh->instances) return ce_fail(CE_ERROR_ARGUMENT, "instances need retained geometry");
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

static const ce_vertex_layout *layout_of(const cei_mesh_draw *draw) {
    return draw->state.pipeline ? &draw->state.pipeline->desc.layout : ce_vertex_layout_default();
}

/* The way from a vertex to where it was. One that is not finite stays where it is. */
static ce_vec3 find_back(const ce_mesh *mesh, const ce_vertex_layout *layout, size_t index) {
    const ce_attribute *position = &layout->attributes[0];
    const size_t start = index * layout->stride + position->offset;
    const size_t size = position->format == CE_ATTRIBUTE_VEC2 ? sizeof(ce_vec2) : sizeof(ce_vec3);
    ce_vec3 now = {0}, before = {0};
    memcpy(&now, (const char *)mesh->vertices + start, size);
    memcpy(&before, (const char *)mesh->previous_vertices + start, size);
    const ce_vec3 back = {before.x - now.x, before.y - now.y, before.z - now.z};
    return isfinite(back.x + back.y + back.z) ? back : (ce_vec3){0};
}

static ce_result add_motion(ce_pass *pass, cei_mesh_draw *draw) {
    const ce_attribute *position = &layout_of(draw)->attributes[0];
    if (position->format == CE_ATTRIBUTE_FLOAT || position->format == CE_ATTRIBUTE_COLOR)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "previous vertices need a position as the first attribute, and '%s' is none",
                       position->name);
    if (!pass->head.interpolates) return CE_OK;
    draw->features = CE_HAS_MOTION;
    draw->state.stride += sizeof(ce_vec3);
    pass->recorder->moves = true;
    return CE_OK;
}

/* As plain lists, which can be cut anywhere and joined to the next draw's. */
static ce_result add_vertices(ce_pass *pass, const ce_mesh *mesh, cei_mesh_draw draw, size_t count,
                              ce_vec2 foot) {
    const ce_topology topology = draw.state.topology;
    const size_t corners = corners_of(topology);
    const size_t stride = draw.state.stride;
    if (mesh->previous_vertices) CE_TRY(add_motion(pass, &draw));
    const size_t primitives = is_strip(topology) ? count - corners + 1 : count / corners;
    const size_t most = CEI_DRAW_BYTES / (corners * draw.state.stride);
    const unsigned char *vertices = mesh->vertices;
    if (is_strip(topology))
        draw.state.topology = corners == 3 ? CE_TOPOLOGY_TRIANGLES : CE_TOPOLOGY_LINES;

    for (size_t done = 0, now = 0; done < primitives; done += now) {
        now = primitives - done < most ? primitives - done : most;
        draw.count = (uint32_t)(now * corners);
        void *room = NULL;
        CE_TRY(cei_pass_claim_mesh(pass, draw, foot, &room));
        if (!mesh->indices && !is_strip(topology) && !draw.features) {
            memcpy(room, vertices + (mesh->first + done * corners) * stride,
                   now * corners * stride);
            continue;
        }
        unsigned char *next = room;
        for (size_t primitive = done; primitive < done + now; primitive++) {
            for (size_t corner = 0; corner < corners; corner++, next += draw.state.stride) {
                const size_t at = mesh->first + corner_at(topology, primitive, corner);
                const size_t index = mesh->indices ? mesh->indices[at] : at;
                memcpy(next, vertices + index * stride, stride);
                if (!draw.features) continue;
                const ce_vec3 back = find_back(mesh, layout_of(&draw), index);
                memcpy(next + stride, &back, sizeof back);
            }
        }
    }
    return CE_OK;
}

static ce_instance_record record_of(const ce_instance *instance, const ce_instance *previous) {
    ce_instance_record record = {.color = instance->color};
    for (size_t i = 0; i < CE_COUNT_OF(record.model); i++) {
        const size_t element = i % 4 * 4 + i / 4;
        record.model[i] = instance->model.m[element];
        record.back_model[i] = previous->model.m[element] - record.model[i];
    }
    memcpy(record.data, instance->data, sizeof record.data);
    return record;
}

static ce_result add_instances(ce_pass *pass, const ce_mesh *mesh, cei_mesh_draw draw,
                               ce_vec2 foot) {
    const size_t count = mesh->instance_count;
    const size_t most = CEI_DRAW_BYTES / sizeof(ce_instance_record);
    const bool moves = pass->head.interpolates && mesh->previous_instances;
    const ce_instance *previous = moves ? mesh->previous_instances : mesh->instances;
    if (count > CEI_VERTEX_BYTE_LIMIT / sizeof(ce_instance_record))
        return ce_fail(CE_ERROR_LIMIT, "its instances take more than 1 GiB");
    for (size_t i = 0; i < count; i++) {
        if (!cei_mat4_is_finite(&mesh->instances[i].model) ||
            (moves && !cei_mat4_is_finite(&previous[i].model)))
            return ce_fail(CEI_BAD_VALUE, "the model of its instance %zu is not finite", i);
    }
    if (count > 0 && cei_color_is_zero(mesh->instances[0].color) && !draw.state.pipeline)
        cei_pass_warn(pass, "an instance has no color, so it does not show: start from "
                            "ce_instance_at()");
    pass->recorder->moves |= moves;
    draw.state.kind = CE_BATCH_INSTANCES;
    draw.state.stride = sizeof(ce_instance_record);
    for (size_t done = 0; done < count; done += draw.count) {
        draw.count = (uint32_t)(count - done < most ? count - done : most);
        void *room = NULL;
        CE_TRY(cei_pass_claim_mesh(pass, draw, foot, &room));
        for (size_t i = 0; i < draw.count; i++)
            ((ce_instance_record *)room)[i] =
                record_of(&mesh->instances[done + i], &previous[done + i]);
    }
    return CE_OK;
}

static ce_result resolve(ce_pass *pass, const ce_mesh *mesh, cei_mesh_draw *draw, size_t *count) {
    const cei_shading_request request = {CE_PIPELINE_MESH, mesh->material,
                                         .parameters = mesh->parameters,
                                         .parameter_count = mesh->parameter_count};
    const cei_shading *shading = NULL;
    CE_TRY(cei_shading_resolve(&pass->resolver, &request, &shading, &draw->state.blend));
    if (shading && shading->pipeline) {
        draw->state.pipeline = shading->pipeline;
        draw->state.values = shading->values;
        draw->state.topology = shading->pipeline->desc.topology;
    }
    if (mesh->texture.id) {
        cei_texture *texture = NULL;
        CE_TRY(cei_recorder_pin_texture(pass->recorder, mesh->texture, &texture));
        CE_TRY(cei_resolver_read(&pass->resolver, &texture->view));
        draw->texture = cei_binding_of(&texture->view, shading ? shading->sampler : NULL);
    }
    draw->state.stride = (uint32_t)layout_of(draw)->stride;
    return mesh->geometry.id ? pin_geometry(pass, mesh, layout_of(draw), draw, count)
                             : check_vertices(mesh, draw, count);
}

static ce_result keep_model(ce_pass *pass, const ce_mesh *mesh, cei_mesh_draw *draw,
                            ce_vec2 *foot) {
    const ce_mat4 model = mesh->model ? *mesh->model : ce_mat4_identity();
    const ce_mat4 *previous = mesh->previous_model ? mesh->previous_model : &model;
    if (!cei_mat4_is_finite(&model) || !cei_mat4_is_finite(previous))
        return ce_fail(CEI_BAD_VALUE, "its model is not finite");
    *foot = (ce_vec2){model.m[12], model.m[13]};
    return cei_pen_log_model(&pass->log, pass->recorder, &model,
                             pass->head.interpolates ? previous : &model, &draw->state.model);
}

static ce_result add_mesh(ce_pass *pass, const ce_mesh *mesh) {
    if (!mesh) return ce_fail(CE_ERROR_ARGUMENT, "the mesh is NULL");
    if (!mesh->instances && mesh->instance_count > 0)
        return ce_fail(CE_ERROR_ARGUMENT, "the instances are NULL");
    cei_mesh_draw draw = {.state.kind = CE_BATCH_VERTICES};
    size_t count = 0;
    CE_TRY(resolve(pass, mesh, &draw, &count));
    if (count == 0) return CE_OK;
    if (mesh->vertices && !draw.state.pipeline &&
        cei_vertices_lack_color(mesh->vertices, mesh->vertex_count))
        cei_pass_warn(pass, NO_COLOR);
    ce_vec2 foot = {0, 0};
    if (mesh->model || mesh->previous_model) CE_TRY(keep_model(pass, mesh, &draw, &foot));
    if (!draw.state.geometry) return add_vertices(pass, mesh, draw, count, foot);
    draw.state.range_first = (uint32_t)mesh->first;
    draw.state.range_count = (uint32_t)count;
    return mesh->instances ? add_instances(pass, mesh, draw, foot)
                           : cei_pass_claim_mesh(pass, draw, foot, &(void *){NULL});
}

ce_result ce_draw_mesh(ce_pass *pass, const ce_mesh *mesh) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing a mesh", add_mesh(pass, mesh));
}
