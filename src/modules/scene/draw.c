/* Finds what a camera sees. The index is brought up to date here and not
 * in the step, so steps that get no frame do not pay for it. */
#include "record.h"

enum {
    /* Text moves to the nearest pixel, and smooth edges spread over one. */
    MARGIN_PIXELS = 2
};

/* A failure leaves every node in the index, so it goes on to the end. */
static ce_result update_index(ce_scene *scene) {
    ce_result result = CE_OK;
    for (size_t i = 0; i < scene->unplaced.count; i++) {
        const uint32_t slot = scene->unplaced.items[i];
        cei_scene_node *node = &scene->nodes.items[slot];
        const cei_content *content = &node->content;
        const cei_poses *poses = &node->world.poses;
        node->unplaced = false;
        node->needs_owner = content->needs_owner;
        if (!content->kind || node->world.hidden) {
            cei_quadtree_remove(&scene->index, slot);
        } else if (cei_quadtree_place(
                       &scene->index, slot,
                       content->kind->bound(content, &poses->previous, &poses->shown)) != CE_OK) {
            result = CE_ERROR_MEMORY;
        }
    }
    scene->unplaced.count = 0;
    return result;
}

static float pixels_in_a_unit(const ce_camera *camera, const ce_view *view) {
    ce_camera upright = *camera;
    upright.position = upright.anchor = (ce_vec2){0, 0};
    upright.rotation = 0;
    upright.has_previous = false;
    return ce_camera_viewport(&upright, view).width * (view->scale > 0 ? view->scale : 1) /
           ce_camera_bounds(&upright, view).width;
}

static cei_aabb find_seen(const ce_camera *camera, const ce_view *view) {
    ce_camera widest = *camera;
    if (camera->has_previous) widest.zoom = fminf(camera->zoom, camera->previous.zoom);
    return cei_aabb_widen(cei_aabb_of(ce_camera_bounds(camera, view)),
                          MARGIN_PIXELS / pixels_in_a_unit(&widest, view));
}

static cei_extraction describe(const ce_scene *scene, const ce_pass *pass,
                               const ce_scene_draw_desc *desc) {
    const ce_camera *camera = ce_pass_get_camera(pass);
    const ce_view *view = ce_pass_get_view(pass);
    const cei_aabb seen = find_seen(camera, view);
    const ce_rect area = {seen.low.x, seen.low.y, seen.high.x - seen.low.x,
                          seen.high.y - seen.low.y};
    const cei_node_drawing drawing = {.shared = {.camera = camera, .view = view, .seen = area},
                                      .pixels_in_a_unit = pixels_in_a_unit(camera, view),
                                      .viewer = desc->viewer};
    return (cei_extraction){scene, drawing, seen, .culled = !desc->no_culling};
}

static ce_result draw(ce_pass *pass, ce_scene *scene, const ce_scene_draw_desc *desc) {
    CE_TRY(ce_pass_set_layer(pass, 0));
    CE_TRY(cei_scene_check_edit(scene));
    const ce_scene_draw_desc given = desc ? *desc : (ce_scene_draw_desc){0};
    if (given.viewer < 0 || given.viewer >= CE_SCENE_VIEWER_LIMIT)
        return ce_fail(CE_ERROR_ARGUMENT, "the viewer is %d, and must be from 0 to %d",
                       given.viewer, CE_SCENE_VIEWER_LIMIT - 1);
    cei_extraction work = describe(scene, pass, &given);

    cei_scene_resolve(scene);
    CE_TRY(cei_contents_follow(scene));
    ce_scene_counts counts = {.placed = scene->unplaced.count};
    CE_TRY(update_index(scene));
    counts.drawn = scene->visible.count =
        cei_quadtree_find(&scene->index, work.culled ? work.seen : CEI_AABB_EVERYWHERE,
                          scene->visible.items, &counts.tested);
    CE_TRY(cei_scene_record(scene, pass, &work, given.parallel_from, &counts.parallel));
    if (given.counts) *given.counts = counts;
    CE_TRY(ce_pass_set_layer(pass, 0));
    return ce_pass_set_sort_y(pass, NAN);
}

ce_result ce_draw_scene(ce_pass *pass, ce_scene *scene, const ce_scene_draw_desc *desc) {
    const ce_result result = draw(pass, scene, desc);
    /* The frame must not show without its scene, even if the game does not check. */
    return result == CE_ERROR_MEMORY ? ce_pass_skip_draw(pass, result) : result;
}
