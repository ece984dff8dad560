/* What the parts of the menus share.
 *
 * Each call of the game's function builds a new tree. An event acts on the tree that stands, and if
 * the game must hear of it, leaves a signal for one node. The next tree is the same up to that
 * node, whose call takes the signal. The tree after that shows what the game made of it. */
#ifndef CEI_UI_STATE_H
#define CEI_UI_STATE_H

#include <ce/bindings.h>
#include <ce/clock.h>
#include <ce/focus.h>
#include <ce/service.h>
#include <ce/ui.h>

#include "modules/ui/editor.h"

#include <math.h>

typedef enum cei_ui_kind {
    CEI_UI_NOTHING,
    CEI_UI_PANEL, /* Its one child is its body. */
    CEI_UI_BODY,
    CEI_UI_LIST,
    CEI_UI_ROW,
    CEI_UI_COLUMN,
    CEI_UI_SPACE,
    CEI_UI_HEADING,
    CEI_UI_LABEL,
    CEI_UI_CAPTION, /* A binding's label. */
    CEI_UI_MESSAGE,
    CEI_UI_ECHO, /* The field, as the pad's keyboard shows it. */
    /* The controls. */
    CEI_UI_BUTTON,
    CEI_UI_KEY, /* Of the pad's keyboard. */
    CEI_UI_ITEM,
    CEI_UI_SLOT,
    /* Those with a label beside a value. */
    CEI_UI_TOGGLE,
    CEI_UI_SLIDER,
    CEI_UI_CHOICE,
    CEI_UI_FIELD
} cei_ui_kind;

/* Nodes name each other by their index, where zero is none. Strings are offsets in `strings`. */
typedef struct cei_ui_node {
    cei_ui_kind kind;
    int panel, parent, first, last, previous, next;
    int depth;
    int ordinal;   /* Of a control, among its panel's. */
    uint64_t hash; /* Of a control's kind and label, or of a panel's name. */
    size_t label, text;
    bool disabled;  /* Of a container: its later children are. */
    bool reachable; /* It is, or holds, a control that works. */
    bool on;        /* Of a toggle or an item. */
    float weight;   /* Its share of a row. */
    ce_rect box;
    union {
        struct {
            int outer; /* The container that was open when it began. */
            int later; /* The panel that began next. */
            int controls, lists;
            int start;
            bool starts_next, bare;
            float width;
            ce_vec2 shift;
        } sheet;
        struct {
            int number; /* Among its panel's areas. */
            int rows;
            int chosen; /* The item's node. */
            float content, offset;
        } area;
        struct {
            float value, min, max, step;
        } slider;
        struct {
            int chosen, count;
        } choice;
        struct {
            ce_action action;
            ce_direction direction;
            unsigned devices;
            int binding; /* Among the action's, or -1. */
        } slot;
        struct {
            size_t size, max_length, placeholder;
        } field;
        uint32_t character; /* Of a key. */
    };
} cei_ui_node;

/* What lasts of a panel from one tree to the next. */
typedef struct cei_ui_memory {
    uint64_t panel;
    cei_ui_kind kind; /* These three describe the control with the focus. */
    uint64_t hash;
    int ordinal;
    struct {
        float offset;
        int chosen; /* Counted from 1. */
    } areas[CE_UI_LIST_LIMIT + 1];
} cei_ui_memory;

typedef struct cei_ui_signal {
    int node; /* A control, or the panel for a press. */
    cei_ui_kind kind;
    float value;
    int index;
    ce_ui_edit edit;
    ce_control control; /* Escape stands for every way back. */
} cei_ui_signal;

struct ce_ui {
    ce_cleanup cleanup;
    bool doomed; /* It was destroyed within its own update. */
    ce_context *context;
    const ce_allocator *allocator;
    ce_ui_theme theme;
    cei_ui_chars theme_strings;

    /* The tree. Node zero is blank, and string zero is empty. */
    CE_ARRAY(cei_ui_node) nodes;
    cei_ui_chars strings;
    int open;        /* The container that takes the next node. */
    int bottom, top; /* Panels. */
    bool describing, updating;
    cei_ui_signal signal;
    ce_result result;
    bool game_failed; /* That is what the game's own function returned. */
    char message[CE_MESSAGE_SIZE];

