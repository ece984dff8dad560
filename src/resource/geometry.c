#include "resource/geometry.h"

#include "base/color.h"
#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

enum {
    LARGEST_STRIDE = 256
};

const ce_vertex_layout *ce_vertex_layout_default(void) {
    static const ce_vertex_layout layout = {
        sizeof(ce_vertex),
        {{"position", CE_ATTRIBUTE_VEC3, offsetof(ce_vertex, position)},
         {"uv", CE_ATTRIBUTE_VEC2, offsetof(ce_vertex, uv)},
         {"color", CE_ATTRIBUTE_COLOR, offsetof(ce_vertex, color)}}};
    return &layout;
}

static ce_result check_attribute(const ce_attribute *attribute, size_t stride) {
    if ((unsigned)attribute->format > CE_ATTRIBUTE_COLOR)
        return ce_fail(CE_ERROR_ARGUMENT, "the attribute '%s' has the unknown format %d",
                       attribute->name, (int)attribute->format);
    const size_t size =
        attribute->format == CE_ATTRIBUTE_COLOR ? 4 : 4 * ((size_t)attribute->format + 1);
    if (attribute->offset % 4 == 0 && attribute->offset < stride &&
        size <= stride - attribute->offset)
        return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT,
                   "the attribute '%s' is at byte %zu, and must be at a multiple of 4 within the "
                   "stride of %zu",
                   attribute->name, attribute->offset, stride);
}

ce_result cei_vertex_layout_resolve(ce_vertex_layout *layout) {
    if (layout->stride == 0 && !layout->attributes[0].name) *layout = *ce_vertex_layout_default();
    if (layout->stride == 0 || layout->stride % 4 != 0 || layout->stride > LARGEST_STRIDE)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the vertex stride is %zu, and must be a multiple of 4 from 4 to %d",
                       layout->stride, LARGEST_STRIDE);
    if (!layout->attributes[0].name)
        return ce_fail(CE_ERROR_ARGUMENT, "the vertex layout has no attribute");
    size_t i = 0;
    for (; i < CE_ATTRIBUTE_LIMIT && layout->attributes[i].name; i++)
        CE_TRY(check_attribute(&layout->attributes[i], layout->stride));
    for (; i < CE_ATTRIBUTE_LIMIT; i++) layout->attributes[i] = (ce_attribute){0};
    return CE_OK;
}

static bool has_attribute(const ce_vertex_layout *layout, const ce_attribute *wanted) {
    for (size_t i = 0; i < CE_ATTRIBUTE_LIMIT && layout->attributes[i].name; i++) {
        if (layout->attributes[i].offset == wanted->offset &&
            layout->attributes[i].format == wanted->format)
            return true;
    }
    return false;
}

bool cei_vertex_layout_serves(const ce_vertex_layout *given, const ce_vertex_layout *needed) {
    for (size_t i = 0; i < CE_ATTRIBUTE_LIMIT && needed->attributes[i].name; i++) {
        if (!has_attribute(given, &needed->attributes[i])) return false;
    }
    return given->stride == needed->stride;
}

bool cei_vertices_lack_color(const ce_vertex *vertices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!cei_color_is_zero(vertices[i].color)) return false;
    }
    return true;
}

ce_result cei_indices_check(const uint32_t *indices, size_t count, size_t vertex_count) {
    for (size_t i = 0; i < count; i++) {
        if (indices[i] >= vertex_count)
            return ce_fail(CE_ERROR_ARGUMENT,
                           "an index is %" PRIu32 ", and there are only %zu vertices", indices[i],
                           vertex_count);
    }
    return CE_OK;
}

static void drop(cei_table *table, void *payload) {
    (void)table;
    const cei_geometry *geometry = payload;
    if (geometry->view.owner)
        geometry->resources->provider->destroy_geometry(geometry->resources->renderer,
                                                        &geometry->view);
}

const cei_resource_type cei_geometry_type = {"geometry", drop};

static ce_result apply(cei_resources *resources, cei_upload *upload) {
    ce_geometry_view *view = &((cei_geometry *)upload->target->payload)->view;
    const uint8_t *indices = upload->bytes + view->vertex_count * view->stride;
    CE_TRY(resources->provider->create_geometry(resources->renderer, view, upload->bytes, indices,
                                                &view->object));
    view->owner = resources->renderer;
    ((cei_geometry *)upload->target->payload)->batched = false;
    return CE_OK;
}

static ce_result check(ce_geometry_desc *desc) {
    CE_TRY(cei_vertex_layout_resolve(&desc->layout));
    if (!desc->vertices || desc->vertex_count == 0)
        return ce_fail(CE_ERROR_ARGUMENT, "it has no vertices");
    if (!desc->indices != (desc->index_count == 0))
        return ce_fail(CE_ERROR_ARGUMENT, "it needs both indices and their count, or neither");
    if (desc->vertex_count > CEI_VERTEX_BYTE_LIMIT / desc->layout.stride ||
        desc->index_count > CEI_VERTEX_BYTE_LIMIT / sizeof(uint32_t))
        return ce_fail(CE_ERROR_LIMIT, "its vertices or its indices take more than 1 GiB");
    return desc->indices ? cei_indices_check(desc->indices, desc->index_count, desc->vertex_count)
                         : CE_OK;
}

