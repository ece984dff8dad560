#include "platform/settings.h"

#include <string.h>

void cei_settings_change(cei_settings *settings, const ce_window_settings *values,
                         unsigned changed) {
    ce_window_settings *kept = &settings->values;
    ce_mutex_lock(&settings->mutex);
    if (changed & CEI_CHANGED_TITLE) memcpy(kept->title, values->title, sizeof kept->title);
    if (changed & CEI_CHANGED_SIZE) {
        kept->width = values->width;
        kept->height = values->height;
    }
    if (changed & CEI_CHANGED_FULLSCREEN) kept->fullscreen = values->fullscreen;
    if (changed & CEI_CHANGED_VSYNC) kept->vsync = values->vsync;
    if (changed & CEI_CHANGED_CURSOR) kept->cursor = values->cursor;
    if (changed & CEI_CHANGED_SCALE) kept->content_scale = values->content_scale;
    settings->changed |= changed;
    ce_mutex_unlock(&settings->mutex);
}

ce_window_settings cei_settings_get(cei_settings *settings) {
    ce_mutex_lock(&settings->mutex);
    const ce_window_settings values = settings->values;
    ce_mutex_unlock(&settings->mutex);
    return values;
}

unsigned cei_settings_take(cei_settings *settings, ce_window_settings *values) {
    ce_mutex_lock(&settings->mutex);
    const unsigned changed = settings->changed;
    if (changed) *values = settings->values;
    settings->changed = 0;
    ce_mutex_unlock(&settings->mutex);
    return changed;
}

ce_result cei_title_copy(const char *title, char copy[CE_TITLE_SIZE]) {
    const size_t length = strlen(title);
    if (length >= CE_TITLE_SIZE)
        return ce_fail(CE_ERROR_LIMIT, "the title is %zu bytes long, and the limit is %d", length,
                       CE_TITLE_SIZE - 1);
    memcpy(copy, title, length + 1);
    return CE_OK;
}
