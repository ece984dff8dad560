/* The following camera. Its pose is a pure function of its state as the step began and of the scene
 * as it is now. So it sees what update did, with no logic in preparing a frame. */
#include "state.h"

#include "base/trig.h"

/* How far the camera's offset from its target must change, in cells of the grid, to show. Above a
 * half, so that an offset which rests on a half does not flicker. */
#define STICKINESS 0.75f

/* The state along one axis. */
typedef struct axis {
    float aim;    /* What it looks at, unrounded. */
    float exact;  /* Where it is, unrounded. */
    float offset; /* From the aim's cell to its own, on a grid. */
    float shown;
} axis;

struct ce_follower {
    ce_scene *scene;
    ce_follower *next; /* In a snapshot's copy, the follower itself. */
    size_t snapshots;
    bool destroyed; /* It is only kept for those. */
    ce_follower_desc desc;
    bool cuts, retargeted; /* In this step. */
    axis x, y;             /* As the step began, */
    ce_camera_pose pose;   /* and so is this. */
};

/* What one axis has to go by. */
typedef struct lead {
    float aim, aim_cell;
    float slack;     /* Half the dead zone. */
    float low, high; /* Of the camera's position. */
    bool cuts;
} lead;

static float clamp(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

static float beyond(float distance, float slack) {
    return distance - clamp(distance, -slack, slack);
}

/* Exact for an aim that moves steadily through the step, so the step's length does not show. */
static float chase(const ce_follower *follower, const axis *was, const lead *to) {
    const float now = beyond(to->aim - was->exact, to->slack);
    if (follower->desc.lag_seconds == 0)
        return now == 0 ? was->exact : to->aim - copysignf(to->slack, now);
    const double lags = (double)follower->scene->tick.delta_seconds / follower->desc.lag_seconds;
    if (lags == 0) return was->exact;
    const double before = follower->retargeted ? now : beyond(was->aim - was->exact, to->slack);
    const double closed = cei_decay(lags);
    return (float)(was->exact + before * closed + (now - before) * (1 - closed / lags));
}

/* Rounding the camera by itself makes its target shake on the screen, as the two cross their cells
 * at different times. So it keeps a whole offset from the target's cell. That alone would shake
 * the world as the offset grows, so it also never moves against its true motion. */
static void snap(axis *now, const axis *was, const lead *to, float grid) {
    const float offset = now->exact - now->aim;
    if (to->cuts || fabsf(offset - was->offset) > STICKINESS * grid)
        now->offset = cei_snap(offset, grid);
    float shown = to->aim_cell + now->offset;
    if (!to->cuts && now->exact >= was->exact) shown = fmaxf(shown, was->shown);
    if (!to->cuts && now->exact <= was->exact) shown = fminf(shown, was->shown);
    if (now->exact != to->low && now->exact != to->high)
        now->shown = clamp(shown, to->low, to->high);
}

static axis follow_axis(const ce_follower *follower, const axis *was, const lead *to) {
    const float exact = clamp(to->cuts ? to->aim : chase(follower, was, to), to->low, to->high);
    axis now = {to->aim, exact, was->offset, exact};
    if (follower->scene->snap > 0) snap(&now, was, to, follower->scene->snap);
    return now;
}

/* `start` and `length` are the bounds', and `before` and `after` what shows about the camera. */
static void confine(lead *to, float start, float length, float before, float after, float grid) {
    to->low = length > 0 ? start - before : -INFINITY;
    to->high = length > 0 ? start + length - after : INFINITY;
    const float middle = (to->low + to->high) / 2;
    if (grid > 0) {
        const float noise = 1.0f / 64;
        to->low = ceilf(to->low / grid - noise) * grid;
        to->high = floorf(to->high / grid + noise) * grid;
    }
    if (to->low > to->high) to->low = to->high = grid > 0 ? cei_snap(middle, grid) : middle;
}

static void take_aim(const ce_follower *follower, lead *x, lead *y) {
    const ce_follower_desc *desc = &follower->desc;
    cei_scene_node *target = cei_node_of(follower->scene, desc->target);
    ce_vec2 cell = {0, 0}, rounding = {0, 0};
    ce_vec2 rest = desc->target.id ? (ce_vec2){follower->x.aim, follower->y.aim}
                                   : ce_vec2_add(desc->camera.position, desc->offset);
    bool cuts = follower->cuts;
    if (target) {
        const cei_resolved *world = cei_node_resolve(follower->scene, target);
        if (cei_point_is_finite(world->poses.shown.position)) {
            cell = world->poses.shown.position;
            rounding = world->rounding;
            rest = desc->offset;
            cuts |= world->jumped;
        }
    }
    const ce_vec2 aim = ce_vec2_add(ce_vec2_add(cell, rounding), rest);
    const float grid = follower->scene->snap;
    if (grid > 0)
        cell = ce_vec2_add(cell, (ce_vec2){cei_snap(rest.x, grid), cei_snap(rest.y, grid)});
    *x = (lead){aim.x, cell.x, desc->dead_zone.x / 2, .cuts = cuts};
    *y = (lead){aim.y, cell.y, desc->dead_zone.y / 2, .cuts = cuts};
}

static ce_camera follow(const ce_follower *follower, axis *x, axis *y) {
    ce_camera camera = follower->desc.camera;
    camera.position = (ce_vec2){0, 0};
    camera.has_previous = false;
    const cei_aabb seen = cei_aabb_of(ce_camera_bounds(&camera, &follower->scene->view));
    const ce_rect bounds = follower->desc.bounds;
    lead across, down;
    take_aim(follower, &across, &down);
    confine(&across, bounds.x, bounds.width, seen.low.x, seen.high.x, follower->scene->snap);
    confine(&down, bounds.y, bounds.height, seen.low.y, seen.high.y, follower->scene->snap);
    *x = follow_axis(follower, &follower->x, &across);
    *y = follow_axis(follower, &follower->y, &down);

    camera.position = (ce_vec2){x->shown, y->shown};
    ce_camera_remember(&camera);
    if (!across.cuts) camera.previous = follower->pose;
    return camera;
}

static void remember(ce_follower *follower) {
    axis x, y;
    const ce_camera camera = follow(follower, &x, &y);
    follower->x = x;
    follower->y = y;
    follower->pose = (ce_camera_pose){camera.position, camera.rotation, camera.zoom};
}

void cei_followers_remember(ce_scene *scene) {
    for (ce_follower *follower = scene->followers; follower; follower = follower->next) {
        remember(follower);
        follower->cuts = follower->retargeted = false;
    }
}

ce_camera ce_follower_get_camera(ce_follower *follower) {
    axis x, y;
    return follower ? follow(follower, &x, &y) : ce_camera_screen();
}

static bool is_size(ce_vec2 size) {
    return cei_point_is_finite(size) && size.x >= 0 && size.y >= 0;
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
    const char *fault = NULL;
    if (!cei_point_is_finite(desc->offset)) fault = "offset";
    if (!is_size(desc->dead_zone)) fault = "dead zone";
    if (!is_size((ce_vec2){desc->lag_seconds, 0})) fault = "lag";
    if (!cei_aabb_is_finite(cei_aabb_of(desc->bounds)) ||
        !is_size((ce_vec2){desc->bounds.width, desc->bounds.height}))
        fault = "bounds";
    if (!cei_point_is_finite(camera->position) || !cei_point_is_finite(camera->anchor) ||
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
