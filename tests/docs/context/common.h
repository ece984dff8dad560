/* What a fragment on any page may take for granted. Nothing here is linked. */
#include <ce/ce.h>

extern ce_context *context;
extern ce_tick *tick;
extern ce_frame_writer *frame;
extern ce_pass *pass;
