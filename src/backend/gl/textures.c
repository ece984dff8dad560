#include "backend/gl/gl.h"

void cei_gl_attach(const cei_gl *gl, GLuint texture) {
    gl->api.BindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    gl->api.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    gl->api.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
}

static GLenum layout_of(const ce_texture_view *texture) {
    return texture->format == CE_PIXEL_COVERAGE ? GL_RED : GL_RGBA;
}

static void bind_for_upload(const cei_gl_api *api, GLuint name) {
    api->ActiveTexture(GL_TEXTURE0);
    api->BindTexture(GL_TEXTURE_2D, name);
    cei_gl_reset_pixel_store(api);
}

GLuint cei_gl_make_texture(const cei_gl *gl, const ce_texture_view *texture, const void *pixels) {
    /* None is an sRGB format: colours blend as they are stored, as they do in image editors. */
    static const GLint formats[] = {[CE_PIXEL_RGBA] = GL_RGBA8,
                                    [CE_PIXEL_COVERAGE] = GL_R8,
                                    [CE_PIXEL_HIGH_RANGE] = GL_RGBA16F};
    const cei_gl_api *api = &gl->api;
    GLuint name = 0;
    api->GenTextures(1, &name);
    bind_for_upload(api, name);
    /* Samplers decide the filter. This keeps the driver from reserving mipmaps. */
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    const bool narrowed = texture->format == CE_PIXEL_HIGH_RANGE && !api->draws_high_range;
    api->TexImage2D(GL_TEXTURE_2D, 0, narrowed ? GL_RGBA8 : formats[texture->format],
                    texture->width, texture->height, 0, layout_of(texture),
                    cei_gl_moves_floats(gl, texture) ? GL_FLOAT : GL_UNSIGNED_BYTE, pixels);
    return name;
}

void cei_gl_textures_start(cei_gl *gl) {
    static const GLint filters[] = {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    static const GLint wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    const cei_gl_api *api = &gl->api;
    for (size_t filter = 0; filter < CE_COUNT_OF(filters); filter++) {
        api->GenSamplers(CE_COUNT_OF(wraps), gl->samplers[filter]);
        for (size_t wrap = 0; wrap < CE_COUNT_OF(wraps); wrap++) {
            const GLuint sampler = gl->samplers[filter][wrap];
            api->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filters[filter]);
            api->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                                   filter == CE_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
            api->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[wrap]);
            api->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[wrap]);
        }
    }
    gl->white.name = cei_gl_make_texture(gl, &(ce_texture_view){.width = 1, .height = 1},
                                         &(ce_color){255, 255, 255, 255});
    api->GenFramebuffers(1, &gl->framebuffer);
    api->GenRenderbuffers(1, &gl->depth_buffer);
}

void cei_gl_textures_stop(cei_gl *gl) {
    for (size_t i = 0; i < CE_COUNT_OF(gl->samplers); i++)
        gl->api.DeleteSamplers(CE_COUNT_OF(gl->samplers[i]), gl->samplers[i]);
    gl->api.DeleteTextures(1, &gl->white.name);
    gl->api.DeleteFramebuffers(1, &gl->framebuffer);
    gl->api.DeleteRenderbuffers(1, &gl->depth_buffer);
    gl->depth_width = gl->depth_height = 0;
}

/* Mipmaps are made when they are first sampled, since a material may ask for them at any time. */
void cei_gl_bind_texture(cei_gl *gl, GLuint unit, ce_texture_binding binding) {
    cei_gl_texture *texture = binding.texture ? cei_gl_object(binding.texture->object) : &gl->white;
    gl->api.ActiveTexture(GL_TEXTURE0 + unit);
    gl->api.BindTexture(GL_TEXTURE_2D, texture->name);
    gl->api.BindSampler(unit, gl->samplers[binding.sampler.filter][binding.sampler.wrap]);
    if (binding.sampler.filter != CE_FILTER_MIPMAP || texture->has_mipmaps) return;
    gl->api.GenerateMipmap(GL_TEXTURE_2D);
    texture->has_mipmaps = true;
}

static void make_transparent(const cei_gl *gl, GLuint name) {
    cei_gl_reset_drawing(&gl->api);
    cei_gl_attach(gl, name);
    gl->api.ClearColor(0, 0, 0, 0);
    gl->api.Clear(GL_COLOR_BUFFER_BIT);
    cei_gl_attach(gl, 0);
}

ce_result cei_gl_create_texture(void *self, const ce_texture_view *texture, const void *pixels,
                                uint64_t *object) {
    cei_gl *gl = self;
    cei_gl_texture *created = ce_allocate(&gl->allocator, sizeof *created);
    if (!created) return CE_ERROR_MEMORY;
    cei_gl_enter(gl);
    created->name = cei_gl_make_texture(gl, texture, pixels);
    const ce_result result = cei_gl_check(gl, "creating the texture", texture->label);
    if (result == CE_OK) {
        if (!pixels && !texture->filled_later) make_transparent(gl, created->name);
        *object = (uintptr_t)created;
    } else {
        gl->api.DeleteTextures(1, &created->name);
        ce_free(&gl->allocator, created);
    }
    return cei_gl_leave(gl, result);
}

static ce_result write_floats(const cei_gl *gl, ce_region region, const uint8_t *pixels) {
    const size_t row = 4 * (size_t)region.width;
    float *floats = ce_resize(&gl->allocator, NULL, row * sizeof *floats);
    if (!floats) return CE_ERROR_MEMORY;
    for (int y = 0; y < region.height; y++) {
        for (size_t i = 0; i < row; i++) floats[i] = (float)*pixels++ / 255;
        gl->api.TexSubImage2D(GL_TEXTURE_2D, 0, region.x, region.y + y, region.width, 1, GL_RGBA,
                              GL_FLOAT, floats);
    }
    ce_free(&gl->allocator, floats);
    return CE_OK;
}

/* An error here shows in the next draw's check: asking now would stall a threaded driver once for
 * each glyph. */
ce_result cei_gl_write_texture(void *self, const ce_texture_view *texture, ce_region region,
                               const void *pixels) {
    cei_gl *gl = self;
    cei_gl_texture *written = cei_gl_object(texture->object);
    cei_gl_enter(gl);
    bind_for_upload(&gl->api, written->name);
    written->has_mipmaps = false;
    if (cei_gl_moves_floats(gl, texture)) return cei_gl_leave(gl, write_floats(gl, region, pixels));
    gl->api.TexSubImage2D(GL_TEXTURE_2D, 0, region.x, region.y, region.width, region.height,
                          layout_of(texture), GL_UNSIGNED_BYTE, pixels);
    return cei_gl_leave(gl, CE_OK);
}

ce_result cei_gl_copy_texture(void *self, const ce_texture_view *from, const ce_texture_view *to,
                              int x, int y) {
    cei_gl *gl = self;
    cei_gl_enter(gl);
    cei_gl_attach(gl, ((const cei_gl_texture *)cei_gl_object(from->object))->name);
    bind_for_upload(&gl->api, ((const cei_gl_texture *)cei_gl_object(to->object))->name);
    gl->api.CopyTexSubImage2D(GL_TEXTURE_2D, 0, x, y, 0, 0, from->width, from->height);
    cei_gl_attach(gl, 0);
    return cei_gl_leave(gl, CE_OK);
}

void cei_gl_destroy_texture(void *self, const ce_texture_view *texture) {
    const cei_gl *gl = self;
    cei_gl_texture *destroyed = cei_gl_object(texture->object);
    gl->api.DeleteTextures(1, &destroyed->name);
    ce_free(&gl->allocator, destroyed);
}
