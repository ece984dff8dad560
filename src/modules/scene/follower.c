/* The following camera. Its pose is a pure function of its state as the step began and of the scene
 * as it is now. So it sees what update did, with no logic in preparing a frame. */
#include "state.h"

struct ce_follower {
    ce_scene *scene;
    ce_follower *next; /* In a snapshot's copy, the follower itself. */
    size_t snapshots;
    bool destroyed; /* It is only kept for those. */
    ce_follower_desc desc;
    bool cuts, retargeted; /* In this step. */
    /* These three are as the step began. */
    cei_follow state;
    cei_shake shake;
    ce_camera_pose pose;
};

static cei_follow_step step_of(const ce_scene *scene, const ce_follower_desc *desc) {
    return (cei_follow_step){desc->dead_zone, desc->lag_seconds, desc->bounds, scene->snap,
                             .seconds = scene->tick.delta_seconds};
}

static void take_aim(const ce_follower *follower, cei_follow_step *step) {
    const ce_follower_desc *desc = &follower->desc;
    cei_scene_node *target = cei_node_of(follower->scene, desc->target);
    ce_vec2 cell = {0, 0}, rounding = {0, 0};
    ce_vec2 rest = desc->target.id ? (ce_vec2){follower->state.x.aim, follower->state.y.aim}
                                   : ce_vec2_add(desc->camera.position, desc->offset);
    step->cuts = follower->cuts;
    step->retargeted = follower->retargeted;
    if (target) {
        const cei_resolved *world = cei_node_resolve(follower->scene, target);
        if (cei_vec2_is_finite(world->poses.shown.position)) {
            cell = world->poses.shown.position;
            rounding = world->rounding;
            rest = desc->offset;
            step->cuts |= world->jumped;
        }
    }
    step->aim = ce_vec2_add(ce_vec2_add(cell, rounding), rest);
    const float grid = follower->scene->snap;
    if (grid > 0)
        cell = ce_vec2_add(cell, (ce_vec2){cei_snap(rest.x, grid), cei_snap(rest.y, grid)});
    step->aim_cell = cell;
}

static ce_camera follow(const ce_follower *follower, cei_follow *state, cei_shake *shake) {
    ce_camera camera = follower->desc.camera;
    camera.position = (ce_vec2){0, 0};
    camera.has_previous = false;
    cei_follow_step step = step_of(follower->scene, &follower->desc);
    step.seen = ce_camera_bounds(&camera, &follower->scene->view);
    take_aim(follower, &step);
    *state = cei_follow_advance(&follower->state, &step);
    *shake = follower->shake;
    camera.position =
        ce_vec2_add((ce_vec2){state->x.shown, state->y.shown}, cei_shake_offset(shake, step.grid));
    cei_shake_advance(shake, step.seconds);

    ce_camera_remember(&camera);
    if (!step.cuts) camera.previous = follower->pose;
    return camera;
}

static void remember(ce_follower *follower) {
    cei_follow state;
    cei_shake shake;
    const ce_camera camera = follow(follower, &state, &shake);
    follower->state = state;
    follower->shake = shake;
    follower->pose = (ce_camera_pose){camera.position, camera.rotation, camera.zoom};
}

void cei_followers_remember(ce_scene *scene) {
    for (ce_follower *follower = scene->followers; follower; follower = follower->next) {
        remember(follower);
        follower->cuts = follower->retargeted = false;
    }
}

ce_camera ce_follower_get_camera(ce_follower *follower) {
    cei_follow state;
    cei_shake shake;
    return follower ? follow(follower, &state, &shake) : ce_camera_screen();
}

static bool is_size(ce_vec2 size) {
    return cei_vec2_is_finite(size) && size.x >= 0 && size.y >= 0;
}

