#include "modules/ui/tree.h"

#include <ce/context.h>

#include <string.h>

/* Far more than can be shown, and it keeps every index within an int. */
#define NODE_LIMIT 1000000
#define LONGEST_LENGTH 1e6f

ce_result cei_ui_tree_init(cei_ui_tree *tree) {
    CE_TRY(CE_RESERVE(tree->allocator, &tree->nodes, 1));
    cei_ui_clear(tree);
    return CE_OK;
}

void cei_ui_tree_deinit(cei_ui_tree *tree) {
    ce_free(tree->allocator, tree->nodes.items);
    ce_free(tree->allocator, tree->rich.items);
    ce_markup_free(&tree->markup);
    cei_arena_free(&tree->arena, tree->allocator);
}

void cei_ui_clear(cei_ui_tree *tree) {
    tree->nodes.count = 1;
    cei_arena_reset(&tree->arena);
    if (tree->rich.count) memset(tree->rich.items, 0, tree->rich.capacity * tree->rich.item_size);
    tree->rich.count = 0;
    tree->open = tree->latest = tree->bottom = tree->top = tree->cover = 0;
    tree->remembers = false;
}

bool cei_ui_check(cei_ui_tree *tree, ce_result result) {
    if (tree->failure.result == CE_OK && result != CE_OK) cei_error_capture(&tree->failure, result);
    return tree->failure.result == CE_OK;
}

bool cei_ui_report(cei_ui_tree *tree, ce_result result) {
    return cei_ui_check(tree, ce_report_problem(tree->context, result));
}

bool cei_ui_require(cei_ui_tree *tree, const char *function, const char *name,
                    const void *pointer) {
    if (!pointer) cei_ui_check(tree, ce_fail(CE_ERROR_ARGUMENT, "%s: %s is NULL", function, name));
    return pointer != NULL;
}

ce_result cei_ui_take_failure(cei_ui_tree *tree) {
    const ce_result result = cei_error_raise(&tree->failure);
    tree->failure.result = CE_OK;
    tree->signal = (cei_ui_signal){0};
    return result;
}

void cei_ui_begin_describing(cei_ui_tree *tree, int64_t now) {
    tree->describing = true;
    tree->has_next = false;
    tree->now = now;
}

ce_result cei_ui_end_describing(cei_ui_tree *tree) {
    while (tree->open) cei_ui_close(tree);
    tree->describing = false;
    tree->signal = (cei_ui_signal){0};
    return tree->failure.result;
}

void *cei_ui_copy(cei_ui_tree *tree, const void *bytes, size_t size) {
    void *copy = cei_arena_take(&tree->arena, tree->allocator, size);
    if (copy) return bytes ? memcpy(copy, bytes, size) : memset(copy, 0, size);
    cei_ui_check(tree, CE_ERROR_MEMORY);
    return NULL;
}

cei_ui_text *cei_ui_keep(cei_ui_tree *tree, const char *text) {
    if (!text || !*text) return NULL;
    const size_t length = strlen(text);
    cei_ui_text *kept = cei_ui_copy(tree, NULL, sizeof *kept + length + 1);
    if (!kept) return NULL;
    const cei_hash_link *link = cei_hash_find(&tree->rich, (uintptr_t)text, NULL);
    if (link) *kept = *(const cei_ui_text *)link->value;
    memcpy(kept->chars, text, length + 1);
    kept->hash = cei_hash_bytes(0, text, length);
    return kept;
}

static const char *const *keep_names(cei_ui_tree *tree, const char *const *names, size_t count) {
    const char **kept = count ? (const char **)cei_ui_copy(tree, NULL, count * sizeof *kept) : NULL;
    for (size_t i = 0; kept && i < count; i++)
        kept[i] = cei_ui_chars_of(cei_ui_keep(tree, names[i]));
    return kept;
}

const char *cei_ui_keep_rich(cei_ui_tree *tree, const ce_markup *rich) {
    cei_ui_text *kept = cei_ui_keep(tree, rich->text);
    if (!kept || rich->span_count == 0) return cei_ui_chars_of(kept);
    kept->spans = cei_ui_copy(tree, rich->spans, rich->span_count * sizeof *rich->spans);
    kept->links = keep_names(tree, rich->links, rich->link_count);
    if (!cei_ui_check(tree, cei_hash_reserve(&tree->rich, tree->allocator, sizeof(cei_hash_link))))
        return "";
    kept->span_count = rich->span_count;
    kept->link_count = rich->link_count;
    cei_hash_link *link = cei_hash_add(&tree->rich, (uintptr_t)kept->chars);
    link->value = kept;
    return kept->chars;
}

