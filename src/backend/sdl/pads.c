/* A thread reads the pads. XInput tells only their present state, so a tap would be lost in a long
 * frame, and SDL ends a rumble only when it is called. Opening a new pad can take long, too.
 *
 * A host may use the same SDL. So this watches SDL's events and never takes them. */
#include "backend/sdl/pads.h"

#include <ce/clock.h>
#include <ce/input.h>
#include <ce/memory.h>
#include <ce/thread.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <math.h>
#include <string.h>

#define READ_INTERVAL_NS (4 * CE_MILLISECOND)
#define SEARCH_INTERVAL_NS (100 * CE_MILLISECOND) /* While there is no pad. */

typedef struct open_pad {
    SDL_JoystickID id;
    SDL_GameController *controller;
    float axes[SDL_CONTROLLER_AXIS_MAX];
    ce_battery battery;
    bool rumbled_last; /* Of all windows, this one began its latest rumble. */
} open_pad;

typedef struct waiting_event {
    ce_event event;
    char name[sizeof((ce_pad_info *)0)->name];
    bool is_passing; /* A move that presses and releases nothing, so the next may replace it. */
} waiting_event;

typedef struct rumble_order {
    SDL_JoystickID id;
    Uint16 heavy, light;
    Uint32 milliseconds;
} rumble_order;

struct cei_sdl_pads {
    const ce_allocator *allocator;
    cei_warnings *warnings;
    ce_thread thread;
    bool has_thread;
    bool empties_queue; /* No host wants SDL's events of pads, which would pile up. */

    /* Under SDL's lock of the joysticks, which whoever updates them holds. */
    CE_ARRAY(SDL_Event) fresh;
    CE_ARRAY(open_pad) open;
    bool must_search;
    cei_sdl_pads *next;

    ce_mutex mutex; /* Guards the rest. It is taken after SDL's lock, and only for moments. */
    ce_condition wakes;
    CE_ARRAY(waiting_event) waiting;
    rumble_order orders[CE_PLAYER_LIMIT];
    size_t order_count;
    bool quitting, lacks_memory;
};

/* SDL gives all windows the same controllers, so each must know whose rumble is running. Under
 * SDL's lock of the joysticks. */
static cei_sdl_pads *every_window;

static const uint8_t buttons[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_A] = CE_PAD_SOUTH,
    [SDL_CONTROLLER_BUTTON_B] = CE_PAD_EAST,
    [SDL_CONTROLLER_BUTTON_X] = CE_PAD_WEST,
    [SDL_CONTROLLER_BUTTON_Y] = CE_PAD_NORTH,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = CE_PAD_LEFT_BUMPER,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = CE_PAD_RIGHT_BUMPER,
    [SDL_CONTROLLER_BUTTON_BACK] = CE_PAD_BACK,
    [SDL_CONTROLLER_BUTTON_START] = CE_PAD_START,
    [SDL_CONTROLLER_BUTTON_GUIDE] = CE_PAD_GUIDE,
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = CE_PAD_LEFT_STICK_CLICK,
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = CE_PAD_RIGHT_STICK_CLICK,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = CE_PAD_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = CE_PAD_RIGHT,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = CE_PAD_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = CE_PAD_LEFT,
};

/* Returns whether `result` is a success. The next poll reports a failure. */
static bool has_memory(cei_sdl_pads *pads, ce_result result) {
    if (result == CE_OK) return true;
    ce_mutex_lock(&pads->mutex);
    pads->lacks_memory = true;
    ce_mutex_unlock(&pads->mutex);
    return false;
}

static void drop_passing_move(cei_sdl_pads *pads, const ce_event *move) {
    waiting_event *items = pads->waiting.items;
    for (size_t i = pads->waiting.count; i-- > 0;) {
        const ce_event *old = &items[i].event;
        if (old->type != move->type || old->device != move->device || old->axis != move->axis)
            continue;
        if (items[i].is_passing)
            memmove(&items[i], &items[i + 1], (--pads->waiting.count - i) * sizeof *items);
        return;
    }
}

