#ifndef CEI_RENDER_CAMERA_H
#define CEI_RENDER_CAMERA_H

#include <ce/adapter/renderer.h>
#include <ce/camera.h>

#include "base/affine.h"

/* Where a camera's picture lies in the framebuffer. */
typedef struct cei_camera_layout {
    ce_region viewport;
    ce_vec2 anchor; /* In pixels from the viewport's corner. */
    float scale;    /* Pixels to one unit, at a zoom of 1. Above zero. */
    bool is_empty;  /* Its part of the window has no pixel, though `viewport` has one. */
} cei_camera_layout;

cei_camera_layout cei_camera_lay_out(const ce_camera *camera, const ce_view *view);

ce_result cei_camera_check(const ce_camera *camera);

/* Whether its previous pose differs from its current one. */
bool cei_camera_moves(const ce_camera *camera);

/* A camera that sees, in the space of a transform, what this one sees through it. If the transform
 * does not keep shapes, it sees more. */
ce_camera cei_camera_within(const ce_camera *camera, const ce_view *view, const cei_affine *now,
                            const cei_affine *before);

/* Fills the viewport and the matrices, for the pose at `fraction`. Returns whether it shows. */
bool cei_camera_resolve(const ce_camera *camera, const ce_view *view, float fraction,
                        ce_pass_view *pass);

#endif
