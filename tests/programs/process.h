/* Child processes with captured output. None outlives the test program. */
#ifndef TEST_PROGRAMS_PROCESS_H
#define TEST_PROGRAMS_PROCESS_H

#include <ce/base.h>

#include <sys/types.h>

/* A list of strings that ends with NULL. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct command {
    const char *const *arguments;
    const char *const *environment; /* "NAME=value" sets, and "NAME" removes. May be NULL. */
    const char *folder;             /* The working directory. NULL is the test's. */
} command;

typedef struct process {
    pid_t id; /* Zero once it has been waited for. */
    int output, errors;
} process;

typedef struct outcome {
    int exit_code; /* Or 128 and the signal that ended it. */
    char output[4096], errors[4096];
} outcome;

process process_start(command what);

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
