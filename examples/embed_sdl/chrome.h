#ifndef CHROME_H
#define CHROME_H

#include <SDL.h>
#include <stdbool.h>

/* Sets up OpenGL's state, once: Cadence leaves it as it finds it. */
bool chrome_start(void);

/* Before and after the game, which is drawn in `area`. */
void chrome_draw_under(SDL_Window *window, SDL_Rect area);
void chrome_draw_over(SDL_Rect area);

#endif
