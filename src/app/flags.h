/* Reading a command line against a list of flags. */
#ifndef CEI_APP_FLAGS_H
#define CEI_APP_FLAGS_H

#include <ce/app.h>

enum {
    CEI_GAME_FLAG_LIMIT = 64,
    CEI_FLAG_LIMIT = CEI_GAME_FLAG_LIMIT + 32
};

typedef struct cei_flag {
    ce_flag flag;
    const char *value_name; /* For the help. NULL goes by the type. */
    const char *value;      /* As it was given, and empty for a toggle. NULL if it was not. */
    bool recorded;
} cei_flag;

typedef struct cei_flags {
    cei_flag items[CEI_FLAG_LIMIT];
    size_t count;
} cei_flags;

/* The flag called by the first `length` bytes of `name`, or NULL. */
cei_flag *cei_flags_find(cei_flags *flags, const char *name, size_t length);

ce_result cei_flags_parse(cei_flags *flags, int argc, char **argv);

/* Gives the flag a value, which it borrows. A toggle ignores that. */
ce_result cei_flag_set(cei_flag *item, const char *text);

ce_result cei_flags_check_required(const cei_flags *flags);

/* common_flags.c. As ce_app_parse() with --headless given, and with the flag --accept. */
ce_result cei_app_parse_for_test(int argc, char **argv, ce_app_desc *app, bool *accept);

/* recorded_flags.c. Hands the flags that are `recorded` to the context, or in a replay gives them
 * the recording's values, unless the command line has others. */
ce_result cei_flags_record_or_replay(cei_flags *flags, ce_context_desc *context);

typedef struct cei_program_name {
    char text[256];
} cei_program_name;

/* argv[0] without its folder or ".exe". */
cei_program_name cei_name_program(const char *program);

#endif
