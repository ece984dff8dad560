#include "os/signals.h"

#include <ce/clock.h>

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

/* A second signal ends a process whose hook is stuck. One that follows at once is the same request:
 * timeout(1) and service managers send theirs to both the process and its group. */
#define PATIENCE_NS (2 * CE_SECOND)

static const int watched[] = {SIGINT, SIGTERM};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static int watchers;
static struct sigaction replaced[CE_COUNT_OF(watched)];
static atomic_llong first_signal_ns;

static void handle(int number) {
    const long long now = ce_time_now();
    long long first = 0;
    if (atomic_compare_exchange_strong(&first_signal_ns, &first, now)) return;
    if (now - first < PATIENCE_NS) return;
    signal(number, SIG_DFL);
    raise(number);
}

void cei_signals_watch(void) {
    pthread_mutex_lock(&mutex);
    if (watchers++ == 0) {
        first_signal_ns = 0;
        struct sigaction action = {.sa_handler = handle, .sa_flags = SA_RESTART};
        sigemptyset(&action.sa_mask);
        for (size_t i = 0; i < CE_COUNT_OF(watched); i++)
            sigaction(watched[i], &action, &replaced[i]);
    }
    pthread_mutex_unlock(&mutex);
}

void cei_signals_unwatch(void) {
    pthread_mutex_lock(&mutex);
    if (--watchers == 0) {
        for (size_t i = 0; i < CE_COUNT_OF(watched); i++) sigaction(watched[i], &replaced[i], NULL);
    }
    pthread_mutex_unlock(&mutex);
}

bool cei_signals_received(void) {
    return first_signal_ns != 0;
}
