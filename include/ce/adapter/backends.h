/** @file
 * The adapters that come with Cadence, which you can combine with your own in
 * ce_context_create_with(). Each function fills in its own members of `adapters` and leaves the
 * others alone. If it fails, it changes nothing. `desc` may be NULL. */
#ifndef CE_BACKENDS_H
#define CE_BACKENDS_H

#include <ce/context.h>

CE_EXTERN_C_BEGIN

/** Adds the display and the surface of a GLFW window with OpenGL 3.3 or OpenGL ES 3.0. Also adds
 * the window's input source, unless one is already set. That source reads gamepads through SDL. The
 * window is shown when the run starts. In a browser, these adapters are the page's canvas and its
 * input. Call it on the main thread only. */
ce_result ce_adapters_add_glfw(const ce_context_desc *desc, ce_adapters *adapters);

/** Adds the off-screen display and surface that `--headless` uses, with OpenGL 3.3 or OpenGL ES
 * 3.0. On Linux this is the same as ce_adapters_add_egl(). Other systems use the OpenGL context of
 * a hidden window, which needs a desktop, or in a browser the page's canvas. On those systems, call
 * it on the main thread only. */
ce_result ce_adapters_add_headless(const ce_context_desc *desc, ce_adapters *adapters);

/** Adds the display and the surface of an off-screen EGL buffer, which needs no window system.
 * Fails on systems other than Linux. Callable from any thread. */
ce_result ce_adapters_add_egl(const ce_context_desc *desc, ce_adapters *adapters);

/** Adds the OpenGL renderer. Callable from any thread. */
ce_result ce_adapters_add_opengl(const ce_context_desc *desc, ce_adapters *adapters);

/** Adds a display, a surface and a renderer that show nothing. Any of the three that is already set
 * is kept. Callable from any thread. */
ce_result ce_adapters_add_null(const ce_context_desc *desc, ce_adapters *adapters);

CE_EXTERN_C_END

#endif
