/* The OpenGL renderer's state, and its parts:
 *
 *   renderer.c   the table: start, stop, draw
 *   api.c        loading OpenGL's functions
 *   state.c      OpenGL's global state, ours and a host's
 *   stream.c     fences, and the buffers that take records to the GPU
 *   passes.c     framebuffers, and the passes of a frame
 *   batches.c    drawing one batch
 *   programs.c   building programs, and the built-in ones
 *   pipelines.c  a game's own programs, checked against their contracts
 *   textures.c, geometry.c, reads.c, timers.c
 *
 * Textures hold their top row first, so a pass that writes one is drawn upside down.
 */
#ifndef CEI_BACKEND_GL_GL_H
#define CEI_BACKEND_GL_GL_H

#include <ce/adapter/backends.h>

#include "backend/gl/api.h"

enum {
    CEI_GL_MOST_FRAMES = 3,
    CEI_GL_UNITS = CE_BATCH_TEXTURES + CE_TEXTURE_PARAMETER_LIMIT,
    CEI_GL_SWITCHES = 27,
    CEI_GL_PIXEL_STORES = 8,
    CEI_GL_BUFFER_TARGETS = 3,
    /* Programs for 1, 2, 4 and 8 textures. A software rasteriser pays for every sampler that a
     * program might use. */
    CEI_GL_TEXTURE_TIERS = 4,
    CEI_GL_TIMED_FRAMES = CEI_GL_MOST_FRAMES + 1
};

typedef struct cei_gl_arena {
    GLuint buffer;
    size_t capacity;
} cei_gl_arena;

typedef struct cei_gl_stream {
    int depth;                         /* Frames in flight. */
    GLsync fences[CEI_GL_MOST_FRAMES]; /* Of the draws past `completed`, by their number. */
    ce_gpu_progress progress;
    /* For frames whose blocks are on the heap. */
    cei_gl_arena arenas[CEI_GL_MOST_FRAMES];
    int arena; /* The one that holds the frame `serial`. */
    uint64_t serial;
    GLuint painting_buffer;
} cei_gl_stream;

typedef struct cei_gl_program {
    GLuint object;
    GLint to_clip, model, view, projection, viewport, back, sizes, hard;
    GLint parameters[CE_PARAMETER_LIMIT];
    GLint attributes[CE_ATTRIBUTE_LIMIT];
    bool sizes_points;
} cei_gl_program;

typedef struct cei_gl_sprite_variant {
    bool moving, mipmaps;
    int textures;
    bool whole; /* It leaves keeping within the source to the sampler. */
} cei_gl_sprite_variant;

/* For sprites: still and moving, each for one texture and for a batch of them. A mesh has the
 * first. */
typedef struct cei_gl_pipeline {
    cei_gl_program programs[2][2];
} cei_gl_pipeline;

typedef struct cei_gl_programs {
    cei_gl_program sprites[2][CEI_GL_TEXTURE_TIERS]; /* Still, then moving. */
    cei_gl_pipeline whole;
    cei_gl_pipeline mipmapped; /* Built when it is first needed. */
    cei_gl_program shapes, meshes;
} cei_gl_programs;

typedef struct cei_gl_texture {
    GLuint name;
    bool has_mipmaps; /* That are up to date. */
} cei_gl_texture;

typedef struct cei_gl_timer {
    GLuint queries[CE_TIMED_PASS_LIMIT + 1]; /* Before each pass, and after the last. */
    uint64_t draw;
    ce_gpu_time time; /* It starts when it was submitted, until it is read. */
} cei_gl_timer;

typedef struct cei_gl_timers {
    cei_gl_timer ring[CEI_GL_TIMED_FRAMES];
    bool trusted;
    uint64_t begun, taken;
    int64_t offset_ns; /* From the GPU's clock to ours. */
} cei_gl_timers;

