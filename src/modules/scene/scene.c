/* A scene's life, and its part in each step. */
#include "animator.h"
#include "keyframes.h"

#include <ce/task.h>

#include "base/problems.h"

#include <limits.h>

/* Its address names a thread. ce_is_owner() takes a lock, too much for each change of a node. */
static _Thread_local char this_thread;

enum {
    ORDER_AFTER_ASSETS = -999
};

static ce_result begin_step(void *self, ce_tick *tick) {
    ce_scene *scene = self;
    cei_followers_remember(scene);
    cei_scene_remember(scene);
    scene->tick = *tick;
    scene->frozen = tick->delta_ns == 0;
    return CE_OK;
}

static ce_result follow_assets(void *self, ce_tick *tick) {
    ce_scene *scene = self;
    const uint64_t revisions = ce_context_count_revisions(tick->context);
    if (revisions == scene->clip_revisions) return CE_OK;
    scene->clip_revisions = revisions;
    return cei_clips_follow(scene);
}

static ce_result advance(ce_scene *scene, const ce_tick *tick) {
    scene->events.count = 0;
    if (scene->paused) return CE_OK;
    cei_maps_advance(scene, tick->delta_ns);
    return cei_animators_advance(scene, tick);
}

static ce_result travel(void *self, ce_tick *tick) {
    ce_scene *scene = self;
    return scene->by_hand || tick->delta_ns == 0 ? CE_OK : advance(scene, tick);
}

static ce_result pose(void *self, ce_tick *tick) {
    ce_scene *scene = self;
    if (!scene->by_hand && tick->delta_ns > 0) cei_animators_pose(scene);
    return CE_OK;
}

static ce_result resolve(void *self, ce_tick *tick) {
    (void)tick;
    cei_scene_resolve(self);
    return ce_scene_take_error(self);
}

ce_result ce_scene_advance(ce_scene *scene, int64_t delta_ns) {
    CE_TRY(cei_scene_check_edit(scene));
    if (scene->calling_movers) return ce_fail(CE_ERROR_STATE, "a mover cannot advance its scene");
    if (delta_ns < 0) return ce_fail(CE_ERROR_ARGUMENT, "a scene cannot go back in time");
    ce_tick tick = scene->tick;
    tick.delta_ns = delta_ns;
    tick.delta_seconds = (float)((double)delta_ns / CE_SECOND);
    scene->frozen = false;
    CE_TRY(advance(scene, &tick));
    cei_animators_pose(scene);
    return CE_OK;
}

static ce_result watch_view(void *self, const ce_view *view) {
    ((ce_scene *)self)->view = *view;
    return CE_OK;
}

static ce_result start(ce_scene *scene) {
    CE_TRY(cei_quadtree_init(&scene->index, scene->allocator));
    CE_TRY(cei_slot_reserve(&scene->nodes.table, scene->allocator, sizeof(cei_scene_node)));
    cei_slot_add(&scene->nodes.table);
    scene->nodes.items[0].world = (cei_resolved){
        {CEI_POSE_IDENTITY, CEI_POSE_IDENTITY, CEI_POSE_IDENTITY}, .sort_y = -INFINITY};
    const ce_service_desc services[CE_COUNT_OF(scene->services)] = {
        {"scene", INT_MIN, scene, .step = begin_step},
        {"scene assets", ORDER_AFTER_ASSETS, scene, .step = follow_assets},
        {"scene travel", CE_SCENE_ORDER_TRAVEL, scene, .step = travel, .after_update = true},
        {"scene pose", CE_SCENE_ORDER_POSE, scene, .step = pose, .after_update = true},
        {"scene resolve", CE_SCENE_ORDER_RESOLVE, scene, .step = resolve, .after_update = true},
        {"scene view", INT_MIN, scene, .watch_view = watch_view}};
    for (size_t i = 0; i < CE_COUNT_OF(services); i++)
        CE_TRY(ce_service_attach(scene->context, &services[i], &scene->services[i]));
    return CE_OK;
}

static void destroy_left_over(void *scene) {
    ce_scene_destroy(scene);
}

