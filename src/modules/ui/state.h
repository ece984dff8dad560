/* The menus' state, by the part that owns it. Any file may read a member, and only its owner
 * changes it. Each part calls only those before it: theme, tree, trail, layout, focus, controls,
 * field, pad_keys, bindings, navigation, pointer, events, and then ui and draw.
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

#include "base/error.h"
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

/* What is under way on the control with the focus. */
typedef enum cei_ui_activity {
    CEI_UI_IDLE,
    CEI_UI_LISTENING, /* For a binding. */
    CEI_UI_TYPING,
    CEI_UI_TYPING_ON_PAD /* With the pad's keyboard open. */
} cei_ui_activity;

struct ce_ui {
    /* ui.c's */
    ce_context *context;
    const ce_allocator *allocator;
    ce_cleanup cleanup;
    bool updating;
    bool doomed;      /* It was destroyed within its own update. */
    bool game_failed; /* The tree's failure is what the game's own function returned. */
    ce_focus input_focus;
    int64_t now; /* These three are of the update. */
    ce_view view;
    bool window_focused;

    /* theme.c's */
    ce_ui_theme theme;
    cei_ui_chars theme_strings;

    struct {
        CE_ARRAY(cei_ui_node) nodes; /* Node zero is blank. */
        cei_ui_chars strings;        /* String zero is empty. */
        int open;                    /* The container that takes the next node. */
        int bottom, top;             /* Panels. */
        int echo;                    /* Zero unless it has the pad's keyboard. */
        bool describing;
        cei_ui_signal signal;
        unsigned cues;
        cei_error failure;
    } tree;

    struct {
        cei_ui_memory panels[32]; /* Those that led to the top one, which is the last. */
        size_t length;
        cei_ui_memory pad_keys;
    } trail;

    struct {
        ce_camera camera;
        ce_rect screen;
        float pixel; /* In units. */
    } layout;

    struct {
        int node;
        int field; /* That has the focus, or is under the pad's keyboard. */
        cei_ui_activity activity;
        bool held; /* By the pointer. */
    } focus;

    struct {
        cei_editor editor;
        uint64_t edited; /* The field whose history the editor has. */
        float scroll;    /* From the text's left edge to that of its room. */
        int64_t blink_start;
        ce_rect caret; /* These two count from the text's corner. */
        CE_ARRAY(ce_rect) selection;
    } field;

    struct {
        int page;
    } pad_keys;

    struct {
        ce_key last_key; /* That went down while listening. */
    } bindings;

    struct {
        ce_vec2 position; /* In the window. */
        int area;         /* The number of the area whose bar is held, from 1. */
        float grip;       /* Where, from the top of the thumb. */
        int clicks;
        int64_t click_time, due;
        ce_vec2 click_position;
    } pointer;

    struct {
        unsigned device; /* That was last used. */
        struct {
            ce_control control; /* The direction that is held. */
            int player;
            int64_t due;
        } repeat;
        /* It has done its work, so it neither types nor repeats while it is held. */
        ce_key spent_key;
        bool muted;
    } events;
};

#define CEI_UI_LINE_HEIGHT 1.4f

#define CEI_UI_EACH_CHILD(ui, parent, child)                                                   \
    for (cei_ui_node * (child) = &(ui)->tree.nodes.items[(parent)->first]; (child)->kind != 0; \
         (child) = &(ui)->tree.nodes.items[(child)->next])

static inline cei_ui_node *cei_ui_at(const ce_ui *ui, int index) {
    return &ui->tree.nodes.items[index];
}

static inline int cei_ui_index(const ce_ui *ui, const cei_ui_node *node) {
    return (int)(node - ui->tree.nodes.items);
}

static inline const char *cei_ui_string(const ce_ui *ui, size_t offset) {
    return ui->tree.strings.items + offset;
}

static inline bool cei_ui_is_typing(const ce_ui *ui) {
    return ui->focus.activity >= CEI_UI_TYPING;
}

static inline bool cei_ui_has_pad_keys(const ce_ui *ui) {
    return ui->focus.activity == CEI_UI_TYPING_ON_PAD;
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

#endif
