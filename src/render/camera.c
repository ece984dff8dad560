#include "render/camera.h"

#define CGLM_ALL_UNALIGNED
#include <cglm/cglm.h>

#include <math.h>
#include <string.h>

ce_camera ce_camera_at(ce_vec2 position) {
    return (ce_camera){.position = position, .zoom = 1, .anchor = {0.5f, 0.5f}, .previous.zoom = 1};
}

ce_camera ce_camera_screen(void) {
    return (ce_camera){.zoom = 1, .previous.zoom = 1};
}

static ce_camera_pose current_pose(const ce_camera *camera) {
    return (ce_camera_pose){camera->position, camera->rotation, camera->zoom};
}

void ce_camera_remember(ce_camera *camera) {
    camera->has_previous = true;
    camera->previous = current_pose(camera);
}

bool cei_camera_moves(const ce_camera *camera) {
    const ce_camera_pose *before = &camera->previous;
    return camera->has_previous &&
           (before->position.x != camera->position.x || before->position.y != camera->position.y ||
            before->rotation != camera->rotation || before->zoom != camera->zoom);
}

static ce_result check_pose(ce_camera_pose pose, const char *which) {
    if (!(pose.zoom > 0 && isfinite(pose.zoom)))
        return ce_fail(
            CE_ERROR_ARGUMENT,
            "the camera's %szoom is %g and must be above zero: start from ce_camera_at()", which,
            (double)pose.zoom);
    if (!isfinite(pose.position.x) || !isfinite(pose.position.y) || !isfinite(pose.rotation))
        return ce_fail(CE_ERROR_ARGUMENT, "the camera's %sposition or rotation is not finite",
                       which);
    return CE_OK;
}

ce_result cei_camera_check(const ce_camera *camera) {
    CE_TRY(check_pose(current_pose(camera), ""));
    if (camera->has_previous) CE_TRY(check_pose(camera->previous, "previous "));
    const ce_vec2 size = camera->resolution;
    if (!(size.x >= 0 && size.y >= 0 && isfinite(size.x + size.y)))
        return ce_fail(CE_ERROR_ARGUMENT, "the camera's resolution, %g by %g, is not a size",
                       (double)size.x, (double)size.y);
    if (!isfinite(camera->anchor.x + camera->anchor.y))
        return ce_fail(CE_ERROR_ARGUMENT, "the camera's anchor is not finite");
    const ce_rect part = camera->viewport;
    if (!isfinite(part.x + part.y + part.width + part.height))
        return ce_fail(CE_ERROR_ARGUMENT, "the camera's viewport is not finite");
    return CE_OK;
}

static float view_scale(const ce_view *view) {
    return view->scale > 0 ? view->scale : 1;
}

static int boxed_length(const ce_camera *camera, float resolution, float scale, int available) {
    if (camera->fit != CE_FIT_LETTERBOX || !(resolution > 0)) return available;
    return (int)fmaxf(1, fminf(roundf(resolution * scale), (float)available));
}

static int edge_at(float fraction, int pixels) {
    return (int)roundf(fminf(fmaxf(fraction, 0), 1) * (float)pixels);
}

/* Edges are rounded and not sizes, so that neighbours meet exactly. */
static ce_region part_of_window(ce_rect part, const ce_view *view) {
    const int width = view->pixel_width > 0 ? view->pixel_width : 1;
    const int height = view->pixel_height > 0 ? view->pixel_height : 1;
    if (part.x == 0 && part.y == 0 && part.width == 0 && part.height == 0)
        return (ce_region){0, 0, width, height};
    const int left = edge_at(part.x, width), top = edge_at(part.y, height);
    return (ce_region){left, top, edge_at(part.x + part.width, width) - left,
                       edge_at(part.y + part.height, height) - top};
}

cei_camera_layout cei_camera_lay_out(const ce_camera *camera, const ce_view *view) {
    const ce_region part = part_of_window(camera->viewport, view);
    const int width = part.width > 0 ? part.width : 1;
    const int height = part.height > 0 ? part.height : 1;
    const ce_vec2 resolution = camera->resolution;
    float scale = fminf(resolution.x > 0 ? (float)width / resolution.x : INFINITY,
                        resolution.y > 0 ? (float)height / resolution.y : INFINITY);
    if (isinf(scale)) scale = view_scale(view);
    if (camera->whole_scale && scale > 1) scale = floorf(scale);

    ce_region viewport = {.width = boxed_length(camera, resolution.x, scale, width),
                          .height = boxed_length(camera, resolution.y, scale, height)};
    viewport.x = part.x + (width - viewport.width) / 2;
    viewport.y = part.y + (height - viewport.height) / 2;
    const ce_vec2 anchor = {camera->anchor.x * (float)viewport.width,
                            camera->anchor.y * (float)viewport.height};
    return (cei_camera_layout){viewport, anchor, scale, part.width <= 0 || part.height <= 0};
}

