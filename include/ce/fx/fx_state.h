/** @file
 * The shaders and render targets that lights and screen effects share. Part of ce::fx. */
#ifndef CE_FX_STATE_H
#define CE_FX_STATE_H

#include <ce/frame.h>

CE_EXTERN_C_BEGIN

typedef struct ce_fx ce_fx;

/** Creates the object that lit passes and screen effects need. A game needs only one. Call this in
 * either init hook, so that the shaders are compiled before play starts. */
ce_result ce_fx_create(ce_context *context, ce_fx **fx);

/** Destroys the shaders and targets of lights and screen effects. The context does this for you if
 * you do not. It fails while a frame that uses `fx` is being prepared. Does nothing for NULL. */
ce_result ce_fx_destroy(ce_fx *fx);

CE_EXTERN_C_END

#endif