/* All that we change. */
typedef struct cei_gl_state {
    GLuint draw_framebuffer, read_framebuffer, renderbuffer, program, vertex_array, active_unit;
    GLuint buffers[CEI_GL_BUFFER_TARGETS], textures[CEI_GL_UNITS], samplers[CEI_GL_UNITS];
    GLboolean switches[CEI_GL_SWITCHES], color_mask[4], depth_mask;
    GLint pixel_stores[CEI_GL_PIXEL_STORES], viewport[4], scissor[4];
    GLenum blend[6], depth_test, culled_face, front_face, polygon_mode, provoking_vertex,
        point_origin;
    GLfloat clear_color[4], line_width, point_size;
    GLdouble clear_depth, depth_range[2];
} cei_gl_state;

typedef struct cei_gl {
    ce_allocator allocator;
    ce_logger logger;
    bool debug;
    bool loaded;
    cei_gl_api api;
    ce_surface surface;
    bool handed_over;
    GLuint handed_framebuffer;
    GLenum handed_draw_buffer;
    cei_gl_state host_state, state_before_handing_over;
    cei_gl_stream stream;
    cei_gl_programs programs;
    cei_gl_timers timers;

    GLuint vertex_arrays[CE_BATCH_VERTICES + 1]; /* By kind. */
    uint32_t mesh_attributes;                    /* The locations that are enabled. */
    GLuint samplers[CE_FILTER_MIPMAP + 1][CE_WRAP_MIRROR + 1];
    cei_gl_texture white;
    GLuint framebuffer; /* For every texture that is written or read. */
    GLuint picture;     /* A frame, drawn once for all who read it before the next draw. */
    GLuint depth_buffer;
    int depth_width, depth_height;
} cei_gl;

/* Where a frame's passes for the screen go. */
typedef struct cei_gl_screen {
    ce_surface_place place;
    GLuint texture; /* If it is not zero, it stands in. */
} cei_gl_screen;

/* A pass while its batches are drawn. */
typedef struct cei_gl_canvas {
    const ce_pass_view *pass;
    GLuint records; /* The buffer that holds the blocks which are not lent. */
    float fraction;
    bool upside_down;
    int left, bottom, height;
} cei_gl_canvas;

/* The state of a texture, a geometry, a pipeline or a read, which the core keeps as a number. */
static inline void *cei_gl_object(uint64_t object) {
    return (void *)(uintptr_t)object; // NOLINT(performance-no-int-to-ptr)
}

/* state.c */

/* Fails with `what` if OpenGL has an error waiting. */
ce_result cei_gl_check(const cei_gl *gl, const char *what, const char *label);

/* While a host or a game uses OpenGL too, every entry that changes state does so between these two.
 * The second returns `result`. */
void cei_gl_enter(cei_gl *gl);
ce_result cei_gl_leave(const cei_gl *gl, ce_result result);

/* The same around a game's own calls. */
void cei_gl_hand_over(cei_gl *gl, GLuint framebuffer);
void cei_gl_take_back(void *self);

/* They set what we rely on, whatever the defaults are or others have left. */
void cei_gl_reset_pixel_store(const cei_gl_api *api);
void cei_gl_reset_drawing(const cei_gl_api *api);

/* stream.c */

/* Waits until one more frame may be in flight, and gives the buffer that then holds the frame's
 * blocks, unless they are lent. A frame that is already there is not copied again. */
ce_result cei_gl_stream_begin(cei_gl *gl, const ce_frame_view *frame, ce_draw_cost *cost,
                              GLuint *records);

/* The same for a painting, with no wait. */
GLuint cei_gl_stream_painting(cei_gl *gl, const ce_frame_view *frame);

/* Fences what was drawn since. */
ce_result cei_gl_stream_end(cei_gl *gl);

/* Notes the fences that have passed, without blocking. */
ce_result cei_gl_stream_poll(cei_gl *gl);

/* Waits until no more than `pending` draws are unfinished. */
ce_result cei_gl_stream_wait(cei_gl *gl, uint64_t pending);

