/* The calls of ce/window.h. */
#include "base/check.h"
#include "context/context.h"

static ce_result change(ce_context *context, const ce_window_settings *values, unsigned changed) {
    CEI_REQUIRE_AS(context, "changing the window: context");
    cei_settings_change(&context->settings, values, changed);
    return CE_OK;
}

ce_result ce_window_set_title(ce_context *context, const char *title) {
    CEI_REQUIRE(title);
    ce_window_settings values = {0};
    CE_TRY(cei_title_copy(title, values.title));
    return change(context, &values, CEI_CHANGED_TITLE);
}

ce_result ce_window_set_size(ce_context *context, int width, int height) {
    CE_TRY(cei_window_size_check(width, height));
    return change(context, &(ce_window_settings){.width = width, .height = height},
                  CEI_CHANGED_SIZE);
}

ce_result ce_window_set_fullscreen(ce_context *context, bool fullscreen) {
    return change(context, &(ce_window_settings){.fullscreen = fullscreen}, CEI_CHANGED_FULLSCREEN);
}

ce_result ce_window_set_vsync(ce_context *context, bool vsync) {
    return change(context, &(ce_window_settings){.vsync = vsync}, CEI_CHANGED_VSYNC);
}

ce_result ce_window_set_cursor(ce_context *context, ce_cursor cursor) {
    if ((unsigned)cursor > CE_CURSOR_CAPTURED)
        return ce_fail(CE_ERROR_ARGUMENT, "the cursor %d is unknown", (int)cursor);
    return change(context, &(ce_window_settings){.cursor = cursor}, CEI_CHANGED_CURSOR);
}

ce_result ce_window_set_content_scale(ce_context *context, float scale) {
    if (scale != 0 && !(scale >= 0.25f && scale <= 16))
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the content scale is %g, and must be 0 or from 0.25 to 16", (double)scale);
    return change(context, &(ce_window_settings){.content_scale = scale}, CEI_CHANGED_SCALE);
}

ce_result ce_window_get_settings(ce_context *context, ce_window_settings *settings) {
    CEI_REQUIRE(context);
    CEI_REQUIRE(settings);
    *settings = cei_settings_get(&context->settings);
    return CE_OK;
}
