#include "backend/gl/api.h"

#include <stdlib.h>
#include <string.h>

/* Counts in `absent` each function that the driver lacks. */
static ce_graphics_function find(const ce_surface *surface, const char *name, int *absent) {
    const ce_graphics_function function = surface->vtable->get_function(surface->self, name);
    *absent += !function;
    return function;
}

static bool is_3_3_or_later(const char *version) {
    char *end = NULL;
    const long major = strtol(version, &end, 10);
    return major > 3 || (major == 3 && *end == '.' && strtol(end + 1, NULL, 10) >= 3);
}

static bool has_extension(const cei_gl_api *api, const char *name) {
    GLint count = 0;
    api->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        const char *extension = (const char *)api->GetStringi(GL_EXTENSIONS, (GLuint)i);
        if (extension && strcmp(extension, name) == 0) return true;
    }
    return false;
}

ce_result cei_gl_api_load(cei_gl_api *api, const ce_surface *surface) {
    *api = (cei_gl_api){0};
    int absent = 0;
#define LOAD(name, type) api->name = (type)find(surface, "gl" #name, &absent);
    CEI_GL_FUNCTIONS(LOAD)
    const char *version = api->GetString ? (const char *)api->GetString(GL_VERSION) : NULL;
    if (!version) return ce_fail(CE_ERROR_GRAPHICS, "the surface has no OpenGL context");
    if (absent > 0 || !is_3_3_or_later(version))
        return ce_fail(CE_ERROR_GRAPHICS, "Cadence needs OpenGL 3.3, and the driver offers %s",
                       version);
    if (has_extension(api, "GL_ARB_buffer_storage")) LOAD(BufferStorage, cei_gl_buffer_storage)
    if (has_extension(api, "GL_KHR_debug"))
        LOAD(DebugMessageCallback, PFNGLDEBUGMESSAGECALLBACKPROC)
    return CE_OK;
}
