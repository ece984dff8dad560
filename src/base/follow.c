#include "base/follow.h"

#include "base/trig.h"

/* How far the camera's offset from its target must change, in cells of the grid, to show. Above a
 * half, so that an offset which rests on a half does not flicker. */
#define STICKINESS 0.75f

/* Slow enough to show at 30 frames a second. */
#define SWINGS_IN_A_SECOND 24.0f
/* Each swing turns by about the golden angle, so it goes to the far side and never the same way. */
#define SWINGS_IN_A_CYCLE 89.0f
#define SWING_ANGLE (2 * CE_PI * 34 / SWINGS_IN_A_CYCLE)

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
static float chase(const cei_follow_step *step, const cei_follow_axis *was, const lead *to) {
    const float now = beyond(to->aim - was->exact, to->slack);
    if (step->lag_seconds == 0) return now == 0 ? was->exact : to->aim - copysignf(to->slack, now);
    const double lags = (double)step->seconds / step->lag_seconds;
    if (lags == 0) return was->exact;
    const double before = step->retargeted ? now : beyond(was->aim - was->exact, to->slack);
    const double closed = cei_decay(lags);
    return (float)(was->exact + before * closed + (now - before) * (1 - closed / lags));
}

/* Rounding the camera by itself makes its target shake on the screen, as the two cross their cells
 * at different times. So it keeps a whole offset from the target's cell. That alone would shake
 * the world as the offset grows, so it also never moves against its true motion. */
static void snap(cei_follow_axis *now, const cei_follow_axis *was, const lead *to, float grid) {
    const float offset = now->exact - now->aim;
    if (to->cuts || fabsf(offset - was->offset) > STICKINESS * grid)
        now->offset = cei_snap(offset, grid);
    float shown = to->aim_cell + now->offset;
    if (!to->cuts && now->exact >= was->exact) shown = fmaxf(shown, was->shown);
    if (!to->cuts && now->exact <= was->exact) shown = fminf(shown, was->shown);
    if (now->exact != to->low && now->exact != to->high)
        now->shown = clamp(shown, to->low, to->high);
}

static cei_follow_axis follow_axis(const cei_follow_step *step, const cei_follow_axis *was,
                                   const lead *to) {
    const float exact = clamp(to->cuts ? to->aim : chase(step, was, to), to->low, to->high);
    cei_follow_axis now = {to->aim, exact, was->offset, exact};
    if (step->grid > 0) snap(&now, was, to, step->grid);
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

cei_follow cei_follow_advance(const cei_follow *was, const cei_follow_step *step) {
    const ce_rect bounds = step->bounds, seen = step->seen;
    lead across = {step->aim.x, step->aim_cell.x, step->dead_zone.x / 2, .cuts = step->cuts};
    lead down = {step->aim.y, step->aim_cell.y, step->dead_zone.y / 2, .cuts = step->cuts};
    confine(&across, bounds.x, bounds.width, seen.x, seen.x + seen.width, step->grid);
    confine(&down, bounds.y, bounds.height, seen.y, seen.y + seen.height, step->grid);
    return (cei_follow){follow_axis(step, &was->x, &across), follow_axis(step, &was->y, &down)};
}

static bool is_size(float size) {
    return isfinite(size) && size >= 0;
}

ce_result cei_follow_check(const cei_follow_step *step, const char *noun) {
    const ce_rect bounds = step->bounds;
    const char *fault = NULL;
    if (!is_size(step->dead_zone.x) || !is_size(step->dead_zone.y)) fault = "dead zone";
    if (!is_size(step->lag_seconds)) fault = "lag";
    if (!is_size(step->grid)) fault = "snap";
    if (!is_size(bounds.width) || !is_size(bounds.height) || !isfinite(bounds.x + bounds.width) ||
        !isfinite(bounds.y + bounds.height))
        fault = "bounds";
    if (!fault) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "a value of the %s's %s is negative or not finite", noun,
                   fault);
}

static float reach_of(const cei_shake *shake) {
    return shake->seconds_left > 0 ? shake->distance * (shake->seconds_left / shake->seconds) : 0;
}

ce_result cei_shake_start(cei_shake *shake, float distance, float seconds) {
    if (!is_size(distance) || !is_size(seconds))
        return ce_fail(CE_ERROR_ARGUMENT, "a shake's distance or time is negative or not finite");
    if (seconds > 0 && distance >= reach_of(shake))
        *shake = (cei_shake){distance, seconds, seconds, shake->swings};
    return CE_OK;
}

void cei_shake_advance(cei_shake *shake, float seconds) {
    if (shake->seconds_left <= 0) return;
    shake->seconds_left = fmaxf(shake->seconds_left - seconds, 0);
    shake->swings = fmodf(shake->swings + seconds * SWINGS_IN_A_SECOND, SWINGS_IN_A_CYCLE);
}

ce_vec2 cei_shake_offset(const cei_shake *shake, float grid) {
    const float reach = reach_of(shake), swing = floorf(shake->swings);
    if (reach == 0) return (ce_vec2){0, 0};
    const ce_vec2 way =
        ce_vec2_lerp(ce_vec2_from_angle(swing * SWING_ANGLE),
                     ce_vec2_from_angle((swing + 1) * SWING_ANGLE), shake->swings - swing);
    const ce_vec2 offset = ce_vec2_scale(way, reach);
    return grid > 0 ? (ce_vec2){cei_snap(offset.x, grid), cei_snap(offset.y, grid)} : offset;
}
