/* The calls of ce/window.h that ask the desktop for something. */
#include "base/check.h"
#include "base/utf8.h"
#include "context/context.h"
#include "context/input_outside.h"

#include <ctype.h>
#include <string.h>

/* Windows passes no more than this on to another program. */
enum {
    TEXT_LIMIT = 32000
};

/* An answer of a fixed size, which platform fills in. */
typedef struct question {
    ce_work work;
    void *answer;
    size_t size;
} question;

static ce_result ask_platform(void *self, ce_context *context, ce_bytes *bytes) {
    const question *asked = self;
    CE_TRY(cei_run_on_platform(context, asked->work));
    uint8_t *data = ce_allocate(&context->desc.allocator, asked->size + 1);
    if (!data) return CE_ERROR_MEMORY;
    *bytes =
        (ce_bytes){memcpy(data, asked->answer, asked->size), asked->size, context->desc.allocator};
    return CE_OK;
}

static ce_result ask(ce_context *context, const char *name, question asked) {
    ce_bytes bytes;
    CE_TRY(ce_replay_read(context, name, ask_platform, &asked, &bytes));
    const bool fits = bytes.size == asked.size;
    if (fits) memcpy(asked.answer, bytes.data, asked.size);
    ce_bytes_free(&bytes);
    return fits ? CE_OK : ce_fail(CE_ERROR_FORMAT, "the recording's '%s' has the wrong size", name);
}

static ce_result list_monitors(void *monitors, ce_context *context) {
    const ce_display *display = &context->adapters.display;
    if (display->vtable->get_monitors) display->vtable->get_monitors(display->self, monitors);
    return CE_OK;
}

ce_result ce_window_get_monitors(ce_context *context, ce_monitors *monitors) {
    CEI_REQUIRE(monitors);
    memset(monitors, 0, sizeof *monitors);
    CE_TRY(ask(context, "ce monitors",
               (question){{.run = list_monitors, .data = monitors}, monitors, sizeof *monitors}));
    /* A recording may hold anything. */
    if (monitors->count < 0 || monitors->count > CE_MONITOR_LIMIT) monitors->count = 0;
    if (monitors->current < 0 || monitors->current > monitors->count) monitors->current = 0;
    for (int i = 0; i < monitors->count; i++)
        monitors->items[i].name[sizeof monitors->items[i].name - 1] = 0;
    return CE_OK;
}

static ce_result check_text(const char *what, const char *text) {
    const size_t length = strlen(text);
    if (length > TEXT_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "the %s has %zu bytes, and the limit is %d", what, length,
                       TEXT_LIMIT);
    if (cei_utf8_is_valid(text, length)) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the %s is not valid UTF-8", what);
}

static bool starts_with(const char *text, const char *start) {
    while (*start && tolower((unsigned char)*text) == *start) text++, start++;
    return !*start;
}

static ce_result open_on_display(void *url, ce_context *context) {
    const ce_display *display = &context->adapters.display;
    return display->vtable->open_url ? display->vtable->open_url(display->self, *(const char **)url)
                                     : CE_OK;
}

static ce_result open_outside(void *url, ce_context *context) {
    return cei_run_on_platform(context, (ce_work){.run = open_on_display, .data = url});
}

/* The system would also run a program, or open a file, that an address from a mod named. */
ce_result ce_open_url(ce_context *context, const char *url) {
    CEI_REQUIRE(url);
    CE_TRY(check_text("address", url));
    bool is_plain =
        starts_with(url, "http://") || starts_with(url, "https://") || starts_with(url, "mailto:");
    for (const char *at = url; *at; at++) is_plain &= (unsigned char)*at >= ' ' && *at != '"';
    if (is_plain) return ce_replay_write(context, "ce url", open_outside, &url);
    return ce_fail(
        CE_ERROR_FORMAT,
        "'%.200s' is not an http, https or mailto address on one line, with no double quotes", url);
}

typedef struct dialog {
    ce_message_desc message;
    uint8_t accepted;
} dialog;

static ce_result poll_input(const ce_context *context) {
    const ce_input_source *input = &context->adapters.input;
    return context->input_started && input->vtable->poll ? input->vtable->poll(input->self) : CE_OK;
}

/* The polls sort what the source has gathered into before, under and after the box. */
static ce_result open_box(ce_context *context, dialog *box) {
    const ce_display *display = &context->adapters.display;
    CE_TRY(poll_input(context));
    cei_backlog_set_under_box(&context->backlog, true);
    bool accepted = false;
    ce_result result = display->vtable->show_message(display->self, &box->message, &accepted);
    if (result == CE_OK) result = poll_input(context);
    cei_backlog_set_under_box(&context->backlog, false);
    box->accepted = accepted;
    return result;
}

static void log_message(ce_context *context, const ce_message_desc *message) {
    ce_report_warning(context, "the message box '%s' is not shown: %s", message->title,
                      message->text);
}

static ce_result show_on_display(void *self, ce_context *context) {
    dialog *box = self;
    if (!context->adapters.display.vtable->show_message) {
        log_message(context, &box->message);
        return CE_OK;
    }
    const ce_result result = open_box(context, box);
    if (result != CE_ERROR_NOT_FOUND) return result;
    log_message(context, &box->message);
    return ce_fail(CE_ERROR_IO, "cannot show a message box: %s", ce_error_message());
}

ce_result ce_show_message(ce_context *context, const ce_message_desc *message, bool *accepted) {
    if (accepted) *accepted = false;
    CEI_REQUIRE(context);
    CEI_REQUIRE(message);
    CEI_REQUIRE(message->text);
    const ce_window_settings settings = cei_settings_get(&context->settings);
    dialog box = {.message = *message};
    if (!box.message.title) box.message.title = settings.title;
    CE_TRY(check_text("message's title", box.message.title));
    CE_TRY(check_text("message", box.message.text));
    CE_TRY(ask(context, "ce message",
               (question){{.run = show_on_display, .data = &box}, &box.accepted, 1}));
    if (accepted) *accepted = box.accepted;
    return CE_OK;
}
