#include "os/signals.h"

#include <ce/base.h>

#include <pthread.h>
#include <signal.h>

static const int watched[] = {SIGINT, SIGTERM};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static int watchers;
static struct sigaction replaced[CE_COUNT_OF(watched)];

static void handle(int number) {
    if (!cei_signals_note()) return;
    signal(number, SIG_DFL);
    raise(number);
}

void cei_signals_watch(void) {
    pthread_mutex_lock(&mutex);
    if (watchers++ == 0) {
        cei_signals_forget();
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
