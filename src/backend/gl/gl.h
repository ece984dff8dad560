/* The OpenGL renderer's state, and its parts:
 *
 *   renderer.c  the table: start, stop, draw, capture
 *   textures.c  the provider
 *   stream.c    fences, and the arenas that take records to the GPU
 *   sprites.c   the sprite programs, and drawing a batch
 */
#ifndef CEI_BACKEND_GL_GL_H
#define CEI_BACKEND_GL_GL_H

#include <ce/backends.h>

#include <glad/gl.h>

enum {
    CEI_GL_MOST_FRAMES = 3,
    /* Programs for 1, 2, 4 and 8 textures. A software rasteriser pays for every sampler that a
     * program might use. */
    CEI_GL_TEXTURE_TIERS = 4
};

typedef struct cei_gl_arena {
    GLuint buffer;
    size_t capacity;
    void *mapping; /* Persistent, or NULL on the plain path. */
} cei_gl_arena;

typedef struct cei_gl_stream {
    int depth;                         /* Frames in flight. */
    GLsync fences[CEI_GL_MOST_FRAMES]; /* Of the draws past `completed`, by their number. */
    ce_gpu_progress progress;
    cei_gl_arena arenas[CEI_GL_MOST_FRAMES];
    int arena; /* The one that holds the frame `serial`. */
    uint64_t serial;
} cei_gl_stream;

typedef struct cei_gl_program {
    GLuint object;
    GLint world_to_clip, nudge, texel, back;
} cei_gl_program;

typedef struct cei_gl_sprites {
    cei_gl_program programs[2][CEI_GL_TEXTURE_TIERS]; /* Still, then moving. */
    GLuint vertex_arrays[2];
} cei_gl_sprites;

typedef struct cei_gl {
    ce_allocator allocator;
    ce_logger logger;
    bool debug;
    bool loaded;
    GladGLContext api;
    cei_gl_stream stream;
    cei_gl_sprites sprites;
} cei_gl;

/* Fails with `what` if OpenGL has an error waiting. */
ce_result cei_gl_check(const cei_gl *gl, const char *what, const char *label);

ce_result cei_gl_create_texture(void *self, const ce_texture_view *texture, const void *pixels,
                                uint64_t *object);
ce_result cei_gl_write_texture(void *self, const ce_texture_view *texture, ce_region region,
                               const void *pixels);
void cei_gl_destroy_texture(void *self, const ce_texture_view *texture);

/* Waits until one more frame may be in flight, and leaves the frame's records in the bound array
 * buffer, batch after batch. A frame that is already there is not copied again. */
ce_result cei_gl_stream_begin(cei_gl *gl, const ce_frame_view *frame, ce_draw_cost *cost);

/* Fences what was drawn since. */
ce_result cei_gl_stream_end(cei_gl *gl);

/* Notes the fences that have passed, without blocking. */
ce_result cei_gl_stream_poll(cei_gl *gl);

/* Waits until no more than `pending` draws are unfinished. */
ce_result cei_gl_stream_wait(cei_gl *gl, uint64_t pending);

void cei_gl_stream_stop(cei_gl *gl);

ce_result cei_gl_sprites_start(cei_gl *gl);
void cei_gl_sprites_stop(cei_gl *gl);

/* Draws the pass's batches, whose records start at `offset` in the bound buffer, and moves `offset`
 * past them. */
void cei_gl_sprites_draw(const cei_gl *gl, const ce_pass_view *pass, float fraction,
                         size_t *offset);

#endif
