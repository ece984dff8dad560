#include "resource/texture.h"

#include "base/memory.h"

#include <string.h>

typedef struct texture_payload {
    cei_grid grid;
    ce_texture_view view;
    const ce_provider_vtable *provider; /* Set once the renderer has created it. */
    void *renderer;
    char label[];
} texture_payload;

static void drop_texture(cei_table *table, void *payload) {
    (void)table;
    const texture_payload *texture = payload;
    if (texture->provider) texture->provider->destroy_texture(texture->renderer, &texture->view);
}

const cei_resource_type cei_texture_type = {"texture", drop_texture};

static ce_result check_size(const cei_resources *resources, const ce_texture_view *shape) {
    const int limit = resources->max_texture_side;
    if (shape->width <= 0 || shape->height <= 0)
        return ce_fail(CE_ERROR_ARGUMENT, "the texture '%s' is %dx%d pixels, so it is empty",
                       shape->label, shape->width, shape->height);
    if (shape->width > limit || shape->height > limit)
        return ce_fail(CE_ERROR_LIMIT,
                       "the texture '%s' is %dx%d pixels, and the limit is %d a side", shape->label,
                       shape->width, shape->height, limit);
    return CE_OK;
}

static ce_result apply_creation(cei_resources *resources, const cei_upload *upload) {
    texture_payload *texture = upload->target->payload;
    /* The GPU's own limit was unknown if the texture was created before the run. */
    CE_TRY(check_size(resources, &texture->view));
    CE_TRY(resources->provider->create_texture(resources->renderer, &texture->view, upload->bytes,
                                               &texture->view.object));
    texture->view.owner = texture->renderer = resources->renderer;
    texture->provider = resources->provider;
    return CE_OK;
}

static ce_result apply_write(cei_resources *resources, const cei_upload *upload) {
    const texture_payload *texture = upload->target->payload;
    return resources->provider->write_texture(resources->renderer, &texture->view, upload->region,
                                              upload->bytes);
}

static size_t row_size(ce_pixel_format format, int width) {
    return (size_t)width * (format == CE_PIXEL_RGBA ? 4 : 1);
}

static void premultiply(uint8_t *pixels, size_t size) {
    for (uint8_t *pixel = pixels; pixel < pixels + size; pixel += 4) {
        if (pixel[3] == 255) continue;
        for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
    }
}

static ce_result stage_pixels(cei_resources *resources, const ce_texture_view *texture,
                              ce_region region, const uint8_t *pixels, size_t pitch,
                              cei_upload **staged) {
    const size_t row = row_size(texture->format, region.width);
    const ce_result result = cei_upload_create(resources, row * (size_t)region.height, staged);
    if (result != CE_OK)
        return ce_fail(result, "the texture '%s': %s", texture->label, ce_error_message());

    cei_upload *upload = *staged;
    upload->region = region;
    if (!pixels) {
        memset(upload->bytes, 0, upload->size);
        return CE_OK;
    }
    for (size_t y = 0; y < (size_t)region.height; y++)
        memcpy(upload->bytes + y * row, pixels + y * pitch, row);
    if (texture->format == CE_PIXEL_RGBA) premultiply(upload->bytes, upload->size);
    return CE_OK;
}

static ce_result add_texture(cei_table *table, const ce_texture_view *shape, cei_resource **entry) {
    const size_t label_size = strlen(shape->label) + 1;
    texture_payload *texture = cei_allocate(table->allocator, sizeof *texture + label_size);
    if (!texture) return CE_ERROR_MEMORY;
    texture->view = *shape;
    texture->view.label = memcpy(texture->label, shape->label, label_size);
    texture->grid = (cei_grid){.label = texture->label,
                               .texture = &texture->view,
                               .info = {shape->width, shape->height, 1, 1}};
    const ce_result result = cei_table_add(table, &cei_texture_type, texture, entry);
    if (result != CE_OK) cei_free(table->allocator, texture);
    return result;
}

ce_result cei_texture_create(cei_resources *resources, const ce_texture_view *shape,
                             const uint8_t *pixels, ce_texture *texture) {
    CE_TRY(check_size(resources, shape));
    if (shape->filter != CE_FILTER_NEAREST && shape->filter != CE_FILTER_LINEAR)
        return ce_fail(CE_ERROR_ARGUMENT, "the texture '%s' has the unknown filter %d",
                       shape->label, (int)shape->filter);
    cei_upload *upload = NULL;
    CE_TRY(stage_pixels(resources, shape, (ce_region){0, 0, shape->width, shape->height}, pixels,
                        row_size(shape->format, shape->width), &upload));
    const ce_result result = add_texture(&resources->table, shape, &upload->target);
    if (result != CE_OK) {
        cei_upload_discard(resources, upload);
        return result;
    }
    texture->id = cei_table_handle(&resources->table, upload->target);
    upload->apply = apply_creation;
    cei_upload_submit(resources, upload);
    return CE_OK;
}

ce_result cei_texture_write(cei_resources *resources, ce_texture texture, ce_region region,
                            const uint8_t *pixels, size_t pitch) {
    cei_resource *entry = NULL;
    CE_TRY(cei_table_pin(&resources->table, &cei_texture_type, texture.id, &entry));
    const ce_texture_view *view = &((const texture_payload *)entry->payload)->view;
    cei_upload *upload = NULL;
    const ce_result result =
        cei_region_fits(region, view->width, view->height)
            ? stage_pixels(resources, view, region, pixels, pitch, &upload)
            : ce_fail(CE_ERROR_ARGUMENT, "the region is outside the texture '%s'", view->label);
    if (!upload) {
        cei_table_unpin(&resources->table, entry);
        return result;
    }
    upload->target = entry;
    upload->apply = apply_write;
    cei_upload_submit(resources, upload);
    return CE_OK;
}

ce_result cei_grid_get_info(cei_table *table, const cei_resource_type *type, uint64_t handle,
                            ce_sheet_info *info) {
    cei_resource *entry = NULL;
    CE_TRY(cei_table_pin(table, type, handle, &entry));
    *info = ((const cei_grid *)entry->payload)->info;
    cei_table_unpin(table, entry);
    return CE_OK;
}
