/* Passes that draw on a texture which keeps its content. Each goes through the queue of uploads. */
#ifndef CEI_RENDER_PAINTING_H
#define CEI_RENDER_PAINTING_H

#include "render/render.h"

/* As ce_paint_begin(). Any thread. */
ce_result cei_painting_begin(cei_render *render, ce_texture canvas, const ce_pass_desc *desc,
                             ce_pass **pass);

/* Frees them all, those that were never ended too. */
void cei_paintings_free(cei_render *render);

#endif