static void post(cei_sdl_pads *pads, const open_pad *pad, waiting_event news) {
    news.event.device = (uint32_t)pad->id;
    ce_mutex_lock(&pads->mutex);
    if (news.event.type == CE_EVENT_PAD_AXIS) drop_passing_move(pads, &news.event);
    const ce_result result = CE_RESERVE(pads->allocator, &pads->waiting, pads->waiting.count + 1);
    if (result == CE_OK) pads->waiting.items[pads->waiting.count++] = news;
    ce_mutex_unlock(&pads->mutex);
    has_memory(pads, result);
}

static ce_pad_family family_of(SDL_GameController *controller) {
    const SDL_GameControllerType type = SDL_GameControllerGetType(controller);
    if (type == SDL_CONTROLLER_TYPE_XBOX360 || type == SDL_CONTROLLER_TYPE_XBOXONE)
        return CE_PAD_FAMILY_XBOX;
    if (type == SDL_CONTROLLER_TYPE_PS3 || type == SDL_CONTROLLER_TYPE_PS4 ||
        type == SDL_CONTROLLER_TYPE_PS5)
        return CE_PAD_FAMILY_PLAYSTATION;
    const bool is_nintendos = SDL_GameControllerGetVendor(controller) == 0x057e;
    return type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO || is_nintendos ? CE_PAD_FAMILY_NINTENDO
                                                                           : CE_PAD_FAMILY_OTHER;
}

static ce_battery battery_of(const open_pad *pad) {
    _Static_assert(SDL_JOYSTICK_POWER_WIRED - SDL_JOYSTICK_POWER_UNKNOWN == CE_BATTERY_WIRED,
                   "the levels are in the same order");
    const int level = SDL_JoystickCurrentPowerLevel(SDL_GameControllerGetJoystick(pad->controller));
    return level > SDL_JOYSTICK_POWER_WIRED ? CE_BATTERY_UNKNOWN
                                            : (ce_battery)(level - SDL_JOYSTICK_POWER_UNKNOWN);
}

static void post_info(cei_sdl_pads *pads, open_pad *pad) {
    pad->battery = battery_of(pad);
    waiting_event news = {.event = {.type = CE_EVENT_PAD_INFO,
                                    .family = family_of(pad->controller),
                                    .battery = pad->battery}};
    const char *name = SDL_GameControllerName(pad->controller);
    ce_copy_name(news.name, sizeof news.name, name ? name : "");
    post(pads, pad, news);
}

static open_pad *find_pad(const cei_sdl_pads *pads, SDL_JoystickID id) {
    for (size_t i = 0; i < pads->open.count; i++) {
        if (pads->open.items[i].id == id) return &pads->open.items[i];
    }
    return NULL;
}

/* FNV-1a. */
static uint32_t model_of(SDL_JoystickGUID guid) {
    uint32_t sum = 2166136261u;
    for (size_t i = 0; i < sizeof guid.data; i++) sum = (sum ^ guid.data[i]) * 16777619u;
    return sum;
}

static void log_unmapped(cei_sdl_pads *pads, int index) {
    const SDL_JoystickGUID guid = SDL_JoystickGetDeviceGUID(index);
    char digits[33];
    SDL_JoystickGetGUIDString(guid, digits, sizeof digits);
    const char *name = SDL_JoystickNameForIndex(index);
    cei_warn(pads->warnings,
             "the device '%s' is ignored, because no gamepad mapping has its GUID, '%s'",
             name ? name : "", digits);
}

