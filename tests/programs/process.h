/* Child processes with captured output. None outlives the run of the tests. Under Wine, a program
 * that has no .exe is one of the host's, and lines end as they do there. */
#ifndef TEST_PROGRAMS_PROCESS_H
#define TEST_PROGRAMS_PROCESS_H

#include <ce/file.h>

/* A list of strings that ends with NULL. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct command {
    const char *const *arguments;
    const char *const *environment; /* "NAME=value" sets, and "NAME" removes. May be NULL. */
    const char *folder;             /* The working directory. NULL is the test's. */
} command;

typedef struct process {
    int id; /* Zero once it has been waited for. */
    int number;
} process;

typedef struct outcome {
    int exit_code; /* Or 128 and the signal that ended it. */
    char output[4096], errors[4096];
} outcome;

process process_start(command what);

/* What it has printed so far. */
outcome process_peek(const process *child);

/* The file that holds all of its output, even after its end. An outcome has only the start. */
ce_path process_output_path(const process *child);

void process_signal(const process *child, int number);

/* Fails, showing its errors, if the process has ended. */
void process_assert_running(process *child);

/* Waits for the end, and fails if that does not come. */
outcome process_finish(process *child);

/* Ends a process that is still there, as after a failed assertion. */
void process_kill(process *child);

outcome process_run(command what);

/* The process exited with 0 and printed nothing. */
void assert_quiet_success(outcome result);

/* A time so far off that only a fault reaches it, even on a busy machine. */
double deadline_start(void);

/* Rests between two polls. Past the deadline it fails, naming what was `awaited`. */
void deadline_rest(double deadline, const char *awaited);

#endif
