/* Passes that draw on a texture which keeps its content. Each goes through the queue of uploads. */
#ifndef CEI_RENDER_PAINTING_H
#define CEI_RENDER_PAINTING_H

#include "render/frame.h"

typedef struct cei_paintings {
    cei_frame_tools *tools;
    ce_mutex mutex; /* Guards the lists. */
    struct cei_painting *all, *idle;
    size_t idle_count;
    atomic_int open_count; /* Begun and not yet ended. */

    /* Platform's. */
    const ce_renderer *renderer;
    ce_draw_cost cost; /* Since it was last taken. */
} cei_paintings;

/* `paintings` is zeroed, and borrows the rest. */
void cei_paintings_init(cei_paintings *paintings, cei_frame_tools *tools,
                        const ce_renderer *renderer);

/* Frees them all, those that were never ended too. */
void cei_paintings_deinit(cei_paintings *paintings);

/* As ce_paint_begin(). Any thread. */
ce_result cei_painting_begin(cei_paintings *paintings, ce_texture canvas, const ce_pass_desc *desc,
                             ce_pass **pass);

/* What those that were drawn since the last call cost. Platform. */
ce_draw_cost cei_paintings_take_cost(cei_paintings *paintings);

#endif
