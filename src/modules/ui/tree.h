/* The nodes, and what the game must hear of them.
 *
 * Each call of the game's function builds a new tree. An event acts on the tree that stands, and if
 * the game must hear of it, leaves a signal for one node. The next tree is the same up to that
 * node, whose call takes the signal. The tree after that shows what the game made of it. */
#ifndef CEI_UI_TREE_H
#define CEI_UI_TREE_H

#include <ce/markup.h>

#include "base/arena.h"
#include "base/error.h"
#include "modules/ui/node.h"

typedef enum cei_ui_signal_type {
    CEI_UI_USED,
    CEI_UI_DROPPED_ON,
    CEI_UI_MISSED, /* What was dragged from the node. */
    CEI_UI_LINK_PRESSED,
    CEI_UI_PRESSED_IN /* A panel. */
} cei_ui_signal_type;

typedef struct cei_ui_signal {
    cei_ui_signal_type type;
    float value;
    int index;
    const char *text; /* A field's, if it changed. */
    ce_ui_edit edit;
    ce_control control; /* Escape stands for every way back. */
    ce_ui_use use;
    uint32_t link;
    uint64_t dropped; /* The kind of the thing whose id is `index`. */
    ce_ui_miss miss;

    /* Set by cei_ui_send(). */
    int panel_number; /* Zero is no signal. */
    cei_ui_position position;
    cei_ui_kind kind;
} cei_ui_signal;

typedef struct cei_ui_tree {
    ce_context *context;
    const ce_allocator *allocator;
    const ce_ui_theme *theme;
    cei_ui_memories *memories;

    CE_ARRAY(cei_ui_node) nodes; /* Node zero is blank. */
    cei_arena arena;
    cei_hash_table
        rich; /* Links from the address of a text's characters to the text, if it has spans. */
    ce_markup markup; /* Room to read in. */
    int bottom, top;  /* The first and the last panel. */
    int cover;        /* The last modal panel for all players. Those before it take no input. */
    bool remembers;   /* Another would differ from it once the memories have changed. */

    /* While describing. */
    bool describing;
    int64_t now;
    int open;            /* The container that takes the next node. */
    int latest;          /* The part that was last described or ended. */
    char panel_name[64]; /* Of the panel that was begun last, for warnings. */
    ce_ui_box next;
    bool has_next;

    cei_ui_signal signal;
    unsigned cues;
    cei_error failure;
} cei_ui_tree;

/* The first four members must be set. */
ce_result cei_ui_tree_init(cei_ui_tree *tree);
void cei_ui_tree_deinit(cei_ui_tree *tree);
void cei_ui_clear(cei_ui_tree *tree);

/* Nodes are added between these two. The second drops a signal that no node took, and returns the
 * first failure. */
void cei_ui_begin_describing(cei_ui_tree *tree, int64_t now);
ce_result cei_ui_end_describing(cei_ui_tree *tree);

/* Keeps the first failure. Returns whether there has been none. After one, nothing is added. */
bool cei_ui_check(cei_ui_tree *tree, ce_result result);

/* The same for a value that has been mended, which only a strict context fails on. */
bool cei_ui_report(cei_ui_tree *tree, ce_result result);

/* Fails if a pointer that the public function needs is NULL. */
bool cei_ui_require(cei_ui_tree *tree, const char *function, const char *name, const void *pointer);

/* Raises the first failure, and forgets it and the signal. */
ce_result cei_ui_take_failure(cei_ui_tree *tree);

/* These last as long as the tree, and are NULL on failure. The first is zeroed if `bytes` is NULL.
 */
void *cei_ui_copy(cei_ui_tree *tree, const void *bytes, size_t size);
cei_ui_text *cei_ui_keep(cei_ui_tree *tree, const char *text);

/* Keeps a text with its spans and links, which cei_ui_keep() then gives to a copy of it too. */
const char *cei_ui_keep_rich(cei_ui_tree *tree, const ce_markup *rich);

uint64_t cei_ui_hash(uint64_t seed, const cei_ui_text *text);

/* A node is valid until the next is added. NULL on failure. The first takes what ce_ui_set_next()
 * gave, and goes in the next cell of a grid. The second does neither. */
cei_ui_node *cei_ui_add(cei_ui_tree *tree, cei_ui_kind kind, const char *label);
cei_ui_node *cei_ui_add_to(cei_ui_tree *tree, int parent, cei_ui_kind kind, const char *label);

/* Lets a text, which was the last to be added, take the focus for its links. */
void cei_ui_make_linked(cei_ui_tree *tree, cei_ui_node *node);

/* The node, which may be NULL, takes the next ones until it is closed. */
cei_ui_node *cei_ui_open(cei_ui_tree *tree, cei_ui_node *node);
void cei_ui_close(cei_ui_tree *tree);

/* Adds a panel with nothing in it, not even its body. */
cei_ui_node *cei_ui_add_panel(cei_ui_tree *tree, uint64_t hash, cei_ui_sheet sheet);

/* Makes a node scroll, and gives it a number by which its panel remembers how far. */
bool cei_ui_make_area(cei_ui_tree *tree, cei_ui_node *node);

/* Gives a node what `box`, which may be NULL, says of its size, place and look. */
void cei_ui_apply(cei_ui_tree *tree, cei_ui_node *node, const ce_ui_box *box);
void cei_ui_set_next(cei_ui_tree *tree, const ce_ui_box *box);

/* A length that is too large is cut, and one that is no length is reported and becomes zero. Minus
 * one stays if it has a meaning. */
float cei_ui_mend_length(cei_ui_tree *tree, const char *name, float length, bool may_be_special);

/* Whether the signal is for this node, which may be NULL. It is so only once. A miss is for
 * whoever asks about that kind of thing. */
bool cei_ui_take_signal(cei_ui_tree *tree, const cei_ui_node *node, cei_ui_signal_type type);
bool cei_ui_take_miss(cei_ui_tree *tree, uint64_t kind);
void cei_ui_send(cei_ui_tree *tree, int node, unsigned cue, cei_ui_signal signal);

void cei_ui_cue(cei_ui_tree *tree, unsigned cue);
void cei_ui_forget_cues(cei_ui_tree *tree);

/* That of the node's panel, for describing what depends on it. */
cei_ui_memory *cei_ui_consult(cei_ui_tree *tree, const cei_ui_node *node);

static inline cei_ui_node *cei_ui_at(const cei_ui_tree *tree, int index) {
    return &tree->nodes.items[index];
}

static inline int cei_ui_index(const cei_ui_tree *tree, const cei_ui_node *node) {
    return (int)(node - tree->nodes.items);
}

static inline cei_ui_sheet *cei_ui_sheet_of(const cei_ui_tree *tree, int index) {
    return cei_ui_at(tree, cei_ui_at(tree, index)->panel)->sheet;
}

static inline uint64_t cei_ui_panel_key(const cei_ui_tree *tree, int index) {
    return cei_ui_at(tree, cei_ui_at(tree, index)->panel)->hash;
}

/* The node or the nearest that holds it, of those that are wanted. */
int cei_ui_enclosing(const cei_ui_tree *tree, int index, bool (*is_wanted)(const cei_ui_node *));

#define CEI_UI_EACH_CHILD(tree, parent, child)                                             \
    for (const cei_ui_node *(child) = cei_ui_at(tree, (parent)->box.first); (child)->kind; \
         (child) = cei_ui_at(tree, (child)->box.next))

#define CEI_UI_EACH_PANEL(tree, first, panel) \
    for (int(panel) = (first); (panel); (panel) = cei_ui_at(tree, panel)->sheet->later)

#endif