uint64_t cei_ui_hash(uint64_t seed, const cei_ui_text *text) {
    return cei_hash_bytes(text ? text->hash : 0, &seed, sizeof seed);
}

cei_ui_memory *cei_ui_consult(cei_ui_tree *tree, const cei_ui_node *node) {
    tree->remembers = true;
    return cei_ui_recall(tree->memories, cei_ui_at(tree, node->panel)->hash);
}

int cei_ui_enclosing(const cei_ui_tree *tree, int index, bool (*is_wanted)(const cei_ui_node *)) {
    while (index && !is_wanted(cei_ui_at(tree, index))) index = cei_ui_at(tree, index)->box.parent;
    return index;
}

static void give_position(const cei_ui_tree *tree, cei_ui_node *node) {
    cei_ui_node *cell = cei_ui_at(tree, node->cell);
    if (node->cell) {
        cell->parts += cell->parts + 1 < 1 << CEI_UI_ITEM_SHIFT;
        node->position = cell->position + cell->parts;
    } else {
        node->position = (cei_ui_position)++cei_ui_sheet_of(tree, node->panel)->ordinals
                         << CEI_UI_ORDINAL_SHIFT;
    }
}

static void make_control(const cei_ui_tree *tree, int index) {
    cei_ui_node *node = cei_ui_at(tree, index);
    cei_ui_sheet *sheet = cei_ui_sheet_of(tree, index);
    node->control = true;
    if (node->disabled) return;
    if (sheet->starts_next) sheet->start = index;
    sheet->starts_next = false;
    for (; node->kind && !node->reachable; node = cei_ui_at(tree, node->box.parent))
        node->reachable = true;
}

static void add_control(cei_ui_tree *tree, cei_ui_node *node) {
    if (node->on_card)
        cei_ui_check(tree, ce_fail(CE_ERROR_STATE,
                                   "the control '%s' is on a card, which is one button: is the "
                                   "card ended?",
                                   cei_ui_chars_of(node->label)));
    give_position(tree, node);
    make_control(tree, cei_ui_index(tree, node));
}

void cei_ui_make_linked(cei_ui_tree *tree, cei_ui_node *node) {
    node->linked = true;
    if (!node->control) add_control(tree, node);
}

static void attach(cei_ui_tree *tree, int index, int parent_index) {
    cei_ui_node *node = cei_ui_at(tree, index), *parent = cei_ui_at(tree, parent_index);
    node->box.parent = parent_index;
    node->box.previous = parent->box.last;
    *(parent->box.last ? &cei_ui_at(tree, parent->box.last)->box.next : &parent->box.first) = index;
    parent->box.last = index;
    node->box.grow = parent->equal;
    node->panel = parent->panel;
    node->depth = parent->depth;
    node->group = parent->group;
    node->cell = parent->cell;
    node->flush = parent->flush;
    node->on_card = parent->on_card || parent->kind == CEI_UI_CARD;
    node->disabled = node->disables = cei_ui_at(tree, tree->open)->disables;
    if (!parent->box.row) node->text_align = parent->box.align;
    if (node->kind >= CEI_UI_TYPEWRITER) add_control(tree, node);
}

cei_ui_node *cei_ui_add_to(cei_ui_tree *tree, int parent, cei_ui_kind kind, const char *label) {
    if (tree->nodes.count > NODE_LIMIT)
        cei_ui_check(tree, ce_fail(CE_ERROR_LIMIT, "the menus have more parts than the limit of %d",
                                   NODE_LIMIT));
    const cei_ui_text *kept = cei_ui_keep(tree, label);
    if (!cei_ui_check(tree, CE_RESERVE(tree->allocator, &tree->nodes, tree->nodes.count + 1)))
        return NULL;
    const int index = (int)tree->nodes.count++;
    cei_ui_node *node = memset(cei_ui_at(tree, index), 0, sizeof *node);
    node->kind = kind;
    node->label = kept;
    node->hash = cei_ui_hash(kind, kept);
    if (parent) attach(tree, index, parent);
    tree->latest = index;
    return node;
}

