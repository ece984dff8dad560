/* A host that draws with the same OpenGL context, and leaves it in the worst state that it can. */
#include "backend/easel.h"

#include <GL/glcorearb.h>

#define GL(type, name) ((PFNGL##type##PROC)egl.surface.vtable->get_function(NULL, "gl" #name))

enum {
    SIDE = 32
};

static ce_adapters egl;
static GLuint framebuffer;
static ce_texture texture;
static bool keeps;

static ce_result poll_display(void *self, ce_refresh_sink sink, ce_display_state *state) {
    (void)self, (void)sink;
    state->pixel_width = 16;
    state->pixel_height = 8;
    return CE_OK;
}

static void get_place(void *self, ce_surface_place *place) {
    (void)self;
    *place = (ce_surface_place){framebuffer, 4, 6, keeps};
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    (void)self;
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    ce_sprite sprite = ce_sprite_at(texture, (ce_vec2){0, 0});
    sprite.scale = (ce_vec2){4, 4};
    ce_draw_text(pass, ".", (ce_vec2){-99, 0}, NULL);
    return ce_draw_sprite(pass, &sprite);
}

static const GLenum switches[] = {GL_DEPTH_TEST,    GL_STENCIL_TEST,       GL_CULL_FACE,
                                  GL_SCISSOR_TEST,  GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP,
                                  GL_CLIP_DISTANCE0};

static void disturb(void) {
    for (size_t i = 0; i < CE_COUNT_OF(switches); i++) GL(ENABLE, Enable)(switches[i]);
    GL(CULLFACE, CullFace)(GL_FRONT_AND_BACK);
    GL(LOGICOP, LogicOp)(GL_SET);
    GL(POLYGONMODE, PolygonMode)(GL_FRONT_AND_BACK, GL_POINT);
    GL(SCISSOR, Scissor)(1, 2, 3, 4);
    GL(VIEWPORT, Viewport)(5, 6, 7, 8);
    GL(COLORMASK, ColorMask)(0, 1, 0, 0);
    GL(BLENDFUNC, BlendFunc)(GL_ZERO, GL_DST_COLOR);
    GL(BLENDEQUATION, BlendEquation)(GL_MIN);
    GL(PIXELSTOREI, PixelStorei)(GL_UNPACK_ROW_LENGTH, 99);
    GLuint names[4];
    GL(GENBUFFERS, GenBuffers)(1, &names[0]);
    GL(BINDBUFFER, BindBuffer)(GL_PIXEL_UNPACK_BUFFER, names[0]);
    GL(BINDBUFFER, BindBuffer)(GL_ARRAY_BUFFER, names[0]);
    GL(GENVERTEXARRAYS, GenVertexArrays)(1, &names[1]);
    GL(BINDVERTEXARRAY, BindVertexArray)(names[1]);
    GL(GENSAMPLERS, GenSamplers)(1, &names[2]);
    GL(BINDSAMPLER, BindSampler)(0, names[2]);
    GL(GENTEXTURES, GenTextures)(1, &names[3]);
    GL(BINDTEXTURE, BindTexture)(GL_TEXTURE_2D, names[3]);
    GL(BINDFRAMEBUFFER, BindFramebuffer)(GL_DRAW_FRAMEBUFFER, 0);
}

typedef struct snapshot {
    GLint values[64][4];
} snapshot;

static snapshot take_snapshot(void) {
    static const GLenum names[] = {GL_DEPTH_TEST,
                                   GL_STENCIL_TEST,
                                   GL_CULL_FACE,
                                   GL_SCISSOR_TEST,
                                   GL_RASTERIZER_DISCARD,
                                   GL_COLOR_LOGIC_OP,
                                   GL_CLIP_DISTANCE0,
                                   GL_BLEND,
                                   GL_DITHER,
                                   GL_CULL_FACE_MODE,
                                   GL_POLYGON_MODE,
                                   GL_SCISSOR_BOX,
                                   GL_VIEWPORT,
                                   GL_COLOR_WRITEMASK,
                                   GL_BLEND_SRC_RGB,
                                   GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB,
                                   GL_UNPACK_ROW_LENGTH,
                                   GL_UNPACK_ALIGNMENT,
                                   GL_PACK_ALIGNMENT,
                                   GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_ARRAY_BUFFER_BINDING,
                                   GL_VERTEX_ARRAY_BINDING,
                                   GL_SAMPLER_BINDING,
                                   GL_TEXTURE_BINDING_2D,
                                   GL_ACTIVE_TEXTURE,
                                   GL_CURRENT_PROGRAM,
                                   GL_DRAW_FRAMEBUFFER_BINDING,
                                   GL_READ_FRAMEBUFFER_BINDING,
                                   GL_RENDERBUFFER_BINDING,
                                   GL_COLOR_CLEAR_VALUE,
                                   GL_DEPTH_WRITEMASK,
                                   GL_DEPTH_FUNC};
    snapshot taken = {0};
    for (size_t i = 0; i < CE_COUNT_OF(names); i++)
        GL(GETINTEGERV, GetIntegerv)(names[i], taken.values[i]);
    assert_int_equal(GL(GETERROR, GetError)(), GL_NO_ERROR);
    return taken;
}

