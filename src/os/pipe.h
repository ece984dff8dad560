/* Pipes to other programs, on which no call blocks for longer than it is told. Not on Windows. */
#ifndef CEI_OS_PIPE_H
#define CEI_OS_PIPE_H

#include <ce/base.h>

/* The end to read comes first. */
bool cei_pipe_open(int ends[2]);
void cei_pipe_close(int end);

/* Returns how many bytes it read: zero at the end, and -1 if none came in time. */
ptrdiff_t cei_pipe_read(int end, void *data, size_t size, int64_t timeout_ns);

/* Returns how many bytes there was room for, or -1 if the reader has gone. It raises no SIGPIPE. */
ptrdiff_t cei_pipe_write(int end, const void *data, size_t size);

#endif