/* A grid is a column of rows, so nothing that lays it out or moves in it need know of grids. */
static int row_for_next(cei_ui_tree *tree) {
    const cei_ui_node grid = *cei_ui_at(tree, tree->open);
    if (!grid.columns || (tree->has_next && tree->next.anchor)) return tree->open;
    int last = grid.box.last;
    while (cei_ui_at(tree, last)->box.pinned) last = cei_ui_at(tree, last)->box.previous;
    if (cei_ui_at(tree, tree->open)->parts++ % grid.columns) return last;
    cei_ui_node *row = cei_ui_add_to(tree, tree->open, CEI_UI_BOX, NULL);
    if (!row) return tree->open;
    row->box.row = true;
    row->box.cells = grid.columns;
    row->box.gap = grid.box.gap;
    return cei_ui_index(tree, row);
}

cei_ui_node *cei_ui_add(cei_ui_tree *tree, cei_ui_kind kind, const char *label) {
    const cei_ui_node *open = cei_ui_at(tree, tree->open);
    if (cei_ui_is_area(open) && open->area.list && kind != CEI_UI_CELL)
        cei_ui_check(tree, ce_fail(CE_ERROR_STATE,
                                   "a part is in a list and in none of its items: call "
                                   "ce_ui_next_item() first, and ce_ui_end() after the last"));
    cei_ui_node *node = cei_ui_add_to(tree, row_for_next(tree), kind, label);
    if (node && tree->has_next) cei_ui_apply(tree, node, &tree->next);
    tree->has_next = false;
    return node;
}

cei_ui_node *cei_ui_add_panel(cei_ui_tree *tree, uint64_t hash, cei_ui_sheet sheet) {
    sheet.outer = tree->open;
    sheet.number = tree->top ? cei_ui_sheet_of(tree, tree->top)->number + 1 : 1;
    cei_ui_sheet *kept = cei_ui_copy(tree, &sheet, sizeof sheet);
    cei_ui_check(tree, cei_ui_note_panel(tree->memories, tree->allocator, hash, tree->now));
    cei_ui_node *panel = cei_ui_add_to(tree, 0, CEI_UI_PANEL, NULL);
    if (!panel) return NULL;
    panel->panel = cei_ui_index(tree, panel);
    panel->hash = hash;
    panel->sheet = kept;
    *(tree->top ? &cei_ui_sheet_of(tree, tree->top)->later : &tree->bottom) = panel->panel;
    tree->open = tree->top = panel->panel;
    if (sheet.modal && !sheet.player && !sheet.popup) tree->cover = panel->panel;
    return panel;
}

bool cei_ui_make_area(cei_ui_tree *tree, cei_ui_node *node) {
    cei_ui_sheet *sheet = cei_ui_sheet_of(tree, node->panel);
    if (node->cell || node->on_card)
        return cei_ui_check(tree, ce_fail(CE_ERROR_STATE, "a card or an item of a list cannot hold "
                                                          "a list or a box that scrolls"));
    if (sheet->area_count > CE_UI_LIST_LIMIT)
        return cei_ui_check(tree,
                            ce_fail(CE_ERROR_LIMIT, "a panel has more lists than the limit of %d",
                                    CE_UI_LIST_LIMIT));
    node->box.scrolls = true;
    node->area.number = sheet->area_count;
    sheet->areas[sheet->area_count++] = cei_ui_index(tree, node);
    if (node->kind != CEI_UI_BODY) give_position(tree, node);
    return true;
}

cei_ui_node *cei_ui_open(cei_ui_tree *tree, cei_ui_node *node) {
    if (!node) return NULL;
    const bool counts = node->kind != CEI_UI_BODY && node->kind != CEI_UI_CELL;
    if (counts && ++node->depth > CE_UI_DEPTH_LIMIT)
        cei_ui_check(tree,
                     ce_fail(CE_ERROR_LIMIT,
                             "rows and columns nest deeper than the limit of %d: is each ended?",
                             CE_UI_DEPTH_LIMIT));
    tree->open = cei_ui_index(tree, node);
    return node;
}

void cei_ui_close(cei_ui_tree *tree) {
    const cei_ui_node *node = cei_ui_at(tree, tree->open);
    const cei_ui_node *parent = cei_ui_at(tree, node->box.parent);
    tree->latest = tree->open;
    if (node->kind == CEI_UI_AREA && node->box.first && !node->reachable)
        make_control(tree, tree->open);
    if (node->kind == CEI_UI_BODY || node->kind == CEI_UI_PANEL) {
        tree->open = cei_ui_sheet_of(tree, tree->open)->outer;
    } else {
        tree->open = parent->box.cells ? parent->box.parent : node->box.parent;
    }
}

