#include "base/error.h"

#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_DRAFT = 16384
};

static _Thread_local cei_error latest;

static void drop_middle(char *text, size_t length) {
    static const char gap[] = "...";
    const size_t half = (CE_MESSAGE_SIZE - sizeof gap) / 2;
    size_t head = half;
    size_t tail = length - half;
    while (head > 0 && cei_utf8_continues(text[head])) head--;
    while (cei_utf8_continues(text[tail])) tail++;
    memmove(text + head + strlen(gap), text + tail, length - tail + 1);
    memcpy(text + head, gap, sizeof gap - 1);
}

void cei_format_line(char line[CE_MESSAGE_SIZE], const char *format, va_list arguments) {
    char draft[LONGEST_DRAFT];
    if (vsnprintf(draft, sizeof draft, format, arguments) < 0) draft[0] = '\0';
    const size_t length = strlen(draft);
    if (length >= CE_MESSAGE_SIZE) drop_middle(draft, length);
    size_t end = 0;
    for (; draft[end]; end++) {
        line[end] = draft[end];
        if ((unsigned char)line[end] < ' ') line[end] = ' ';
    }
    while (end > 0 && line[end - 1] == ' ') end--;
    line[end] = '\0';
}

const char *ce_error_message(void) {
    return latest.message;
}

ce_result ce_fail(ce_result result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cei_format_line(latest.message, format, arguments);
    va_end(arguments);
    latest.result = result;
    return result;
}

void cei_error_clear(void) {
    latest.result = CE_OK;
    latest.message[0] = '\0';
}

void cei_error_capture(cei_error *error, ce_result result) {
    const bool described = latest.result == result && latest.message[0];
    error->result = result;
    snprintf(error->message, sizeof error->message, "%s",
             described ? latest.message : ce_result_name(result));
}

ce_result cei_blame_call(const char *call, ce_result result) {
    if (result == CE_OK || strncmp(call, "ce_", 3) != 0 || strstr(latest.message, call))
        return result;
    return ce_fail(result, "%s: %s", call, latest.message);
}

cei_error cei_error_latest(void) {
    return latest;
}

ce_result cei_error_raise(const cei_error *error) {
    if (error->result != CE_OK) latest = *error;
    return error->result;
}

#define NAME(code) \
    case code:     \
        return #code

const char *ce_result_name(ce_result result) {
    switch (result) {
        NAME(CE_OK);
        NAME(CE_ERROR_FAILED);
        NAME(CE_ERROR_ARGUMENT);
        NAME(CE_ERROR_STATE);
        NAME(CE_ERROR_THREAD);
        NAME(CE_ERROR_MEMORY);
        NAME(CE_ERROR_LIMIT);
        NAME(CE_ERROR_NULL_HANDLE);
        NAME(CE_ERROR_STALE_HANDLE);
        NAME(CE_ERROR_FOREIGN_HANDLE);
        NAME(CE_ERROR_NOT_FOUND);
        NAME(CE_ERROR_IO);
        NAME(CE_ERROR_FORMAT);
        NAME(CE_ERROR_PLATFORM);
        NAME(CE_ERROR_GRAPHICS);
        NAME(CE_ERROR_CLOSED);
        NAME(CE_ERROR_CANCELLED);
        NAME(CE_ERROR_DEADLOCK);
        NAME(CE_ERROR_USAGE);
        NAME(CE_HELP_SHOWN);
    }
    return "an unknown result code";
}
