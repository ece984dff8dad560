/* A real window, with real events from an X server. */
#include "input/player.h"
#include "programs/desktop.h"
#include "support/journal.h"
#include "support/scratch.h"

#include <X11/XKBlib.h>
#include <X11/Xlib.h>

static ce_context *context;
static ce_runtime *runtime;
static ce_action move;
static ce_focus field;

/* Simulation's, under the mutex. */
static ce_mutex mutex;
static struct record {
    uint32_t typed[16];
    int typed_count, repeats, undos, presses, releases, cancellations, updates;
    float walked, wheel_x;
    bool wants_copy, wants_paste;
    char pasted[32];
} record;

static struct record step(void) {
    assert_ok(ce_runtime_step(runtime));
    ce_mutex_lock(&mutex);
    const struct record copy = record;
    ce_mutex_unlock(&mutex);
    return copy;
}

static ce_result use_clipboard(void) {
    ce_mutex_lock(&mutex);
    const struct record asked = record;
    record.wants_copy = record.wants_paste = false;
    ce_mutex_unlock(&mutex);
    if (asked.wants_copy) CE_TRY(ce_clipboard_set(context, "copied \u4E2D"));
    if (!asked.wants_paste) return CE_OK;
    ce_bytes text;
    CE_TRY(ce_clipboard_get(context, &text));
    ce_mutex_lock(&mutex);
    snprintf(record.pasted, sizeof record.pasted, "[%s]", (const char *)text.data);
    ce_mutex_unlock(&mutex);
    ce_bytes_free(&text);
    return CE_OK;
}

static ce_result update(void *self, ce_tick *tick) {
    (void)self;
    ce_mutex_lock(&mutex);
    size_t count = 0;
    const ce_event *events = ce_focus_events(tick->input, field, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == CE_EVENT_TEXT && record.typed_count < 16)
            record.typed[record.typed_count++] = events[i].character;
        record.repeats += events[i].repeat;
        record.undos += ce_event_is_shortcut(&events[i], 'z');
    }
    const ce_action_state state = ce_action_get_state(tick->input, move);
    record.presses += state.presses;
    record.releases += state.releases;
    record.cancellations += state.cancellations;
    record.walked += ce_vec2_length(state.value);
    record.wheel_x += ce_wheel_delta(tick->input).x;
    record.updates++;
    ce_mutex_unlock(&mutex);
    return use_clipboard();
}

/* A long delay keeps a busy machine from repeating what is typed. */
static void set_repeat_delay(unsigned milliseconds) {
    Display *display = XOpenDisplay(NULL);
    assert_true(XkbSetAutoRepeatRate(display, XkbUseCoreKbd, milliseconds, 20));
    XCloseDisplay(display);
}

static void begin(ce_run_mode mode, bool in_field) {
    record = (struct record){0};
    field.id = 0;
    set_repeat_delay(60000);
    assert_ok(ce_context_create(&(ce_context_desc){.title = "Keys", .width = 64, .height = 48},
                                &context));
    assert_ok(ce_action_create(
        context,
        &(ce_action_desc){"move", .kind = CE_ACTION_VECTOR, .bindings = {CE_BINDINGS_WASD}},
        &move));
    if (in_field) assert_ok(ce_focus_push(context, NULL, &field));
    assert_ok(ce_runtime_create(context, &(ce_runtime_desc){mode},
                                &(ce_game_vtable){.update = update}, NULL, &runtime));
    assert_ok(ce_runtime_begin(runtime));
    desktop_send(WORDS("search", "--name", "^Keys", "windowfocus", "--sync", "mousemove",
                       "--window", "%1", "9", "9"));
    test_await(step().updates > 1);
}

static void end(void) {
    assert_ok(ce_runtime_end(runtime));
    assert_ok(ce_runtime_destroy(runtime));
    assert_ok(ce_context_destroy(context));
}

static void typed_text_reaches_the_field_and_the_player_stays(void **state) {
    (void)state;
    static const uint32_t wanted[] = {0xE9, 0x436, 0x5E9, 0x4E2D, 0x1F600, 'w', 'D'};
    desktop_set_layout("us", U"\u00E9\u0436\u05E9\u4E2D\U0001F600");
    begin(CE_RUN_CONCURRENT, true);
    desktop_send(WORDS("type", "\u00E9\u0436\u05E9\u4E2D\U0001F600wD"));
    test_await(step().typed_count >= 7);
    const struct record got = step();
    assert_int_equal(got.typed_count, 7);
    assert_memory_equal(got.typed, wanted, sizeof wanted);
    assert_near(got.walked, 0, 0);
    end();
}

static bool shows(const char *letters) {
    static const ce_key keys[] = {CE_KEY_W, CE_KEY_A, CE_KEY_S, CE_KEY_D};
    step();
    journal_clear();
    for (size_t i = 0; i < CE_COUNT_OF(keys); i++)
        journal_add("%s", ce_control_label(context, keys[i]).text);
    return strcmp(journal_text(), letters) == 0;
}

/* The keys are X's codes: 25 is a US keyboard's W, 26 its E, 37 Ctrl and 108 the right Alt. */
static void the_french_layout_shows_zqsd_and_moves_the_shortcuts(void **state) {
    (void)state;
    desktop_set_layout("fr", NULL);
    begin(CE_RUN_SEQUENTIAL, false);
    assert_true(shows("Z Q S D"));
    assert_string_equal(ce_control_label(context, CE_KEY_APOSTROPHE).text, "\u00D9");
    desktop_send(WORDS("keydown", "108", "key", "25", "26", "keyup", "108"));
    desktop_send(WORDS("keydown", "37", "key", "25", "keyup", "37"));
    test_await(step().releases == 2);
    assert_int_equal(step().undos, 1);
    assert_int_equal(step().typed[1], 0x20AC);

    desktop_set_layout("ru", NULL);
    test_await(shows("\u0426 \u0424 \u042B \u0412"));
    desktop_send(WORDS("keydown", "37", "key", "52", "keyup", "37"));
    test_await(step().undos == 2);
    desktop_set_layout("us", NULL);
    test_await(shows("W A S D"));
    end();
}