    /* Of the update. */
    int64_t now;
    ce_view view;
    ce_camera camera;
    ce_rect screen;
    float pixel;     /* In units. */
    unsigned device; /* That was last used. */
    bool window_focused;
    unsigned cues;

    ce_focus focus;

    /* The panels that led to the top one, which is the last. */
    cei_ui_memory trail[32];
    size_t trail_length;
    int focused;

    struct {
        ce_control control; /* The direction that is held. */
        int player;
        int64_t due;
    } repeat;
    ce_key spent_key; /* It has done its work, so it neither types nor repeats while it is held. */
    bool muted;

    struct {
        ce_vec2 position; /* In the window. */
        bool held;        /* On the control with the focus. */
        int area;         /* The number of the area whose bar is held, from 1. */
        float grip;       /* Where, from the top of the thumb. */
        int clicks;
        int64_t click_time, due;
        ce_vec2 click_position;
    } pointer;

    bool listening;
    ce_key last_key; /* That went down while listening. */

    int field; /* That has the focus, or is under the pad's keyboard. */
    bool editing;
    cei_editor editor;
    uint64_t edited; /* The field whose history the editor has. */
    float scroll;    /* From the text's left edge to that of its room. */
    int64_t blink_start;
    ce_rect caret; /* These two count from the text's corner. */
    CE_ARRAY(ce_rect) selection;

    struct {
        bool open;
        int page, echo;
        cei_ui_memory memory;
    } keys;
};

#define CEI_UI_LINE_HEIGHT 1.4f

#define CEI_UI_EACH_CHILD(ui, parent, child)                                              \
    for (cei_ui_node * (child) = &(ui)->nodes.items[(parent)->first]; (child)->kind != 0; \
         (child) = &(ui)->nodes.items[(child)->next])

static inline cei_ui_node *cei_ui_at(const ce_ui *ui, int index) {
    return &ui->nodes.items[index];
}

static inline int cei_ui_index(const ce_ui *ui, const cei_ui_node *node) {
    return (int)(node - ui->nodes.items);
}

static inline const char *cei_ui_string(const ce_ui *ui, size_t offset) {
    return ui->strings.items + offset;
}

static inline bool cei_ui_is_control(const cei_ui_node *node) {
    return node->kind >= CEI_UI_BUTTON;
}

static inline bool cei_ui_is_area(const cei_ui_node *node) {
    return node->kind == CEI_UI_BODY || node->kind == CEI_UI_LIST;
}

