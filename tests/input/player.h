/* A rig on fixed steps of 10 ms, and a player who works its devices. */
#ifndef TEST_INPUT_PLAYER_H
#define TEST_INPUT_PLAYER_H

#include "support/rig.h"

/* What the last update saw. On the manual clock nothing touches it between two steps. */
extern const ce_input *seen;

/* How many updates a step of the rig runs. It starts at 1. */
extern int updates_a_step;

/* `update` is optional. */
void player_begin(ce_run_mode mode, ce_result (*update)(void *, ce_tick *), void *game);

/* A test on a sequential rig that is begun and ended for it. */
int player_setup(void **state);
int player_teardown(void **state);
#define with_player(test) cmocka_unit_test_setup_teardown(test, player_setup, player_teardown)

/* A run in a real window, which the test steps. It needs a desktop. */
extern ce_context *windowed;
extern char
    heard[4096]; /* The events of the game, as events_text() has them, since it was cleared. */
extern ce_view shown_view;
void window_create(ce_context_desc desc, ce_game_vtable hooks);
void window_begin(void);
void window_step(void); /* Until an update has run. */
void window_end(void);
#define window_await(condition) test_await((window_step(), (condition)))

ce_action make_action(ce_action_desc desc);

/* As the input source sends it, so an event that has no effect is no failure. */
void send_event(ce_event event);
#define send_pad(button, is_down) \
    send_event((ce_event){CE_EVENT_PAD, .pad = (button), .down = (is_down)})

/* A key, a mouse button, or a button of the pad whose device is 0. */
#define press(control) assert_ok(ce_test_press(&rig.test, control))
#define let_go(control) assert_ok(ce_test_release(&rig.test, control))
#define tap(control) assert_ok(ce_test_tap(&rig.test, control))

/* `number` is the source's own for the finger. */
void finger_down(uint32_t number, float x, float y);
void finger_move(uint32_t number, float x, float y);
void finger_up(uint32_t number, float x, float y);
void finger_cancel(uint32_t number);
void finger_tap(float x, float y);

void plug(uint32_t device, uint32_t model, bool in);
void move_axis(uint32_t device, ce_pad_axis axis, float x, float y);
void focus_window(bool focused);

/* A P for each press, H if held, an R for each release and a C for each cancellation. */
const char *action_text(const ce_input *input, ce_action action);

/* Such as "+A *A 'a -A !B": down, repeated, typed, up and cancelled. Others have a word, and
 * what a finger causes ends in its id, as in "+touch#1 pointer#1". */
const char *events_text(const ce_input *input, ce_focus focus);

/* The labels of an action's bindings, a comma between each two. */
const char *bindings_text(ce_action action);

#define assert_action(action, text) assert_string_equal(action_text(seen, action), text)
#define assert_events(focus, text) assert_string_equal(events_text(seen, focus), text)
#define assert_bindings(action, text) assert_string_equal(bindings_text(action), text)
#define assert_vector(action, want_x, want_y)                        \
    do {                                                             \
        assert_near(ce_action_vector(seen, action).x, want_x, 1e-4); \
        assert_near(ce_action_vector(seen, action).y, want_y, 1e-4); \
    } while (0)

#define GAME ((ce_focus){0})

#endif
