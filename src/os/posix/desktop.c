/* The shell finds the desktop's programs. The game's text reaches it only as arguments. */
#include "os/desktop.h"

#include "os/signals.h"

#include <ce/clock.h>

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
extern char **environ;
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

/* What the shell exits with for a program that it cannot find. */
enum {
    NOT_FOUND = 127
};

/* Returns the script's exit code, or -1 if that is not to be had. */
static int run_script(const char *script, const char *first, const char *second, const char *third,
                      void (*stay_alive)(void)) {
    const char *arguments[] = {"sh", "-c", script, "sh", first, second, third, NULL};
    pid_t child;
    if (posix_spawn(&child, "/bin/sh", NULL, NULL, (char **)arguments, environ) != 0)
        return NOT_FOUND;
    for (;;) {
        int status = 0;
        const pid_t ended = waitpid(child, &status, stay_alive ? WNOHANG : 0);
        if (ended == child) return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
        if (ended < 0 && errno != EINTR) return -1;
        if (!stay_alive) continue;
        if (cei_signals_received()) kill(child, SIGKILL);
        stay_alive();
        ce_time_sleep(10 * CE_MILLISECOND);
    }
}

/* The opener may last as long as the browser, so the shell leaves it behind. */
ce_result cei_open_url(const char *url) {
    static const char script[] = "command -v " OPENER " >/dev/null || exit 127\n" OPENER
                                 " \"$1\" </dev/null >/dev/null 2>&1 &";
    if (run_script(script, url, NULL, NULL, NULL) != NOT_FOUND) return CE_OK;
    return ce_fail(CE_ERROR_IO, "cannot open '%.200s': " OPENER " is not installed", url);
}

/* xmessage would take text that starts with a dash for an option, and so gets a space first. */
ce_result cei_show_message(const char *title, const char *text, bool is_question,
                           void (*stay_alive)(void), bool *accepted) {
    static const char script[] =
        "exec </dev/null >/dev/null 2>&1\n"
        "command -v zenity && exec zenity \"--$3\" --no-markup \"--title=$1\" \"--text=$2\"\n"
        "buttons=OK:0; [ \"$3\" = question ] && buttons=Yes:0,No:1\n"
        "exec xmessage -center -title \"$1\" -buttons $buttons \" $2\"";
    const int code = run_script(script, title, text, is_question ? "question" : "info", stay_alive);
    *accepted = code == 0;
    if (code != NOT_FOUND) return CE_OK;
    return ce_fail(CE_ERROR_NOT_FOUND, "neither zenity nor xmessage is installed");
}
