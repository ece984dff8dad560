/* Gamepads, through SDL's controller subsystem and nothing else of SDL. Platform makes the calls.
 */
#ifndef CEI_BACKEND_SDL_PADS_H
#define CEI_BACKEND_SDL_PADS_H

#include <ce/adapter/platform.h>
#include <ce/log.h>

#include "base/warnings.h"

typedef struct cei_sdl_pads cei_sdl_pads;

/* Borrows `allocator` and `warnings`. If SDL does not start it logs that and gives NULL, for which
 * the other calls do nothing. Stop it even if this fails. */
ce_result cei_sdl_pads_start(const ce_allocator *allocator, cei_warnings *warnings,
                             cei_sdl_pads **pads);
void cei_sdl_pads_stop(cei_sdl_pads *pads);

/* Sends what has happened since the last call. It never waits for a device. */
ce_result cei_sdl_pads_poll(cei_sdl_pads *pads, ce_event_sink sink);

/* As in ce_input_source_vtable. */
ce_result cei_sdl_pads_add_mappings(cei_sdl_pads *pads, const char *lines);
void cei_sdl_pads_rumble(cei_sdl_pads *pads, uint32_t device, float heavy, float light,
                         int64_t duration_ns);

#endif
