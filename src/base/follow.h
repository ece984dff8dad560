/* How a camera follows a point and shakes, for camera rigs and for a scene's followers. */
#ifndef CEI_BASE_FOLLOW_H
#define CEI_BASE_FOLLOW_H

#include <ce/math.h>
#include <ce/result.h>

#include <math.h>

/* The nearest multiple. Halves go up on both sides of zero, so no cell is wider than another. */
static inline float cei_snap(float value, float grid) {
    return (float)(floor((double)value / grid + 0.5) * grid);
}

typedef struct cei_follow_axis {
    float aim;    /* What it looks at, unrounded. */
    float exact;  /* Where it is, unrounded. */
    float offset; /* From the aim's cell to its own, on a grid. */
    float shown;
} cei_follow_axis;

typedef struct cei_follow {
    cei_follow_axis x, y;
} cei_follow;

/* What one step has to go by. */
typedef struct cei_follow_step {
    ce_vec2 dead_zone;
    float lag_seconds;
    ce_rect bounds;
    float grid; /* Zero is none. */

    ce_vec2 aim, aim_cell; /* The second is where the aim is drawn, on a grid. */
    ce_rect seen;          /* What the camera would show from the origin. */
    float seconds;
    bool cuts, retargeted;
} cei_follow_step;

/* Checks the first four members. `noun` names the camera in the message. */
ce_result cei_follow_check(const cei_follow_step *step, const char *noun);

cei_follow cei_follow_advance(const cei_follow *was, const cei_follow_step *step);

/* All zero stands still. */
typedef struct cei_shake {
    float distance, seconds, seconds_left;
    float swings; /* How many it has made, with the fraction of this one. */
} cei_shake;

/* Takes the place of a shake that is weaker by now. It fails for a bad value. */
ce_result cei_shake_start(cei_shake *shake, float distance, float seconds);
void cei_shake_advance(cei_shake *shake, float seconds);
ce_vec2 cei_shake_offset(const cei_shake *shake, float grid);

#endif
