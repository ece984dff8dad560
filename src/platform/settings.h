/* What the game has asked of the window, until platform applies it. */
#ifndef CEI_PLATFORM_SETTINGS_H
#define CEI_PLATFORM_SETTINGS_H

#include <ce/thread.h>
#include <ce/window.h>

enum {
    CEI_CHANGED_TITLE = 1,
    CEI_CHANGED_SIZE = 2,
    CEI_CHANGED_FULLSCREEN = 4,
    CEI_CHANGED_VSYNC = 8,
    CEI_CHANGED_CURSOR = 16,
    CEI_CHANGED_SCALE = 32
};

typedef struct cei_settings {
    ce_mutex mutex;
    ce_window_settings values;
    unsigned changed;
} cei_settings;

/* Any thread may make these calls. */

/* Takes the members of `values` that `changed` names. */
void cei_settings_change(cei_settings *settings, const ce_window_settings *values,
                         unsigned changed);

ce_window_settings cei_settings_get(cei_settings *settings);

/* Returns what has changed since the last call, and if anything has, fills `values`. */
unsigned cei_settings_take(cei_settings *settings, ce_window_settings *values);

ce_result cei_title_copy(const char *title, char copy[CE_TITLE_SIZE]);

#endif
