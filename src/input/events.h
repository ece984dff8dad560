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
    cei_events all;              /* What any of them hears. */
    CE_ARRAY(ce_finger) fingers; /* The game's. */
} cei_mail;

static inline bool cei_event_has_text(ce_event_type type) {
    return type == CE_EVENT_PAD_INFO || type == CE_EVENT_DROP || type == CE_EVENT_COMPOSITION;
}

static inline bool cei_event_is_touch(ce_event_type type) {
    return type == CE_EVENT_TOUCH || type == CE_EVENT_TOUCH_MOVE;
}

static inline bool cei_is_control_character(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0);
}

/* Makes a composition valid: its text becomes `text`, mended and cut, and its selection follows. */
void cei_composition_mend(ce_event *event, char text[CE_COMPOSITION_SIZE]);

/* Checks an event from outside, and zeroes the members that its source has no say in. On text
 * it keeps `jumped`, by which the backlog and recordings mark text that comes from no key. */
ce_result cei_event_accept(ce_event *event);

#endif
