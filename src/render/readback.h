/* Pixels on their way back from the GPU. A request goes through the queue of uploads, so it sees
 * all that was asked for before it. */
#ifndef CEI_RENDER_READBACK_H
#define CEI_RENDER_READBACK_H

#include <ce/adapter/renderer.h>
#include <ce/target.h>

#include "resource/resources.h"

typedef struct cei_readbacks {
    cei_resources *resources;
    const ce_allocator *allocator;
    ce_mutex mutex; /* Guards the pixels of each. */

    /* Platform's. */
    const ce_renderer *renderer;
    struct cei_readback *waiting; /* That are not ready. */
} cei_readbacks;

/* `readbacks` is zeroed, and borrows the rest. */
void cei_readbacks_init(cei_readbacks *readbacks, cei_resources *resources,
                        const ce_renderer *renderer);
void cei_readbacks_deinit(cei_readbacks *readbacks);

extern const cei_resource_type cei_readback_type;

/* As the public calls, but that a readback which is not ready gives no image. One of the screen
 * that is polled with `await` takes whatever frame is shown. Any thread. */
ce_result cei_readback_create(cei_readbacks *readbacks, ce_texture texture, ce_region region,
                              ce_readback *readback);
ce_result cei_readback_poll(cei_readbacks *readbacks, ce_readback readback, bool await,
                            bool *ready);
ce_result cei_readback_get_image(cei_readbacks *readbacks, ce_readback readback, ce_image *image);

/* The rest are platform's. */

bool cei_readbacks_want_screen(const cei_readbacks *readbacks, uint64_t shown_serial);

/* Begins those that wait for the screen. With a NULL `frame`, those that are awaited fail. */
ce_result cei_readbacks_read_screen(cei_readbacks *readbacks, const ce_frame_view *frame);

/* Finishes those that the GPU has done. */
ce_result cei_readbacks_poll(cei_readbacks *readbacks);

/* Forgets those that wait, once the resources are gone. */
void cei_readbacks_stop(cei_readbacks *readbacks);

/* Draws `frame` off screen, and waits for its pixels. */
ce_result cei_readbacks_capture(cei_readbacks *readbacks, const ce_frame_view *frame,
                                ce_image *image);

#endif
