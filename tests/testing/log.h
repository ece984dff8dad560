/* A log that keeps its warnings and errors, one to a line. */
#ifndef TEST_TESTING_LOG_H
#define TEST_TESTING_LOG_H

#include "support/test.h"

static struct {
    char text[8192];
    int lines;
} logged;

static inline void keep_line(void *self, ce_log_level level, const char *message) {
    (void)self;
    if (level == CE_LOG_INFO) return;
    const size_t used = strlen(logged.text);
    snprintf(logged.text + used, sizeof logged.text - used, "%s\n", message);
    logged.lines++;
}

/* A small game's options, with an empty log. */
static inline ce_app_desc logged_app(ce_backend backend, ce_run_mode mode) {
    memset(&logged, 0, sizeof logged);
    return (ce_app_desc){{backend, .width = 64, .height = 48, .logger = {keep_line}},
                         .runtime.mode = mode};
}

#endif