static void assert_unchanged(const snapshot *before) {
    const snapshot after = take_snapshot();
    assert_memory_equal(&after, before, sizeof after);
}

static void paint_host_picture(void) {
    GLuint color = 0;
    GL(GENRENDERBUFFERS, GenRenderbuffers)(1, &color);
    GL(BINDRENDERBUFFER, BindRenderbuffer)(GL_RENDERBUFFER, color);
    GL(RENDERBUFFERSTORAGE, RenderbufferStorage)(GL_RENDERBUFFER, GL_RGBA8, SIDE, SIDE);
    GL(GENFRAMEBUFFERS, GenFramebuffers)(1, &framebuffer);
    GL(BINDFRAMEBUFFER, BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    GL(FRAMEBUFFERRENDERBUFFER, FramebufferRenderbuffer)
    (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    GL(CLEARCOLOR, ClearColor)(0, 0, 1, 1);
    GL(CLEAR, Clear)(GL_COLOR_BUFFER_BIT);
}

/* Rows count from the bottom here. The sprite shows in the game's top left 4x4 pixels. */
static void assert_picture(void) {
    ce_color pixels[SIDE][SIDE];
    GL(READPIXELS, ReadPixels)(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const bool in_game = x >= 4 && x < 20 && y >= 6 && y < 14;
            const ce_color expected = in_game && x < 8 && y >= 10 ? RED
                                      : in_game && !keeps         ? BLACK
                                                                  : BLUE;
            assert_memory_equal(&pixels[y][x], &expected, sizeof expected);
        }
    }
}

static void run_in_host(ce_run_mode mode) {
    assert_ok(ce_adapters_add_headless(NULL, &egl));
    assert_ok(egl.surface.vtable->attach(egl.surface.self));
    paint_host_picture();
    disturb();
    const snapshot before = take_snapshot();

    static const ce_display_vtable display = {.poll = poll_display};
    const ce_surface_vtable surface = {.api = CE_GRAPHICS_OPENGL,
                                       .get_function = egl.surface.vtable->get_function,
                                       .present = egl.surface.vtable->present,
                                       .get_place = get_place};
    ce_adapters adapters = {.display.vtable = &display, .surface = {&surface, .shared = true}};
    ce_context *context = NULL;
    ce_runtime *runtime = NULL;
    assert_ok(ce_adapters_add_opengl(NULL, &adapters));
    assert_ok(ce_context_create_with(&(ce_context_desc){CE_BACKEND_HEADLESS}, &adapters, &context));
    assert_ok(ce_runtime_create(context, &(ce_runtime_desc){mode},
                                &(ce_game_vtable){.prepare_render_frame = prepare}, NULL,
                                &runtime));
    assert_ok(ce_texture_create(
        context, &(ce_image){2, 2, (uint8_t *)(ce_color[]){RED, RED, RED, RED}}, NULL, &texture));

    assert_ok(ce_runtime_begin(runtime));
    assert_unchanged(&before);
    assert_ok(ce_runtime_step(runtime));
    assert_unchanged(&before);
    assert_picture();
    assert_ok(ce_runtime_end(runtime));
    assert_unchanged(&before);

    assert_ok(ce_runtime_destroy(runtime));
    assert_ok(ce_context_destroy(context));
    egl.surface.vtable->detach(egl.surface.self);
    ce_adapters_destroy(&egl);
}

static void the_host_keeps_its_state_and_its_pixels(void **state) {
    for (int keep = 0; keep < 2; keep++) {
        keeps = keep;
        run_in_host(test_mode(state));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {in_both_modes(the_host_keeps_its_state_and_its_pixels)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
