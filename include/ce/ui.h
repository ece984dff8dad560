/** @file
 * Menus that work from keyboard, pad and mouse. Link ce::ui.
 *
 * A game describes its menus in a function that ce_ui_update() calls, and shows them with
 * ce_ui_draw(). While there is a panel, the menus have every device and the game hears none.
 *
 * A ce_ui belongs to the simulation owner. The calls that describe are for that function alone, and
 * copy their strings, where NULL is empty. A game need not check each. A value out of range is
 * mended and reported as by ce_report_problem(), and the first misuse is kept and ends
 * ce_ui_update(). */
#ifndef CE_UI_H
#define CE_UI_H

#include <ce/action.h>
#include <ce/font.h>
#include <ce/runtime.h>
#include <ce/sprite.h>

CE_EXTERN_C_BEGIN

typedef struct ce_ui ce_ui;

/** A nine-slice that takes the place of a rounded rectangle, tinted with its colour. */
typedef struct ce_ui_skin {
    ce_texture texture; /**< Null is no skin. */
    ce_borders borders;
    float scale; /**< Units to one of its pixels. Zero is 1. */
} ce_ui_skin;

/** Start from ce_ui_theme_default(). Lengths are in units of `resolution`, up to 10,000. */
typedef struct ce_ui_theme {
    /** As a camera's: the menus grow and shrink with the window. With both sides zero they keep
     * their size in logical pixels. The default is 960 by 540, with CE_FIT_EXPAND. */
    ce_vec2 resolution;
    ce_fit fit;

    const char *language; /**< As a text style's. */
    bool right_to_left;   /**< Mirrors the layout, and what Left and Right do. */
    /** What a binding shows while it listens, for a key and for a pad. */
    const char *key_prompt, *pad_prompt;
    /** The keyboard that a pad types with: a key for each code point, a space for a gap, '\n'
     * between rows and '\f' between pages. The default has Latin letters and digits. */
    const char *pad_keys;
    /** Optional. Translates a control's name for bindings, or gives NULL for ce_control_label()'s.
     */
    const char *(*name_control)(void *self, ce_control control);
    void *self;

    ce_font font, title_font; /**< The title's is `font` if it is null. */
    bool no_system_fonts;
    float text_size, title_size;
    float control_height, gap, padding, radius;

    ce_color scrim; /**< Over all that is behind a panel. */
    ce_color panel, border;
    ce_color control; /**< Buttons, and behind the control that has the focus. */
    ce_color well;    /**< Fields, lists and tracks. */
    ce_color text, faint_text;
    ce_color accent, text_on_accent;
    ce_ui_skin panel_skin, button_skin;
} ce_ui_theme;

/** Any thread. */
ce_ui_theme ce_ui_theme_default(void);

/** Creates menus with the default theme. Any thread, usually in an init hook. */
ce_result ce_ui_create(ce_context *context, ce_ui **ui);

/** Gives the input back. While describing, it takes effect as ce_ui_update() returns. The context
 * does this for menus that are left. NULL does nothing. */
void ce_ui_destroy(ce_ui *ui);

/** Copies the theme and its strings, and borrows its fonts and textures. Call it before
 * ce_ui_update() or while describing. */
ce_result ce_ui_set_theme(ce_ui *ui, const ce_ui_theme *theme);

/** Describes the menus that are open now, or nothing. It is called once in an update, and twice
 * more for each thing that the player does: to tell it, and to see what came of it. So let it
 * change the game only where a control returns true. */
typedef ce_result (*ce_ui_function)(void *self, ce_ui *ui);

/** Handles the tick's events in order, and lays out the result. Call it once in every update. */
ce_result ce_ui_update(ce_ui *ui, const ce_tick *tick, ce_ui_function describe, void *self);

/** Draws what the last update laid out, in a pass of its own over the earlier ones. */
ce_result ce_ui_draw(const ce_ui *ui, ce_frame_writer *frame);

/** Whether the last update left a panel open. */
bool ce_ui_is_open(const ce_ui *ui);

/** Bits for what the player did, to play sounds by. */
enum {
    CE_UI_CUE_MOVE = 1,     /**< Moved the focus. */
    CE_UI_CUE_ACTIVATE = 2, /**< Pressed a button, picked an item, or entered or ended an entry. */
    CE_UI_CUE_CHANGE = 4,   /**< Changed a toggle, a slider, a choice or a binding. */
    CE_UI_CUE_TYPE = 8,     /**< Changed a field's text. */
    CE_UI_CUE_BACK = 16,    /**< Left a menu, a field or a binding. */
    CE_UI_CUE_REFUSE = 32   /**< Met a field's limit, or clicked what is disabled. */
};

/** Those of the last update. */
unsigned ce_ui_get_cues(const ce_ui *ui);

/** The label of the control that the last update left with the focus, or "". Valid until the next.
 */
const char *ce_ui_get_focused_label(const ce_ui *ui);

/** Finds the top panel's first control with that label, and gives the part of it that takes clicks
 * in the window's logical pixels. It is false if there is none, or it is scrolled out of view. */
