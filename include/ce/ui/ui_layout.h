/** @file
 * Rows, columns, grids and lists, and the size and position of the elements in them. Part of
 * ce::ui.
 *
 * Lengths are in theme units. "Start" is the side where reading starts and "end" is the other side,
 * so a right-to-left theme mirrors the whole layout. */
#ifndef CE_UI_LAYOUT_H
#define CE_UI_LAYOUT_H

#include <ce/ui/ui_theme.h>

CE_EXTERN_C_BEGIN

/** The deepest that boxes can nest. */
#define CE_UI_DEPTH_LIMIT 32

/** The most lists and scrolling boxes in one panel. */
#define CE_UI_LIST_LIMIT 15

/** Use this as a width to make an element as wide as its content. */
#define CE_UI_FIT (-1.0f)

/** Use this for no padding or no gap, since zero selects the default. */
#define CE_UI_NONE (-1.0f)

/** A corner, a side or the middle. */
typedef enum ce_ui_anchor {
    CE_UI_UNANCHORED,
    CE_UI_TOP_START,
    CE_UI_TOP,
    CE_UI_TOP_END,
    CE_UI_START,
    CE_UI_CENTER,
    CE_UI_END,
    CE_UI_BOTTOM_START,
    CE_UI_BOTTOM,
    CE_UI_BOTTOM_END
} ce_ui_anchor;

/** How elements are aligned. Vertically, the start is the top. */
typedef enum ce_ui_align {
    /** Stretches each element, and centres those that have a size of their own. */
    CE_UI_ALIGN_FILL,
    CE_UI_ALIGN_START,
    CE_UI_ALIGN_CENTER,
    CE_UI_ALIGN_END
} ce_ui_align;

/** The size, position and appearance of an element, and how it lays out its children. */
typedef struct ce_ui_box {
    /** With zero, the element fills the width of a column, or in a row is as wide as its content.
     * It shrinks if there is not enough room. */
    float width;
    float height; /**< With zero, the element is as high as its content, or as its row. */
    float grow;   /**< Its share of the spare room in its row or column. */
    /** Pins the element to this place in its parent. It then takes up no room, and is drawn over
     * earlier elements. */
    ce_ui_anchor anchor;
    ce_vec2 offset; /**< Moves it from that place, towards the end side and down. */

    const ce_ui_skin *skin; /**< The background of a box, a button or a bar. */
    /** The colour of a box's background, of text, of a bar's fill or of a picture's tint. It is
     * ignored if its alpha is zero. */
    ce_color color;
    /** Aligns children across a column or a row, and the text in a column too. On a text element,
     * it aligns that text. */
    ce_ui_align align;

    /* The remaining members apply only to boxes. */

    ce_ui_align justify; /**< Aligns children along the box, if there is spare room. */
    bool row;            /**< Lays the children out side by side. */
    int columns;         /**< Makes the box a grid of equal cells, filled row by row. */
    /** Makes the box scroll vertically within `height`, which defaults to the height of five
     * controls. If the box holds no control, it takes the focus itself, so that a keyboard or
     * gamepad can scroll it. */
    bool scrolls;
    float padding; /**< The default is none, unless the box has a background. */
    float gap;     /**< The space between children. The default is the theme's gap. */
} ce_ui_box;

/** Begins a column, a row, a grid or a scrolling area. End it with ce_ui_end(). */
void ce_ui_begin_box(ce_ui *ui, const ce_ui_box *box);

/** Begins a row or a column for a menu, in which labels line up with the labels of controls. The
 * children of a row share its width equally, except for pictures and elements that have a width of
 * their own. */
void ce_ui_begin_row(ce_ui *ui);
void ce_ui_begin_column(ce_ui *ui);

/** Ends the innermost panel, box, list or card. Any that are still open end when the describe
 * function returns. */
void ce_ui_end(ce_ui *ui);

/** Gives the next element, of any kind, the size, position and appearance in `box`. */
void ce_ui_set_next(ce_ui *ui, const ce_ui_box *box);

/** Adds a small gap in a column, or an empty element in a row or a grid. */
void ce_ui_space(ce_ui *ui);

/** Begins a scrolling list of `count` items, up to INT_MAX. Only the items in view cost any time.
 * Set `columns` to make it a grid. Each item is a row with the height of the first item.
 *
 *     ce_ui_begin_list(ui, count, NULL);
 *     for (size_t i; ce_ui_next_item(ui, &i);) ce_ui_button(ui, names[i]);
 *     ce_ui_end(ui);
 */
void ce_ui_begin_list(ce_ui *ui, size_t count, const ce_ui_box *box);

/** Begins the next item that the list needs, and sets `index`. Returns false after the last one.
 * The items come in order. They are those in view, and a few that the keyboard could move to
 * next. */
bool ce_ui_next_item(ce_ui *ui, size_t *index);

CE_EXTERN_C_END

#endif
