/* Under Wine, the host's shell starts every program. CreateProcess() could neither wait for one of
 * the host's, such as xdotool, nor pass variables to the graphics driver of one for Windows. */
#include "programs/child.h"

#include "support/test.h"
#include "support/windows/environment.h"

#include <windows.h>

enum {
    MOST_WORDS = 100
};

/* Its arguments are what the names of the child's files start with, the working directory, and what
 * env is given. The exit code is written last. */
static const char script[] = "exec >\"${0}output\" 2>\"${0}errors\" </dev/null; cd \"$1\"; shift;"
                             "env -u WINELOADERNOEXEC \"$@\" & echo $! >\"${0}id\"; wait $! "
                             "2>/dev/null; echo $? >\"${0}code\"";

typedef struct words {
    char *items[MOST_WORDS + 1];
    size_t count, used;
    char text[1 << 15];
} words;

static void add(words *to, const char *word) {
    const size_t size = strlen(word) + 1;
    assert_true(to->count < MOST_WORDS && size <= sizeof to->text - to->used);
    to->items[to->count++] = memcpy(to->text + to->used, word, size);
    to->used += size;
}

/* Wine's drive Z: is the host's root. */
static void add_for_host(words *to, const char *word) {
    add(to, word);
    char *drive = strstr(to->items[to->count - 1], "Z:");
    if (!drive) return;
    memmove(drive, drive + 2, strlen(drive + 2) + 1);
    while ((drive = strchr(drive, '\\'))) *drive = '/';
}

static void spawn(const char *const *arguments, bool waits) {
    typedef LONG WINAPI spawner(const char *const *, int);
    spawner *spawn_on_host = (spawner *)(void (*)(void))GetProcAddress(
        GetModuleHandleW(L"ntdll.dll"), "__wine_unix_spawnvp");
    if (!spawn_on_host) fail_msg("the tests that start programs need Wine");
    assert_true(spawn_on_host(arguments, waits) >= 0);
}

/* A Windows program needs no display, but Wine does. */
static void add_environment(words *to, const char *const *entries, bool is_for_windows) {
    for (const char *const *entry = entries; entry && *entry; entry++) {
        if (strchr(*entry, '=') || (is_for_windows && strcmp(*entry, "DISPLAY") == 0)) continue;
        add(to, "-u");
        add(to, *entry);
    }
    for (const char *const *entry = entries; entry && *entry; entry++) {
        if (strchr(*entry, '=')) add_for_host(to, *entry);
    }
}

/* False until the shell has written all of it. */
static bool read_number(const process *child, const char *name, int *number) {
    FILE *file = fopen(child_file(child, name).text, "rb");
    if (!file) return false;
    char line[16] = "";
    const bool is_whole = fgets(line, sizeof line, file) && strchr(line, '\n');
    fclose(file);
    *number = (int)strtol(line, NULL, 10);
    return is_whole;
}

void child_start(command what, process *child) {
    ce_path program, folder;
    snprintf(program.text, sizeof program.text, "%s%s", what.arguments[0],
             strstr(what.arguments[0], ".exe") ? "" : ".exe");
    const bool is_for_windows = ce_file_get_stamp(program.text) != 0;
    assert_ok(ce_path_absolute(what.folder ? what.folder : ".", &folder));

    words all = {0};
    add(&all, "/bin/sh");
    add(&all, "-c");
    add(&all, script);
    add_for_host(&all, child_file(child, "").text);
    add_for_host(&all, folder.text);
    add_environment(&all, test_environment_changes(), is_for_windows);
    add(&all, "env");
    add_environment(&all, what.environment, is_for_windows);
    if (is_for_windows) add(&all, "wine");
    add_for_host(&all, is_for_windows ? program.text : what.arguments[0]);
    for (const char *const *word = what.arguments + 1; *word; word++)
        (is_for_windows ? add : add_for_host)(&all, *word);
    spawn((const char *const *)all.items, false);
    for (const double deadline = deadline_start(); !read_number(child, "id", &child->id);)
        deadline_rest(deadline, "the host's shell");
}

bool child_has_ended(const process *child, int *exit_code) {
    return read_number(child, "code", exit_code);
}

void process_signal(const process *child, int number) {
    assert_true(child->id > 0);
    char line[64];
    snprintf(line, sizeof line, "kill -%d %d", number, child->id);
    spawn(WORDS("/bin/sh", "-c", line), true);
}
