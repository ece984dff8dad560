#ifndef BRIDGE_H
#define BRIDGE_H

#include <SDL.h>
#include <ce/ce.h>

struct bridge {
    SDL_Window *window;
    ce_event_sink sink;
    bool close_requested;
};

/* A display, a surface and an input source, which borrow `bridge`. */
ce_adapters bridge_adapters(struct bridge *bridge);

/* The game's part of the window, from its bottom left as OpenGL counts. */
SDL_Rect bridge_area(const struct bridge *bridge);

/* Hands an event on to the game. */
void bridge_forward(struct bridge *bridge, const SDL_Event *event);

#endif
