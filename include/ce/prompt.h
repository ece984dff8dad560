/** @file
 * Button prompts: pictures of the key or button that triggers an action, as in "Press [A] to talk".
 *
 * A prompt's textures always show the result of ce_action_current_control(). They therefore follow
 * rebinding, the keyboard layout, the player's last device and the make of the player's gamepad.
 * Text that contains a prompt is laid out again when the prompt changes, including text in a scene
 * node or a retained layout. In markup, you only need to write "[action=jump]". */
#ifndef CE_PROMPT_H
#define CE_PROMPT_H

#include <ce/bindings.h>
#include <ce/text.h>

CE_EXTERN_C_BEGIN

typedef struct ce_prompt_desc {
    int player; /**< The player whose devices are shown. The default is the action's own player. */
    /** Selects one direction of an axis or a vector action. The default shows all directions, for
     * example as W A S D or as a stick. */
    ce_direction direction;
} ce_prompt_desc;

typedef struct ce_prompt {
    /** The picture, for use in a text span. Its `texture` is smooth and 88 pixels high, and its
     * `pixel_texture` is pixel art and 11 pixels high. You can also draw either one as a sprite.
     * Both are valid until the run ends. */
    ce_text_picture picture;
    /** What the prompt currently shows, such as "Ctrl+S", "Cross" or "Left Stick". It is "?" if the
     * player's device cannot trigger the action. */
    ce_label label;
} ce_prompt;

/** Gets the prompt for an action. The same arguments always give the same textures, so you can call
 * it once or in every frame. `desc` may be NULL. Callable from any thread.
 *
 * A prompt counts as loading until the next update if you first ask for it outside `update` and
 * `prepare_render_frame`, or in the update that creates its action. */
ce_result ce_prompt_get(ce_context *context, ce_action action, const ce_prompt_desc *desc,
                        ce_prompt *prompt);

CE_EXTERN_C_END

#endif
