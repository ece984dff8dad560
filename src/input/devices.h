/* What the devices will be like once every event so far has been played. With it, an injected event
 * that would have no effect can be refused at once. All of it is pure. */
#ifndef CEI_INPUT_DEVICES_H
#define CEI_INPUT_DEVICES_H

#include <ce/input.h>

/* All zero at the start. */
typedef struct cei_devices {
    uint32_t pads[CE_PLAYER_LIMIT]; /* The numbers of those that are plugged in. */
    uint32_t fingers[CE_FINGER_LIMIT];
    ce_vec2 finger_positions[CE_FINGER_LIMIT]; /* As they were sent. */
    size_t pad_count, finger_count;
    bool unfocused;
} cei_devices;

/* Takes in an event that cei_event_accept() has passed. */
void cei_devices_follow(cei_devices *devices, const ce_event *event);

/* Fails, with the cause, if no update would see such an event. `sent` is the event before
 * cei_event_accept(), and `pad_limit` is how many player slots pads may take. */
ce_result cei_devices_check(const cei_devices *devices, const ce_event *sent, size_t pad_limit);

/* Whether the event is from a pad that is not plugged in, and does not plug it in or out. */
bool cei_devices_lack_pad(const cei_devices *devices, const ce_event *event);

/* Returns whether the finger is down. If so it sets `position`. */
bool cei_devices_find_finger(const cei_devices *devices, uint32_t finger, ce_vec2 *position);

#endif
