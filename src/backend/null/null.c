/* Adapters that show nothing. */
#include <ce/adapter/backends.h>

#include "base/check.h"
#include "context/context.h"

typedef struct null_display {
    ce_allocator allocator;
    int width, height;
} null_display;

typedef struct null_renderer {
    ce_allocator allocator;
    uint64_t draws;
} null_renderer;

/* Both states begin with their allocator. */
static void destroy(void *self) {
    ce_free(self, self);
}

static ce_result succeed(void *self) {
    (void)self;
    return CE_OK;
}

static void do_nothing(void *self) {
    (void)self;
}

static ce_result poll_display(void *self, ce_refresh_sink sink, ce_display_state *state) {
    (void)sink;
    const null_display *display = self;
    state->pixel_width = display->width;
    state->pixel_height = display->height;
    return CE_OK;
}

static ce_result set_size(void *self, int pixel_width, int pixel_height) {
    null_display *display = self;
    display->width = pixel_width;
    display->height = pixel_height;
    return CE_OK;
}

static ce_result start(void *self, const ce_surface *surface, ce_renderer_limits *limits) {
    (void)self, (void)surface;
    limits->max_texture_side = CE_IMAGE_MAX_SIDE;
    return CE_OK;
}

static ce_result paint(void *self, const ce_frame_view *frame, ce_draw_cost *cost) {
    cost->draw_calls += ce_frame_view_count_batches(frame);
    return ce_frame_view_check(frame, self);
}

static ce_result draw(void *self, const ce_frame_view *frame, ce_draw_cost *cost) {
    ((null_renderer *)self)->draws++;
    return paint(self, frame, cost);
}

static ce_result create_geometry(void *self, const ce_geometry_view *geometry, const void *vertices,
                                 const void *indices, uint64_t *object) {
    (void)self, (void)geometry, (void)vertices, (void)indices;
    *object = 0;
    return CE_OK;
}

static ce_result write_geometry(void *self, const ce_geometry_view *geometry, bool indices,
                                size_t offset, size_t size, const void *bytes) {
    (void)self, (void)geometry, (void)indices, (void)offset, (void)size, (void)bytes;
    return CE_OK;
}

static void destroy_geometry(void *self, const ce_geometry_view *geometry) {
    (void)self, (void)geometry;
}

static ce_result create_pipeline(void *self, const ce_pipeline_view *pipeline, uint64_t *object) {
    (void)self, (void)pipeline;
    *object = 0;
    return CE_OK;
}

static void destroy_pipeline(void *self, const ce_pipeline_view *pipeline) {
    (void)self, (void)pipeline;
}

static ce_result create_texture(void *self, const ce_texture_view *texture, const void *pixels,
                                uint64_t *object) {
    (void)self, (void)texture, (void)pixels;
    *object = 0;
    return CE_OK;
}

static ce_result write_texture(void *self, const ce_texture_view *texture, ce_region region,
                               const void *pixels) {
    (void)self, (void)texture, (void)region, (void)pixels;
    return CE_OK;
}

static ce_result copy_texture(void *self, const ce_texture_view *from, const ce_texture_view *to,
                              int x, int y) {
    (void)self, (void)from, (void)to, (void)x, (void)y;
    return CE_OK;
}

static void destroy_texture(void *self, const ce_texture_view *texture) {
    (void)self, (void)texture;
}

static ce_result get_progress(void *self, ce_gpu_progress *progress) {
    progress->submitted = progress->completed = ((const null_renderer *)self)->draws;
    return CE_OK;
}

static const ce_display_vtable display_vtable = {
    .name = "null", .poll = poll_display, .set_size = set_size, .destroy = destroy};

static const ce_surface_vtable surface_vtable = {.name = "null", .present = succeed};

static const ce_renderer_vtable renderer_vtable = {
    .name = "null",
    .start = start,
    .stop = do_nothing,
    .draw = draw,
    .paint = paint,
    .finish = succeed,
    .provider = {create_texture, write_texture, destroy_texture, get_progress, create_geometry,
                 destroy_geometry, create_pipeline, destroy_pipeline, write_geometry, copy_texture},
    .destroy = destroy,
};

ce_result ce_adapters_add_null(const ce_context_desc *desc, ce_adapters *adapters) {
    CEI_REQUIRE(adapters);
    ce_context_desc resolved;
    CE_TRY(cei_context_desc_resolve(desc, &resolved));
    null_display *display = NULL;
    if (!adapters->display.vtable) {
        display = ce_allocate(&resolved.allocator, sizeof *display);
        if (!display) return CE_ERROR_MEMORY;
        *display = (null_display){resolved.allocator, resolved.width, resolved.height};
    }
    if (!adapters->renderer.vtable) {
        null_renderer *renderer = ce_allocate(&resolved.allocator, sizeof *renderer);
        if (!renderer) {
            ce_free(&resolved.allocator, display);
            return CE_ERROR_MEMORY;
        }
        renderer->allocator = resolved.allocator;
        adapters->renderer = (ce_renderer){&renderer_vtable, renderer};
    }
    if (display) adapters->display = (ce_display){&display_vtable, display};
    if (!adapters->surface.vtable) adapters->surface = (ce_surface){.vtable = &surface_vtable};
    return CE_OK;
}
