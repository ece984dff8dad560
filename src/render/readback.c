#include "render/readback.h"

#include "base/memory.h"
#include "resource/texture.h"

typedef struct cei_readback {
    cei_readbacks *owner;
    cei_resource *texture; /* Pinned until its reading begins. NULL is the screen. */
    atomic_bool ready;
    atomic_bool awaited; /* So the screen is read as it is now. */

    /* Platform's until it is ready. */
    ce_region region;
    uint64_t due_serial; /* Of the first frame that it may read. */
    cei_error failure;
    uint8_t *pixels;
    bool reading;
    uint64_t read;
    cei_resource *entry; /* Its own, pinned while it is in the list. */
    struct cei_readback *next;
} cei_readback;

void cei_readbacks_init(cei_readbacks *readbacks, cei_resources *resources,
                        const ce_renderer *renderer) {
    readbacks->resources = resources;
    readbacks->allocator = resources->table.allocator;
    readbacks->renderer = renderer;
    ce_mutex_init(&readbacks->mutex);
}

void cei_readbacks_deinit(cei_readbacks *readbacks) {
    ce_mutex_deinit(&readbacks->mutex);
}

void cei_readbacks_stop(cei_readbacks *readbacks) {
    readbacks->waiting = NULL;
}

static void end_read(cei_readback *readback) {
    const ce_renderer *renderer = readback->owner->renderer;
    if (readback->reading) renderer->vtable->destroy_read(renderer->self, readback->read);
    readback->reading = false;
}

static void drop(cei_table *table, void *payload) {
    cei_readback *readback = payload;
    end_read(readback);
    if (readback->texture) cei_table_unpin(table, readback->texture);
    ce_mutex_lock(&readback->owner->mutex);
    ce_free(table->allocator, readback->pixels);
    readback->pixels = NULL;
    ce_mutex_unlock(&readback->owner->mutex);
}

const cei_resource_type cei_readback_type = {"readback", drop};

static ce_result resolve_region(ce_region *region, int width, int height, const char *label) {
    if ((region->x | region->y | region->width | region->height) == 0)
        *region = (ce_region){0, 0, width, height};
    if (cei_region_fits(*region, width, height)) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "%dx%d pixels at (%d, %d) are outside the %dx%d of %s",
                   region->width, region->height, region->x, region->y, width, height, label);
}

static size_t size_of(ce_region region) {
    return (size_t)region.width * (size_t)region.height * 4;
}

static ce_result begin_read(cei_readback *readback, ce_read_source source) {
    const ce_renderer *renderer = readback->owner->renderer;
    readback->pixels = ce_resize(readback->owner->allocator, NULL, size_of(readback->region));
    if (!readback->pixels) return CE_ERROR_MEMORY;
    source.region = readback->region;
    cei_error_clear();
    CE_TRY(renderer->vtable->begin_read(renderer->self, &source, &readback->read));
    readback->reading = true;
    return CE_OK;
}

static ce_result apply(cei_resources *resources, cei_upload *upload) {
    cei_readback *readback = upload->target->payload;
    cei_resource *texture = readback->texture;
    if (texture) {
        CE_TRY(begin_read(readback,
                          (ce_read_source){.texture = &((cei_texture *)texture->payload)->view}));
        readback->texture = NULL;
        cei_table_unpin(&resources->table, texture);
    }
    readback->due_serial = upload->serial ? upload->serial : 1;
    readback->entry = upload->target;
    upload->target = NULL;
    readback->next = readback->owner->waiting;
    readback->owner->waiting = readback;
    return CE_OK;
}

static ce_result check_texture(const cei_texture *texture, ce_region *region) {
    CE_TRY(cei_texture_check_uploaded(texture));
    if (texture->is_target)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "'%s' is a target, which keeps no pixels to read: use a canvas",
                       texture->label);
    return resolve_region(region, texture->view.width, texture->view.height, texture->label);
}

static ce_result queue(cei_readbacks *readbacks, cei_resource *texture, ce_region region,
                       ce_readback *handle) {
    if (texture) CE_TRY(check_texture(texture->payload, &region));
    cei_upload *upload = NULL;
    CE_TRY(cei_upload_create(readbacks->resources, 0, &upload));
    upload->apply = apply;
    /* So that it waits for the next frame to be published. */
    upload->alters = !texture;
    upload->draws = texture != NULL;
    if (texture) readbacks->resources->turnover += size_of(region);
    cei_readback *readback = ce_allocate(readbacks->allocator, sizeof *readback);
    ce_result added = CE_ERROR_MEMORY;
    if (readback) {
        readback->owner = readbacks;
        readback->texture = texture;
        readback->region = region;
        added = cei_table_add(&readbacks->resources->table, &cei_readback_type, readback,
                              &upload->target);
    }
    if (added != CE_OK) ce_free(readbacks->allocator, readback);
    return cei_upload_submit_creation(readbacks->resources, upload, added, &handle->id);
}

ce_result cei_readback_create(cei_readbacks *readbacks, ce_texture texture, ce_region region,
                              ce_readback *readback) {
    cei_table *table = &readbacks->resources->table;
    cei_resource *entry = NULL;
    if (texture.id) CE_TRY(cei_table_pin_ready(table, &cei_texture_type, texture.id, &entry));
    const ce_result result = queue(readbacks, entry, region, readback);
    if (result != CE_OK && entry) cei_table_unpin(table, entry);
    return result;
}

