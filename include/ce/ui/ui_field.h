/** @file
 * Text fields. Part of ce::ui. */
#ifndef CE_UI_FIELD_H
#define CE_UI_FIELD_H

#include <ce/ui/ui_update.h>

CE_EXTERN_C_BEGIN

/** The size of the largest buffer that a text field can edit, in bytes. */
#define CE_UI_FIELD_SIZE_LIMIT 4096

typedef struct ce_ui_field_desc {
    const char *placeholder;
    size_t max_length; /**< In graphemes. Zero means that only the buffer's size limits the text. */
    /** The number of lines shown, up to 100. With more than 1, the text wraps and may contain line
     * breaks. */
    int lines;
} ce_ui_field_desc;

typedef enum ce_ui_edit {
    CE_UI_EDIT_NONE,
    CE_UI_EDIT_CHANGED,
    /** The player pressed Enter, or Ctrl+Enter in a field with several lines. */
    CE_UI_EDIT_SUBMITTED
} ce_ui_edit;

/** Adds a field that edits `text`, a null-terminated string in a buffer of `size` bytes, and
 * returns what the player did. The field writes only valid UTF-8. The game may change the text at
 * any time, which clears the undo history. */
ce_ui_edit ce_ui_text_field(ce_ui *ui, const char *label, char *text, size_t size,
                            const ce_ui_field_desc *desc);

CE_EXTERN_C_END

#endif
