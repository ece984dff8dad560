/* SDL's virtual pads, through the backend of a real window. */
#include "backend/sdl/pads.h"
#include "input/player.h"
#include "programs/desktop.h"
#include "support/scratch.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <math.h>

enum {
    STICK = 0x7777
};

static atomic_int reads, warnings, rumbles, heavy, light;
static char warning[256];
static bool pauses, shakes;

static void SDLCALL note_read(void *self) {
    reads++;
}

static int SDLCALL note_rumble(void *self, Uint16 low, Uint16 high) {
    rumbles += low > 0;
    light = high;
    heavy = low;
    return 0;
}

static void note_warning(void *self, ce_log_level level, const char *message) {
    if (level < CE_LOG_WARNING) return;
    ce_copy_name(warning, sizeof warning, message);
    warnings++;
}

/* The test is a host with an SDL of its own. */
static SDL_Joystick *attach(const char *name, Uint16 vendor, Uint16 product) {
    const SDL_VirtualJoystickDesc desc = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                          .type = product != STICK
                                                      ? SDL_JOYSTICK_TYPE_GAMECONTROLLER
                                                      : SDL_JOYSTICK_TYPE_FLIGHT_STICK,
                                          .naxes = 6,
                                          .nbuttons = 15,
                                          .vendor_id = vendor,
                                          .product_id = product,
                                          .name = name,
                                          .Update = note_read,
                                          .Rumble = note_rumble};
    SDL_LockJoysticks();
    SDL_Joystick *joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&desc));
    SDL_UnlockJoysticks();
    assert_non_null(joystick);
    return joystick;
}

static void detach(SDL_Joystick *joystick) {
    SDL_LockJoysticks();
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        if (SDL_JoystickGetDeviceInstanceID(i) == SDL_JoystickInstanceID(joystick))
            SDL_JoystickDetachVirtual(i);
    }
    SDL_JoystickClose(joystick);
    SDL_UnlockJoysticks();
}

/* With one pad attached. No poll of the game runs meanwhile. */
static void let_it_be_read(void) {
    const int enough = reads + 2;
    test_await(reads >= enough);
}

static ce_result update(void *self, ce_tick *tick) {
    if (shakes) CE_TRY(ce_pad_rumble(tick->context, 1, 1, 1, 60));
    const ce_pad_info info = ce_pad_get_info(tick->input, 1);
    ce_tick_hash(tick, &info, sizeof info);
    return ce_game_clock_set_paused(tick->context, pauses);
}

static void begin(ce_context_desc desc) {
    warnings = rumbles = 0;
    desc.logger.write = note_warning;
    window_create(desc, (ce_game_vtable){.update = update});
    window_begin();
    desktop_take_window();
    window_await(ce_input_window_focused(seen));
}

static void pads_have_names_and_families(void **state) {
    begin((ce_context_desc){0});
    SDL_Joystick *pads[] = {attach("Plain", 0x1234, 1), attach("Series", 0x045e, 0x0b12),
                            attach("Edge", 0x054c, 0x0df2), attach("Pro", 0x057e, 0x2009)};
    window_await(ce_pad_get_info(seen, 4).name[0]);
    assert_contains(heard, "+player1 <Plain>");
    for (int i = 0; i < 4; i++) {
        assert_int_equal(ce_pad_get_info(seen, i + 1).family, i);
        assert_int_equal(ce_pad_get_info(seen, i + 1).battery, CE_BATTERY_UNKNOWN);
        detach(pads[i]);
    }
    window_await(!ce_pad_connected(seen, CE_PLAYER_ANY));
    window_end();
}

static void taps_between_polls_arrive_and_unplugging_cancels(void **state) {
    begin((ce_context_desc){0});
    SDL_Joystick *pad = attach("Pad", 0x1234, 1);
    for (int axis = SDL_CONTROLLER_AXIS_TRIGGERLEFT; axis < 6; axis++)
        SDL_JoystickSetVirtualAxis(pad, axis, -32768);
    window_await(ce_pad_connected(seen, 1));
    let_it_be_read();
    window_step();
    heard[0] = '\0';
    for (int down = 1; down >= 0; down--) {
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, (Uint8)down);
        let_it_be_read();
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, down ? 32767 : -32768);
        let_it_be_read();
    }
    for (int i = 0; i <= 8; i++) {
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, (Sint16)(-24768 - 1000 * i));
        let_it_be_read();
    }
    window_step();
    assert_contains(
        heard,
        "+Pad South axis +Right Trigger -Pad South axis -Right Trigger axis +Right Stick Up axis ");
    assert_near(ce_pad_position(seen, 1, CE_AXIS_RIGHT_STICK).y, -1, 1e-4);
    heard[0] = '\0';
    detach(pad);
    window_await(!ce_pad_connected(seen, 1));
    assert_contains(heard, "!Right Stick Up -player1");
    window_end();
}

