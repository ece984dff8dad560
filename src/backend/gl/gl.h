/* The OpenGL renderer's state, and its parts:
 *
 *   renderer.c   the table: start, stop, draw
 *   api.c        loading OpenGL's functions
 *   state.c      OpenGL's global state, ours and a host's
 *   stream.c     fences, and the buffers that take records to the GPU
 *   passes.c     framebuffers, and the passes of a frame
 *   masks.c      a pass's batches, with their masks drawn as they are needed
 *   batches.c    drawing one batch, whose attributes vertices.c points to
 *   rows.c       the texture that holds a frame's rows
 *   pipelines.c  a game's own programs, checked against their contracts
 *   programs.c   choosing the variant of a program that a batch needs
 *   shaders.c    building one, which on OpenGL ES takes conversions.c
 *   textures.c, geometry.c, reads.c, timers.c
 *
 * Textures hold their top row first, so a pass that writes one is drawn upside down.
 */
#ifndef CEI_BACKEND_GL_GL_H
#define CEI_BACKEND_GL_GL_H

#include <ce/adapter/backends.h>

#include "backend/gl/api.h"
#include "base/memory.h"
#include "base/warnings.h"

enum {
    CEI_GL_MOST_FRAMES = 3,
    CEI_GL_MASK_UNIT = CE_BATCH_TEXTURES + CE_TEXTURE_PARAMETER_LIMIT,
    CEI_GL_ROWS_UNIT,
    CEI_GL_UNITS,
    CEI_GL_SWITCHES = 27,
    CEI_GL_PIXEL_STORES = 8,
    CEI_GL_BUFFER_TARGETS = 3,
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

/* The features of a variant, beside those of ce_batch_feature. */
enum {
    CEI_GL_COLORS = 1 << 16, /* Some texture has them. */
    CEI_GL_GLYPHS = 1 << 17, /* Some texture has only coverage. */
    CEI_GL_SMOOTH = 1 << 18,
    CEI_GL_MIPMAPS = 1 << 19,
    CEI_GL_MASKED = 1 << 20,
    CEI_GL_MESH = 1 << 21,
    CEI_GL_INSTANCED = 1 << 22
};

/* What a program can draw. One for quads also draws every batch that needs less. */
typedef struct cei_gl_variant {
    uint32_t features;
    uint32_t textures;
} cei_gl_variant;

/* Our own uniforms. shaders.c has their names. */
typedef enum cei_gl_uniform {
    CEI_GL_TO_CLIP,
    CEI_GL_VIEWPORT,
    CEI_GL_WINDOW,
    CEI_GL_LAYOUT,
    CEI_GL_STYLE,
    CEI_GL_SLOTS,
    CEI_GL_TEXTURES,
    CEI_GL_ROWS,
    CEI_GL_EDGES,
    CEI_GL_IS_MASK,
    CEI_GL_BACK, /* Those before this are a quad's alone, and those after the masks' a mesh's. */
    CEI_GL_MASK,
    CEI_GL_MASK_SCALE,
    CEI_GL_MASK_BIAS,
    CEI_GL_MASK_ORIGIN,
    CEI_GL_MODEL,
    CEI_GL_VIEW,
    CEI_GL_PROJECTION,
    CEI_GL_TEXTURE,
    CEI_GL_UNIFORMS
} cei_gl_uniform;

typedef struct cei_gl_program {
    cei_gl_variant variant;
    GLuint object; /* Zero if it failed to build. */
    GLint uniforms[CEI_GL_UNIFORMS];
    GLint parameters[CE_PARAMETER_LIMIT];
    GLint attributes[CE_ATTRIBUTE_LIMIT];
    bool sizes_points;
} cei_gl_program;

/* The programs that have been built from one set of shaders, the leanest first. */
typedef struct cei_gl_pipeline {
    CE_ARRAY(cei_gl_program) programs;
} cei_gl_pipeline;

typedef struct cei_gl_rows {
    GLuint texture;
    uint32_t lines;
    uint64_t serial; /* Of the frame whose rows it holds, or zero. */
} cei_gl_rows;

/* The texture that masks are drawn in, one to a channel. */
typedef struct cei_gl_masks {
    GLuint texture, framebuffer;
    int width, height;
} cei_gl_masks;

typedef struct cei_gl_vertices {
    GLuint quad_array, mesh_array;
    uint32_t enabled, instanced; /* Locations of the second. */
} cei_gl_vertices;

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
    cei_warnings warnings;
    bool debug;
    bool loaded;
    bool in_software; /* The driver draws with the processor. */
    cei_gl_api api;
    ce_surface surface;
    bool handed_over;
    GLuint handed_framebuffer;
    GLenum handed_draw_buffer;
    cei_gl_state host_state, state_before_handing_over;
    cei_gl_stream stream;
    uint64_t finishes; /* How often the GPU was waited for to the end. */
    cei_gl_pipeline built_in;
    cei_gl_timers timers;
    cei_gl_rows rows;
    cei_gl_masks masks;
    cei_gl_vertices vertices;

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
    bool is_mask;
    GLuint framebuffer;
    int left, bottom, width, height;
} cei_gl_canvas;

/* What the last batch left set. All zero is nothing. */
typedef struct cei_gl_last_batch {
    GLuint program;
    const ce_batch *batch;
} cei_gl_last_batch;

/* Where the area's bottom row is, as OpenGL counts. */
static inline GLint cei_gl_bottom_of(const cei_gl_canvas *canvas, ce_region area) {
    return canvas->upside_down ? area.y : canvas->bottom + canvas->height - area.y - area.height;
}