bool ce_ui_find(const ce_ui *ui, const char *label, ce_rect *area);

/* Describing: panels, rows and columns. */

/** How deep rows and columns nest, and the most lists in a panel. */
#define CE_UI_DEPTH_LIMIT 32
#define CE_UI_LIST_LIMIT 15

typedef struct ce_ui_panel_desc {
    const char *title;
    float width; /**< The default is 21 times the text's size. It narrows to fit the window. */
    /** From the middle of the window: -1 is its start or its top, and 1 its end or its bottom. */
    ce_vec2 shift;
    bool bare; /**< Has no background and no scrim, as on a title screen. */
} ce_ui_panel_desc;

/** Begins a column of controls, which scrolls if the window is too low for it. The last panel to
 * begin is modal: it alone takes input. `name` is never shown. It tells panels apart, so that going
 * back to one finds the focus where it was. `desc` may be NULL. */
void ce_ui_begin_panel(ce_ui *ui, const char *name, const ce_ui_panel_desc *desc);

/** A row's parts share its width equally. */
void ce_ui_begin_row(ce_ui *ui);
void ce_ui_begin_column(ce_ui *ui);

/** Ends the latest panel, row or column. Those still open end when the function returns. */
void ce_ui_end(ce_ui *ui);

/** Whether later controls work, up to the end of the panel, row or column. */
void ce_ui_set_enabled(ce_ui *ui, bool enabled);

/** The next control has the focus when its panel opens, in place of the first. */
void ce_ui_start_here(ce_ui *ui);

/** Within a panel: the player asked to leave it, by Escape, pad east or the mouse's back button. */
bool ce_ui_back(ce_ui *ui);

/** Within a panel: the player pressed a key or a pad's control that menus have no use for. */
bool ce_ui_pressed(ce_ui *ui, ce_control control);

/* Describing: controls. Each is true, once, when the player has used it. Labels wrap, and need be
 * neither unique nor constant. */

void ce_ui_label(ce_ui *ui, const char *text);
void ce_ui_heading(ce_ui *ui, const char *text);

/** A little room in a column, and an empty part in a row. */
void ce_ui_space(ce_ui *ui);

bool ce_ui_button(ce_ui *ui, const char *label);
bool ce_ui_toggle(ce_ui *ui, const char *label, bool *value);

typedef struct ce_ui_slider_desc {
    float min, max;   /**< Both zero is from 0 to 1. */
    float step;       /**< The default is a twentieth of the range. */
    const char *text; /**< Shown for the value. NULL is the number, or from 0 to 1 a percentage. */
} ce_ui_slider_desc;

/** `desc` may be NULL. */
bool ce_ui_slider(ce_ui *ui, const char *label, float *value, const ce_ui_slider_desc *desc);

/** Shows one item at a time, and goes round. */
bool ce_ui_choice(ce_ui *ui, const char *label, int *chosen, const char *const *items,
                  size_t count);

/** Shows `rows` items at a time, and marks `chosen`, which may be -1. It is true when an item is
 * picked, even the one that was. */
bool ce_ui_list(ce_ui *ui, int rows, int *chosen, const char *const *items, size_t count);

typedef struct ce_ui_binding_desc {
    ce_action action;
    ce_direction direction; /**< For an axis or a vector. */
    /** The CE_DEVICE_ bits of each slot. The second slot with the same bits has the second such
     * binding. The default is one for keyboard and mouse, and one for pads. */
    unsigned slots[4];
} ce_ui_binding_desc;

/** Shows an action's bindings and lets the player change them. A control that another slot of the
 * panel has is exchanged with it. It is true after a change, which is the time to save. */
bool ce_ui_binding(ce_ui *ui, const char *label, const ce_ui_binding_desc *desc);

/** The largest buffer of a field. */
#define CE_UI_FIELD_SIZE_LIMIT 4096

typedef struct ce_ui_field_desc {
    const char *placeholder;
    size_t max_length; /**< In graphemes. At zero only the buffer limits it. */
} ce_ui_field_desc;

typedef enum ce_ui_edit {
    CE_UI_EDIT_NONE,
    CE_UI_EDIT_CHANGED,
    CE_UI_EDIT_SUBMITTED /**< By Enter, or the pad's keyboard. */
} ce_ui_edit;

/** Edits one line in `text`, a terminated string in a buffer of `size` bytes. What it writes is
 * valid UTF-8. The game may change the text at any time, which clears the undo history. `desc` may
 * be NULL. */
ce_ui_edit ce_ui_text_field(ce_ui *ui, const char *label, char *text, size_t size,
                            const ce_ui_field_desc *desc);

/** A whole panel with a message and a row of buttons. It gives the index of the one pressed, and
 * else -1. Put the harmless answer first: it starts with the focus, and going back gives it too. */
int ce_ui_dialog(ce_ui *ui, const char *title, const char *message, const char *const *buttons,
                 size_t count);

CE_EXTERN_C_END

#endif
