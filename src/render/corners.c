#include "render/corners.h"

_Static_assert(sizeof(ce_corner) == sizeof(ce_row) &&
                   sizeof(ce_ribbon_corner) == 2 * sizeof(ce_row),
               "corners are whole rows");

ce_result cei_corner_run_flush(cei_corner_run *run) {
    static const cei_quad_movement still;
    if (run->count == 0) return CE_OK;
    run->draw.count = (uint16_t)run->count;
    cei_room room = {0};
    CE_TRY(cei_pass_claim(run->pass, run->draw, run->foot, &room));
    for (size_t i = 0; i < run->count; i++) {
        const float *corners = run->waiting[i];
        cei_quad_values quad = run->quad;
        quad.position = (ce_vec2){corners[0], corners[1]};
        quad.size = (ce_vec2){corners[2], corners[3]};
        cei_room_put(&room, &quad, &still);
    }
    run->count = 0;
    return CE_OK;
}

ce_result cei_corner_run_add(cei_corner_run *run, float a, float b, float c, float d) {
    float *corners = run->waiting[run->count++];
    corners[0] = a, corners[1] = b, corners[2] = c, corners[3] = d;
    return run->count < CE_COUNT_OF(run->waiting) ? CE_OK : cei_corner_run_flush(run);
}
