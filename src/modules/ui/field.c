/* The text field: it joins the editor to the game's buffer, the keys, the mouse and the screen. */
#include "modules/ui/field.h"

#include <ce/clipboard.h>

#include "base/check.h"
#include "base/utf8.h"
#include "modules/ui/focus.h"
#include "modules/ui/layout.h"
#include "modules/ui/theme.h"
#include "modules/ui/tree.h"

#include <string.h>

void cei_ui_field_init(ce_ui *ui) {
    ui->field.editor.context = ui->context;
    ui->field.editor.allocator = ui->allocator;
}

void cei_ui_field_deinit(ce_ui *ui) {
    cei_editor_deinit(&ui->field.editor);
    ce_free(ui->allocator, ui->field.selection.items);
}

void cei_ui_field_forget(ce_ui *ui) {
    ui->field.edited = 0;
}

static ce_result check_buffer(const char *label, const char *text, size_t size) {
    CEI_REQUIRE_AS(text, "ce_ui_text_field: text");
    if (size > CE_UI_FIELD_SIZE_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "the field '%s' has %zu bytes, and the limit is %d", label,
                       size, CE_UI_FIELD_SIZE_LIMIT);
    if (!memchr(text, 0, size))
        return ce_fail(CE_ERROR_ARGUMENT, "the field '%s' has no terminator in its %zu bytes",
                       label, size);
    return CE_OK;
}

ce_ui_edit ce_ui_text_field(ce_ui *ui, const char *label, char *text, size_t size,
                            const ce_ui_field_desc *desc) {
    if (!cei_ui_enter(ui, __func__)) return CE_UI_EDIT_NONE;
    cei_ui_check(ui, check_buffer(label ? label : "", text, size));
    cei_ui_node *node = cei_ui_add(ui, CEI_UI_FIELD, label);
    if (!node) return CE_UI_EDIT_NONE;
    const ce_ui_edit edit = cei_ui_take_signal(ui, node) ? ui->tree.signal.edit : CE_UI_EDIT_NONE;
    if (edit == CE_UI_EDIT_CHANGED) ce_copy_name(text, size, ui->field.editor.text.items);
    node->text = cei_ui_keep(ui, text);
    cei_ui_mend_line(ui->tree.strings.items + node->text);
    node->field.size = size;
    node->field.max_length = desc ? desc->max_length : 0;
    node->field.placeholder = cei_ui_keep(ui, desc ? desc->placeholder : NULL);
    return edit;
}

static ce_result load(ce_ui *ui, bool same_field) {
    const cei_ui_node *node = cei_ui_at(ui, ui->focus.field);
    ce_text_style style = cei_ui_text_style(ui, CEI_UI_FIELD);
    style.direction = CE_TEXT_DIRECTION_AUTO;
    ui->field.editor.max_bytes = node->field.size - 1;
    ui->field.editor.max_graphemes = node->field.max_length;
    return cei_editor_load(&ui->field.editor, cei_ui_string(ui, node->text), &style, same_field);
}

static ce_rect text_box(const ce_ui *ui) {
    return cei_ui_text_box(ui, cei_ui_at(ui, ui->tree.echo ? ui->tree.echo : ui->focus.field));
}

/* Text that fits lies at the side where the menu's reading starts. */
static ce_result scroll_to(ce_ui *ui, float scroll) {
    ce_text_layout_info info;
    CE_TRY(ce_text_layout_get_info(ui->context, ui->field.editor.layout, &info));
    const float excess = info.size.x - text_box(ui).width;
    ui->field.scroll = excess > 0                ? cei_ui_clamp(scroll, 0, excess)
                       : ui->theme.right_to_left ? excess
                                                 : 0;
    return CE_OK;
}

static ce_result show_caret(ce_ui *ui) {
    const cei_editor *editor = &ui->field.editor;
    ce_text_caret_info info;
    CE_TRY(ce_text_layout_get_caret(ui->context, editor->layout, editor->caret, &info));
    ui->field.caret = info.box;
    return scroll_to(ui,
                     cei_ui_clamp(ui->field.scroll, info.box.x - text_box(ui).width, info.box.x));
}

static ce_result find_selection(ce_ui *ui) {
    return ce_text_layout_get_selection(ui->context, ui->field.editor.layout,
                                        ui->field.editor.anchor, ui->field.editor.caret.offset,
                                        ui->field.selection.items, ui->field.selection.capacity,
                                        &ui->field.selection.count);
}

