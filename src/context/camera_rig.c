#include <ce/camera_rig.h>
#include <ce/context.h>

#include "base/check.h"
#include "base/follow.h"
#include "base/trig.h"
#include "render/camera.h"

#include <string.h>

/* What a rig keeps in `internal`. */
typedef struct rig_state {
    cei_follow follow;
    cei_shake shake;
    ce_camera_pose pose; /* That the last step ended with. */
    float grid;          /* That it had. */
    bool has_pose;
    bool had_bad_shake; /* The next step reports it, since only that has a context. */
} rig_state;

_Static_assert(sizeof(rig_state) <= sizeof((ce_camera_rig *)NULL)->internal, "the state must fit");

static rig_state state_of(const ce_camera_rig *rig) {
    rig_state state;
    memcpy(&state, rig->internal, sizeof state);
    return state;
}

static void keep(ce_camera_rig *rig, const rig_state *state) {
    memcpy(rig->internal, state, sizeof *state);
}

/* A camera at rest stays where it was shown, so that must be on the new grid. */
static void change_grid(cei_follow_axis *axis, float grid) {
    axis->shown = cei_snap(axis->exact, grid);
    axis->offset = cei_snap(axis->exact - axis->aim, grid);
}

static ce_result advance(ce_camera_rig *rig, const ce_tick *tick, ce_vec2 target) {
    rig_state state = state_of(rig);
    cei_follow_step step = {rig->dead_zone,
                            rig->lag_seconds,
                            rig->bounds,
                            rig->snap,
                            target,
                            target,
                            .seconds = tick->delta_seconds,
                            .cuts = !state.has_pose};
    CE_TRY(cei_follow_check(&step, "camera rig"));
    if (!cei_vec2_is_finite(target))
        return ce_fail(CE_ERROR_ARGUMENT, "the camera rig's target is not finite");
    if (step.grid > 0)
        step.aim_cell = (ce_vec2){cei_snap(target.x, step.grid), cei_snap(target.y, step.grid)};
    if (step.grid > 0 && step.grid != state.grid) {
        change_grid(&state.follow.x, step.grid);
        change_grid(&state.follow.y, step.grid);
    }
    state.grid = step.grid;
    ce_camera camera = rig->camera;
    camera.position = (ce_vec2){0, 0};
    camera.has_previous = false;
    CE_TRY(cei_camera_check(&camera));
    step.seen = ce_camera_bounds(&camera, &tick->view);

    state.follow = cei_follow_advance(&state.follow, &step);
    camera.position = ce_vec2_add((ce_vec2){state.follow.x.shown, state.follow.y.shown},
                                  cei_shake_offset(&state.shake, step.grid));
    CE_TRY(cei_camera_check(&camera));
    cei_shake_advance(&state.shake, step.seconds);
    ce_camera_remember(&camera);
    const ce_camera_pose pose = camera.previous;
    if (state.has_pose) camera.previous = state.pose;
    rig->camera = camera;

    state.pose = pose;
    state.has_pose = true;
    keep(rig, &state);
    return CE_OK;
}

static ce_result take_bad_shake(ce_camera_rig *rig) {
    rig_state state = state_of(rig);
    if (!state.had_bad_shake) return CE_OK;
    state.had_bad_shake = false;
    keep(rig, &state);
    return ce_fail(CE_ERROR_ARGUMENT,
                   "the distance or the time of a camera rig's shake is negative or not finite");
}

ce_result ce_camera_rig_follow(ce_camera_rig *rig, const ce_tick *tick, ce_vec2 target) {
    CEI_REQUIRE(rig);
    CEI_REQUIRE(tick);
    ce_camera *camera = &rig->camera;
    if (camera->zoom == 0) camera->zoom = 1;
    if (camera->anchor.x == 0 && camera->anchor.y == 0) camera->anchor = (ce_vec2){0.5f, 0.5f};
    CE_TRY(ce_report_problem(tick->context, take_bad_shake(rig)));
    const ce_result result = advance(rig, tick, target);
    if (result == CE_OK) return CE_OK;
    camera->has_previous = false;
    return ce_report_problem(tick->context, result);
}

void ce_camera_rig_cut(ce_camera_rig *rig) {
    if (!rig) return;
    rig_state state = state_of(rig);
    state.has_pose = false;
    keep(rig, &state);
}

void ce_camera_rig_shake(ce_camera_rig *rig, float distance, float seconds) {
    if (!rig) return;
    rig_state state = state_of(rig);
    if (cei_shake_start(&state.shake, distance, seconds) != CE_OK) state.had_bad_shake = true;
    keep(rig, &state);
}
