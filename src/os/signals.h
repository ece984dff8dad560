/* The system's requests to stop: SIGINT, SIGTERM and SIGHUP, or on Windows Ctrl+C, Ctrl+Break, the
 * console's closing and the session's end. They belong to the process, so watchers share them: the
 * first installs the handlers, and the last puts the old ones back. */
#ifndef CEI_OS_SIGNALS_H
#define CEI_OS_SIGNALS_H

#include <stdbool.h>

void cei_signals_watch(void);
void cei_signals_unwatch(void);

/* Whether one came since the first watcher began. */
bool cei_signals_received(void);

/* For the handlers. Notes a request, and returns whether it should end the process at once. */
bool cei_signals_note(void);
void cei_signals_forget(void);

#endif
