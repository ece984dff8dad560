#ifndef TEST_SUPPORT_RIG_ADAPTERS_H
#define TEST_SUPPORT_RIG_ADAPTERS_H

#include <ce/context.h>

/* Adapters that tell the rig of each call, and then hand it on to the rig's real ones. */
ce_adapters rig_watch_adapters(void);

#endif
