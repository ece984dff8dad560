/* A program that uses its own stb_image and glad while Cadence uses the ones inside it. */
#include <ce/ce.h>

#include <EGL/egl.h>
#include <glad/gl.h>
#include <stb_image.h>
#include <stdio.h>

static bool gl_answered;

static ce_result ask_gl(void *self, ce_context *context) {
    (void)self;
    (void)context;
    GladGLContext gl = {0};
    gl_answered = gladLoadGLContext(&gl, eglGetProcAddress) && gl.GetString(GL_VERSION);
    return CE_OK;
}

/* The host flips its images. If the two shared one stb_image, Cadence's would be flipped too. */
static bool decoders_are_separate(void) {
    uint8_t white_over_black[] = {255, 255, 255, 255, 0, 0, 0, 255};
    const ce_image saved = {.width = 1, .height = 2, .pixels = white_over_black};
    if (ce_image_save_png(&saved, "host.png") != CE_OK) return false;

    stbi_set_flip_vertically_on_load(1);
    int width, height, channels;
    stbi_uc *flipped = stbi_load("host.png", &width, &height, &channels, 4);
    ce_image upright;
    const bool separate = ce_image_load(NULL, "host.png", &upright) == CE_OK && flipped &&
                          upright.pixels[0] == 255 && flipped[0] == 0;
    stbi_image_free(flipped);
    ce_image_free(&upright);
    return separate;
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {.init_platform = ask_gl};
    const int status = ce_main(argc, argv, NULL, &hooks, NULL);
    if (status != 0) return status;
    if (!gl_answered) {
        fputs("The host's glad could not load OpenGL.\n", stderr);
        return 1;
    }
    if (!decoders_are_separate()) {
        fputs("The host's stb_image and Cadence's do not each keep their settings.\n", stderr);
        return 1;
    }
    return 0;
}