float cei_ui_mend_length(cei_ui_tree *tree, const char *name, float length, bool may_be_special) {
    if (length >= 0 || (length == -1 && may_be_special)) return fminf(length, LONGEST_LENGTH);
    cei_ui_report(
        tree, ce_fail(CE_ERROR_ARGUMENT,
                      "in or after the panel '%s', the %s of a part is %g and must be zero or more",
                      tree->panel_name, name, (double)length));
    return 0;
}

static void apply_place(cei_ui_tree *tree, cei_ui_node *node, const ce_ui_box *box) {
    if ((unsigned)box->anchor > CE_UI_BOTTOM_END || (unsigned)box->align > CE_UI_ALIGN_END ||
        (unsigned)box->justify > CE_UI_ALIGN_END) {
        cei_ui_check(tree, ce_fail(CE_ERROR_ARGUMENT, "a part has an unknown anchor or alignment"));
        return;
    }
    if (box->anchor) {
        const int place = (int)box->anchor - CE_UI_TOP_START, column = place % 3, row = place / 3;
        node->box.pinned = true;
        node->box.pin = (ce_vec2){(float)column / 2, (float)row / 2};
    }
    if (box->align) node->text_align = node->box.align = box->align;
    if (fabsf(box->offset.x) <= LONGEST_LENGTH && fabsf(box->offset.y) <= LONGEST_LENGTH) {
        node->box.offset = ce_vec2_add(node->box.offset, box->offset);
    } else {
        cei_ui_report(tree,
                      ce_fail(CE_ERROR_ARGUMENT,
                              "in or after the panel '%s', the offset of a part is (%g, %g)",
                              tree->panel_name, (double)box->offset.x, (double)box->offset.y));
    }
}

void cei_ui_apply(cei_ui_tree *tree, cei_ui_node *node, const ce_ui_box *box) {
    if (!box) return;
    const float width = cei_ui_mend_length(tree, "width", box->width, true);
    const float height = cei_ui_mend_length(tree, "height", box->height, true);
    const float grow = cei_ui_mend_length(tree, "share", box->grow, false);
    node->box.fits |= width == CE_UI_FIT;
    if (width > 0) node->box.width = width;
    if (height > 0) node->box.height = height;
    if (grow > 0) node->box.grow = fmaxf(grow, 0.001f);
    apply_place(tree, node, box);
    if (box->color.a) node->color = box->color;
    if (box->skin && box->skin->texture.id)
        node->skin = cei_ui_copy(tree, box->skin, sizeof *box->skin);
}

void cei_ui_set_next(cei_ui_tree *tree, const ce_ui_box *box) {
    tree->has_next = box != NULL;
    if (!box) return;
    tree->next = *box;
    if (box->skin) tree->next.skin = cei_ui_copy(tree, box->skin, sizeof *box->skin);
}

bool cei_ui_take_signal(cei_ui_tree *tree, const cei_ui_node *node, cei_ui_signal_type type) {
    const cei_ui_signal *signal = &tree->signal;
    if (!node || node->kind != signal->kind || node->position != signal->position ||
        type != signal->type || cei_ui_sheet_of(tree, node->panel)->number != signal->panel_number)
        return false;
    tree->signal.panel_number = 0;
    return true;
}

bool cei_ui_take_miss(cei_ui_tree *tree, uint64_t kind) {
    const cei_ui_signal *signal = &tree->signal;
    if (!signal->panel_number || signal->type != CEI_UI_MISSED || signal->dropped != kind)
        return false;
    tree->signal.panel_number = 0;
    return true;
}

void cei_ui_send(cei_ui_tree *tree, int node, unsigned cue, cei_ui_signal signal) {
    if (!node) return;
    tree->signal = signal;
    tree->signal.panel_number = cei_ui_sheet_of(tree, node)->number;
    tree->signal.position = cei_ui_at(tree, node)->position;
    tree->signal.kind = cei_ui_at(tree, node)->kind;
    cei_ui_cue(tree, cue);
}

void cei_ui_cue(cei_ui_tree *tree, unsigned cue) {
    tree->cues |= cue;
}

void cei_ui_forget_cues(cei_ui_tree *tree) {
    tree->cues = 0;
}