ce_result cei_readback_poll(cei_readbacks *readbacks, ce_readback readback, bool await,
                            bool *ready) {
    cei_resource *entry = NULL;
    CE_TRY(cei_table_pin(&readbacks->resources->table, &cei_readback_type, readback.id, &entry));
    cei_readback *polled = entry->payload;
    if (await) polled->awaited = true;
    *ready = polled->ready;
    cei_table_unpin(&readbacks->resources->table, entry);
    return CE_OK;
}

static void straighten(uint8_t *straight, const uint8_t *premultiplied, size_t size) {
    for (size_t i = 0; i < size; i += 4) {
        const int alpha = premultiplied[i + 3];
        for (size_t j = i; j < i + 3; j++) {
            const int value = alpha == 255 || alpha == 0
                                  ? premultiplied[j]
                                  : (premultiplied[j] * 255 + alpha / 2) / alpha;
            straight[j] = (uint8_t)(value < 255 ? value : 255);
        }
        straight[i + 3] = (uint8_t)alpha;
    }
}

static ce_result copy_image(cei_readback *readback, ce_image *image) {
    cei_readbacks *readbacks = readback->owner;
    if (!readback->ready)
        return ce_fail(CE_ERROR_STATE, "the readback cannot finish: the renderer is not running");
    CE_TRY(cei_error_raise(&readback->failure));
    const size_t size = size_of(readback->region);
    uint8_t *pixels = ce_resize(readbacks->allocator, NULL, size);
    if (!pixels) return CE_ERROR_MEMORY;
    ce_mutex_lock(&readbacks->mutex);
    const bool exists = readback->pixels != NULL;
    if (exists) straighten(pixels, readback->pixels, size);
    ce_mutex_unlock(&readbacks->mutex);
    *image =
        (ce_image){readback->region.width, readback->region.height, pixels, *readbacks->allocator};
    if (exists) return CE_OK;
    ce_image_free(image);
    return ce_fail(CE_ERROR_STATE, "the readback is gone: the run has ended");
}

ce_result cei_readback_get_image(cei_readbacks *readbacks, ce_readback readback, ce_image *image) {
    cei_resource *entry = NULL;
    CE_TRY(cei_table_pin(&readbacks->resources->table, &cei_readback_type, readback.id, &entry));
    const ce_result result = copy_image(entry->payload, image);
    cei_table_unpin(&readbacks->resources->table, entry);
    return result;
}

static bool wants_screen(const cei_readback *readback, uint64_t shown_serial) {
    return !readback->reading && readback->failure.result == CE_OK &&
           cei_resource_is_owned(readback->entry) &&
           (readback->awaited || readback->due_serial <= shown_serial);
}

bool cei_readbacks_want_screen(const cei_readbacks *readbacks, uint64_t shown_serial) {
    const cei_readback *readback = readbacks->waiting;
    while (readback && !wants_screen(readback, shown_serial)) readback = readback->next;
    return readback != NULL;
}

ce_result cei_readbacks_read_screen(cei_readbacks *readbacks, const ce_frame_view *frame) {
    for (cei_readback *readback = readbacks->waiting; readback; readback = readback->next) {
        if (!wants_screen(readback, frame ? frame->serial : 0)) continue;
        const ce_result result =
            frame ? resolve_region(&readback->region, frame->pixel_width, frame->pixel_height,
                                   "the screen")
                  : ce_fail(CE_ERROR_STATE, "the screen cannot be read now: no frame is shown");
        if (result == CE_OK) {
            CE_TRY(begin_read(readback, (ce_read_source){.frame = frame}));
        } else {
            cei_error_capture(&readback->failure, result);
        }
    }
    return CE_OK;
}

ce_result cei_readbacks_poll(cei_readbacks *readbacks) {
    for (cei_readback **link = &readbacks->waiting; *link;) {
        cei_readback *readback = *link;
        bool done = readback->failure.result != CE_OK || !cei_resource_is_owned(readback->entry);
        cei_error_clear();
        if (readback->reading && !done)
            CE_TRY(readbacks->renderer->vtable->poll_read(readbacks->renderer->self, readback->read,
                                                          readback->pixels, &done));
        if (!done) {
            link = &readback->next;
            continue;
        }
        *link = readback->next;
        end_read(readback);
        readback->ready = cei_resource_is_owned(readback->entry);
        cei_table_unpin(&readbacks->resources->table, readback->entry);
    }
    return CE_OK;
}

ce_result cei_readbacks_capture(cei_readbacks *readbacks, const ce_frame_view *frame,
                                ce_image *image) {
    const ce_renderer *renderer = readbacks->renderer;
    cei_readback readback = {readbacks, .region = {0, 0, frame->pixel_width, frame->pixel_height}};
    bool done = false;
    ce_result result = begin_read(&readback, (ce_read_source){.frame = frame});
    if (result == CE_OK) result = renderer->vtable->finish(renderer->self);
    if (result == CE_OK)
        result = renderer->vtable->poll_read(renderer->self, readback.read, readback.pixels, &done);
    if (result == CE_OK && !done)
        result = ce_fail(CE_ERROR_GRAPHICS, "the renderer finished, and still has no pixels");
    end_read(&readback);
    *image =
        (ce_image){frame->pixel_width, frame->pixel_height, readback.pixels, *readbacks->allocator};
    if (result != CE_OK) ce_image_free(image);
    return result;
}
