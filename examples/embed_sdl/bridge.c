#include "bridge.h"

/* What the host keeps for itself on each side. */
enum {
    LEFT = 120,
    TOP = 48,
    BORDER = 24
};

SDL_Rect bridge_area(const struct bridge *bridge) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(bridge->window, &width, &height);
    return (SDL_Rect){LEFT, BORDER, SDL_max(0, width - LEFT - BORDER),
                      SDL_max(0, height - TOP - BORDER)};
}

/* The host has already taken the window's events, so this only reports. */
static ce_result poll_display(void *self, ce_refresh_sink sink, ce_display_state *state) {
    (void)sink;
    struct bridge *bridge = self;
    const SDL_Rect area = bridge_area(bridge);
    state->pixel_width = area.w;
    state->pixel_height = area.h;
    state->minimized = SDL_GetWindowFlags(bridge->window) & SDL_WINDOW_MINIMIZED;
    state->close_requested = bridge->close_requested;
    bridge->close_requested = false;
    return CE_OK;
}

static ce_graphics_function get_function(void *self, const char *name) {
    (void)self;
    return (ce_graphics_function)SDL_GL_GetProcAddress(name);
}

static void get_place(void *self, ce_surface_place *place) {
    const SDL_Rect area = bridge_area(self);
    place->left = area.x;
    place->bottom = area.y;
}

/* The host swaps, once it has drawn over the game. */
static ce_result present(void *self) {
    (void)self;
    return CE_OK;
}

static ce_result start_input(void *self, ce_event_sink sink) {
    ((struct bridge *)self)->sink = sink;
    return CE_OK;
}

ce_adapters bridge_adapters(struct bridge *bridge) {
    static const ce_display_vtable display = {.name = "SDL", .poll = poll_display};
    static const ce_surface_vtable surface = {.name = "SDL",
                                              .api = CE_GRAPHICS_OPENGL,
                                              .get_function = get_function,
                                              .get_place = get_place,
                                              .present = present};
    static const ce_input_source_vtable input = {.name = "SDL", .start = start_input};
    return (ce_adapters){.display = {&display, bridge},
                         .surface = {&surface, bridge, .shared = true},
                         .input = {&input, bridge}};
}

/* A host passes on the keys that its games need. */
static ce_key translate(SDL_Scancode code) {
    if (code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_Z) return CE_KEY_A + (code - SDL_SCANCODE_A);
    static const ce_key others[SDL_NUM_SCANCODES] = {
        [SDL_SCANCODE_LEFT] = CE_KEY_LEFT,     [SDL_SCANCODE_RIGHT] = CE_KEY_RIGHT,
        [SDL_SCANCODE_UP] = CE_KEY_UP,         [SDL_SCANCODE_DOWN] = CE_KEY_DOWN,
        [SDL_SCANCODE_SPACE] = CE_KEY_SPACE,   [SDL_SCANCODE_RETURN] = CE_KEY_ENTER,
        [SDL_SCANCODE_ESCAPE] = CE_KEY_ESCAPE,
    };
    return others[code];
}

static void send(const struct bridge *bridge, ce_event event) {
    bridge->sink.push(bridge->sink.self, &event);
}

void bridge_forward(struct bridge *bridge, const SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        bridge->close_requested = true;
    } else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        const ce_key key = translate(event->key.keysym.scancode);
        if (key != CE_KEY_NONE && !event->key.repeat)
            send(bridge, (ce_event){CE_EVENT_KEY, .key = key, .down = event->type == SDL_KEYDOWN});
    } else if (event->type == SDL_MOUSEMOTION) {
        const ce_vec2 position = {(float)(event->motion.x - LEFT), (float)(event->motion.y - TOP)};
        send(bridge, (ce_event){CE_EVENT_POINTER, .value = position});
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        if (event->button.button == SDL_BUTTON_LEFT)
            send(bridge, (ce_event){CE_EVENT_BUTTON, .button = CE_BUTTON_LEFT,
                                    .down = event->button.state});
    }
}
