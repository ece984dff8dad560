/* The host's own stb_image and glad, with their usual external names. The analyzer is kept out,
 * since the code is not ours. */
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define GLAD_GL_IMPLEMENTATION
#endif

#include <glad/gl.h>
#include <stb_image.h>
