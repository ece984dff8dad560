/* The OpenGL renderer's state, and its parts:
 *
 *   renderer.c  the table: start, stop, draw, capture
 *   state.c     OpenGL's global state, ours and a host's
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
    CEI_GL_UNITS = 16,
    CEI_GL_SWITCHES = 27,
    CEI_GL_PIXEL_STORES = 8,
    CEI_GL_BUFFER_TARGETS = 3,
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

/* All that we change. */
typedef struct cei_gl_state {
    GLuint draw_framebuffer, read_framebuffer, renderbuffer, program, vertex_array, active_unit;
    GLuint buffers[CEI_GL_BUFFER_TARGETS], textures[CEI_GL_UNITS], samplers[CEI_GL_UNITS];
    GLboolean switches[CEI_GL_SWITCHES], color_mask[4], depth_mask;
    GLint pixel_stores[CEI_GL_PIXEL_STORES], viewport[4], scissor[4];
    GLenum blend[6], depth_test, culled_face, front_face, polygon_mode;
    GLfloat clear_color[4];
    GLdouble clear_depth, depth_range[2];
} cei_gl_state;

typedef struct cei_gl {
    ce_allocator allocator;
    ce_logger logger;
    bool debug;
    bool loaded;
    GladGLContext api;
    ce_surface surface;
    cei_gl_state host_state;
    cei_gl_stream stream;
    cei_gl_sprites sprites;
} cei_gl;

/* Fails with `what` if OpenGL has an error waiting. */
ce_result cei_gl_check(const cei_gl *gl, const char *what, const char *label);

/* On a shared surface, every entry that changes state does so between these two. The second returns
 * `result`. */
void cei_gl_enter(cei_gl *gl);
ce_result cei_gl_leave(const cei_gl *gl, ce_result result);

/* Logs and clears errors that are not ours, so that they do not end the run. */
void cei_gl_pass_over_errors(const cei_gl *gl, const char *culprit);

/* They set what we rely on, whatever the defaults are or others have left. */
void cei_gl_reset_pixel_store(const GladGLContext *api);
void cei_gl_reset_drawing(const GladGLContext *api);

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
