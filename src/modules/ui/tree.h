/* The nodes, and what the game must hear of them. Calls that describe do nothing after a failure.
 */
#ifndef CEI_UI_TREE_H
#define CEI_UI_TREE_H

#include "modules/ui/state.h"

ce_result cei_ui_tree_init(ce_ui *ui);
void cei_ui_tree_deinit(ce_ui *ui);

/* Nodes are added between these two. The second drops a signal that no node took, and returns the
 * first failure. */
void cei_ui_begin_describing(ce_ui *ui);
ce_result cei_ui_end_describing(ce_ui *ui);

/* Raises the first failure, and forgets it and the signal. */
ce_result cei_ui_take_failure(ce_ui *ui);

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

void cei_ui_cue(ce_ui *ui, unsigned cue);
void cei_ui_forget_cues(ce_ui *ui);

#endif