static void open_new_pads(cei_sdl_pads *pads) {
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        open_pad pad = {.id = SDL_JoystickGetDeviceInstanceID(index)};
        if (find_pad(pads, pad.id)) continue;
        if (!SDL_IsGameController(index)) {
            log_unmapped(pads, index);
            continue;
        }
        const uint32_t model = model_of(SDL_JoystickGetDeviceGUID(index));
        if (!has_memory(pads, CE_RESERVE(pads->allocator, &pads->open, pads->open.count + 1)))
            return;
        pad.controller = SDL_GameControllerOpen(index);
        if (!pad.controller) {
            const char *name = SDL_GameControllerNameForIndex(index);
            cei_warn(pads->warnings, "the gamepad '%s' does not open: %s", name ? name : "",
                     SDL_GetError());
            continue;
        }
        post(pads, &pad,
             (waiting_event){.event = {.type = CE_EVENT_PAD_PLUG, .down = true, .model = model}});
        post_info(pads, &pad);
        pads->open.items[pads->open.count++] = pad;
    }
}

static void close_lost_pads(cei_sdl_pads *pads) {
    for (size_t i = pads->open.count; i-- > 0;) {
        open_pad *pad = &pads->open.items[i];
        if (SDL_GameControllerGetAttached(pad->controller)) continue;
        post(pads, pad, (waiting_event){.event.type = CE_EVENT_PAD_PLUG});
        SDL_GameControllerClose(pad->controller);
        *pad = pads->open.items[--pads->open.count];
    }
}

/* Which side of the places where event.h has it go down and up. */
static int zone_of(float value) {
    const int zone = (fabsf(value) > 0.4f) + (fabsf(value) >= 0.5f);
    return value < 0 ? -zone : zone;
}

static void post_move(cei_sdl_pads *pads, open_pad *pad, int axis, Sint16 raw) {
    const float value = fmaxf((float)raw / SDL_JOYSTICK_AXIS_MAX, -1);
    waiting_event news = {.event.type = CE_EVENT_PAD_AXIS,
                          .is_passing = zone_of(value) == zone_of(pad->axes[axis])};
    pad->axes[axis] = value;
    if (axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        news.event.axis =
            axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? CE_AXIS_LEFT_TRIGGER : CE_AXIS_RIGHT_TRIGGER;
        news.event.value.x = value;
    } else {
        const int x = axis - axis % 2;
        news.event.axis = x == SDL_CONTROLLER_AXIS_LEFTX ? CE_AXIS_LEFT_STICK : CE_AXIS_RIGHT_STICK;
        news.event.value = (ce_vec2){pad->axes[x], pad->axes[x + 1]};
    }
    post(pads, pad, news);
}

static void translate(cei_sdl_pads *pads, const SDL_Event *event) {
    const bool is_move = event->type == SDL_CONTROLLERAXISMOTION;
    open_pad *pad = find_pad(pads, is_move ? event->caxis.which : event->cbutton.which);
    if (!pad) return;
    if (is_move && event->caxis.axis < SDL_CONTROLLER_AXIS_MAX)
        post_move(pads, pad, event->caxis.axis, event->caxis.value);
    if (is_move || event->cbutton.button >= sizeof buttons || !buttons[event->cbutton.button])
        return;
    post(pads, pad,
         (waiting_event){.event = {.type = CE_EVENT_PAD,
                                   .pad = buttons[event->cbutton.button],
                                   .down = event->cbutton.state}});
}

static int SDLCALL watch(void *self, SDL_Event *event) {
    cei_sdl_pads *pads = self;
    if (event->type == SDL_JOYDEVICEADDED) pads->must_search = true;
    if (event->type >= SDL_CONTROLLERAXISMOTION && event->type <= SDL_CONTROLLERBUTTONUP &&
        has_memory(pads, CE_RESERVE(pads->allocator, &pads->fresh, pads->fresh.count + 1)))
        pads->fresh.items[pads->fresh.count++] = *event;
    return 1;
}

