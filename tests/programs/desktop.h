/* An X server that the test has to itself, with no window manager, and one window on it. Under Wine
 * too, the events come from that server. */
#ifndef TEST_PROGRAMS_DESKTOP_H
#define TEST_PROGRAMS_DESKTOP_H

#include "programs/process.h"

#include <ce/image.h>

/* A group's setup and teardown. In between, every process that the test starts uses the server. */
int desktop_start(void **state);
int desktop_stop(void **state);

/* A test's teardown: ends the program if it still runs. */
int desktop_clear(void **state);

/* Starts a program, waits for its window and gives that the keyboard. */
void desktop_launch(const char *const *arguments);

/* The same for a window that the test has opened itself. */
void desktop_take_window(void);

/* What the window shows now, valid until the next call. Fails if the program has ended. */
const ce_image *desktop_look(void);

/* Real events, as the arguments of xdotool describe them. */
void desktop_send(const char *const *words);

/* A layout by its XKB name, such as "fr". The characters of `extra`, which may be NULL, get keys
 * too. xdotool would lend them one and take it back at once, and a busy program may look too late.
 */
void desktop_set_layout(const char *layout, const uint32_t *extra);

/* By X key name. */
void desktop_tap(const char *key);
void desktop_hold_briefly(const char *key);

void desktop_resize(int width, int height);

/* Sends what a window manager's close button does. */
void desktop_close_window(void);

void desktop_signal(int number);

/* Waits for the program to end. */
outcome desktop_finish(void);

#endif
