/* Events as a source sends them, and as updates are given them. */
#ifndef CEI_INPUT_EVENTS_H
#define CEI_INPUT_EVENTS_H

#include <ce/focus.h>

#include "base/memory.h"

typedef CE_ARRAY(ce_event) cei_events;

/* What each audience hears in one update: the game, and then the focus stack from its bottom. */
typedef struct cei_mail {
    const ce_allocator *allocator;
    cei_events lists[1 + CE_FOCUS_LIMIT];
} cei_mail;

static inline bool cei_event_has_text(ce_event_type type) {
    return type == CE_EVENT_PAD_INFO || type == CE_EVENT_DROP;
}

/* Checks an event from outside, and zeroes the members that its source has no say in. */
ce_result cei_event_accept(ce_event *event);

#endif
