#include "support/gl_census.h"

#include <GL/glcorearb.h>
#include <string.h>

static PFNGLFENCESYNCPROC real_fence;
static PFNGLDELETESYNCPROC real_delete;
static int fences;

static GLsync APIENTRY count_fence(GLenum condition, GLbitfield flags) {
    fences++;
    return real_fence(condition, flags);
}

static void APIENTRY count_delete(GLsync fence) {
    fences -= fence != NULL;
    real_delete(fence);
}

ce_graphics_function gl_census_lookup(const ce_surface *surface, const char *name) {
    const ce_graphics_function function = surface->vtable->get_function(surface->self, name);
    if (strcmp(name, "glFenceSync") == 0) {
        fences = 0;
        real_fence = (PFNGLFENCESYNCPROC)function;
        return (ce_graphics_function)count_fence;
    }
    if (strcmp(name, "glDeleteSync") != 0) return function;
    real_delete = (PFNGLDELETESYNCPROC)function;
    return (ce_graphics_function)count_delete;
}

/* Drivers hand out the small names first. */
int gl_census_take(const ce_surface *surface) {
    static const char *const tests[] = {"glIsTexture",     "glIsBuffer",       "glIsVertexArray",
                                        "glIsProgram",     "glIsShader",       "glIsSampler",
                                        "glIsFramebuffer", "glIsRenderbuffer", "glIsQuery"};
    int count = fences;
    for (size_t i = 0; i < CE_COUNT_OF(tests); i++) {
        const PFNGLISTEXTUREPROC exists =
            (PFNGLISTEXTUREPROC)surface->vtable->get_function(surface->self, tests[i]);
        for (GLuint name = 1; name <= 1024; name++) count += exists(name);
    }
    return count;
}