static inline float cei_ui_clamp(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

static inline ce_vec2 cei_ui_centre(ce_rect box) {
    return (ce_vec2){box.x + box.width / 2, box.y + box.height / 2};
}

static inline ce_rect cei_ui_inset(ce_rect box, float x, float y) {
    return (ce_rect){box.x + x, box.y + y, fmaxf(box.width - 2 * x, 0),
                     fmaxf(box.height - 2 * y, 0)};
}

/* theme.c */

/* For a node's label. */
ce_text_style cei_ui_text_style(const ce_ui *ui, cei_ui_kind kind);

/* tree.c. Calls that describe do nothing after a failure. */

/* Keeps the first failure. Returns whether there has been none. */
bool cei_ui_check(ce_ui *ui, ce_result result);

/* Whether a call that describes may go on. */
bool cei_ui_enter(ce_ui *ui, const char *function);

void cei_ui_clear(ce_ui *ui);
size_t cei_ui_keep(ce_ui *ui, const char *text);
uint64_t cei_ui_hash(uint64_t seed, const char *text);

/* The node is valid until the next is added. NULL on failure. */
cei_ui_node *cei_ui_add(ce_ui *ui, cei_ui_kind kind, const char *label);

/* The same, and it takes the next nodes until ce_ui_end(). */
cei_ui_node *cei_ui_begin(ce_ui *ui, cei_ui_kind kind);

/* Whether the signal is for this node. It is so only once. */
bool cei_ui_take_signal(ce_ui *ui, const cei_ui_node *node);
void cei_ui_send(ce_ui *ui, int node, unsigned cue, cei_ui_signal signal);

/* layout.c */

ce_result cei_ui_lay_out(ce_ui *ui);

/* Moves an area's content up by that much, as far as it goes. Returns whether it moved. */
bool cei_ui_scroll(ce_ui *ui, int area, float distance);
void cei_ui_reveal(ce_ui *ui, int index);

/* The nearest area that holds the node. */
int cei_ui_area_of(const ce_ui *ui, int index);

/* `box`, within the areas that hold the node. */
ce_rect cei_ui_clip(const ce_ui *ui, const cei_ui_node *node, ce_rect box);

/* A strip of `box`, measured from the side where reading starts. */
ce_rect cei_ui_strip(const ce_ui *ui, ce_rect box, float from, float width);

/* The parts of a node. */
ce_rect cei_ui_label_box(const ce_ui *ui, const cei_ui_node *node);
ce_rect cei_ui_value_box(const ce_ui *ui, const cei_ui_node *node);
ce_rect cei_ui_track_box(const ce_ui *ui, const cei_ui_node *slider);
ce_rect cei_ui_text_box(const ce_ui *ui, const cei_ui_node *field);
ce_rect cei_ui_bar_box(const ce_ui *ui, const cei_ui_node *area); /* Empty if all fits. */
ce_rect cei_ui_thumb_box(const ce_ui *ui, const cei_ui_node *area);

/* navigation.c. A `step` is 1 for down or onwards, and -1 for up or back. */

/* NULL for a panel that has not been the top one. */
cei_ui_memory *cei_ui_memory_of(ce_ui *ui, int panel);

/* Finds the focus again in a new tree. Returns whether the top panel is another than before. */
bool cei_ui_follow_panel(ce_ui *ui);
void cei_ui_follow_focus(ce_ui *ui);

void cei_ui_set_focus(ce_ui *ui, int index);
ce_result cei_ui_move(ce_ui *ui, bool vertical, int step, bool wrap);
ce_result cei_ui_leap(ce_ui *ui, int step, int count);
ce_result cei_ui_tab(ce_ui *ui, int step);

/* events.c */

ce_result cei_ui_handle(ce_ui *ui, const ce_event *event);
ce_result cei_ui_repeat(ce_ui *ui);
ce_result cei_ui_activate(ce_ui *ui);
void cei_ui_go_back(ce_ui *ui);

/* The key may be about to open a field, or has been bound, and its text and repeats come next. */
void cei_ui_spend(ce_ui *ui, ce_key key);

/* Lets go of all that was under way on the control with the focus. */
void cei_ui_interrupt(ce_ui *ui);

/* controls.c. These act on the control with the focus. */

void cei_ui_slide(ce_ui *ui, float fraction);
void cei_ui_adjust(ce_ui *ui, int step);

/* pointer.c */

ce_result cei_ui_point(ce_ui *ui, const ce_event *event);
ce_result cei_ui_drag_on(ce_ui *ui);

/* bindings.c */

ce_result cei_ui_listen(ce_ui *ui, const ce_event *event);
ce_result cei_ui_unbind(ce_ui *ui);

/* field.c */

ce_result cei_ui_field_begin(ce_ui *ui, bool select_all);
void cei_ui_field_end(ce_ui *ui, bool submitted);

/* Brings the editor and the caret up to date with the tree. */
ce_result cei_ui_field_follow(ce_ui *ui);

/* Tells the game what an edit did, and hands its result on. */
ce_result cei_ui_field_report(ce_ui *ui, ce_result result);

ce_result cei_ui_field_type(ce_ui *ui, uint32_t character);
ce_result cei_ui_field_key(ce_ui *ui, const ce_event *event, bool *used);

/* `clicks` is zero for a drag. */
ce_result cei_ui_field_point(ce_ui *ui, ce_vec2 point, int clicks, bool extend);

/* pad_keys.c */

void cei_ui_keys_describe(ce_ui *ui);
ce_result cei_ui_keys_press(ce_ui *ui, uint32_t character);

/* The keys that type nothing. */
enum {
    CEI_UI_KEY_ERASE = '\b',
    CEI_UI_KEY_DONE = '\n',
    CEI_UI_KEY_PAGE = '\f'
};

#endif
