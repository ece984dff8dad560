/* What is on its way between platform and simulation: events, and the clipboard's text. */
#ifndef CEI_INPUT_BACKLOG_H
#define CEI_INPUT_BACKLOG_H

#include <ce/adapter/platform.h>
#include <ce/file.h>
#include <ce/thread.h>

#include "base/error.h"
#include "input/devices.h"
#include "input/events.h"

enum {
    /* From here on platform stops polling, and the window system holds the events. */
    CEI_BACKLOG_FULL = 4096,
    /* A source that pushes on regardless fails the run here. */
    CEI_BACKLOG_LIMIT = 1 << 20
};

typedef CE_ARRAY(char) cei_event_texts;

typedef struct cei_backlog {
    const ce_allocator *allocator;
    ce_mutex mutex;
    cei_events waiting;
    cei_event_texts waiting_texts; /* Those of the events that have one, in a row. */
    cei_events taken;              /* These three are the simulation owner's. */
    cei_event_texts taken_texts;
    cei_mail mail;
    ce_bytes clipboard; /* Platform's, for a display that has none. */
    cei_error failure;
    cei_devices devices;
    float pointer_scale; /* From the display's logical pixels to the game's. */
    bool has_pointer;
    ce_vec2 pointer;       /* As the source last sent it. */
    bool source_unfocused; /* The same. */
    bool under_box;        /* A message box is open. */
    bool box_took_focus;   /* The game has been told meanwhile that the window lost the keyboard. */
} cei_backlog;

/* `backlog` is zeroed, and borrows `allocator`. Deinitialise it even if this fails. */
ce_result cei_backlog_init(cei_backlog *backlog, const ce_allocator *allocator);
void cei_backlog_deinit(cei_backlog *backlog);

ce_event_sink cei_backlog_sink(cei_backlog *backlog);

/* As ce_input_inject(), where pads may take `pad_limit` player slots. Unlike with the sink, a
 * failure is the caller's and not the run's. */
ce_result cei_backlog_inject(cei_backlog *backlog, const ce_event *event, size_t pad_limit);

/* As cei_devices_find_finger(). */
bool cei_backlog_find_finger(cei_backlog *backlog, uint32_t finger, ce_vec2 *position);

/* Applies to the pointer's last position too, which is sent again. */
void cei_backlog_scale_pointer(cei_backlog *backlog, float scale);

/* What is done on a pad under a message box is not meant for the game, whether or not the system
 * has taken the keyboard from the window. So until the box closes, the game hears that it has. */
void cei_backlog_set_under_box(cei_backlog *backlog, bool under_box);

bool cei_backlog_is_full(cei_backlog *backlog);

/* Replaces `taken` with all that waits. Fails if an event could not be kept. */
ce_result cei_backlog_take(cei_backlog *backlog);

#endif