static void a_device_with_no_mapping_is_logged_once_and_can_be_given_one(void **state) {
    begin((ce_context_desc){0});
    SDL_Joystick *stick = attach("Flight stick", 0x1234, STICK);
    test_await(warnings);
    detach(stick);
    stick = attach("Flight stick", 0x1234, STICK);
    let_it_be_read();
    window_step();
    assert_false(ce_pad_connected(seen, 1));
    assert_int_equal(warnings, 1);
    assert_contains(warning, "'Flight stick' is ignored");

    char file[512];
    const char *guid = warning + strlen(warning) - 33; /* It ends with a quote. */
    snprintf(file, sizeof file,
             "\xEF\xBB\xBF# Mine\r\nxinput,X,a:b0,\r\n %.32s, My Stick, y:b7, back:, "
             "\r\n%.32s,Other,b:b7,platform:iOS",
             guid, guid);
    const ce_path path = test_scratch_path("pads.txt");
    assert_ok(ce_file_write(path.text, file, strlen(file)));
    assert_ok(ce_pad_load_mappings(windowed, path.text));
    window_await(ce_pad_connected(seen, 1));
    SDL_JoystickSetVirtualButton(stick, 7, 1);
    window_await(ce_pad_held(seen, 1, CE_PAD_NORTH));
    detach(stick);
    window_end();
}

static void start_rumble(float seconds) {
    const int before = rumbles;
    assert_ok(ce_pad_rumble(windowed, 1, 1, 0.5f, seconds));
    window_await(rumbles > before);
}

static void rumble_ends_with_its_time_a_pause_the_focus_and_the_run(void **state) {
    const ce_path path = test_scratch_path("rumble.replay");
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_JOYSTICK), 0);
    SDL_Joystick *pad = attach("Pad", 0x054c, 0x0ce6);
    begin((ce_context_desc){.record_path = path.text});
    start_rumble(0.05f);
    test_await(!heavy); /* Though the game has stalled. */

    start_rumble(60);
    test_await(heavy == 65535 && light == 32768);
    pauses = true;
    window_await(!heavy);
    start_rumble(60);
    pauses = false;
#ifndef _WIN32
    desktop_send(WORDS("search", "--maxdepth", "0", "--name", "", "windowfocus"));
    window_await(!heavy);
    desktop_take_window();
    window_await(ce_input_window_focused(seen));
#endif
    start_rumble(60);
    test_await(heavy);
    assert_ok(ce_pad_rumble(windowed, 1, NAN, 0, 1));
    assert_contains(warning, "a rumble of");
    window_end();
    assert_int_equal(heavy, 0);
    assert_true(SDL_HasEvent(SDL_JOYDEVICEADDED)); /* The host's events are left to it. */

    shakes = true;
    rumbles = 0;
    window_create((ce_context_desc){.replay_path = path.text}, (ce_game_vtable){.update = update});
    window_begin();
    window_await(!ce_runtime_is_running(ce_context_get_runtime(windowed)));
    window_end();
    shakes = false;
    assert_contains(heard, "+player1 <");
    assert_int_equal(rumbles, 0);
    detach(pad);
    SDL_QuitSubSystem(SDL_INIT_JOYSTICK);

    /* The example shows a pad of any recording. */
    const ce_path picture = test_scratch_path("pads.png");
    assert_quiet_success(process_run((command){WORDS(GAMEPADS, "--headless", "--strict", "--replay",
                                                     path.text, "--screenshot", picture.text)}));
}

static void a_window_stops_only_its_own_rumble(void **state) {
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_JOYSTICK), 0);
    SDL_Joystick *pad = attach("Pad", 0x054c, 0x0ce6);
    const uint32_t device = (uint32_t)SDL_JoystickInstanceID(pad);
    cei_sdl_pads *first = NULL, *second = NULL;
    static cei_warnings unused;
    assert_ok(cei_sdl_pads_start(NULL, &unused, &first));
    assert_ok(cei_sdl_pads_start(NULL, &unused, &second));
    cei_sdl_pads_rumble(first, device, 1, 0, 60 * CE_SECOND);
    test_await(heavy == 65535);
    cei_sdl_pads_rumble(second, device, 0.5f, 0, 60 * CE_SECOND);
    test_await(heavy == 32768);
    cei_sdl_pads_rumble(first, device, 0, 0, 0);
    for (int i = 0; i < 5; i++) let_it_be_read();
    assert_int_equal(heavy, 32768);
    cei_sdl_pads_stop(first);
    assert_int_equal(heavy, 32768);
    cei_sdl_pads_stop(second);
    assert_int_equal(heavy, 0);
    detach(pad);
    SDL_QuitSubSystem(SDL_INIT_JOYSTICK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pads_have_names_and_families),
        cmocka_unit_test(taps_between_polls_arrive_and_unplugging_cancels),
        cmocka_unit_test(a_device_with_no_mapping_is_logged_once_and_can_be_given_one),
        cmocka_unit_test(rumble_ends_with_its_time_a_pause_the_focus_and_the_run),
        cmocka_unit_test(a_window_stops_only_its_own_rumble),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
