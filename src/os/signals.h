/* SIGINT and SIGTERM as requests to stop. Signals belong to the process, so watchers share them:
 * the first installs the handlers, and the last puts the old ones back. */
#ifndef CEI_OS_SIGNALS_H
#define CEI_OS_SIGNALS_H

#include <stdbool.h>

void cei_signals_watch(void);
void cei_signals_unwatch(void);

/* Whether one came since the first watcher began. */
bool cei_signals_received(void);

#endif
