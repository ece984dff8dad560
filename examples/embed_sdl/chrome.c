#include "chrome.h"

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

static GLint color_location;

static void add_shader(GLuint program, GLenum kind, const char *source) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

bool chrome_start(void) {
    const GLuint program = glCreateProgram();
    add_shader(program, GL_VERTEX_SHADER,
               "#version 330 core\n"
               "void main() { gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, "
               "0, 1); }");
    add_shader(program, GL_FRAGMENT_SHADER,
               "#version 330 core\n"
               "uniform vec3 color; out vec4 result; void main() { result = vec4(color, 1); }");
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glUseProgram(program);
    color_location = glGetUniformLocation(program, "color");
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    return linked;
}

static void fill(SDL_Rect box, uint32_t rgb) {
    glViewport(box.x, box.y, box.w, box.h);
    glUniform3f(color_location, (float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255,
                (float)(rgb & 255) / 255);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void chrome_draw_under(SDL_Window *window, SDL_Rect area) {
    SDL_Rect whole = {0};
    SDL_GL_GetDrawableSize(window, &whole.w, &whole.h);
    fill(whole, 0xe8e4dc);
    fill((SDL_Rect){area.x - 3, area.y - 3, area.w + 6, area.h + 6}, 0x8c8678);
    const uint32_t lit = SDL_GetTicks() / 400 % 6;
    for (int i = 0; i < 6; i++)
        fill((SDL_Rect){20, area.y + area.h - 28 - 40 * i, 76, 28},
             (uint32_t)i == lit ? 0x3d7dd8 : 0xc9c3b6);
}

void chrome_draw_over(SDL_Rect area) {
    fill((SDL_Rect){area.x + area.w - 60, area.y + area.h - 14, 44, 28}, 0xd84a3d);
}