static void read_pads(cei_sdl_pads *pads) {
    SDL_GameControllerUpdate();
    /* First, because SDL makes up releases for a pad that goes, and those are cancellations. */
    close_lost_pads(pads);
    for (size_t i = 0; i < pads->fresh.count; i++) translate(pads, &pads->fresh.items[i]);
    pads->fresh.count = 0;
    for (size_t i = 0; i < pads->open.count; i++) {
        open_pad *pad = &pads->open.items[i];
        if (battery_of(pad) != pad->battery) post_info(pads, pad);
    }
    const bool must_search = pads->must_search;
    pads->must_search = false;
    if (must_search) open_new_pads(pads);
    if (pads->empties_queue) SDL_FlushEvents(SDL_JOYAXISMOTION, SDL_FINGERDOWN - 1);
}

/* A window stops only its own rumble. */
static void run_motors(cei_sdl_pads *pads, const rumble_order *order) {
    open_pad *pad = find_pad(pads, order->id);
    const bool stops = !order->heavy && !order->light;
    if (!pad || (stops && !pad->rumbled_last)) return;
    for (const cei_sdl_pads *window = every_window; window; window = window->next) {
        open_pad *same = find_pad(window, order->id);
        if (same) same->rumbled_last = false;
    }
    SDL_GameControllerRumble(pad->controller, order->heavy, order->light, order->milliseconds);
    pad->rumbled_last = !stops;
}

/* Returns false if it is time to quit. */
static bool take_turn(cei_sdl_pads *pads, int64_t *pause_ns) {
    rumble_order orders[CE_PLAYER_LIMIT];
    ce_mutex_lock(&pads->mutex);
    if (!pads->quitting && !pads->order_count)
        ce_condition_wait(&pads->wakes, &pads->mutex, *pause_ns);
    const bool quitting = pads->quitting;
    const size_t count = pads->order_count;
    memcpy(orders, pads->orders, sizeof orders);
    pads->order_count = 0;
    ce_mutex_unlock(&pads->mutex);
    if (quitting) return false;

    SDL_LockJoysticks();
    read_pads(pads);
    for (size_t i = 0; i < count; i++) run_motors(pads, &orders[i]);
    *pause_ns = pads->open.count ? READ_INTERVAL_NS : SEARCH_INTERVAL_NS;
    SDL_UnlockJoysticks();
    return true;
}

static void run(void *self) {
    for (int64_t pause_ns = 0; take_turn(self, &pause_ns);) continue;
    SDL_TLSCleanup();
}