ce_result cei_ui_field_follow(ce_ui *ui) {
    if (!cei_ui_is_typing(ui)) return CE_OK;
    CE_TRY(load(ui, true));
    CE_TRY(show_caret(ui));
    CE_TRY(find_selection(ui));
    if (ui->field.selection.count <= ui->field.selection.capacity) return CE_OK;
    CE_TRY(CE_RESERVE(ui->allocator, &ui->field.selection, ui->field.selection.count));
    return find_selection(ui);
}

ce_result cei_ui_field_begin(ce_ui *ui, bool select_all) {
    const cei_ui_node *node = cei_ui_at(ui, ui->focus.field);
    const uint64_t identity =
        cei_ui_at(ui, node->panel)->hash + node->hash + (uint64_t)node->ordinal;
    CE_TRY(load(ui, identity == ui->field.edited));
    ui->field.edited = identity;
    if (!cei_ui_is_typing(ui)) cei_ui_set_activity(ui, CEI_UI_TYPING);
    ui->field.blink_start = ui->now;
    cei_editor_select_all(&ui->field.editor);
    if (!select_all) ui->field.editor.anchor = ui->field.editor.caret.offset;

    /* It showed its text's start, and a click must hit that. */
    ce_text_line line;
    CE_TRY(ce_text_layout_get_line(ui->context, ui->field.editor.layout, 0, &line));
    return scroll_to(ui, line.right_to_left ? INFINITY : 0);
}

void cei_ui_field_end(ce_ui *ui, bool submitted) {
    cei_ui_set_activity(ui, CEI_UI_IDLE);
    if (submitted) {
        cei_ui_send(ui, ui->focus.field, CE_UI_CUE_ACTIVATE,
                    (cei_ui_signal){.edit = CE_UI_EDIT_SUBMITTED});
    } else {
        cei_ui_cue(ui, CE_UI_CUE_BACK);
    }
}

/* Tells the game what an edit did, and hands its result on. */
static ce_result report(ce_ui *ui, ce_result result) {
    if (ui->field.editor.changed)
        cei_ui_send(ui, ui->focus.field, CE_UI_CUE_TYPE,
                    (cei_ui_signal){.edit = CE_UI_EDIT_CHANGED});
    if (ui->field.editor.refused) cei_ui_cue(ui, CE_UI_CUE_REFUSE);
    ui->field.editor.changed = ui->field.editor.refused = false;
    ui->field.blink_start = ui->now;
    cei_ui_reveal(ui, ui->focus.field);
    return result;
}

ce_result cei_ui_field_erase(ce_ui *ui) {
    return report(ui, cei_editor_erase(&ui->field.editor, CE_TEXT_MOVE_PREVIOUS));
}

ce_result cei_ui_field_type(ce_ui *ui, uint32_t character) {
    if (!cei_ui_is_typing(ui)) CE_TRY(cei_ui_field_begin(ui, false));
    char text[CEI_UTF8_LONGEST + 1] = "";
    cei_utf8_encode(character, text);
    return report(ui, cei_editor_insert(&ui->field.editor, text, true));
}

/* What another program has put on the clipboard must not end the game. */
static ce_result forgive(ce_ui *ui, ce_result result) {
    if (result != CE_ERROR_LIMIT && result != CE_ERROR_PLATFORM) return result;
    ui->field.editor.refused = true;
    return CE_OK;
}

static ce_result copy(ce_ui *ui, bool cut) {
    cei_editor *editor = &ui->field.editor;
    const size_t start = cei_editor_start(editor), size = cei_editor_end(editor) - start;
    if (size == 0) return CE_OK;
    editor->incoming.count = 0;
    CE_TRY(cei_ui_append(ui->allocator, &editor->incoming, editor->text.items + start, size));
    const ce_result result = ce_clipboard_set(ui->context, editor->incoming.items);
    return result == CE_OK && cut ? cei_editor_erase(editor, CE_TEXT_MOVE_NEXT)
                                  : forgive(ui, result);
}

static ce_result paste(ce_ui *ui) {
    ce_bytes text;
    ce_result result = ce_clipboard_get(ui->context, &text);
    if (result != CE_OK) return forgive(ui, result);
    result = cei_editor_insert(&ui->field.editor, (const char *)text.data, false);
    ce_bytes_free(&text);
    return result;
}

