/* Comparing the screen with a golden picture. */
#include "testing/test.h"

#include "base/check.h"
#include "base/file_name.h"
#include "runtime/runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Drivers round differently when they blend and filter. */
static const ce_tolerance default_tolerance = {.levels = 2};

static int levels_apart(const uint8_t *pixel, const uint8_t *other) {
    int most = 0;
    for (int channel = 0; channel < 4; channel++) {
        const int apart = abs(pixel[channel] - other[channel]);
        if (apart > most) most = apart;
    }
    return most;
}

ce_result ce_image_compare(const ce_image *image, const ce_image *other, int levels,
                           ce_image_difference *difference) {
    CEI_REQUIRE(difference);
    *difference = (ce_image_difference){0};
    CEI_REQUIRE(image);
    CEI_REQUIRE(other);
    CEI_REQUIRE(image->pixels);
    CEI_REQUIRE(other->pixels);
    if (image->width != other->width || image->height != other->height)
        return ce_fail(CE_ERROR_ARGUMENT, "an image of %dx%d cannot be compared with one of %dx%d",
                       image->width, image->height, other->width, other->height);
    int left = image->width, right = 0, top = 0, bottom = 0;
    size_t at = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, at += 4) {
            const int apart = levels_apart(image->pixels + at, other->pixels + at);
            if (apart <= levels) continue;
            if (difference->pixels++ == 0) top = y;
            if (apart > difference->levels) difference->levels = apart;
            if (x < left) left = x;
            if (x > right) right = x;
            bottom = y;
        }
    }
    if (difference->pixels > 0)
        difference->bounds = (ce_region){left, top, right - left + 1, bottom - top + 1};
    return CE_OK;
}

static ce_result read_screen(ce_context *context, ce_image *picture) {
    const ce_status status = ce_runtime_get_status(context->runtime);
    if (!context->adapters.renderer.vtable->begin_read)
        return ce_fail(CE_ERROR_STATE, "there is no picture, because this run draws nothing");
    if (status.updates == 0)
        return ce_fail(CE_ERROR_STATE, "there is no picture before the first update");
    if (status.stop_requested)
        return ce_fail(CE_ERROR_STATE, "there is no picture, because the game has quit");
    ce_readback readback;
    CE_TRY(ce_readback_create(context, (ce_texture){0}, (ce_region){0}, &readback));
    const ce_result result = ce_readback_get_image(context, readback, picture);
    ce_readback_release(context, readback);
    return result;
}

ce_result ce_test_get_picture(ce_test *test, ce_image *picture) {
    if (picture) *picture = (ce_image){0};
    CE_TRY(cei_test_enter(test, __func__));
    const ce_result result = picture ? read_screen(test->context, picture)
                                     : ce_fail(CE_ERROR_ARGUMENT, "picture is NULL");
    return cei_test_report(test, cei_blame_call(__func__, result));
}

typedef struct comparison {
    ce_tolerance tolerance;
    ce_path golden_path, actual_path, diff_path;
    ce_image golden, actual;
} comparison;

/* Tests of the two run modes may run at once, so each mode has files of its own. */
static ce_result name_beside(const ce_path *golden, const cei_run *run, const char *kind,
                             ce_path *path) {
    const char *dot = strrchr(cei_file_name(golden->text), '.');
    const size_t stem = dot ? (size_t)(dot - golden->text) : strlen(golden->text);
    const int length = snprintf(path->text, sizeof path->text, "%.*s%s.%s.png", (int)stem,
                                golden->text, run->concurrent ? ".concurrent" : "", kind);
    if ((size_t)length < sizeof path->text) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT, "the path is too long");
}

static ce_result save(const ce_image *picture, const ce_path *path) {
    ce_path folder;
    CE_TRY(ce_path_resolve(path->text, ".", &folder));
    CE_TRY(ce_folder_create(folder.text));
    return ce_image_save_png(picture, path->text);
}

