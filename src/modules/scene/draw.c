/* Finds what a camera sees, and copies it into a pass. The index is brought up to date here and not
 * in the step, so steps that get no frame do not pay for it. */
#include "state.h"

enum {
    PARALLEL_FROM = 16384,
    /* Text moves to the nearest pixel, and smooth edges spread over one. */
    MARGIN_PIXELS = 2
};

typedef struct extraction {
    const ce_scene *scene;
    cei_node_drawing drawing; /* What all nodes share of it. */
    cei_aabb seen;
    bool culled;
    const uint32_t *slots;
} extraction;

/* A failure leaves every node in the index, so it goes on to the end. */
static ce_result update_index(ce_scene *scene) {
    ce_result result = CE_OK;
    for (size_t i = 0; i < scene->unplaced.count; i++) {
        const uint32_t slot = scene->unplaced.items[i];
        cei_scene_node *node = &scene->nodes.items[slot];
        const cei_content *content = &node->content;
        const cei_poses *poses = &node->world.poses;
        node->unplaced = false;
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

/* ce_camera_bounds() holds both ends of a glide, but a turning camera sees more on the way. */
static cei_aabb find_seen(const ce_camera *camera, const ce_view *view) {
    const ce_camera_pose now = {camera->position, camera->rotation, camera->zoom};
    const ce_camera_pose before = camera->has_previous ? camera->previous : now;
    ce_camera lens = *camera;
    lens.position = (ce_vec2){0, 0};
    lens.rotation = 0;
    lens.zoom = 1;
    lens.has_previous = false;
    const cei_aabb picture = cei_aabb_widen(cei_aabb_of(ce_camera_bounds(&lens, view)),
                                            MARGIN_PIXELS / pixels_in_a_unit(&lens, view));
    return cei_aabb_sweep(
        picture,
        &(ce_node_pose){before.position, before.rotation, {1 / before.zoom, 1 / before.zoom}},
        &(ce_node_pose){now.position, now.rotation, {1 / now.zoom, 1 / now.zoom}});
}

static ce_result record(void *data, ce_pass *pass, size_t begin, size_t end) {
    const extraction *work = data;
    const ce_scene *scene = work->scene;
    cei_node_drawing drawing = work->drawing;
    const cei_scene_node *pen = NULL; /* The node whose layer and sorting y the pass has. */
    for (size_t i = begin; i < end; i++) {
        cei_node_fetch_ahead(scene, work->slots, i, end, 0, offsetof(cei_scene_node, local));
        const uint32_t slot = work->slots[i];
        const cei_scene_node *node = &scene->nodes.items[slot];
        if (!pen || pen->world.layer != node->world.layer)
            CE_TRY(ce_pass_set_layer(pass, node->world.layer));
        if (!pen || pen->world.sort_y != node->world.sort_y)
            CE_TRY(ce_pass_set_sort_y(pass, node->world.sort_y));
        pen = node->content.kind == &cei_sprite_content ? node : NULL; /* Others may change it. */
        drawing.shared.node = cei_node_handle(scene, slot);
        drawing.shared.pose = node->world.poses.shown;
        drawing.shared.previous = node->world.poses.previous;
        drawing.in_view =
            work->culled || cei_aabbs_meet(&scene->index.entries.items[slot].box, &work->seen);
        const ce_result result = node->content.kind->draw(&node->content, pass, &drawing);
        if (result != CE_OK)
            return ce_fail(result, "the node '%s': %s", cei_node_label(node), ce_error_message());
    }
    return CE_OK;
}

/* Shares out each stretch that is long enough and that workers may draw. */
static ce_result record_all(extraction *work, ce_pass *pass, size_t parallel_from,
                            size_t *parallel) {
    const cei_scene_node *nodes = work->scene->nodes.items;
    const cei_slot_list *visible = &work->scene->visible;
    size_t done = 0;
    for (size_t first = 0, end = 0;
         first < visible->count && visible->count - first >= parallel_from; first = end + 1) {
        end = first;
        while (end < visible->count && !nodes[visible->items[end]].content.needs_owner) end++;
        if (end - first < parallel_from) continue;
        CE_TRY(record(work, pass, done, first));
        extraction stretch = *work;
        stretch.slots += first;
        CE_TRY(ce_pass_record_parallel(pass, end - first, record, &stretch));
        *parallel += end - first;
        done = end;
    }
    return record(work, pass, done, visible->count);
}

static extraction describe(const ce_scene *scene, const ce_camera *camera,
                           const ce_scene_draw_desc *desc) {
    const ce_view *view = desc->view ? desc->view : &scene->view;
    const cei_aabb seen = find_seen(camera, view);
    const ce_rect area = {seen.low.x, seen.low.y, seen.high.x - seen.low.x,
                          seen.high.y - seen.low.y};
    const cei_node_drawing drawing = {.shared = {.camera = camera, .view = view, .seen = area},
                                      .pixels_in_a_unit = pixels_in_a_unit(camera, view),
                                      .viewer = desc->viewer};
    return (extraction){scene, drawing, seen, !desc->no_culling, scene->visible.items};
}

ce_result ce_draw_scene(ce_pass *pass, ce_scene *scene, const ce_camera *camera,
                        const ce_scene_draw_desc *desc) {
    CE_TRY(ce_pass_set_layer(pass, 0));
    CE_TRY(cei_scene_check_edit(scene));
    const ce_scene_draw_desc given = desc ? *desc : (ce_scene_draw_desc){0};
    if (given.viewer < 0 || given.viewer >= CE_SCENE_VIEWER_LIMIT)
        return ce_fail(CE_ERROR_ARGUMENT, "the viewer is %d, and must be from 0 to %d",
                       given.viewer, CE_SCENE_VIEWER_LIMIT - 1);
    const ce_camera used = camera ? *camera : ce_camera_screen();
    extraction work = describe(scene, &used, &given);

    cei_scene_resolve(scene);
    ce_scene_counts counts = {.placed = scene->unplaced.count};
    CE_TRY(update_index(scene));
    counts.drawn = scene->visible.count =
        cei_quadtree_find(&scene->index, work.culled ? work.seen : CEI_AABB_EVERYWHERE,
                          scene->visible.items, &counts.tested);
    CE_TRY(cei_scene_sort(scene));

    scene->drawing = true;
    const ce_result result = record_all(
        &work, pass, given.parallel_from ? given.parallel_from : PARALLEL_FROM, &counts.parallel);
    scene->drawing = false;
    CE_TRY(result);
    if (given.counts) *given.counts = counts;
    CE_TRY(ce_pass_set_layer(pass, 0));
    return ce_pass_set_sort_y(pass, NAN);
}