static ce_result add(cei_resources *resources, const ce_geometry_desc *desc, cei_resource **entry) {
    const size_t label_size = strlen(desc->label) + 1;
    cei_geometry *geometry = ce_allocate(resources->table.allocator, sizeof *geometry + label_size);
    if (!geometry) return CE_ERROR_MEMORY;
    geometry->view =
        (ce_geometry_view){memcpy(geometry->label, desc->label, label_size), desc->layout.stride,
                           desc->vertex_count, .index_count = desc->index_count};
    geometry->layout = desc->layout;
    for (size_t i = 0; i < CE_ATTRIBUTE_LIMIT && desc->layout.attributes[i].name; i++)
        geometry->layout.attributes[i].name = "";
    geometry->resources = resources;
    geometry->batched = cei_batch_is_open(resources);
    geometry->lacks_color = cei_vertex_layout_serves(&desc->layout, ce_vertex_layout_default()) &&
                            cei_vertices_lack_color(desc->vertices, desc->vertex_count);
    const ce_result result = cei_table_add(&resources->table, &cei_geometry_type, geometry, entry);
    if (result != CE_OK) ce_free(resources->table.allocator, geometry);
    return result;
}

static ce_result create(cei_resources *resources, ce_geometry_desc *desc, ce_geometry *geometry) {
    CE_TRY(check(desc));
    const size_t vertex_size = desc->vertex_count * desc->layout.stride;
    const size_t index_size = desc->index_count * sizeof(uint32_t);
    cei_upload *upload = NULL;
    CE_TRY(cei_upload_create_batchable(resources, vertex_size + index_size, &upload));
    memcpy(upload->bytes, desc->vertices, vertex_size);
    if (desc->indices) memcpy(upload->bytes + vertex_size, desc->indices, index_size);
    upload->apply = apply;
    return cei_upload_submit_creation(resources, upload, add(resources, desc, &upload->target),
                                      &geometry->id);
}

ce_result cei_geometry_create(cei_resources *resources, const ce_geometry_desc *desc,
                              ce_geometry *geometry) {
    ce_geometry_desc resolved = *desc;
    if (!resolved.label) resolved.label = "unnamed";
    const ce_result result = create(resources, &resolved, geometry);
    if (result == CE_OK) return CE_OK;
    return ce_fail(result, "the geometry '%s': %s", resolved.label, ce_error_message());
}

/* The upload's region holds whether it is of the indices, as y, and the first byte, as x. */
static ce_result apply_write(cei_resources *resources, cei_upload *upload) {
    const cei_geometry *geometry = upload->target->payload;
    return resources->provider->write_geometry(resources->renderer, &geometry->view,
                                               upload->region.y != 0, (size_t)upload->region.x,
                                               upload->size, upload->bytes);
}

static ce_result stage_write(cei_resources *resources, cei_geometry *geometry, bool indices,
                             size_t first, const void *items, size_t count, cei_upload **upload) {
    const ce_geometry_view *view = &geometry->view;
    const size_t available = indices ? view->index_count : view->vertex_count;
    const size_t stride = indices ? sizeof(uint32_t) : view->stride;
    if (geometry->batched) return ce_fail(CE_ERROR_STATE, "it still waits in a batch of uploads");
    if (first > available || count > available - first)
        return ce_fail(CE_ERROR_ARGUMENT, "the range of %zu from %zu is outside the %zu %s", count,
                       first, available, indices ? "indices" : "vertices");
    if (count == 0) return CE_OK;
    if (indices) CE_TRY(cei_indices_check(items, count, view->vertex_count));
    CE_TRY(cei_upload_create(resources, count * stride, upload));
    memcpy((*upload)->bytes, items, count * stride);
    (*upload)->region = (ce_region){.x = (int)(first * stride), .y = indices};
    (*upload)->apply = apply_write;
    (*upload)->alters = true;
    if (!indices) geometry->lacks_color = false;
    return CE_OK;
}

ce_result cei_geometry_update(cei_resources *resources, ce_geometry geometry, bool indices,
                              size_t first, const void *items, size_t count) {
    cei_resource *entry = NULL;
    CE_TRY(cei_table_pin(&resources->table, &cei_geometry_type, geometry.id, &entry));
    cei_geometry *written = entry->payload;
    cei_upload *upload = NULL;
    const ce_result result = stage_write(resources, written, indices, first, items, count, &upload);
    if (upload) {
        upload->target = entry;
        cei_upload_submit(resources, upload);
        return CE_OK;
    }
    if (result != CE_OK)
        ce_fail(result, "the geometry '%s': %s", written->label, ce_error_message());
    cei_table_unpin(&resources->table, entry);
    return result;
}
