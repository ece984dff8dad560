/* Draws whose quads name their corners, which lie in the frame's rows. */
#ifndef CEI_RENDER_CORNERS_H
#define CEI_RENDER_CORNERS_H

#include "render/pass.h"

/* Set the first four members in a zeroed one, and flush it at the end. */
typedef struct cei_corner_run {
    ce_pass *pass;
    cei_draw draw;
    cei_quad_values quad; /* All but its corners. */
    ce_vec2 foot;
    size_t count;
    float waiting[32][4];
} cei_corner_run;

/* Keeps a ce_corner or a ce_ribbon_corner, and gives its number. */
static inline ce_result cei_corner_run_keep(const cei_corner_run *run, const void *corner,
                                            size_t size, float *number) {
    cei_recorder *recorder = run->pass->recorder;
    uint32_t row = 0;
    void *room = NULL;
    CE_TRY(cei_recorder_take_rows(recorder, &recorder->rows, (uint32_t)(size / sizeof(ce_row)),
                                  &row, &room));
    memcpy(room, corner, size);
    *number = (float)row;
    return CE_OK;
}

/* Adds the triangles (a, b, c) and (b, c, d). */
ce_result cei_corner_run_add(cei_corner_run *run, float a, float b, float c, float d);

ce_result cei_corner_run_flush(cei_corner_run *run);

/* A fraction, as ce_corner::local has it. */
static inline uint16_t cei_corner_fraction(float fraction) {
    return (uint16_t)(((uint32_t)(ce_clamp(fraction, 0, 1) * 2 * 65535) + 1) / 2);
}

#endif