static inline void cei_gl_scissor(const cei_gl *gl, const cei_gl_canvas *canvas, ce_region area) {
    gl->api.Scissor(canvas->left + area.x, cei_gl_bottom_of(canvas, area), area.width, area.height);
}

/* Makes OpenGL's viewport and scissor those of the pass. */
static inline void cei_gl_aim(const cei_gl *gl, const cei_gl_canvas *canvas) {
    const ce_region area = canvas->pass->viewport;
    gl->api.Viewport(canvas->left + area.x, cei_gl_bottom_of(canvas, area), area.width,
                     area.height);
    cei_gl_scissor(gl, canvas, area);
}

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

/* masks.c */

void cei_gl_masks_stop(cei_gl *gl);
ce_result cei_gl_draw_batches(cei_gl *gl, const cei_gl_canvas *canvas);

/* batches.c */

ce_result cei_gl_draw_batch(cei_gl *gl, const cei_gl_canvas *canvas, const ce_batch *batch,
                            cei_gl_last_batch *last);

/* vertices.c */

void cei_gl_vertices_start(cei_gl *gl);
void cei_gl_vertices_stop(cei_gl *gl);

/* Makes the draw call. All else is set. */
void cei_gl_draw_vertices(cei_gl *gl, const cei_gl_canvas *canvas, const ce_batch *batch,
                          const cei_gl_program *program);

/* rows.c */

/* Uploads those of the frame's rows that the texture lacks, and binds it. */
ce_result cei_gl_rows_upload(cei_gl *gl, const ce_frame_view *frame, bool is_painting);
void cei_gl_rows_stop(cei_gl *gl);

/* shaders.c */

extern const char *const cei_gl_uniform_names[CEI_GL_UNIFORMS];

/* Builds the variant that `program` names. `user` is the pipeline whose shaders go in, or NULL. */
ce_result cei_gl_build_program(const cei_gl *gl, const ce_pipeline_view *user,
                               cei_gl_program *program);

/* programs.c. `user` is the same here. */

/* Builds the variants that should be ready. The last can draw any batch of quads, or a plain mesh.
 * Delete them also if it fails. */
ce_result cei_gl_programs_build(cei_gl *gl, const ce_pipeline_view *user,
                                cei_gl_pipeline *pipeline);
void cei_gl_programs_delete(const cei_gl *gl, cei_gl_pipeline *pipeline);

/* It is valid until the next call, and NULL if the game's shaders cannot draw the batch. */
ce_result cei_gl_find_program(cei_gl *gl, const ce_batch *batch, const cei_gl_program **program);

/* pipelines.c */

ce_result cei_gl_create_pipeline(void *self, const ce_pipeline_view *pipeline, uint64_t *object);
void cei_gl_destroy_pipeline(void *self, const ce_pipeline_view *pipeline);

/* textures.c */

void cei_gl_textures_start(cei_gl *gl);
void cei_gl_textures_stop(cei_gl *gl);
void cei_gl_bind_texture(cei_gl *gl, GLuint unit, ce_texture_binding binding);

/* Binds our framebuffer with this texture, or with none, and with no depth buffer. */
void cei_gl_attach(const cei_gl *gl, GLuint texture);

/* Whether the texture's pixels go to and from OpenGL as floats, and not as bytes. */
static inline bool cei_gl_moves_floats(const cei_gl *gl, const ce_texture_view *texture) {
    return gl->api.es && gl->api.draws_high_range && texture->format == CE_PIXEL_HIGH_RANGE;
}

/* With NULL `pixels` its content is not defined. */
GLuint cei_gl_make_texture(const cei_gl *gl, const ce_texture_view *texture, const void *pixels);

ce_result cei_gl_create_texture(void *self, const ce_texture_view *texture, const void *pixels,
                                uint64_t *object);
ce_result cei_gl_write_texture(void *self, const ce_texture_view *texture, ce_region region,
                               const void *pixels);
ce_result cei_gl_copy_texture(void *self, const ce_texture_view *from, const ce_texture_view *to,
                              int x, int y);
void cei_gl_destroy_texture(void *self, const ce_texture_view *texture);

/* geometry.c. Its object holds the names of two buffers. That of the indices may be zero. */

static inline GLuint cei_gl_buffer_of(const ce_geometry_view *geometry, bool indices) {
    return (GLuint)(geometry->object >> (indices ? 32 : 0));
}

ce_result cei_gl_create_geometry(void *self, const ce_geometry_view *geometry, const void *vertices,
                                 const void *indices, uint64_t *object);
ce_result cei_gl_write_geometry(void *self, const ce_geometry_view *geometry, bool indices,
                                size_t offset, size_t size, const void *bytes);
void cei_gl_destroy_geometry(void *self, const ce_geometry_view *geometry);

/* reads.c */

ce_result cei_gl_begin_read(void *self, const ce_read_source *source, uint64_t *read);
ce_result cei_gl_poll_read(void *self, uint64_t read, uint8_t *pixels, bool *done);
void cei_gl_destroy_read(void *self, uint64_t read);
void cei_gl_forget_picture(cei_gl *gl);

/* timers.c */

void cei_gl_timers_start(cei_gl *gl);
void cei_gl_timers_stop(cei_gl *gl);

/* For the draw that is about to be submitted. NULL if all are in use, or there are none. */
cei_gl_timer *cei_gl_timer_begin(cei_gl *gl, uint64_t serial);

/* Before each pass, and with a NULL `label` after the last. `timer` may be NULL. */
void cei_gl_timer_mark(const cei_gl *gl, cei_gl_timer *timer, const char *label);

bool cei_gl_take_time(void *self, ce_gpu_time *time);

#endif