/* `pixel` counts from the viewport's corner. */
static ce_vec2 pixel_to_world(const cei_camera_layout *layout, ce_camera_pose pose, ce_vec2 pixel) {
    const ce_vec2 offset =
        ce_vec2_scale(ce_vec2_subtract(pixel, layout->anchor), 1 / (layout->scale * pose.zoom));
    return ce_vec2_add(pose.position, ce_vec2_rotate(offset, pose.rotation));
}

static ce_vec2 corner_of(ce_region region) {
    return (ce_vec2){(float)region.x, (float)region.y};
}

ce_vec2 ce_camera_screen_to_world(const ce_camera *camera, const ce_view *view, ce_vec2 point) {
    const cei_camera_layout layout = cei_camera_lay_out(camera, view);
    const ce_vec2 pixel = ce_vec2_scale(point, view_scale(view));
    return pixel_to_world(&layout, current_pose(camera),
                          ce_vec2_subtract(pixel, corner_of(layout.viewport)));
}

ce_vec2 ce_camera_world_to_screen(const ce_camera *camera, const ce_view *view, ce_vec2 point) {
    const cei_camera_layout layout = cei_camera_lay_out(camera, view);
    const ce_vec2 offset =
        ce_vec2_rotate(ce_vec2_subtract(point, camera->position), -camera->rotation);
    const ce_vec2 anchor = ce_vec2_add(corner_of(layout.viewport), layout.anchor);
    const ce_vec2 pixel = ce_vec2_add(anchor, ce_vec2_scale(offset, layout.scale * camera->zoom));
    return ce_vec2_scale(pixel, 1 / view_scale(view));
}

void ce_camera_zoom_at(ce_camera *camera, const ce_view *view, ce_vec2 point, float zoom) {
    const ce_vec2 before = ce_camera_screen_to_world(camera, view, point);
    camera->zoom = zoom;
    const ce_vec2 shift = ce_vec2_subtract(before, ce_camera_screen_to_world(camera, view, point));
    /* A pass reports a bad zoom. The position stays usable for when the zoom is good again. */
    if (isfinite(shift.x + shift.y)) camera->position = ce_vec2_add(camera->position, shift);
}

ce_rect ce_camera_viewport(const ce_camera *camera, const ce_view *view) {
    const ce_region pixels = cei_camera_lay_out(camera, view).viewport;
    const float scale = view_scale(view);
    return (ce_rect){(float)pixels.x / scale, (float)pixels.y / scale, (float)pixels.width / scale,
                     (float)pixels.height / scale};
}

/* A camera that turns or zooms sees past both its poses in between. A corner leaves the straight
 * way by no more than this share of its greater distance from the camera. */
static float bulge_of(const ce_camera *camera) {
    if (!camera->has_previous) return 0;
    const float turn = fabsf(ce_angle_difference(camera->rotation, camera->previous.rotation));
    const float zoom =
        fabsf(camera->zoom - camera->previous.zoom) / fmaxf(camera->zoom, camera->previous.zoom);
    return (turn + zoom) * (turn + zoom) / 2;
}

ce_rect ce_camera_bounds(const ce_camera *camera, const ce_view *view) {
    const cei_camera_layout layout = cei_camera_lay_out(camera, view);
    ce_vec2 low = {INFINITY, INFINITY};
    ce_vec2 high = {-INFINITY, -INFINITY};
    float margin = 0;
    for (int i = 0; i < (camera->has_previous ? 8 : 4); i++) {
        const ce_camera_pose pose = i & 4 ? camera->previous : current_pose(camera);
        const ce_vec2 pixel = {i & 1 ? (float)layout.viewport.width : 0,
                               i & 2 ? (float)layout.viewport.height : 0};
        const ce_vec2 corner = pixel_to_world(&layout, pose, pixel);
        low = (ce_vec2){fminf(low.x, corner.x), fminf(low.y, corner.y)};
        high = (ce_vec2){fmaxf(high.x, corner.x), fmaxf(high.y, corner.y)};
        margin = fmaxf(margin, fminf(bulge_of(camera), 2) *
                                   ce_vec2_length(ce_vec2_subtract(corner, pose.position)));
    }
    return (ce_rect){low.x - margin, low.y - margin, high.x - low.x + 2 * margin,
                     high.y - low.y + 2 * margin};
}

