/** @file
 * How a user interface looks: its size, language, fonts, colours and skins. Part of ce::ui. */
#ifndef CE_UI_THEME_H
#define CE_UI_THEME_H

#include <ce/event.h>
#include <ce/font.h>
#include <ce/sprite.h>
#include <ce/ui/ui_update.h>

CE_EXTERN_C_BEGIN

/** A skin's picture for one state. With no texture and no source, the skin has no picture for that
 * state. */
typedef struct ce_ui_face {
    ce_region source;   /**< All zero means the whole texture. */
    ce_color text;      /**< The colour of labels. With zero alpha, the skin's is used. */
    ce_texture texture; /**< Null uses the skin's texture. */
} ce_ui_face;

/** A nine-slice picture that replaces a rounded rectangle. By default it keeps its own colours. */
typedef struct ce_ui_skin {
    ce_texture texture; /**< Null means no skin. */
    ce_borders borders;
    float scale;      /**< The size of one of its pixels, in theme units. Zero means 1. */
    ce_region source; /**< All zero means the whole texture. */
    ce_color text;    /**< The colour of labels. With zero alpha, the theme's are used. */
    bool tiled;       /**< Repeats the edges and the middle instead of stretching them. */
    /** Multiplies the picture by the colour that the rectangle would have. Use it for grey art. */
    bool tinted;

    /* The pictures for the other states, which have the same borders. */

    ce_ui_face focused;  /**< If unset, the skin is outlined in the accent colour. */
    ce_ui_face pressed;  /**< If unset, the focused picture sinks a little. */
    ce_ui_face chosen;   /**< For the chosen tab or item. If unset, that gets a mark. */
    ce_ui_face disabled; /**< If unset, the skin fades. */
} ce_ui_skin;

/** The appearance of a user interface. Start from ce_ui_theme_default(). Lengths are in theme
 * units, which are the units of `resolution`, and may be up to 10,000. */
typedef struct ce_ui_theme {
    /** The design resolution, as in ce_camera: menus grow and shrink with the window. With (0, 0)
     * they keep their size in logical pixels. The default is 960 by 540, with CE_FIT_EXPAND. */
    ce_vec2 resolution;
    ce_fit fit;
    /** For pixel art. Scales only by whole numbers, keeps every edge on a whole unit, and uses the
     * built-in pixel font if `font` is null. */
    bool whole_scale;

    const char *language; /**< As in ce_text_style. */
    bool right_to_left;   /**< Mirrors the layout, and swaps what Left and Right do. */
    /** The text that a binding slot shows while it waits for a key, or for a gamepad control. */
    const char *key_prompt, *pad_prompt;
    /** The layout of the on-screen keyboard for gamepads. Each code point is a key, a space is a
     * gap, '\n' separates rows and '\f' separates pages. The default has Latin letters and
     * digits. */
    const char *pad_keys;
    /** Optional. Returns the translated name of a key or button for binding slots, or NULL to use
     * ce_control_label(). */
    const char *(*name_control)(void *self, ce_control control);
    void *self;

    ce_font font, title_font; /**< If `title_font` is null, titles use `font`. */
    bool no_system_fonts;
    float text_size, title_size;
    float line_height; /**< In ems, from 0.5 to 10. */
    float control_height, gap, padding, radius;

    ce_color scrim; /**< Drawn over everything behind a panel, to dim it. */
    ce_color panel, border;
    ce_color control; /**< For buttons, and behind the control that has the focus. */
    ce_color well;    /**< The background of text fields, lists and tracks. */
    ce_color text, faint_text;
    ce_color accent, text_on_accent;
    /** Drawn under the text of bare panels, so that it is readable on any background. */
    ce_color shadow;

    ce_ui_skin panel_skin, button_skin, well_skin, tooltip_skin;
    ce_ui_skin fill_skin;   /**< The filled part of a progress bar. */
    ce_ui_skin cursor_skin; /**< Drawn over the control that has the focus, and a little larger. */

    /* The toggle, slider, knob, scroll and thumb skins keep the size of their art as far as there
     * is room. Only the length of a slider, a scroll bar and its thumb stretches. */

    /** Its `chosen` picture shows the on state. Without that picture, a knob slides along the
     * skin. */
    ce_ui_skin toggle_skin;
    /** The slider's track. Its `chosen` picture is the part up to the knob. */
    ce_ui_skin slider_skin;
    ce_ui_skin knob_skin;
    ce_ui_skin scroll_skin, thumb_skin;

    /** Once the player uses touch, `control_height` grows to this many logical pixels, but by no
     * more than three quarters. The default is 44. Zero turns this off. */
    float touch_height;

    /** How long a panel takes to fade and slide in, and the cursor takes to reach the next control,
     * up to 10. The default is zero, so nothing is animated. */
    float animation_seconds;
    /** How long the focus or the mouse must rest on an element before its tooltip shows, up to
     * 10. */
    float tooltip_seconds;
    /** How long a panel that opens during play ignores presses, up to 10. */
    float opening_seconds;
    float letters_per_second; /**< The speed of a typewriter. Zero shows all text at once. */
} ce_ui_theme;

/** Returns the default theme, which is smooth, dark and designed for 960 by 540. Callable from any
 * thread. */
ce_ui_theme ce_ui_theme_default(void);

/** Returns a theme for pixel art, in the default colours. It is designed for 320 by 180, and has
 * whole-number scaling, square corners, the built-in pixel font and no `touch_height`. Callable
 * from any thread. */
ce_ui_theme ce_ui_theme_pixel(void);

/** Sets the theme. It copies the theme and its strings, and borrows its fonts and textures. Call it
 * before ce_ui_update() or inside the describe function. */
ce_result ce_ui_set_theme(ce_ui *ui, const ce_ui_theme *theme);

CE_EXTERN_C_END

#endif
