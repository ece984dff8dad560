/* An X server of the test's own, with no window manager, and one program's window on it. */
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

/* What the window shows now, valid until the next call. Fails if the program has ended. */
const ce_image *desktop_look(void);

/* Real key events, by X key name, through xdotool. */
void desktop_tap(const char *key);
void desktop_hold_briefly(const char *key);

void desktop_resize(int width, int height);

/* Sends what a window manager's close button does. */
void desktop_close_window(void);

void desktop_signal(int number);

/* Waits for the program to end. */
outcome desktop_finish(void);

#endif
