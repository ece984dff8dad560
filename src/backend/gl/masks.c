/* A mask is drawn when a batch needs it, into the channel of its depth. So any number of masks take
 * one texture, they work in a pass that sorts, and their edges are as soft as what made them. */
#include "backend/gl/gl.h"

_Static_assert(CE_MASK_LIMIT == 4, "each depth has a channel");

void cei_gl_masks_stop(cei_gl *gl) {
    gl->api.DeleteTextures(1, &gl->masks.texture);
    gl->api.DeleteFramebuffers(1, &gl->masks.framebuffer);
    gl->masks = (cei_gl_masks){0};
}

/* WebGL refuses to draw on a texture that a program may read, so NULL binds another. */
static void bind_mask(cei_gl *gl, const cei_gl_masks *masks) {
    cei_gl_bind_texture(gl, CEI_GL_MASK_UNIT, (ce_texture_binding){0});
    if (masks) gl->api.BindTexture(GL_TEXTURE_2D, masks->texture);
}

/* Binds the framebuffer too. It grows only before a pass's first mask. */
static ce_result make_room(cei_gl *gl, int width, int height) {
    const cei_gl_api *api = &gl->api;
    cei_gl_masks *masks = &gl->masks;
    if (!masks->framebuffer) api->GenFramebuffers(1, &masks->framebuffer);
    api->BindFramebuffer(GL_FRAMEBUFFER, masks->framebuffer);
    if (width <= masks->width && height <= masks->height) return CE_OK;
    if (masks->width < width) masks->width = width;
    if (masks->height < height) masks->height = height;
    api->DeleteTextures(1, &masks->texture);
    masks->texture = cei_gl_make_texture(
        gl, &(ce_texture_view){.width = masks->width, .height = masks->height}, NULL);
    api->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, masks->texture,
                              0);
    return cei_gl_check(gl, "allocating", "a texture for masks");
}

static ce_result draw_mask(cei_gl *gl, const cei_gl_canvas *canvas, const ce_mask *mask) {
    const cei_gl_api *api = &gl->api;
    cei_gl_canvas own = *canvas;
    own.is_mask = true;
    own.left = own.bottom = 0;
    CE_TRY(make_room(gl, canvas->width, canvas->height));
    bind_mask(gl, NULL);
    cei_gl_aim(gl, &own);
    api->ColorMask(mask->depth == 0, mask->depth == 1, mask->depth == 2, mask->depth == 3);
    api->ClearColor(1, 1, 1, 1);
    api->Clear(GL_COLOR_BUFFER_BIT);
    cei_gl_last_batch last = {0};
    for (size_t i = 0; i < mask->batch_count; i++)
        CE_TRY(cei_gl_draw_batch(gl, &own, &mask->batches[i], &last));
    api->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    api->BindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    bind_mask(gl, &gl->masks);
    cei_gl_aim(gl, canvas);
    return CE_OK;
}

ce_result cei_gl_draw_batches(cei_gl *gl, const cei_gl_canvas *canvas) {
    const ce_mask *held[CE_MASK_LIMIT] = {0};
    cei_gl_last_batch last = {0};
    bind_mask(gl, NULL);
    for (size_t i = 0; i < canvas->pass->batch_count; i++) {
        const ce_batch *batch = &canvas->pass->batches[i];
        for (const ce_mask *mask = batch->state.mask; mask; mask = mask->outer) {
            if (held[mask->depth] == mask) continue;
            CE_TRY(draw_mask(gl, canvas, mask));
            held[mask->depth] = mask;
            last = (cei_gl_last_batch){0};
        }
        CE_TRY(cei_gl_draw_batch(gl, canvas, batch, &last));
    }
    return CE_OK;
}
