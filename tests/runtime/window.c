/* The window's settings and its refresh callback, up to the display's table. */
#include "support/journal.h"
#include "support/rig.h"

static ce_result note_changes(void *self, const char *name) {
    (void)self;
    if (strncmp(name, "set_", 4) == 0) journal_add("%s", name);
    return ce_is_owner(rig.context, CE_OWNER_PLATFORM) ? CE_OK : CE_ERROR_THREAD;
}

static ce_result change_all(void *self, ce_tick *tick) {
    (void)self;
    if (tick->index > 0) return CE_OK;
    CE_TRY(ce_window_set_title(tick->context, "first"));
    CE_TRY(ce_window_set_title(tick->context, "100% é"));
    CE_TRY(ce_window_set_size(tick->context, 40, 30));
    CE_TRY(ce_window_set_fullscreen(tick->context, true));
    CE_TRY(ce_window_set_cursor(tick->context, CE_CURSOR_HAND));
    return ce_window_set_vsync(tick->context, false);
}

static void platform_applies_each_change_once(void **state) {
    journal_clear();
    rig_begin(&(rig_desc){
        .runtime.mode = test_mode(state), .hooks.update = change_all, .on_call = note_changes});
    rig.display.scale = 1.5f;
    rig_step(4);
    assert_string_equal(journal_text(), "set_title set_fullscreen set_size set_cursor set_vsync");
    const ce_view view = ce_runtime_get_status(rig.runtime).view;
    assert_true(view.pixel_width == 60 && view.size.x == 40);
    ce_window_settings settings;
    assert_ok(ce_window_get_settings(rig.context, &settings));
    assert_string_equal(settings.title, "100% é");
    assert_true(settings.fullscreen && !settings.vsync && settings.cursor == CE_CURSOR_HAND);
    rig_end();
}

static ce_result note_pointer(void *self, ce_tick *tick) {
    (void)self;
    journal_add("%g/%g", ce_pointer_position(tick->input).x, tick->view.size.x);
    return CE_OK;
}

static void a_content_scale_applies_to_the_view_and_the_pointer(void **state) {
    journal_clear();
    rig_begin(&(rig_desc){.runtime.mode = test_mode(state), .hooks.update = note_pointer});
    rig.sink.push(rig.sink.self, &(ce_event){CE_EVENT_POINTER, .value = {16, 0}});
    const float scales[] = {0, 2, 0.5f, 0};
    for (size_t i = 0; i < CE_COUNT_OF(scales); i++) {
        assert_ok(ce_window_set_content_scale(rig.context, scales[i]));
        rig_step(1);
    }
    assert_string_equal(journal_text(), "16/64 8/32 32/128 16/64");
    rig_end();
}

static void bad_settings_are_refused(void **state) {
    (void)state;
    assert_ok(rig_create(&(rig_desc){0}));
    char title[CE_TITLE_SIZE + 1] = {0};
    memset(title, 'x', CE_TITLE_SIZE);
    assert_fails(ce_window_set_title(rig.context, title), CE_ERROR_LIMIT, "1024 bytes");
    assert_fails(ce_window_set_size(rig.context, 0, 10), CE_ERROR_ARGUMENT, "0x10");
    assert_fails(ce_window_set_cursor(rig.context, 99), CE_ERROR_ARGUMENT, "99");
    assert_fails(ce_window_set_content_scale(rig.context, -1), CE_ERROR_ARGUMENT, "-1");
    rig_destroy();
}

typedef struct drag {
    bool done;
    int drawn_width;
    uint64_t updates;
} drag;

static void note_width(void *self, const ce_frame_view *frame) {
    ((drag *)self)->drawn_width = frame->pixel_width;
}

static uint64_t frames_presented(void) {
    return ce_runtime_get_stats(rig.runtime).frames_presented;
}

/* As on Windows, the poll does not return until the user lets go of the window's edge. */
static ce_result drag_edge(void *self, const char *name) {
    drag *d = self;
    if (strcmp(name, "poll") != 0 || d->done || frames_presented() == 0) return CE_OK;
    d->done = true;
    for (int width = 70; width < 75; width++) {
        rig.display.pixel_width = width;
        const uint64_t before = frames_presented();
        test_await((rig.refresh.refresh(rig.refresh.self, &rig.display),
                    d->drawn_width == width && frames_presented() > before));
    }
    d->updates = ce_runtime_get_stats(rig.runtime).updates;
    ce_runtime_stop(rig.runtime);
    return CE_OK;
}

static void the_picture_goes_on_while_polling_blocks(void **state) {
    drag d = {0};
    assert_ok(rig_create(&(rig_desc){.context.clock.now = rig_real_time,
                                     .runtime.mode = test_mode(state),
                                     .game = &d,
                                     .on_call = drag_edge,
                                     .on_draw = note_width}));
    assert_ok(ce_runtime_run(rig.runtime));
    assert_int_equal(d.drawn_width, 74);
    assert_true(d.updates >= 6);
    rig_destroy();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(platform_applies_each_change_once),
        in_both_modes(a_content_scale_applies_to_the_view_and_the_pointer),
        cmocka_unit_test(bad_settings_are_refused),
        in_both_modes(the_picture_goes_on_while_polling_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
