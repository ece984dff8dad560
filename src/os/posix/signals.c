#include "os/signals.h"

#include <ce/base.h>

#include <pthread.h>
#include <signal.h>

/* The last two come from a write to a closed pipe, or past the limit on a file's size. */
static const int watched[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static int watchers;
static struct sigaction replaced[CE_COUNT_OF(watched)];

/* A write that is not ended by its signal fails with an error. Unlike SIG_IGN, a handler that does
 * nothing is not passed on to the programs that the game starts. */
static void handle(int number) {
    if (number == SIGPIPE || number == SIGXFSZ || !cei_signals_note()) return;
    signal(number, SIG_DFL);
    raise(number);
}

void cei_signals_watch(void) {
    pthread_mutex_lock(&mutex);
    if (watchers++ == 0) {
        cei_signals_forget();
        struct sigaction action = {.sa_handler = handle, .sa_flags = SA_RESTART};
        sigemptyset(&action.sa_mask);
        for (size_t i = 0; i < CE_COUNT_OF(watched); i++) {
            sigaction(watched[i], NULL, &replaced[i]);
            /* The others keep what the program, or nohup, has chosen for them. */
            if (watched[i] == SIGINT || watched[i] == SIGTERM || replaced[i].sa_handler == SIG_DFL)
                sigaction(watched[i], &action, NULL);
        }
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