/* The player's environment, and a host, may choose otherwise. */
static void set_hints(void) {
    static const char *const hints[][2] = {
        {SDL_HINT_NO_SIGNAL_HANDLERS, "1"},
        {SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1"}, /* SDL knows nothing of our window. */
        {SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0"}, /* South is south on Nintendo's too. */
        {SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, "1"},       /* Over Bluetooth. */
        {SDL_HINT_JOYSTICK_HIDAPI_PS5_RUMBLE, "1"}};
    for (size_t i = 0; i < CE_COUNT_OF(hints); i++)
        SDL_SetHintWithPriority(hints[i][0], hints[i][1], SDL_HINT_DEFAULT);
}

ce_result cei_sdl_pads_start(const ce_allocator *allocator, cei_warnings *warnings,
                             cei_sdl_pads **pads) {
    *pads = NULL;
    cei_sdl_pads *made = ce_allocate(allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    made->allocator = allocator;
    made->warnings = warnings;
    made->empties_queue = !SDL_WasInit(SDL_INIT_JOYSTICK);
    set_hints();
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        cei_warn(warnings, "gamepads do not work: %s", SDL_GetError());
        ce_free(allocator, made);
        return CE_OK;
    }
    *pads = made;
    ce_mutex_init(&made->mutex);
    ce_condition_init(&made->wakes);
    SDL_LockJoysticks();
    made->next = every_window;
    every_window = made;
    SDL_AddEventWatch(watch, made);
    open_new_pads(made); /* Now, so that the first update sees them. */
    SDL_UnlockJoysticks();
    CE_TRY(ce_thread_start(&made->thread, "ce gamepads", run, made));
    made->has_thread = true;
    return CE_OK;
}

void cei_sdl_pads_stop(cei_sdl_pads *pads) {
    if (!pads) return;
    ce_mutex_lock(&pads->mutex);
    pads->quitting = true;
    ce_condition_broadcast(&pads->wakes);
    ce_mutex_unlock(&pads->mutex);
    if (pads->has_thread) ce_thread_join(&pads->thread);
    SDL_DelEventWatch(watch, pads);
    SDL_LockJoysticks();
    for (size_t i = 0; i < pads->open.count; i++) {
        run_motors(pads, &(rumble_order){.id = pads->open.items[i].id});
        SDL_GameControllerClose(pads->open.items[i].controller);
    }
    cei_sdl_pads **link = &every_window;
    while (*link && *link != pads) link = &(*link)->next;
    *link = pads->next;
    SDL_UnlockJoysticks();
#ifdef _WIN32
    /* Wine's XInput has a thread that crashes if the library is unloaded, so this never is. */
    (void)SDL_LoadObject("XInput1_4.dll");
#endif
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    ce_free(pads->allocator, pads->fresh.items);
    ce_free(pads->allocator, pads->open.items);
    ce_free(pads->allocator, pads->waiting.items);
    ce_condition_deinit(&pads->wakes);
    ce_mutex_deinit(&pads->mutex);
    ce_free(pads->allocator, pads);
}

ce_result cei_sdl_pads_poll(cei_sdl_pads *pads, ce_event_sink sink) {
    if (!pads) return CE_OK;
    ce_mutex_lock(&pads->mutex);
    for (size_t i = 0; i < pads->waiting.count; i++) {
        waiting_event *news = &pads->waiting.items[i];
        news->event.text = news->name;
        sink.push(sink.self, &news->event);
    }
    pads->waiting.count = 0;
    const bool lacks_memory = pads->lacks_memory;
    ce_mutex_unlock(&pads->mutex);
    return lacks_memory ? ce_fail(CE_ERROR_MEMORY, "there is no memory for the gamepads") : CE_OK;
}

void cei_sdl_pads_rumble(cei_sdl_pads *pads, uint32_t device, float heavy, float light,
                         int64_t duration_ns) {
    if (!pads) return;
    /* SDL takes no time to mean for ever, so this rounds up. */
    const rumble_order order = {(SDL_JoystickID)device, (Uint16)lroundf(heavy * UINT16_MAX),
                                (Uint16)lroundf(light * UINT16_MAX),
                                (Uint32)(duration_ns / CE_MILLISECOND + 1)};
    ce_mutex_lock(&pads->mutex);
    size_t index = 0;
    while (index < pads->order_count && pads->orders[index].id != order.id) index++;
    if (index < CE_PLAYER_LIMIT) {
        pads->orders[index] = order;
        if (index == pads->order_count) pads->order_count++;
    }
    ce_condition_broadcast(&pads->wakes);
    ce_mutex_unlock(&pads->mutex);
}

static bool is_for_this_system(const char *line) {
    const char *field = strstr(line, ",platform:");
    const char *system = SDL_GetPlatform();
    return !field || strncmp(field + strlen(",platform:"), system, strlen(system)) == 0;
}

/* SDL's own reader of such files passes over a line that names no system. */
ce_result cei_sdl_pads_add_mappings(cei_sdl_pads *pads, const char *lines) {
    if (!pads) return CE_OK;
    char *copy = ce_copy_string(pads->allocator, lines);
    if (!copy) return CE_ERROR_MEMORY;
    ce_result result = CE_OK;
    SDL_LockJoysticks();
    for (char *line = copy, *end; result == CE_OK && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        if (is_for_this_system(line) && SDL_GameControllerAddMapping(line) < 0)
            result = ce_fail(CE_ERROR_FORMAT, "SDL refused a gamepad mapping: %s", SDL_GetError());
    }
    pads->must_search = true;
    SDL_UnlockJoysticks();
    ce_free(pads->allocator, copy);
    return result;
}