static void a_held_key_repeats_and_losing_focus_cancels_it(void **state) {
    (void)state;
    begin(CE_RUN_CONCURRENT, false);
    set_repeat_delay(20);
    desktop_send(WORDS("click", "6", "keydown", "w"));
    test_await(step().repeats > 0);
    Display *display = XOpenDisplay(NULL);
    XSetInputFocus(display, None, RevertToNone, CurrentTime);
    XCloseDisplay(display);
    test_await(step().cancellations > 0);
    desktop_send(WORDS("keyup", "w"));
    const int updates = step().updates;
    test_await(step().updates > updates + 2);
    const struct record got = step();
    assert_true(got.presses == 1 && got.cancellations == 1 && got.releases == 0);
    assert_near(got.wheel_x, 1, 0);
    end();
}

static void set_focus(Display *display, Window window) {
    XSetInputFocus(display, window, RevertToNone, CurrentTime);
    XSync(display, False);
}

/* The window is not polled between the commands, so it gets their events all at once. */
static void a_key_from_before_the_focus_is_no_press_and_its_next_is(void **state) {
    (void)state;
    begin(CE_RUN_SEQUENTIAL, false);
    Display *display = XOpenDisplay(NULL);
    Window window = None;
    XGetInputFocus(display, &window, &(int){0});
    set_repeat_delay(20);
    set_focus(display, None);
    desktop_send(WORDS("keydown", "w"));
    set_focus(display, window);
    test_await(step().walked > 0);
    set_repeat_delay(60000);
    desktop_send(WORDS("keyup", "w", "key", "x"));
    test_await(step().typed_count > 0);
    assert_true(step().typed[0] == 'x' && step().presses == 0);

    set_focus(display, None);
    desktop_send(WORDS("keydown", "w"));
    set_focus(display, window);
    desktop_send(WORDS("keyup", "w", "key", "w"));
    test_await(step().releases == 1);
    assert_int_equal(step().presses, 1);

    set_repeat_delay(20);
    desktop_send(WORDS("keydown", "w"));
    set_focus(display, None);
    set_focus(display, window);
    desktop_send(WORDS("sleep", "0.06", "keyup", "w", "key", "a"));
    test_await(step().releases == 2);
    assert_true(step().presses == 3 && step().cancellations == 1);
    XCloseDisplay(display);
    end();
}

/* As a window manager's shortcut takes it. The window keeps the focus. */
static void a_key_let_go_while_the_keyboard_is_grabbed_does_not_stick(void **state) {
    (void)state;
    begin(CE_RUN_SEQUENTIAL, false);
    desktop_send(WORDS("keydown", "w"));
    test_await(step().presses == 1);
    Display *display = XOpenDisplay(NULL);
    assert_int_equal(XGrabKeyboard(display, DefaultRootWindow(display), False, GrabModeAsync,
                                   GrabModeAsync, CurrentTime),
                     GrabSuccess);
    desktop_send(WORDS("keyup", "w"));
    XCloseDisplay(display);
    test_await(step().releases == 1);
    desktop_send(WORDS("key", "w"));
    test_await(step().releases == 2);
    assert_int_equal(step().presses, 2);
    end();
}

static const char *paste(bool after_copy) {
    static struct record got;
    ce_mutex_lock(&mutex);
    record.pasted[0] = '\0';
    record.wants_paste = true;
    record.wants_copy = after_copy;
    ce_mutex_unlock(&mutex);
    test_await((got = step(), got.pasted[0]));
    return got.pasted;
}

static void updates_use_the_clipboard_of_the_desktop(void **state) {
    begin(test_mode(state), false);
    assert_string_equal(paste(false), "[]");
    assert_string_equal(paste(true), "[copied \u4E2D]");
    process reader =
        process_start((command){.arguments = WORDS("xclip", "-selection", "clipboard", "-o")});
    test_await((step(), process_peek(&reader).output[0]));
    assert_string_equal(process_finish(&reader).output, "copied \u4E2D");

    const ce_path path = test_scratch_path("damaged.txt");
    assert_ok(ce_file_write(path.text, "caf\xE9!", 5));
    process owner = process_start(
        (command){.arguments = WORDS("xclip", "-selection", "clipboard", "-quiet", path.text)});
    test_await(strcmp(paste(false), "[caf\uFFFD!]") == 0);
    process_kill(&owner);
    end();
}

int main(void) {
    test_set_environment("LC_ALL", "C.UTF-8");
    ce_mutex_init(&mutex);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typed_text_reaches_the_field_and_the_player_stays),
        cmocka_unit_test(the_french_layout_shows_zqsd_and_moves_the_shortcuts),
        cmocka_unit_test(a_held_key_repeats_and_losing_focus_cancels_it),
        cmocka_unit_test(a_key_from_before_the_focus_is_no_press_and_its_next_is),
        cmocka_unit_test(a_key_let_go_while_the_keyboard_is_grabbed_does_not_stick),
        in_both_modes(updates_use_the_clipboard_of_the_desktop),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
