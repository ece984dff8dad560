#include "backend/easel.h"

#include <GL/glcorearb.h>

static easel_painter painter;
static void *painter_data;

static ce_result prepare(void *self, ce_frame_writer *frame) {
    (void)self;
    if (painter) painter(frame, painter_data);
    return CE_OK;
}

bool easel_is_on_es(void) {
    const GLubyte *version = ((PFNGLGETSTRINGPROC)rig_gl_function("glGetString"))(GL_VERSION);
    return strncmp((const char *)version, "OpenGL ES", 9) == 0;
}

/* Otherwise a driver that ignores the override would test one path twice. */
static void assert_intended_path(void) {
    const PFNGLGETSTRINGIPROC get = (PFNGLGETSTRINGIPROC)rig_gl_function("glGetStringi");
    GLint count = 0;
    ((PFNGLGETINTEGERVPROC)rig_gl_function("glGetIntegerv"))(GL_NUM_EXTENSIONS, &count);
    bool persistent = false;
    for (GLuint i = 0; i < (GLuint)count; i++)
        persistent |= strcmp((const char *)get(GL_EXTENSIONS, i), "GL_ARB_buffer_storage") == 0;
    assert_int_equal(persistent, !getenv("MESA_EXTENSION_OVERRIDE") && !easel_is_on_es());
    assert_int_equal(easel_is_on_es(),
                     getenv("MESA_GLES_VERSION_OVERRIDE") || rig.desc.context.opengl_es);
}

void easel_begin(const rig_desc *desc) {
    rig_desc full = desc ? *desc : (rig_desc){0};
    full.opengl = true;
    full.hooks.prepare_render_frame = prepare;
    painter = NULL;
    rig_begin(&full);
    rig.keeps_pictures = true;
    assert_intended_path();
}

static int64_t now;

static int64_t read_clock(void *self) {
    (void)self;
    return now;
}

static void advance_half(void *self, int64_t step_ns) {
    (void)self;
    now += step_ns / 2;
}

void easel_begin_interpolating(const rig_desc *desc) {
    now = 0;
    rig_desc full = desc ? *desc : (rig_desc){0};
    full.context.clock = (ce_clock){read_clock, advance_half};
    full.runtime.timing = (ce_timing_desc){CE_TIMING_FIXED, .step_ns = 4000};
    easel_begin(&full);
    easel_show(NULL, NULL);
}

void easel_show_halfway(easel_painter paint, void *data) {
    for (int i = 0; i < 2; i++) easel_show(paint, data);
}

ce_result easel_try(easel_painter paint, void *data) {
    painter = paint;
    painter_data = data;
    return ce_runtime_step(rig.runtime);
}

void easel_end_failed(ce_result result) {
    assert_int_equal(ce_runtime_end(rig.runtime), result);
    rig_destroy();
}

ce_color easel_pixel(int x, int y) {
    assert_true(x >= 0 && x < rig.picture.width && y >= 0 && y < rig.picture.height);
    return ((const ce_color *)rig.picture.pixels)[y * rig.picture.width + x];
}

bool easel_matches(int x, int y, ce_color color, int tolerance) {
    const ce_color got = easel_pixel(x, y);
    return abs(got.r - color.r) <= tolerance && abs(got.g - color.g) <= tolerance &&
           abs(got.b - color.b) <= tolerance;
}

void easel_assert_block(ce_region region, ce_color inside, ce_color outside) {
    for (int y = 0; y < rig.picture.height; y++) {
        for (int x = 0; x < rig.picture.width; x++) {
            const bool within = x >= region.x && x < region.x + region.width && y >= region.y &&
                                y < region.y + region.height;
            assert_pixel(x, y, within ? inside : outside, 0);
        }
    }
}

ce_texture easel_texture(int width, int height, const ce_color *pixels, ce_filter filter) {
    ce_texture texture;
    assert_ok(ce_texture_create(rig.context, &(ce_image){width, height, (uint8_t *)pixels},
                                &(ce_texture_desc){.filter = filter}, &texture));
    return texture;
}

ce_material easel_material(const ce_pipeline_desc *desc) {
    ce_pipeline pipeline;
    ce_material material;
    assert_ok(ce_pipeline_create(rig.context, desc, &pipeline));
    assert_ok(
        ce_material_create(rig.context, &(ce_material_desc){.pipeline = pipeline}, &material));
    assert_ok(ce_pipeline_release(rig.context, pipeline));
    return material;
}

ce_material easel_blending(ce_blend blend) {
    return easel_material(&(ce_pipeline_desc){.blend = blend});
}

ce_color *easel_keep(void) {
    const size_t size = sizeof(ce_color) * (size_t)(rig.picture.width * rig.picture.height);
    return memcpy(malloc(size), rig.picture.pixels, size);
}

void easel_assert_same(const ce_color *kept, int tolerance) {
    for (int y = 0; y < rig.picture.height; y++) {
        for (int x = 0; x < rig.picture.width; x++)
            assert_pixel(x, y, kept[y * rig.picture.width + x], tolerance);
    }
}

float easel_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)test_random(seed, 1 << 20) / (1 << 20);
}

ce_color easel_any_color(uint64_t *seed) {
    ce_color color = ce_color_hex(test_random(seed, 1 << 24));
    color.a = (uint8_t)test_random(seed, 256);
    return color;
}

void easel_paint_sprite(ce_frame_writer *frame, void *sprite) {
    ce_draw_sprite(ce_frame_begin_pass(frame, NULL), sprite);
}
