#include "context/game_clock.h"

#include "base/check.h"
#include "context/context.h"

#include <math.h>

int64_t cei_game_clock_advance(cei_game_clock *clock, int64_t real_ns) {
    int64_t delta_ns = clock->paused && !clock->steps ? 0 : real_ns;
    if (clock->scale != 1) {
        const double scaled = (double)delta_ns * clock->scale + clock->time.spare_ns;
        delta_ns = (int64_t)fmin(scaled, 0x1p62);
        clock->time.spare_ns = scaled - floor(scaled);
    }
    if (delta_ns > INT64_MAX - clock->time.ns) delta_ns = INT64_MAX - clock->time.ns;
    clock->steps = false;
    clock->stood_still = delta_ns == 0;
    clock->time.ns += delta_ns;
    return delta_ns;
}

static ce_result check_caller(ce_context *context) {
    CEI_REQUIRE(context);
    if (ce_is_owner(context, CE_OWNER_SIMULATION)) return CE_OK;
    return ce_fail(CE_ERROR_THREAD, "only simulation may change the game clock");
}

ce_result ce_game_clock_set_paused(ce_context *context, bool paused) {
    CE_TRY(check_caller(context));
    context->game_clock.paused = paused;
    return CE_OK;
}

ce_result ce_game_clock_step(ce_context *context) {
    CE_TRY(ce_game_clock_set_paused(context, true));
    context->game_clock.steps = true;
    return CE_OK;
}

ce_result ce_game_clock_set_scale(ce_context *context, double scale) {
    CE_TRY(check_caller(context));
    if (!(scale >= 0 && scale <= CE_GAME_CLOCK_SCALE_LIMIT))
        return ce_report_problem(context, ce_fail(CE_ERROR_ARGUMENT,
                                                  "%s: the scale is %g, and must be from 0 to %d",
                                                  __func__, scale, CE_GAME_CLOCK_SCALE_LIMIT));
    context->game_clock.scale = scale;
    return CE_OK;
}

bool ce_game_clock_is_paused(const ce_context *context) {
    return context && context->game_clock.paused;
}

double ce_game_clock_get_scale(const ce_context *context) {
    return context ? context->game_clock.scale : 1;
}

ce_snapshot_part ce_snapshot_of_game_clock(ce_context *context) {
    return ce_snapshot_of_bytes(context ? &context->game_clock.time : NULL,
                                sizeof context->game_clock.time);
}
