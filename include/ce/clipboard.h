/** @file
 * Text on the clipboard. A context with no window has a private clipboard.
 *
 * These functions are callable from any thread during the run. Other threads block until the
 * platform thread has done the work. */
#ifndef CE_CLIPBOARD_H
#define CE_CLIPBOARD_H

#include <ce/file.h>

CE_EXTERN_C_BEGIN

/** The maximum number of bytes that can be copied or pasted. */
#define CE_CLIPBOARD_LIMIT (16 << 20)

/** Gets the clipboard's text as valid UTF-8, in which U+FFFD replaces any invalid bytes. The text
 * is empty if the clipboard holds none. Free it with ce_bytes_free(). */
ce_result ce_clipboard_get(ce_context *context, ce_bytes *text);

/** Puts text on the clipboard. `text` must be valid UTF-8. */
ce_result ce_clipboard_set(ce_context *context, const char *text);

CE_EXTERN_C_END

#endif
