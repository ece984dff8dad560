/* A pass: what it was begun with, and its draws cut into batches. */
#ifndef CEI_RENDER_PASS_H
#define CEI_RENDER_PASS_H

#include "base/color.h"
#include "os/thread_id.h"
#include "render/camera.h"
#include "render/frame.h"
#include "resource/parameter.h"

typedef struct cei_pass_parameter {
    char name[CEI_NAME_SIZE];
    ce_parameter_type type;
    ce_value value;
} cei_pass_parameter;

/* A matrix that playback sets for each fraction. */
typedef struct cei_glide {
    ce_mat4 now, from, to;
    struct cei_glide *next;
} cei_glide;

typedef struct cei_clip {
    ce_region pixels; /* Playback sets it. */
    ce_rect area;
    struct cei_clip *outer;
    struct cei_clip *next; /* After its outer one. */
} cei_clip;

/* It does not change once the pass is open, so parts read it freely. */
typedef struct cei_pass_setup {
    char label[CEI_NAME_SIZE];
    ce_camera camera;
    ce_view view; /* That the camera sees. */
    cei_camera_layout layout;
    float pixels_in_a_unit;    /* With matrices, at the origin. */
    const cei_texture *target; /* NULL is the screen. */
    bool clear, depth;
    bool hidden; /* Its camera was no good, so it has the screen's, and only clears. */
    ce_color clear_color;
    ce_sort sort;
    const ce_mat4 *projection, *view_matrix; /* NULL for the camera's. */
    ce_pass_constraints constraints;
    const cei_pass_parameter *parameters;
    size_t parameter_count;
} cei_pass_setup;

/* What later draws inherit. */
typedef struct cei_pen {
    cei_clip *clip;
    const cei_clip *floor; /* It may not be popped. */
    int layer;
    float sort_y; /* NAN for each draw's own. */
} cei_pen;

typedef struct cei_sort_item {
    uint64_t key;
    const struct cei_staged *draw;
} cei_sort_item;

struct ce_pass {
    cei_pass_head head;
    cei_recorder *recorder;

    /* The open batch is the last. Its count is only set when it ends. */
    bool batch_open;
    const ce_block *block;
    size_t taken_bytes;
    CE_ARRAY(ce_batch) batches;

    cei_frame *frame;
    const cei_pass_setup *setup;
    bool is_part;
    cei_pen pen;
    CE_ARRAY(cei_texture *) reads; /* Targets. */
    cei_clip *clips, **clips_end;
    cei_glide *glides;

    uint64_t look_stamp;
    const struct cei_look *last_look; /* Of a draw with parameters of its own. */
    CE_ARRAY(cei_sort_item) sorted;
    const ce_batch_state *last_staged_state;
};

typedef struct cei_part {
    ce_pass pass;
    cei_recorder recorder;
    char gap[64]; /* Keeps the next part's thread off these cache lines. */
} cei_part;

/* One draw, but for its records. */
typedef struct cei_draw {
    ce_batch_state state; /* Adding the draw sets its clip. */
    ce_texture_binding texture;
    float y; /* That it sorts by. */
} cei_draw;

/* pass.c */

/* `pass` is zeroed or closed. */
ce_result cei_pass_open(ce_pass *pass, cei_frame *frame, const ce_pass_desc *desc);

/* Opens it to no thread yet. */
void cei_pass_open_part(cei_part *part, const ce_pass *whole);

ce_result cei_pass_close(ce_pass *pass);
void cei_pass_trim(ce_pass *pass, const ce_allocator *allocator);

/* Pins a texture, without noting that it is read. */
ce_result cei_pass_pin_texture(ce_pass *pass, ce_texture handle, cei_texture **texture);

/* Checks that the pass may read `texture`, and notes it if it is a target. */
ce_result cei_pass_read(ce_pass *pass, const ce_texture_view *texture);

/* Keeps a matrix, which playback glides to from `previous` if that is not NULL. */
ce_result cei_pass_keep_matrix(ce_pass *pass, const ce_mat4 *matrix, const ce_mat4 *previous,
                               const ce_mat4 **kept);

/* Ends a draw. If content or a computed value is to blame, the draw counts as skipped and the
 * problem is reported. Any other failure is latched. `what` goes before the message. */
ce_result cei_pass_latch(const ce_pass *pass, const char *what, ce_result result);

static inline void cei_pass_warn(const ce_pass *pass, const char *message) {
    cei_problems_warn(pass->frame->render->resources->problems, message);
}

/* Makes the draws that follow sort as one, at `y` unless the game has said otherwise. Assign what
 * it returns to `pen.sort_y` to end that. */
float cei_pass_group(ce_pass *pass, float y);

/* Zero closes it. */
static inline void cei_pass_set_owner(ce_pass *pass, uintptr_t thread) {
    *(atomic_uintptr_t *)&pass->head.owner = thread;
}

/* Every draw call starts with this. `pass` may be NULL. */
static inline ce_result cei_pass_check(const ce_pass *pass, const char *call) {
    if (pass && CEI_PEEK(uintptr_t, &pass->head.owner) == cei_thread_id()) return CE_OK;
    const ce_result refusal = cei_frame_refuse(pass ? pass->frame : NULL, call);
    return refusal != CE_OK ? refusal : CE_ERROR_STATE;
}

/* batches.c. These three add a draw, in its turn or to be sorted. */

/* Gives room for `count` records of up to CEI_DRAW_BYTES in all. Write them, and never read them.
 */
ce_result cei_pass_add_records(ce_pass *pass, cei_draw *draw, size_t count, void **records);

ce_result cei_pass_add_range(ce_pass *pass, cei_draw *draw, uint32_t first, uint32_t count);

/* A sprite or a cover. Of a still one only `record->now` counts. It adds the texture's bits to
 * those of `record`. */
ce_result cei_pass_add_sprite(ce_pass *pass, cei_draw *draw, ce_moving_sprite_record *record);

#define CEI_DRAW_BYTES ((size_t)32 << 10)

/* The same three, always in their turn and with the clip that they have. */
ce_result cei_batches_add_records(ce_pass *pass, const cei_draw *draw, size_t count,
                                  void **records);
ce_result cei_batches_add_range(ce_pass *pass, const cei_draw *draw, uint32_t first,
                                uint32_t count);
ce_result cei_batches_add_sprite(ce_pass *pass, const cei_draw *draw,
                                 ce_moving_sprite_record *record);

void cei_pass_end_batch(ce_pass *pass);
uint64_t cei_pass_count_sprites(const ce_pass *pass);

static inline void cei_pass_restamp(ce_pass *pass) {
    pass->head.stamp = ++pass->recorder->stamps;
}

/* sort.c */

/* Keeps a draw for later, with room for its records, or with the range of its geometry. */
ce_result cei_pass_stage(ce_pass *pass, const cei_draw *draw, uint32_t first, uint32_t count,
                         void **records);

/* Sorts the staged draws, and adds them to the batches. */
ce_result cei_pass_sort(ce_pass *pass);

#endif
