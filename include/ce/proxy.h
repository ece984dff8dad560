/** @file
 * Proxies: handles whose content arrives later and may be replaced. They are for code that loads in
 * the background, and ce::assets gives them to a game. These functions are callable from any
 * thread.
 *
 * Use a proxy's id as the id of a ce_texture, a ce_font or a ce_pipeline. Draws, sheets, materials
 * and retained text layouts always use the proxy's current target. A font's fallback list, an
 * update and a readback use the target that the proxy has at the time of the call. */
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
    /** A draw that needs the proxy is skipped and counted. A texture's size and a sheet's info are
     * zero. Text is measured and laid out in the built-in font. */
    CE_PROXY_LOADING,
    /** The target is the real content. Once a texture has been replaced, a draw that uses a cell or
     * a source region that the texture lacks is skipped, and does not fail the frame. */
    CE_PROXY_READY,
    /** The target is a placeholder. A placeholder texture is stretched over any cell or source
     * region that is asked for. If there is no target, text uses the built-in font and other draws
     * are skipped. */
    CE_PROXY_FAILED
} ce_proxy_state;

typedef struct ce_proxy_desc {
    const char *label; /**< The proxy's name in error messages. */
    ce_proxy_kind kind;
    /** For a pipeline proxy, a pipeline from which materials take their parameters and defaults.
     * Every target must have the same parameter names and types, in the same order. The proxy keeps
     * this pipeline alive. */
    ce_pipeline contract;
} ce_proxy_desc;

/** Creates a proxy in the state CE_PROXY_LOADING. */
ce_result ce_proxy_create(ce_context *context, const ce_proxy_desc *desc, ce_proxy *proxy);

/** Sets a proxy's state, and points it at the resource whose id is `target`, or at nothing if
 * `target` is zero. The proxy keeps its target alive. Frames that have already drawn the proxy keep
 * the old target. It does not allocate memory. */
ce_result ce_proxy_set(ce_context *context, ce_proxy proxy, ce_proxy_state state, uint64_t target);

/** Releases a proxy. No other release function accepts a proxy's id. Does nothing for the null
 * handle. */
ce_result ce_proxy_release(ce_context *context, ce_proxy proxy);

/* Holding and watching resources. These keep resources alive and track them as they load, as a
 * scene does for its nodes. */

/** Keeps the handle with this id valid until a matching ce_resource_let_go(), even after the game
 * has released it. The id may belong to a texture, a sheet, a font, a material or any other
 * resource. */
ce_result ce_resource_hold(ce_context *context, uint64_t id);

/** Ends one hold that ce_resource_hold() began. */
void ce_resource_let_go(ce_context *context, uint64_t id);

/** Returns true if the resource is currently held. Sheets and retained layouts hold the proxies
 * that they use. */
bool ce_resource_is_held(ce_context *context, uint64_t id);

/** Returns how many times the content has changed behind an asset, another proxy, or a sheet that
 * is cut from one. Returns zero while the content is loading for the first time, and for any other
 * id. */
uint32_t ce_resource_get_revision(ce_context *context, uint64_t id);

/** Returns the total number of such content changes in the context. As long as the total stays the
 * same, you need not check the revision of any resource. */
uint64_t ce_context_count_revisions(const ce_context *context);

CE_EXTERN_C_END

#endif
