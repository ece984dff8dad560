/** @file
 * Panels, which hold all other elements. A menu panel takes the input, and a HUD leaves the input
 * to the game. Part of ce::ui. */
#ifndef CE_UI_PANEL_H
#define CE_UI_PANEL_H

#include <ce/ui/ui_layout.h>

CE_EXTERN_C_BEGIN

typedef struct ce_ui_panel_desc {
    const char *title;
    /** The default is 21 times the text size. It may be CE_UI_FIT. The panel shrinks to fit the
     * window. */
    float width;
    /** Moves the panel from the middle of the window: -1 is the start side or the top, and 1 is the
     * end side or the bottom. */
    ce_vec2 shift;
    bool bare; /**< Draws no background and does not dim the screen, as on a title screen. */

    float height;        /**< With zero, the panel is as high as its content. */
    ce_ui_anchor anchor; /**< If set, it is used instead of `shift`. */
    ce_vec2 offset;      /**< Moves it from that place, towards the end side and down. */
    ce_rect viewport;    /**< The part of the screen that holds the panel, as in ce_camera. */
    float padding;       /**< The default is the theme's. */
    ce_ui_align align;
    const ce_ui_skin *skin; /**< Replaces the theme's panel skin. */
    /** From 0 for opaque to 1 for invisible. An invisible panel takes input only if it is modal. */
    float fade;
    bool no_scrim; /**< Does not dim what is behind the panel. */

    /** Leaves the keyboard and gamepads to the game, and takes only the clicks and touches that
     * land on the panel. If it begins after a modal panel, it counts as part of that panel. */
    bool not_modal;
    /** Takes input only from this player's devices, so that other players can keep playing or use
     * panels of their own. The default is all players. A panel for one player dims the screen only
     * if it has a viewport. */
    int player;
    /** Accepts presses as soon as the panel opens. Otherwise, a panel that opens during play or
     * after a typewriter ignores presses for the theme's `opening_seconds`, unless it was opened by
     * Escape, Start or a button in a HUD. */
    bool at_once;
} ce_ui_panel_desc;

/** Begins a panel: a column of controls, which scrolls if the window is too short for it. The last
 * modal panel to begin takes the input, and the panels before it get none. `name` is never shown.
 * It identifies the panel, so that the focus is restored when the player returns to it. */
void ce_ui_begin_panel(ce_ui *ui, const char *name, const ce_ui_panel_desc *desc);

/** Begins a HUD: a bare panel that is not modal, is sized to its content and is aligned to
 * `anchor`. */
void ce_ui_begin_hud(ce_ui *ui, const char *name, ce_ui_anchor anchor);

/** Adds a complete panel with a message and a row of buttons. Returns the index of the button that
 * was pressed, or -1. Put the harmless answer first: it starts with the focus, and going back also
 * chooses it. */
int ce_ui_dialog(ce_ui *ui, const char *title, const char *message, const char *const *buttons,
                 size_t count);

/** Gives the next control the focus when its panel opens, instead of the panel's first control. */
void ce_ui_start_here(ce_ui *ui);

/** Returns true if the player asked to leave the current panel, with Escape, the gamepad's east
 * button or the mouse's back button. Call it inside a panel. */
bool ce_ui_back(ce_ui *ui);

/** Returns true if the player pressed `control`, a key or gamepad control that menus do not use
 * themselves. Call it inside a panel. */
bool ce_ui_pressed(ce_ui *ui, ce_control control);

CE_EXTERN_C_END

#endif
