/* No library at all: one thread writes 32-byte records into a fenced ring of mapped memory, and
 * draws them in one instanced call. It checks nothing, and needs OpenGL 4.4. */
#include "peers/peer.h"

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <string.h>

enum {
    RING_LENGTH = 3
};

typedef struct record {
    float box[4];
    float angle;
    uint32_t tint, texture, spare;
} record;

static const char vertex_shader[] =
    "#version 330 core\n"
    "layout(location = 0) in vec4 box; layout(location = 1) in uvec3 rest;\n"
    "out vec2 uv; flat out vec4 tint; flat out uint which;\n"
    "void main() {\n"
    "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "    float angle = uintBitsToFloat(rest.x);\n"
    "    vec2 spoke = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * ((uv - 0.5) * "
    "box.zw);\n"
    "    gl_Position = vec4(((box.xy + spoke) / vec2(640, 360) - 1) * vec2(1, -1), 0, 1);\n"
    "    tint = vec4(uvec4(rest.y) >> uvec4(0, 8, 16, 24) & 255u) / 255;\n"
    "    which = rest.z;\n"
    "}\n";

static const char fragment_shader[] =
    "in vec2 uv; flat in vec4 tint; flat in uint which; uniform sampler2D images[8]; out vec4 "
    "color;\n"
    "#define TRY(i) case uint(i): color = textureLod(images[i], uv, 0); break;\n"
    "void main() {\n"
    "#ifdef MANY\n"
    "    switch (which) { TRY(0) TRY(1) TRY(2) TRY(3) TRY(4) TRY(5) TRY(6) TRY(7) }\n"
    "#else\n"
    "    color = texture(images[0], uv);\n"
    "#endif\n"
    "    color *= tint;\n"
    "}\n";

static GLFWwindow *window;
static record *ring;
static GLsync fences[RING_LENGTH];
static size_t turn;

static bool open_window(void) {
    if (!glfwInit()) return false;
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 4);
    window = glfwCreateWindow(SWARM_WIDTH, SWARM_HEIGHT, "Bare OpenGL", NULL, NULL);
    if (!window) return false;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(0);
    return true;
}

static void add_texture(int index, uint8_t pixels[SWARM_TEXTURE_BYTES]) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glActiveTexture(GL_TEXTURE0 + index);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SWARM_TEXTURE_SIDE, SWARM_TEXTURE_SIDE, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
}

static void use_program(int textures) {
    const char *const sources[2][2] = {
        {vertex_shader, ""},
        {textures > 1 ? "#version 330 core\n#define MANY\n" : "#version 330 core\n",
         fragment_shader}};
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1iv(glGetUniformLocation(program, "images"), 8,
                 (const GLint[]){0, 1, 2, 3, 4, 5, 6, 7});
}

static void set_up(size_t count, int textures) {
    const GLbitfield access = GL_MAP_COHERENT_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_WRITE_BIT;
    const GLsizeiptr size = (GLsizeiptr)((RING_LENGTH * count + 1) * sizeof *ring);
    GLuint vertex_array = 0, buffer = 0;
    use_program(textures);
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferStorage(GL_ARRAY_BUFFER, size, NULL, access);
    ring = glMapBufferRange(GL_ARRAY_BUFFER, 0, size, access);
    glBindVertexBuffer(0, buffer, 0, sizeof *ring);
    glVertexBindingDivisor(0, 1);
    glVertexAttribFormat(0, 4, GL_FLOAT, GL_FALSE, 0);
    glVertexAttribIFormat(1, 3, GL_UNSIGNED_INT, offsetof(record, angle));
    for (GLuint i = 0; i < 2; i++) {
        glVertexAttribBinding(i, 0);
        glEnableVertexAttribArray(i);
    }
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_BLEND);
}

static void draw_discs(const disc *discs, size_t count, int textures, float size) {
    if (!ring) set_up(count, textures);
    GLsync *fence = &fences[turn];
    if (*fence) glClientWaitSync(*fence, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
    glDeleteSync(*fence);
    record *next = ring + turn * count;
    uint32_t texture = 0;
    for (const disc *d = discs; d < discs + count; d++) {
        uint32_t tint = 0;
        memcpy(&tint, d->tint, sizeof tint);
        *next++ = (record){{d->x, d->y, size, size}, d->angle, tint, texture, 0};
        if (++texture == (uint32_t)textures) texture = 0;
    }
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArraysInstancedBaseInstance(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count,
                                      (GLuint)(turn * count));
    *fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    turn = (turn + 1) % RING_LENGTH;
}

static void end_frame(void) {
    glfwSwapBuffers(window);
}

const peer this_peer = {open_window, glfwPollEvents, end_frame, add_texture, draw_discs};
