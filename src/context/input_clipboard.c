/* The calls of ce/clipboard.h. */
#include <ce/clipboard.h>

#include "base/check.h"
#include "base/utf8.h"
#include "context/context.h"
#include "context/input_outside.h"

static ce_result check_size(cei_words text) {
    if (text.length <= CE_CLIPBOARD_LIMIT) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT, "the clipboard's text has %zu bytes, and the limit is %d",
                   text.length, CE_CLIPBOARD_LIMIT);
}

/* Replaces `copy`. */
static ce_result copy_text(const ce_context *context, const char *text, ce_bytes *copy) {
    const cei_words words = cei_words_of(text ? text : "");
    CE_TRY(check_size(words));
    const size_t size = cei_utf8_mend(words.start, words.length, NULL);
    uint8_t *data = ce_allocate(&context->desc.allocator, size + 1);
    if (!data) return CE_ERROR_MEMORY;
    cei_utf8_mend(words.start, words.length, (char *)data);
    ce_bytes_free(copy);
    *copy = (ce_bytes){data, size, context->desc.allocator};
    return CE_OK;
}

static bool has_clipboard(const ce_display *display) {
    return display->vtable->get_clipboard && display->vtable->set_clipboard;
}

static ce_result read_clipboard(void *copy, ce_context *context) {
    const ce_display *display = &context->adapters.display;
    const char *text = (const char *)context->backlog.clipboard.data;
    if (has_clipboard(display)) CE_TRY(display->vtable->get_clipboard(display->self, &text));
    return copy_text(context, text, copy);
}

static ce_result write_clipboard(void *data, ce_context *context) {
    const char *text = *(const char **)data;
    const ce_display *display = &context->adapters.display;
    if (has_clipboard(display)) return display->vtable->set_clipboard(display->self, text);
    return copy_text(context, text, &context->backlog.clipboard);
}

static ce_result read_outside(void *self, ce_context *context, ce_bytes *text) {
    (void)self;
    return cei_run_on_platform(context, (ce_work){.run = read_clipboard, .data = text});
}

static ce_result write_outside(void *text, ce_context *context) {
    return cei_run_on_platform(context, (ce_work){.run = write_clipboard, .data = text});
}

ce_result ce_clipboard_get(ce_context *context, ce_bytes *text) {
    CEI_REQUIRE(text);
    *text = (ce_bytes){0};
    CEI_REQUIRE(context);
    CE_TRY(ce_replay_read(context, "ce clipboard", read_outside, NULL, text));
    if (!ce_context_is_replay(context)) return CE_OK;
    /* A file may hold anything. */
    const ce_result result = copy_text(context, (const char *)text->data, text);
    if (result != CE_OK) ce_bytes_free(text);
    return result;
}

ce_result ce_clipboard_set(ce_context *context, const char *text) {
    CEI_REQUIRE(context);
    CEI_REQUIRE(text);
    const cei_words words = cei_words_of(text);
    CE_TRY(check_size(words));
    if (!cei_utf8_is_valid(words.start, words.length))
        return ce_fail(CE_ERROR_ARGUMENT, "the text for the clipboard is not valid UTF-8");
    return ce_replay_write(context, "ce clipboard", write_outside, &text);
}