ce_result ce_scene_create(ce_context *context, const ce_scene_desc *desc, ce_scene **scene) {
    CEI_REQUIRE(scene);
    *scene = NULL;
    CEI_REQUIRE(context);
    const float snap = desc ? desc->snap : 0;
    if (!(snap >= 0 && isfinite(snap)))
        return ce_fail(CE_ERROR_ARGUMENT, "the scene's snap, %g, is not a length", (double)snap);
    if (!ce_is_owner(context, CE_OWNER_SIMULATION))
        return ce_fail(CE_ERROR_THREAD, "only simulation may create a scene: use init_simulation");
    const ce_allocator *allocator = ce_context_get_allocator(context);
    ce_scene *made = ce_allocate(allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    *made = (ce_scene){context,
                       allocator,
                       &this_thread,
                       .snap = snap,
                       .holds.context = context,
                       .tick.context = context,
                       .by_hand = desc && desc->by_hand};
    ce_cleanup_add(context, &made->cleanup, destroy_left_over, made);
    const ce_result result = start(made);
    if (result == CE_OK) {
        *scene = made;
    } else {
        ce_scene_destroy(made);
    }
    return result;
}

ce_result cei_scene_check_edit(const ce_scene *scene) {
    CEI_REQUIRE_AS(scene, "the scene");
    if (scene->thread != &this_thread && ce_context_has_simulation(scene->context))
        return ce_fail(CE_ERROR_THREAD, "only simulation may change or draw a scene");
    if (scene->drawing) return ce_fail(CE_ERROR_STATE, "the scene is being drawn");
    return CE_OK;
}

ce_result cei_scene_keep(ce_scene *scene, ce_result failure) {
    if (scene && cei_blames_values(failure)) {
        ce_report_problem(scene->context, failure);
    } else if (scene) {
        cei_latch_keep(&scene->latch, failure);
    }
    return failure;
}

ce_result ce_scene_take_error(ce_scene *scene) {
    CE_TRY(cei_scene_check_edit(scene));
    return cei_latch_take(&scene->latch);
}

static ce_result detach(ce_scene *scene) {
    if (!ce_context_has_simulation(scene->context)) return CE_OK;
    CE_TRY(cei_scene_check_edit(scene));
    if (scene->calling_movers) return ce_fail(CE_ERROR_STATE, "a mover cannot destroy its scene");
    for (size_t i = 0; i < CE_COUNT_OF(scene->services); i++)
        CE_TRY(ce_service_detach(scene->context, scene->services[i]));
    return CE_OK;
}

ce_result ce_scene_destroy(ce_scene *scene) {
    if (!scene) return CE_OK;
    CE_TRY(detach(scene));
    ce_cleanup_remove(&scene->cleanup);
    cei_saved_orphan(&scene->snapshots);
    for (size_t i = 1; i < scene->nodes.count; i++) cei_node_empty(scene, &scene->nodes.items[i]);
    cei_animators_free_spare(scene);
    while (scene->followers) ce_follower_destroy(scene->followers);
    while (scene->animations) cei_animation_free(scene->animations);
    cei_holds_free(&scene->holds);
    cei_quadtree_free(&scene->index);
    void *blocks[] = {scene->nodes.items,   scene->changed.items,    scene->unplaced.items,
                      scene->visible.items, scene->order_keys.items, scene->order_items.items,
                      scene->playing.items, scene->events.items,     scene->requests.items,
                      scene->maps.items,    scene->pieces.items,     scene->shared.items};
    for (size_t i = 0; i < CE_COUNT_OF(blocks); i++) ce_free(scene->allocator, blocks[i]);
    ce_free(scene->allocator, scene);
    return CE_OK;
}

ce_result ce_scene_set_paused(ce_scene *scene, bool paused) {
    CEI_SCENE_TRY(scene, cei_scene_check_edit(scene));
    scene->paused = paused;
    return CE_OK;
}

size_t ce_scene_count_nodes(const ce_scene *scene) {
    return scene ? scene->nodes.live - 1 : 0;
}
