#include "resource/texture.h"

#include "base/memory.h"

#include <string.h>

/* A driver may clear the memory that it reserves. Up to this size, that is like a few slices. */
#define QUICK_RESERVATION (4 * CEI_SLICE_SIZE)

static void drop_texture(cei_table *table, void *payload) {
    (void)table;
    const cei_texture *texture = payload;
    cei_resources *resources = texture->resources;
    if (!texture->is_target && texture->view.owner)
        resources->provider->destroy_texture(resources->renderer, &texture->view);
    cei_sprite_page *page = texture->copy.page;
    if (page && cei_sprite_atlas_give_back(&resources->sprite_atlas, page, texture->copy.region) &&
        page->view.owner) {
        resources->provider->destroy_texture(resources->renderer, &page->view);
        page->view.owner = NULL;
    }
}

const cei_resource_type cei_texture_type = {"texture", drop_texture};

ce_result cei_sampler_check(ce_sampler sampler) {
    if ((unsigned)sampler.filter <= CE_FILTER_MIPMAP && (unsigned)sampler.wrap <= CE_WRAP_MIRROR)
        return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the filter %d or the wrap %d is unknown",
                   (int)sampler.filter, (int)sampler.wrap);
}

ce_result cei_texture_check_size(const cei_resources *resources, const ce_texture_view *shape) {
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

/* The GPU's own limit is unknown before the run, so a texture from then may be beyond it. */
static void crop_to_limit(cei_resources *resources, cei_texture *texture) {
    const int limit = resources->max_texture_side;
    ce_texture_view *view = &texture->view;
    ce_mutex_lock(&resources->mutex);
    const int width = view->width, height = view->height;
    if (width > limit) texture->grid.info.cell_width = view->width = limit;
    if (height > limit) texture->grid.info.cell_height = view->height = limit;
    ce_mutex_unlock(&resources->mutex);
    if (width <= limit && height <= limit) return;
    cei_problems_report(resources->problems,
                        ce_fail(CE_ERROR_LIMIT,
                                "the texture '%s' is %dx%d pixels, and is cropped to the GPU's "
                                "limit of %d a side",
                                view->label, width, height, limit));
}

void cei_textures_crop_to_limit(cei_resources *resources) {
    for (uint32_t i = 0; i < resources->table.size; i++) {
        cei_texture *texture = cei_table_payload_at(&resources->table, &cei_texture_type, i);
        if (texture) crop_to_limit(resources, texture);
    }
}

static size_t row_size(ce_pixel_format format, int width) {
    return (size_t)width * (format == CE_PIXEL_COVERAGE ? 1 : 4);
}

/* Drops the upload's pixels that its texture was cropped by. Returns whether any are left. */
static bool crop_upload(cei_upload *upload) {
    const ce_texture_view *view = &((const cei_texture *)upload->target->payload)->view;
    ce_region *region = &upload->region;
    if (region->x >= view->width || region->y >= view->height) return false;
    if (region->height > view->height - region->y) region->height = view->height - region->y;
    if (region->width <= view->width - region->x) return true;
    const size_t pitch = row_size(view->format, region->width);
    region->width = view->width - region->x;
    const size_t row = row_size(view->format, region->width);
    for (size_t y = 1; y < (size_t)region->height; y++)
        memmove(upload->bytes + y * row, upload->bytes + y * pitch, row);
    return true;
}

static ce_result create_object(cei_resources *resources, cei_texture *texture, const void *pixels) {
    CE_TRY(resources->provider->create_texture(resources->renderer, &texture->view, pixels,
                                               &texture->view.object));
    texture->view.owner = resources->renderer;
    return CE_OK;
}

static ce_result apply_creation(cei_resources *resources, cei_upload *upload) {
    cei_texture *texture = upload->target->payload;
    if (upload->size) crop_upload(upload);
    CE_TRY(create_object(resources, texture, upload->size ? upload->bytes : NULL));
    texture->batched = false;
    return CE_OK;
}

ce_result cei_texture_refresh_copy(const cei_texture *texture) {
    const cei_resources *resources = texture->resources;
    const cei_atlas_copy *copy = &texture->copy;
    if (!copy->made) return CE_OK;
    const cei_sprite_page *page = copy->page;
    return resources->provider->copy_texture(resources->renderer, &texture->view, &page->view,
                                             copy->region.x, copy->region.y);
}

static ce_result apply_copy(cei_resources *resources, cei_upload *upload) {
    cei_texture *texture = upload->target->payload;
    cei_sprite_page *page = texture->copy.page;
    if (!page->view.owner) {
        CE_TRY(resources->provider->create_texture(resources->renderer, &page->view, NULL,
                                                   &page->view.object));
        page->view.owner = resources->renderer;
    }
    texture->copy.made = true;
    return cei_texture_refresh_copy(texture);
}

/* Another thread may draw from the page as soon as it is set, and so the copy is queued in the same
 * step. Only one thread gets this far. */
ce_result cei_texture_add_to_atlas(cei_texture *texture) {
    cei_resources *resources = texture->resources;
    cei_atlas_copy *copy = &texture->copy;
    if (!copy->possible || !resources->copies_textures || texture->batched ||
        !atomic_exchange(&copy->possible, false))
        return CE_OK;
    cei_upload *upload = NULL;
    CE_TRY(cei_upload_create_empty(resources, &upload));
    copy->region = (ce_region){0, 0, texture->view.width, texture->view.height};
    cei_sprite_page *page = cei_sprite_atlas_take(&resources->sprite_atlas, &copy->region);
    if (!page) {
        cei_upload_discard(resources, upload);
        return CE_OK;
    }
    cei_resource_pin_again(texture->entry);
    upload->target = texture->entry;
    upload->apply = apply_copy;
    ce_mutex_lock(&resources->mutex);
    cei_upload_append(resources, upload);
    copy->page = page;
    ce_mutex_unlock(&resources->mutex);
    return CE_OK;
}

static ce_result apply_write(cei_resources *resources, cei_upload *upload) {
    if (!crop_upload(upload)) return CE_OK;
    const cei_texture *texture = upload->target->payload;
    CE_TRY(resources->provider->write_texture(resources->renderer, &texture->view, upload->region,
                                              upload->bytes));
    return cei_texture_refresh_copy(texture);
}

/* The upload's region and bytes are the rows that are left. */
static ce_result apply_slice(cei_resources *resources, cei_upload *upload) {
    cei_texture *texture = upload->target->payload;
    if (!texture->view.owner) {
        crop_upload(upload);
        upload->long_step = false;
        upload->unfinished = true;
        return create_object(resources, texture, NULL);
    }
    const size_t row = row_size(texture->view.format, texture->view.width);
    ce_region slice = upload->region;
    if (row * (size_t)slice.height > CEI_SLICE_SIZE) slice.height = (int)(CEI_SLICE_SIZE / row);
    CE_TRY(resources->provider->write_texture(resources->renderer, &texture->view, slice,
                                              upload->bytes));
    upload->bytes += row * (size_t)slice.height;
    upload->region.y += slice.height;
    upload->region.height -= slice.height;
    texture->batched = upload->unfinished = upload->region.height > 0;
    return CE_OK;
}

static void premultiply(uint8_t *pixels, size_t size) {
    for (uint8_t *pixel = pixels; pixel < pixels + size; pixel += 4) {
        if (pixel[3] == 255) continue;
        for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
    }
}

static ce_result stage_pixels(cei_resources *resources, const ce_texture_view *texture,
                              ce_region region, const uint8_t *pixels, size_t pitch, bool batchable,
                              cei_upload **staged) {
    const size_t row = row_size(texture->format, region.width);
    const size_t size = row * (size_t)region.height;
    const ce_result result = batchable ? cei_upload_create_batchable(resources, size, staged)
                                       : cei_upload_create(resources, size, staged);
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
    if (texture->format != CE_PIXEL_COVERAGE) premultiply(upload->bytes, upload->size);
    return CE_OK;
}

static ce_result add_texture(cei_resources *resources, const cei_texture *model,
                             cei_resource **entry) {
    const ce_texture_view *shape = &model->view;
    const ce_result sampled = cei_sampler_check((ce_sampler){shape->filter, shape->wrap});
    if (sampled != CE_OK)
        return ce_fail(sampled, "the texture '%s': %s", shape->label, ce_error_message());
    cei_table *table = &resources->table;
    const size_t label_size = strlen(shape->label) + 1;
    cei_texture *texture = ce_allocate(table->allocator, sizeof *texture + label_size);
    if (!texture) return CE_ERROR_MEMORY;
    *texture = *model;
    texture->resources = resources;
    texture->view.label = memcpy(texture->label, shape->label, label_size);
    texture->grid = (cei_grid){.label = texture->label,
                               .texture = &texture->view,
                               .info = {shape->width, shape->height, 1, 1}};
    const ce_result result = cei_table_add(table, &cei_texture_type, texture, entry);
    if (result == CE_OK) texture->entry = *entry;
    if (result != CE_OK) ce_free(table->allocator, texture);
    /* The run may have started since its size was checked. */
    if (result == CE_OK) crop_to_limit(resources, texture);
    return result;
}

static ce_result submit_creation(cei_resources *resources, const ce_texture_view *shape,
                                 cei_upload *upload, ce_texture *texture) {
    cei_texture model = {.view = *shape, .batched = upload->batched};
    model.view.filled_later = upload->batched && upload->size > CEI_SLICE_SIZE;
    /* A canvas changes too often. */
    model.copy.possible = upload->size > 0 && shape->format == CE_PIXEL_RGBA &&
                          shape->width <= CEI_LARGEST_ATLAS_SPRITE &&
                          shape->height <= CEI_LARGEST_ATLAS_SPRITE;
    upload->apply = model.view.filled_later ? apply_slice : apply_creation;
    upload->long_step = upload->size > QUICK_RESERVATION;
    const ce_result added = add_texture(resources, &model, &upload->target);
    return cei_upload_submit_creation(resources, upload, added, &texture->id);
}

ce_result cei_texture_create(cei_resources *resources, const ce_texture_view *shape,
                             const uint8_t *pixels, ce_texture *texture) {
    CE_TRY(cei_texture_check_size(resources, shape));
    cei_upload *upload = NULL;
    CE_TRY(stage_pixels(resources, shape, (ce_region){0, 0, shape->width, shape->height}, pixels,
                        row_size(shape->format, shape->width), pixels != NULL, &upload));
    return submit_creation(resources, shape, upload, texture);
}

ce_result cei_canvas_create(cei_resources *resources, const ce_texture_view *shape,
                            ce_texture *texture) {
    CE_TRY(cei_texture_check_size(resources, shape));
    cei_upload *upload = NULL;
    CE_TRY(cei_upload_create(resources, 0, &upload));
    upload->draws = true;
    resources->turnover += row_size(shape->format, shape->width) * (size_t)shape->height;
    return submit_creation(resources, shape, upload, texture);
}

ce_result cei_target_create(cei_resources *resources, const ce_texture_view *shape, float scale,
                            ce_texture *texture) {
    if (scale == 0) CE_TRY(cei_texture_check_size(resources, shape));
    cei_resource *entry = NULL;
    const ce_result result = add_texture(
        resources, &(cei_texture){.view = *shape, .is_target = true, .scale = scale}, &entry);
    if (!entry) return result;
    texture->id = cei_table_handle(&resources->table, entry);
    cei_table_unpin(&resources->table, entry);
    return CE_OK;
}

ce_result cei_texture_check_uploaded(const cei_texture *texture) {
    if (!texture->batched) return CE_OK;
    return ce_fail(CE_ERROR_STATE, "the texture '%s' still waits in a batch of uploads",
                   texture->label);
}

static ce_result check_writable(const cei_texture *texture, ce_region region) {
    const ce_texture_view *view = &texture->view;
    CE_TRY(cei_texture_check_uploaded(texture));
    if (texture->is_target)
        return ce_fail(CE_ERROR_ARGUMENT, "'%s' is a target, which keeps no pixels: use a canvas",
                       view->label);
    if (cei_region_fits(region, view->width, view->height)) return CE_OK;
    return ce_fail(
        CE_ERROR_ARGUMENT, "%dx%d pixels at (%d, %d) are outside the %dx%d of the texture '%s'",
        region.width, region.height, region.x, region.y, view->width, view->height, view->label);
}

static ce_result queue_write(cei_resources *resources, ce_texture texture, ce_region region,
                             const uint8_t *pixels, size_t pitch, bool alters) {
    cei_resource *entry = NULL;
    CE_TRY(cei_table_pin_ready(&resources->table, &cei_texture_type, texture.id, &entry));
    const cei_texture *written = entry->payload;
    cei_upload *upload = NULL;
    ce_result result = check_writable(written, region);
    if (result == CE_OK)
        result = stage_pixels(resources, &written->view, region, pixels, pitch, false, &upload);
    if (!upload) {
        cei_table_unpin(&resources->table, entry);
        return result;
    }
    upload->target = entry;
    upload->apply = apply_write;
    upload->alters = alters;
    cei_upload_submit(resources, upload);
    return CE_OK;
}

ce_result cei_texture_write(cei_resources *resources, ce_texture texture, ce_region region,
                            const uint8_t *pixels, size_t pitch) {
    return queue_write(resources, texture, region, pixels, pitch, false);
}

ce_result cei_texture_update(cei_resources *resources, ce_texture texture, ce_region region,
                             const uint8_t *pixels) {
    return queue_write(resources, texture, region, pixels, row_size(CE_PIXEL_RGBA, region.width),
                       true);
}