/* The letter that goes with Ctrl for the same effect, or zero. */
static char shortcut_of(const ce_event *event) {
    const bool shift = event->modifiers == CE_MODIFIER_SHIFT;
    if (event->key == CE_KEY_INSERT && event->modifiers == CE_MODIFIER_CONTROL) return 'c';
    if (event->key == CE_KEY_INSERT && shift) return 'v';
    if (ce_event_is_shortcut(event, 'z') && event->modifiers & CE_MODIFIER_SHIFT) return 'y';
    for (const char *letter = "acvxyz"; *letter; letter++) {
        if (ce_event_is_shortcut(event, (uint32_t)*letter)) return *letter;
    }
    return 0;
}

static ce_result run_shortcut(ce_ui *ui, char letter) {
    if (letter == 'c' || letter == 'x') return copy(ui, letter == 'x');
    if (letter == 'v') return paste(ui);
    if (letter == 'z') return cei_editor_undo(&ui->field.editor);
    if (letter == 'y') return cei_editor_redo(&ui->field.editor);
    cei_editor_select_all(&ui->field.editor);
    return CE_OK;
}

static const struct motion {
    ce_key key;
    ce_text_move plain, by_word;
    bool erases;
} motions[] = {
    {CE_KEY_LEFT, CE_TEXT_MOVE_LEFT, CE_TEXT_MOVE_WORD_LEFT, false},
    {CE_KEY_RIGHT, CE_TEXT_MOVE_RIGHT, CE_TEXT_MOVE_WORD_RIGHT, false},
    {CE_KEY_HOME, CE_TEXT_MOVE_LINE_START, CE_TEXT_MOVE_LINE_START, false},
    {CE_KEY_END, CE_TEXT_MOVE_LINE_END, CE_TEXT_MOVE_LINE_END, false},
    {CE_KEY_BACKSPACE, CE_TEXT_MOVE_PREVIOUS, CE_TEXT_MOVE_PREVIOUS_WORD, true},
    {CE_KEY_DELETE, CE_TEXT_MOVE_NEXT, CE_TEXT_MOVE_NEXT_WORD, true},
};

static ce_result run_motion(ce_ui *ui, const struct motion *motion, unsigned modifiers) {
    cei_editor *editor = &ui->field.editor;
    const ce_text_move move = modifiers & CE_MODIFIER_CONTROL ? motion->by_word : motion->plain;
    if (!motion->erases) return cei_editor_move(editor, move, modifiers & CE_MODIFIER_SHIFT);
    const bool cuts = motion->key == CE_KEY_DELETE && modifiers == CE_MODIFIER_SHIFT &&
                      editor->anchor != editor->caret.offset;
    return cuts ? copy(ui, true) : cei_editor_erase(editor, move);
}

/* In a field that was left, keys that edit take it up again, and those that move are the menu's. */
ce_result cei_ui_field_key(ce_ui *ui, const ce_event *event, bool *used) {
    const char letter = shortcut_of(event);
    const struct motion *motion = NULL;
    for (size_t i = 0; i < CE_COUNT_OF(motions); i++) {
        if (motions[i].key == event->key && (cei_ui_is_typing(ui) || motions[i].erases))
            motion = &motions[i];
    }
    *used = letter || motion;
    if (!*used) return CE_OK;
    if (!cei_ui_is_typing(ui)) CE_TRY(cei_ui_field_begin(ui, false));
    return report(ui, motion ? run_motion(ui, motion, event->modifiers) : run_shortcut(ui, letter));
}

ce_result cei_ui_field_point(ce_ui *ui, ce_vec2 point, int clicks, bool extend) {
    cei_editor *editor = &ui->field.editor;
    if (!cei_ui_is_typing(ui)) CE_TRY(cei_ui_field_begin(ui, false));
    ui->field.blink_start = ui->now;
    ce_text_caret caret;
    const ce_vec2 within = {point.x - text_box(ui).x + ui->field.scroll, 0};
    CE_TRY(ce_text_layout_hit(ui->context, editor->layout, within, &caret));
    size_t anchor = extend ? editor->anchor : caret.offset;
    if (clicks == 2) {
        CE_TRY(ce_text_layout_get_word(ui->context, editor->layout, caret, &anchor, &caret.offset));
        caret.trailing = true;
    }
    cei_editor_select(editor, anchor, caret);
    if (clicks == 3) cei_editor_select_all(editor);
    return CE_OK;
}
