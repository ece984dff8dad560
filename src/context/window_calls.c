/* The calls of ce/window.h that change its settings. */
#include "base/check.h"
#include "context/context.h"

#include <math.h>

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

ce_result ce_window_set_monitor(ce_context *context, int monitor) {
    return change(context, &(ce_window_settings){.monitor = monitor}, CEI_CHANGED_MONITOR);
}

ce_result ce_window_set_style(ce_context *context, const ce_window_style *style) {
    const ce_window_style given = style ? *style : (ce_window_style){0};
    CE_TRY(cei_window_size_check(given.min_width ? given.min_width : 1,
                                 given.min_height ? given.min_height : 1));
    return change(context, &(ce_window_settings){.style = given}, CEI_CHANGED_STYLE);
}

ce_result ce_window_set_maximized(ce_context *context, bool maximized) {
    return change(context, &(ce_window_settings){.maximized = maximized}, CEI_CHANGED_MAXIMIZED);
}

ce_result ce_window_set_icon(ce_context *context, const ce_image *image) {
    CEI_REQUIRE(context);
    CEI_REQUIRE(image);
    cei_settings *settings = &context->settings;
    return cei_settings_put_image(settings, &settings->icon, (cei_window_image){.image = *image});
}

ce_result ce_window_set_cursor_image(ce_context *context, const ce_image *image, int hot_x,
                                     int hot_y) {
    CEI_REQUIRE(context);
    CEI_REQUIRE(image);
    cei_settings *settings = &context->settings;
    CE_TRY(cei_settings_put_image(settings, &settings->cursor,
                                  (cei_window_image){*image, hot_x, hot_y}));
    return ce_window_set_cursor(context, CE_CURSOR_IMAGE);
}

ce_result ce_window_set_cursor_confined(ce_context *context, bool confined) {
    return change(context, &(ce_window_settings){.cursor_confined = confined},
                  CEI_CHANGED_CONFINED);
}

ce_result ce_window_set_vsync(ce_context *context, bool vsync) {
    return change(context, &(ce_window_settings){.vsync = vsync}, CEI_CHANGED_VSYNC);
}

ce_result ce_window_set_cursor(ce_context *context, ce_cursor cursor) {
    if ((unsigned)cursor > CE_CURSOR_IMAGE)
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

ce_result ce_text_input_start(ce_context *context, const ce_text_input_desc *desc) {
    CEI_REQUIRE(context);
    const ce_text_input_desc given = desc ? *desc : (ce_text_input_desc){0};
    const ce_rect caret = given.caret;
    if ((unsigned)given.kind > CE_TEXT_INPUT_PASSWORD)
        return ce_fail(CE_ERROR_ARGUMENT, "the kind of text %d is unknown", (int)given.kind);
    if (!isfinite(caret.x + caret.y + caret.width + caret.height))
        return ce_report_problem(
            context, ce_fail(CE_ERROR_ARGUMENT, "%s: the caret is not finite", __func__));
    cei_settings_set_text_input(&context->settings, &given);
    return CE_OK;
}

ce_result ce_text_input_stop(ce_context *context) {
    CEI_REQUIRE(context);
    cei_settings_set_text_input(&context->settings, NULL);
    return CE_OK;
}
