#include "backend/gl/gl.h"

static GLenum layout_of(const ce_texture_view *texture) {
    return texture->format == CE_PIXEL_RGBA ? GL_RGBA : GL_RED;
}

static void bind_for_upload(const GladGLContext *api, GLuint object) {
    api->ActiveTexture(GL_TEXTURE0);
    api->BindTexture(GL_TEXTURE_2D, object);
    cei_gl_reset_pixel_store(api);
}

ce_result cei_gl_create_texture(void *self, const ce_texture_view *texture, const void *pixels,
                                uint64_t *object) {
    cei_gl *gl = self;
    cei_gl_enter(gl);
    const GladGLContext *api = &gl->api;
    GLuint created = 0;
    api->GenTextures(1, &created);
    bind_for_upload(api, created);
    const GLint filter = texture->filter == CE_FILTER_LINEAR ? GL_LINEAR : GL_NEAREST;
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    if (texture->format == CE_PIXEL_COVERAGE) {
        api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_G, GL_RED);
        api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_B, GL_RED);
        api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, GL_RED);
    }
    /* Not an sRGB format: colours blend as they are stored, as they do in image editors. */
    api->TexImage2D(GL_TEXTURE_2D, 0, texture->format == CE_PIXEL_RGBA ? GL_RGBA8 : GL_R8,
                    texture->width, texture->height, 0, layout_of(texture), GL_UNSIGNED_BYTE,
                    pixels);
    const ce_result result = cei_gl_check(gl, "creating the texture", texture->label);
    if (result == CE_OK) {
        *object = created;
    } else {
        api->DeleteTextures(1, &created);
    }
    return cei_gl_leave(gl, result);
}

/* An error here shows in the next draw's check: asking now would stall a threaded driver once for
 * each glyph. */
ce_result cei_gl_write_texture(void *self, const ce_texture_view *texture, ce_region region,
                               const void *pixels) {
    cei_gl *gl = self;
    const GladGLContext *api = &gl->api;
    cei_gl_enter(gl);
    bind_for_upload(api, (GLuint)texture->object);
    api->TexSubImage2D(GL_TEXTURE_2D, 0, region.x, region.y, region.width, region.height,
                       layout_of(texture), GL_UNSIGNED_BYTE, pixels);
    return cei_gl_leave(gl, CE_OK);
}

void cei_gl_destroy_texture(void *self, const ce_texture_view *texture) {
    const GLuint object = (GLuint)texture->object;
    ((const cei_gl *)self)->api.DeleteTextures(1, &object);
}