static ce_camera_pose pose_within(ce_camera_pose pose, const cei_affine *transform) {
    return (ce_camera_pose){cei_affine_unapply(transform, pose.position),
                            pose.rotation - atan2f(transform->x_axis.y, transform->x_axis.x),
                            pose.zoom * ce_vec2_length(transform->x_axis)};
}

/* An upright, still camera that sees all that the other does at both moments. */
static ce_camera covering(const ce_camera *camera, const ce_view *view, const cei_affine *now,
                          const cei_affine *before) {
    const ce_rect seen = ce_camera_bounds(camera, view);
    ce_vec2 low = {INFINITY, INFINITY};
    ce_vec2 high = {-INFINITY, -INFINITY};
    for (int i = 0; i < 8; i++) {
        const ce_vec2 corner =
            cei_affine_unapply(i & 4 ? before : now, (ce_vec2){seen.x + (i & 1 ? seen.width : 0),
                                                               seen.y + (i & 2 ? seen.height : 0)});
        low = (ce_vec2){fminf(low.x, corner.x), fminf(low.y, corner.y)};
        high = (ce_vec2){fmaxf(high.x, corner.x), fmaxf(high.y, corner.y)};
    }
    const cei_camera_layout layout = cei_camera_lay_out(camera, view);
    ce_camera upright = *camera;
    upright.position = ce_vec2_lerp(low, high, 0.5f);
    upright.anchor = (ce_vec2){0.5f, 0.5f};
    upright.rotation = 0;
    upright.zoom = fminf((float)layout.viewport.width / (high.x - low.x),
                         (float)layout.viewport.height / (high.y - low.y)) /
                   layout.scale;
    upright.has_previous = false;
    return upright;
}

ce_camera cei_camera_within(const ce_camera *camera, const ce_view *view, const cei_affine *now,
                            const cei_affine *before) {
    ce_camera within = *camera;
    if (cei_affine_keeps_shape(now) && cei_affine_keeps_shape(before)) {
        const ce_camera_pose pose = pose_within(current_pose(camera), now);
        within.position = pose.position;
        within.rotation = pose.rotation;
        within.zoom = pose.zoom;
        within.previous =
            pose_within(camera->has_previous ? camera->previous : current_pose(camera), before);
        within.has_previous = true;
        within.has_previous = cei_camera_moves(&within);
    } else {
        within = covering(camera, view, now, before);
    }
    /* Nothing shows under a flat transform, so any camera will do. */
    const ce_camera_pose earlier = within.has_previous ? within.previous : current_pose(&within);
    const bool usable =
        isnormal(within.zoom) && isnormal(earlier.zoom) &&
        isfinite(within.position.x + within.position.y + earlier.position.x + earlier.position.y);
    return usable ? within : *camera;
}

static ce_camera_pose pose_at(const ce_camera *camera, float fraction) {
    ce_camera_pose pose = current_pose(camera);
    if (!camera->has_previous) return pose;
    pose.position = ce_vec2_lerp(camera->previous.position, pose.position, fraction);
    pose.rotation += (1 - fraction) * ce_angle_difference(pose.rotation, camera->previous.rotation);
    pose.zoom += (1 - fraction) * (camera->previous.zoom - pose.zoom);
    return pose;
}

bool cei_camera_resolve(const ce_camera *camera, const ce_view *view, float fraction,
                        ce_pass_view *pass) {
    const cei_camera_layout layout = cei_camera_lay_out(camera, view);
    const ce_camera_pose pose = pose_at(camera, fraction);
    pass->viewport = layout.viewport;

    mat4 matrix;
    glm_scale_make(matrix, (vec3){pose.zoom, pose.zoom, 1});
    glm_rotate_z(matrix, -pose.rotation, matrix);
    glm_translate(matrix, (vec3){-pose.position.x, -pose.position.y, 0});
    memcpy(pass->view.m, matrix, sizeof pass->view);

    const ce_vec2 size = {(float)layout.viewport.width, (float)layout.viewport.height};
    const ce_vec2 low = ce_vec2_scale(layout.anchor, -1 / layout.scale);
    const ce_vec2 high = ce_vec2_scale(ce_vec2_subtract(size, layout.anchor), 1 / layout.scale);
    glm_ortho(low.x, high.x, high.y, low.y, -1, 1, matrix);
    memcpy(pass->projection.m, matrix, sizeof pass->projection);
    return !layout.is_empty;
}
