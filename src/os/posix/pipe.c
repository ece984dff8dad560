#include "os/pipe.h"

#include <ce/clock.h>

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

bool cei_pipe_open(int ends[2]) {
    if (pipe(ends) != 0) return false;
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    return true;
}

void cei_pipe_close(int end) {
    close(end);
}

ptrdiff_t cei_pipe_read(int end, void *data, size_t size, int64_t timeout_ns) {
    const int64_t deadline = ce_time_now() + timeout_ns;
    for (int64_t left = timeout_ns; left > 0; left = deadline - ce_time_now()) {
        struct pollfd watched = {.fd = end, .events = POLLIN};
        if (poll(&watched, 1, (int)(left / CE_MILLISECOND) + 1) <= 0) continue;
        const ssize_t count = read(end, data, size);
        if (count >= 0 || errno != EINTR) return count > 0 ? count : 0;
    }
    return -1;
}

/* The signal goes to the thread that wrote, so it can be held back and taken here. */
ptrdiff_t cei_pipe_write(int end, const void *data, size_t size) {
    sigset_t broken, old, pending;
    sigemptyset(&broken);
    sigaddset(&broken, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken, &old);
    fcntl(end, F_SETFL, O_NONBLOCK);
    const ssize_t count = write(end, data, size);
    const bool is_full = count < 0 && (errno == EAGAIN || errno == EINTR);
    int taken = 0;
    if (sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE)) sigwait(&broken, &taken);
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    return is_full ? 0 : count;
}
