/** @file
 * A whole program: parsing the command line, running the game and choosing the exit code. Call
 * these on the main thread only. */
#ifndef CE_APP_H
#define CE_APP_H

#include <ce/context.h>
#include <ce/file.h>
#include <ce/runtime.h>

CE_EXTERN_C_BEGIN

/** A command-line flag or argument that the game defines. Set one of `toggle`, `integer`, `number`,
 * `text` and `path`. That variable is written only if the command line gives a value. */
typedef struct ce_flag {
    /** A name such as "--level" is a flag. A name with no dash, such as "MAP", is a positional
     * argument. Positional arguments are filled in order. */
    const char *name;
    const char *help;
    bool *toggle; /**< For a flag that takes no value. */
    int64_t *integer;
    double *number;
    const char **text; /**< Receives a pointer into argv. */
    ce_path *path;     /**< Receives an absolute path, resolved against the working directory. */
    /** The allowed range of `integer` or `number`. If both are zero, any value is allowed. */
    double min, max;
    bool required;
} ce_flag;

/** A game's default settings, which the command line overrides. */
typedef struct ce_app_desc {
    ce_context_desc context;
    ce_runtime_desc runtime;
    /** The game's own flags, at most 64. A flag with the name of a common flag replaces that
     * flag. */
    const ce_flag *flags;
    size_t flag_count;
    bool no_common_flags; /**< Accepts only `flags` and --help. */
} ce_app_desc;

/** Parses the command line and applies it to `app`, which then borrows strings from argv. Also
 * makes signals stop the run. For --help, it lists the flags on stderr and returns CE_HELP_SHOWN.
 *
 * A recording stores the game's own flags, except for paths. --replay restores those values, unless
 * the command line gives others. Restored strings stay valid until the next call of this function.
 * The folder that --saves or --headless chooses applies to the whole process.
 *
 * On Windows it also connects stdout and stderr to the console that started the game, unless they
 * are redirected, and replaces the entries of main's own argv with UTF-8. An argv that the program
 * has built itself must already be UTF-8. */
ce_result ce_app_parse(int argc, char **argv, ce_app_desc *app);

/** Returns the exit code for `result`: 0 for CE_OK and CE_HELP_SHOWN, 2 for a wrong command line,
 * and 1 for any other failure. On failure it also prints one line on stderr, with the program's
 * name and then ce_error_message(). Pass argv[0] as `program`. On Windows, if stderr is not
 * connected to anything, it shows a message box and waits until the player closes it. */
int ce_app_report(const char *program, ce_result result);

/** Runs a whole game and returns the exit code. It parses the command line, creates a context and a
 * runtime, runs `game`, and destroys the runtime and the context. `app` may be NULL. In a browser
 * this function does not return: see ce_runtime_run(). */
int ce_main(int argc, char **argv, const ce_app_desc *app, const ce_game_vtable *hooks, void *game);

CE_EXTERN_C_END

#endif
