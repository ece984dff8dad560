#include "support/rig.h"

#include "support/rig_adapters.h"

test_rig rig;

static void count_complaint(void *self, ce_log_level level, const char *message) {
    (void)self;
    if (level == CE_LOG_INFO) return;
    rig.complaints++;
    if (!rig.expects_complaints) fprintf(stderr, "logged: %s\n", message);
}

ce_result rig_create(const rig_desc *desc) {
    memset(&rig, 0, sizeof rig);
    rig.desc = *desc;
    rig.heap.refuse_request = desc->refuse_request;
    ce_context_desc *context = &rig.desc.context;
    context->backend = CE_BACKEND_NULL;
    if (!context->width) context->width = 64;
    if (!context->height) context->height = 48;
    context->debug_graphics = true;
    context->allocator = test_heap_allocator(&rig.heap);
    context->logger = (ce_logger){count_complaint, NULL};
    rig.display =
        (ce_display_state){.pixel_width = context->width, .pixel_height = context->height};

    ce_result result = desc->opengl ? ce_adapters_add_headless(context, &rig.real)
                                    : ce_adapters_add_null(context, &rig.real);
    if (result == CE_OK && desc->opengl) result = ce_adapters_add_opengl(context, &rig.real);
    if (result != CE_OK) {
        ce_adapters_destroy(&rig.real);
        return result;
    }
    const ce_adapters watched = rig_watch_adapters();
    CE_TRY(ce_context_create_with(context, &watched, &rig.context));
    rig.test.context = rig.context;
    return ce_runtime_create(rig.context, &desc->runtime, &desc->hooks, desc->game, &rig.runtime);
}

void rig_destroy(void) {
    assert_ok(ce_runtime_destroy(rig.runtime));
    assert_ok(ce_context_destroy(rig.context));
    ce_image_free(&rig.picture);
    assert_int_equal(rig.heap.live_bytes, 0);
    assert_int_equal(rig.textures, 0);
    assert_int_equal(rig.gl_objects, 0);
    if (!rig.expects_complaints) assert_int_equal(rig.complaints, 0);
}

void rig_begin(const rig_desc *desc) {
    assert_ok(rig_create(desc));
    assert_ok(ce_runtime_begin(rig.runtime));
}

void rig_step(int count) {
    for (int i = 0; i < count; i++) assert_ok(ce_runtime_step(rig.runtime));
}

void rig_end(void) {
    assert_ok(ce_runtime_end(rig.runtime));
    rig_destroy();
}

int64_t rig_real_time(void *self) {
    (void)self;
    return ce_time_now();
}

void rig_key(ce_key key, bool down) {
    rig.sink.push(rig.sink.self, &(ce_event){.type = CE_EVENT_KEY, .key = key, .down = down});
}

ce_texture rig_texture(int width, int height, ce_color color) {
    ce_color *pixels = malloc(sizeof color * (size_t)(width * height));
    for (int i = 0; i < width * height; i++) pixels[i] = color;
    const ce_image image = {.width = width, .height = height, .pixels = (uint8_t *)pixels};
    ce_texture texture;
    const ce_result result = ce_texture_create(rig.context, &image, NULL, &texture);
    free(pixels);
    assert_ok(result);
    return texture;
}

ce_graphics_function rig_gl_function(const char *name) {
    return rig.real.surface.vtable->get_function(rig.real.surface.self, name);
}