/* Turns the golden picture into a faint grey one, with the pixels that differ in red. */
static void mark_differences(comparison *both) {
    const size_t size = (size_t)both->golden.width * (size_t)both->golden.height * 4;
    for (size_t at = 0; at < size; at += 4) {
        uint8_t *pixel = both->golden.pixels + at;
        const uint8_t grey = (uint8_t)(170 + (pixel[0] + pixel[1] + pixel[2]) / 9);
        const bool differs = levels_apart(pixel, both->actual.pixels + at) > both->tolerance.levels;
        const ce_color mark =
            differs ? (ce_color){255, 0, 0, 255} : (ce_color){grey, grey, grey, 255};
        memcpy(pixel, &mark, sizeof mark);
    }
}

/* CE_ERROR_FAILED is a mismatch. */
static ce_result compare(comparison *both) {
    const ce_image *golden = &both->golden, *actual = &both->actual;
    const ce_result loaded =
        ce_image_load(&actual->allocator, both->golden_path.text, &both->golden);
    if (loaded == CE_ERROR_NOT_FOUND) return ce_fail(loaded, "there is no such golden picture");
    CE_TRY(loaded);
    if (golden->width != actual->width || golden->height != actual->height)
        return ce_fail(CE_ERROR_FAILED, "it is %dx%d, and the screen is %dx%d", golden->width,
                       golden->height, actual->width, actual->height);
    ce_image_difference found;
    CE_TRY(ce_image_compare(golden, actual, both->tolerance.levels, &found));
    if (found.pixels <= both->tolerance.pixels) return CE_OK;
    mark_differences(both);
    CE_TRY(save(golden, &both->diff_path));
    return ce_fail(CE_ERROR_FAILED,
                   "%d of %d pixels differ, by up to %d levels, within %dx%d at (%d, %d), and %s "
                   "marks them",
                   found.pixels, golden->width * golden->height, found.levels, found.bounds.width,
                   found.bounds.height, found.bounds.x, found.bounds.y,
                   cei_file_name(both->diff_path.text));
}

static ce_result accept_screen(const ce_test *test, const comparison *both) {
    CE_TRY(save(&both->actual, &both->golden_path));
    CE_TRY(ce_file_remove(both->diff_path.text));
    /* A warning, so that the default log shows it: this run has not checked that picture. */
    ce_log(ce_context_get_logger(test->context), CE_LOG_WARNING,
           "accepted the screen as the golden picture '%s'", both->golden_path.text);
    return CE_OK;
}

static ce_result check(const ce_test *test, const char *path, comparison *both) {
    const cei_run *run = &test->context->runtime->run;
    if (both->tolerance.levels < 0 || both->tolerance.pixels < 0)
        return ce_fail(CE_ERROR_ARGUMENT, "the tolerance is below zero");
    CE_TRY(ce_path_absolute(path, &both->golden_path));
    CE_TRY(name_beside(&both->golden_path, run, "actual", &both->actual_path));
    CE_TRY(name_beside(&both->golden_path, run, "diff", &both->diff_path));
    CE_TRY(ce_file_remove(both->actual_path.text));
    CE_TRY(ce_file_remove(both->diff_path.text));
    CE_TRY(read_screen(test->context, &both->actual));

    cei_error verdict;
    cei_error_capture(&verdict, compare(both));
    if (verdict.result != CE_ERROR_FAILED && verdict.result != CE_ERROR_NOT_FOUND &&
        verdict.result != CE_ERROR_FORMAT)
        return cei_error_raise(&verdict);
    if (test->accept && test->failures == 0) return accept_screen(test, both);
    CE_TRY(save(&both->actual, &both->actual_path));
    return ce_fail(verdict.result, "%s. The screen is beside it, in %s. %s", verdict.message,
                   cei_file_name(both->actual_path.text),
                   test->accept ? "It is not accepted, because the test has already failed"
                                : "If that is right, run the test with --accept");
}

ce_result ce_test_check_picture(ce_test *test, const char *path, const ce_tolerance *tolerance) {
    CE_TRY(cei_test_enter(test, __func__));
    if (!path || !path[0])
        return cei_test_report(test, ce_fail(CE_ERROR_ARGUMENT, "%s: there is no path", __func__));
    comparison both = {.tolerance = tolerance ? *tolerance : default_tolerance};
    const ce_result result = check(test, path, &both);
    if (result != CE_OK) ce_fail(result, "'%s': %s", path, ce_error_message());
    ce_image_free(&both.golden);
    ce_image_free(&both.actual);
    return cei_test_report(test, result);
}
