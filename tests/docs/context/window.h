#include "common.h"

extern struct {
    int width, height, monitor;
    bool fullscreen;
} saved;
extern bool restores;
ce_result read_settings(ce_context *context);
void open_level(const ce_bytes *file);
