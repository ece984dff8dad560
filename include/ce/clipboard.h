/** @file
 * The clipboard's text. A context with no window has a clipboard of its own.
 *
 * Any thread may call both during the run. Any other than platform waits for platform. */
#ifndef CE_CLIPBOARD_H
#define CE_CLIPBOARD_H

#include <ce/file.h>

CE_EXTERN_C_BEGIN

/** The most bytes that are copied or pasted. */
#define CE_CLIPBOARD_LIMIT (16 << 20)

/** Gives valid UTF-8, with U+FFFD for any damage, and empty if the clipboard holds no text. Free it
 * with ce_bytes_free(). */
ce_result ce_clipboard_get(ce_context *context, ce_bytes *text);

/** `text` must be valid UTF-8. */
ce_result ce_clipboard_set(ce_context *context, const char *text);

CE_EXTERN_C_END

#endif
