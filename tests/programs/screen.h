/* What desktop.c needs of the system. Each also defines desktop_start() and desktop_stop(). */
#ifndef TEST_PROGRAMS_SCREEN_H
#define TEST_PROGRAMS_SCREEN_H

#include "programs/desktop.h"

enum {
    SCREEN_SIDE = 800
};

/* Chooses the window that shows, for the calls below. False if there is none. */
bool screen_find_window(void);

/* Moves it to the corner and gives it the keyboard. */
void screen_focus_window(void);

/* Sets the size and the pixels of `picture`, which has room for the whole screen. */
void screen_read_window(ce_image *picture);

void screen_resize_window(int width, int height);

#endif
