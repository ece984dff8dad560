/* What a pass was begun with. It does not change while parts are open, so they read it freely. */
#ifndef CEI_RENDER_SETUP_H
#define CEI_RENDER_SETUP_H

#include "render/camera.h"
#include "render/writing.h"
#include "resource/parameter.h"

typedef struct cei_pass_parameter {
    char name[CEI_NAME_SIZE];
    ce_parameter_type type;
    uint32_t length;
    ce_value value;
} cei_pass_parameter;

/* What takes the camera's place in 3D. */
typedef struct cei_pass_matrices {
    ce_mat4 projection, view, previous_view;
} cei_pass_matrices;

typedef struct cei_pass_setup {
    char label[CEI_NAME_SIZE];
    bool has_label; /* The game gave it one. */
    ce_camera camera;
    ce_view view; /* That the camera sees. */
    cei_camera_layout layout;
    float pixels_in_a_unit;    /* With matrices, at the origin. */
    const cei_texture *target; /* NULL is the screen. */
    /* What `target` was at the start, before any ce_pass_capture(). */
    const cei_texture *given_target;
    ce_texture given_handle;
    bool clear, depth;
    bool hidden; /* Its camera was no good, so it has the screen's, and only clears. */
    ce_color clear_color;
    ce_sort sort;
    const cei_pass_matrices *matrices; /* NULL for the camera's. */
    ce_pass_constraints constraints;
    const cei_pass_parameter *parameters;
    size_t parameter_count;
} cei_pass_setup;

/* It lasts as long as the frame. For the owner of `writing`. */
ce_result cei_pass_setup_make(cei_writing *writing, const ce_pass_desc *desc,
                              const cei_pass_setup **made);

#endif