static ce_result complete(const ce_scene *scene, ce_follower_desc *desc, ce_node known) {
    CE_TRY(cei_scene_check_edit(scene));
    cei_scene_node *target = NULL;
    if (desc->target.id && desc->target.id != known.id)
        CE_TRY(cei_node_read(scene, desc->target, &target));
    ce_camera *camera = &desc->camera;
    if (camera->zoom == 0) {
        camera->zoom = 1;
        if (camera->anchor.x == 0 && camera->anchor.y == 0) camera->anchor = (ce_vec2){0.5f, 0.5f};
    }
    const cei_follow_step step = step_of(scene, desc);
    CE_TRY(cei_follow_check(&step, "follower"));
    const char *fault = NULL;
    if (!cei_vec2_is_finite(desc->offset)) fault = "offset";
    if (!cei_vec2_is_finite(camera->position) || !cei_vec2_is_finite(camera->anchor) ||
        !isfinite(camera->rotation) || !is_size((ce_vec2){camera->zoom, 0}) ||
        !is_size(camera->resolution))
        fault = "camera";
    if (!fault) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "a value of the follower's %s is negative or not finite",
                   fault);
}

ce_result ce_follower_create(ce_scene *scene, const ce_follower_desc *desc,
                             ce_follower **follower) {
    CEI_REQUIRE(follower);
    *follower = NULL;
    ce_follower_desc given = desc ? *desc : (ce_follower_desc){0};
    CE_TRY(complete(scene, &given, (ce_node){0}));
    ce_follower *made = ce_allocate(scene->allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    *made = (ce_follower){scene, scene->followers, .desc = given, .cuts = true};
    remember(made);
    *follower = scene->followers = made;
    return CE_OK;
}

static void free_if_unused(ce_follower *follower) {
    if (!follower->destroyed || follower->snapshots) return;
    ce_follower **link = &follower->scene->followers;
    while (*link != follower) link = &(*link)->next;
    *link = follower->next;
    ce_free(follower->scene->allocator, follower);
}

void ce_follower_destroy(ce_follower *follower) {
    if (!follower) return;
    follower->destroyed = true;
    free_if_unused(follower);
}

static void let_go(cei_saved_followers *saved) {
    while (saved->count) {
        ce_follower *follower = saved->items[--saved->count].next;
        follower->snapshots--;
        free_if_unused(follower);
    }
}

ce_result cei_followers_save(ce_scene *scene, cei_saved_followers *saved) {
    let_go(saved);
    for (ce_follower *follower = scene->followers; follower; follower = follower->next) {
        if (follower->destroyed) continue;
        CE_TRY(CE_RESERVE(scene->allocator, saved, saved->count + 1));
        saved->items[saved->count] = *follower;
        saved->items[saved->count++].next = follower;
        follower->snapshots++;
    }
    return CE_OK;
}

void cei_followers_restore(const cei_saved_followers *saved) {
    for (size_t i = 0; i < saved->count; i++) {
        ce_follower then = saved->items[i], *follower = then.next;
        then.next = follower->next;
        then.snapshots = follower->snapshots;
        *follower = then;
    }
}

void cei_followers_release(ce_scene *scene, cei_saved_followers *saved) {
    let_go(saved);
    ce_free(scene->allocator, saved->items);
}

ce_result ce_follower_set(ce_follower *follower, const ce_follower_desc *desc) {
    CEI_REQUIRE(follower);
    CEI_REQUIRE(desc);
    ce_follower_desc given = *desc;
    CEI_SCENE_TRY(follower->scene, complete(follower->scene, &given, follower->desc.target));
    if (given.target.id != follower->desc.target.id) {
        follower->retargeted = true;
        follower->cuts |= given.lag_seconds == 0;
    }
    follower->desc = given;
    return CE_OK;
}

void ce_follower_cut(ce_follower *follower) {
    if (follower) follower->cuts = true;
}

ce_result ce_follower_shake(ce_follower *follower, float distance, float seconds) {
    CEI_REQUIRE(follower);
    CEI_SCENE_TRY(follower->scene, cei_scene_check_edit(follower->scene));
    CEI_SCENE_TRY(follower->scene, cei_shake_start(&follower->shake, distance, seconds));
    return CE_OK;
}
