/** @file
 * Handles whose content comes later and may be replaced, for code that loads in the background.
 * ce::assets gives a game these. Any thread.
 *
 * A proxy's id serves as the id of a ce_texture, a ce_font or a ce_pipeline. Draws, sheets,
 * materials and retained text layouts follow it to what it stands for at the time. A font's
 * fallback, an update and a readback take what it stands for at the call. */
#ifndef CE_PROXY_H
#define CE_PROXY_H

#include <ce/material.h>

CE_EXTERN_C_BEGIN

typedef struct ce_proxy {
    uint64_t id;
} ce_proxy;

typedef enum ce_proxy_kind {
    CE_PROXY_TEXTURE,
    CE_PROXY_FONT,
    CE_PROXY_PIPELINE
} ce_proxy_kind;

typedef enum ce_proxy_state {
    /** A draw that needs it is skipped and counted. A texture's size and a sheet's info are zero,
     * and text is measured and laid out in the built-in font. */
    CE_PROXY_LOADING,
    /** Once a texture has been replaced, a cell or a source that it lacks skips the draw and does
     * not fail the frame. */
    CE_PROXY_READY,
    /** Its target is a placeholder. A texture is stretched over whatever cell or source is asked
     * for. With no target, text takes the built-in font and other draws are skipped. */
    CE_PROXY_FAILED
} ce_proxy_state;

typedef struct ce_proxy_desc {
    const char *label; /**< Names it in errors. */
    ce_proxy_kind kind;
    /** For a pipeline: one that gives materials their parameters and defaults. Every target must
     * have the same names and types, in that order. The proxy keeps it alive. */
    ce_pipeline contract;
} ce_proxy_desc;

/** It starts as CE_PROXY_LOADING. */
ce_result ce_proxy_create(ce_context *context, const ce_proxy_desc *desc, ce_proxy *proxy);

/** Makes it stand for the resource with the id `target`, which it keeps alive, or for nothing with
 * zero. Frames that have drawn it keep what they drew. It allocates nothing. */
ce_result ce_proxy_set(ce_context *context, ce_proxy proxy, ce_proxy_state state, uint64_t target);

/** The only call that releases its id. Releasing the null handle does nothing. */
ce_result ce_proxy_release(ce_context *context, ce_proxy proxy);

/* Keeping resources alive, and following them as they load, as a scene does for its nodes. */

/** Keeps the handle with this id valid, even once the game has released it, until a matching
 * ce_resource_let_go(). It may be of a texture, a sheet, a font, a material or any other resource.
 */
ce_result ce_resource_hold(ce_context *context, uint64_t id);
void ce_resource_let_go(ce_context *context, uint64_t id);

/** True while such a hold lasts. Sheets and retained layouts hold the proxies that they use. */
bool ce_resource_is_held(ce_context *context, uint64_t id);

/** How often the content behind an asset or another proxy has changed, or behind a sheet that is
 * cut from one. It is zero while that first loads, and for any other id. */
uint32_t ce_resource_get_revision(ce_context *context, uint64_t id);

/** The sum of all such changes so far. While it stands still, no revision needs to be looked at. */
uint64_t ce_context_count_revisions(const ce_context *context);

CE_EXTERN_C_END

#endif
