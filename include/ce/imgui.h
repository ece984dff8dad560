/** @file
 * Dear ImGui in a game: it gets the game's input, and is drawn in the game's frames.
 *
 * These calls are in ce_imgui.cpp, which your target compiles with its own ImGui when it links
 * ce::imgui. ImGui must be version 1.90 or later. Call these, and ImGui itself, on the simulation
 * thread. */
#ifndef CE_IMGUI_H
#define CE_IMGUI_H

#include <ce/frame.h>

CE_EXTERN_C_BEGIN

typedef struct ce_imgui ce_imgui;

typedef struct ce_imgui_desc {
    /** The file in which ImGui keeps the positions and sizes of its windows. A relative path starts
     * at the working directory. By default nothing is kept. */
    const char *settings_path;
} ce_imgui_desc;

/** Creates an ImGui context and makes it the current one, so you can then add fonts and set its
 * style. Call it in init_simulation or later. `desc` may be NULL.
 *
 * From the next update on, each update is one ImGui frame: call ImGui anywhere in it, but not in
 * prepare_render_frame. To show a texture or a render target, pass `(ImTextureID)texture.id`. */
ce_result ce_imgui_create(ce_context *context, const ce_imgui_desc *desc, ce_imgui **gui);

/** Destroys the ImGui context, after saving its settings and giving the input back to the game. If
 * you do not call it, ce_context_destroy() does. Does nothing for NULL. */
void ce_imgui_destroy(ce_imgui *gui);

/** Draws the windows of the last update in a new pass, over the earlier passes. It changes nothing
 * in ImGui, so a frame may be skipped. An image whose texture has been released is left out. */
ce_result ce_imgui_draw(ce_imgui *gui, ce_frame_writer *frame);

CE_EXTERN_C_END

#endif