void cei_gl_stream_stop(cei_gl *gl);

ce_result cei_gl_lend_block(void *self, size_t size, ce_block *block);
void cei_gl_destroy_block(void *self, const ce_block *block);

/* passes.c */

/* `screen` is NULL for a painting, and `timer` may be. */
ce_result cei_gl_play(cei_gl *gl, const ce_frame_view *frame, const cei_gl_screen *screen,
                      GLuint records, cei_gl_timer *timer);

/* Binds our framebuffer with this texture, or with none, and with no depth buffer. */
void cei_gl_attach(const cei_gl *gl, GLuint texture);

void cei_gl_scissor(const cei_gl *gl, const cei_gl_canvas *canvas, ce_region area);

/* batches.c */

void cei_gl_batches_start(cei_gl *gl);
void cei_gl_batches_stop(cei_gl *gl);
ce_result cei_gl_draw_batches(cei_gl *gl, const cei_gl_canvas *canvas);

/* programs.c. A program that failed to build must be deleted too. */

/* `user` is the pipeline whose shaders go in, or NULL. */
ce_result cei_gl_build_sprite_program(const cei_gl *gl, cei_gl_sprite_variant variant,
                                      const ce_pipeline_desc *user, cei_gl_program *program);
ce_result cei_gl_build_mesh_program(const cei_gl *gl, const ce_pipeline_desc *user,
                                    cei_gl_program *program);

ce_result cei_gl_programs_start(cei_gl *gl);
void cei_gl_programs_stop(cei_gl *gl);
ce_result cei_gl_find_program(cei_gl *gl, const ce_batch *batch, const cei_gl_program **program,
                              uint32_t *units);

/* pipelines.c */

ce_result cei_gl_create_pipeline(void *self, const ce_pipeline_view *pipeline, uint64_t *object);
void cei_gl_destroy_pipeline(void *self, const ce_pipeline_view *pipeline);
void cei_gl_delete_programs(const cei_gl *gl, const cei_gl_pipeline *pipeline);

/* textures.c */

void cei_gl_textures_start(cei_gl *gl);
void cei_gl_textures_stop(cei_gl *gl);
void cei_gl_bind_texture(cei_gl *gl, GLuint unit, ce_texture_binding binding);

/* With NULL `pixels` its content is not defined. */
GLuint cei_gl_make_texture(const cei_gl *gl, const ce_texture_view *texture, const void *pixels);

ce_result cei_gl_create_texture(void *self, const ce_texture_view *texture, const void *pixels,
                                uint64_t *object);
ce_result cei_gl_write_texture(void *self, const ce_texture_view *texture, ce_region region,
                               const void *pixels);
void cei_gl_destroy_texture(void *self, const ce_texture_view *texture);

/* geometry.c. Its object is a buffer, with the indices after the vertices. */

ce_result cei_gl_create_geometry(void *self, const ce_geometry_view *geometry, const void *vertices,
                                 const void *indices, uint64_t *object);
void cei_gl_destroy_geometry(void *self, const ce_geometry_view *geometry);

/* reads.c */

ce_result cei_gl_begin_read(void *self, const ce_read_source *source, uint64_t *read);
ce_result cei_gl_poll_read(void *self, uint64_t read, uint8_t *pixels, bool *done);
void cei_gl_destroy_read(void *self, uint64_t read);
void cei_gl_forget_picture(cei_gl *gl);

/* timers.c */

void cei_gl_timers_start(cei_gl *gl);
void cei_gl_timers_stop(cei_gl *gl);

/* For the draw that is about to be submitted. NULL if all are in use, or none is trusted. */
cei_gl_timer *cei_gl_timer_begin(cei_gl *gl, uint64_t serial);

/* Before each pass, and with a NULL `label` after the last. `timer` may be NULL. */
void cei_gl_timer_mark(const cei_gl *gl, cei_gl_timer *timer, const char *label);

bool cei_gl_take_time(void *self, ce_gpu_time *time);

#endif
