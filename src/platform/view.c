#include "platform/view.h"

#include <ce/clock.h>

#include <math.h>

float cei_display_scale(const ce_display_state *state) {
    return state->scale > 0 && isfinite(state->scale) ? state->scale : 1;
}

ce_view cei_view_from_display(const ce_display_state *state, float scale, const ce_view *last) {
    if (state->pixel_width <= 0 || state->pixel_height <= 0) {
        ce_view view = *last;
        view.minimized = true;
        return view;
    }
    return (ce_view){
        .size = {(float)state->pixel_width / scale, (float)state->pixel_height / scale},
        .pixel_width = state->pixel_width,
        .pixel_height = state->pixel_height,
        .scale = scale,
        .minimized = state->minimized};
}

bool cei_view_equal(const ce_view *a, const ce_view *b) {
    return a->pixel_width == b->pixel_width && a->pixel_height == b->pixel_height &&
           a->scale == b->scale && a->minimized == b->minimized;
}

int64_t cei_display_period(const ce_display_state *state) {
    const bool plausible = state->refresh_rate >= 1 && state->refresh_rate <= 10000;
    return (int64_t)((double)CE_SECOND / (plausible ? state->refresh_rate : 60));
}
