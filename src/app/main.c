#include "app/flags.h"

#include "base/error.h"

#include <stdio.h>

int ce_app_report(const char *program, ce_result result) {
    if (result == CE_OK || result == CE_HELP_SHOWN) return 0;
    cei_error error;
    cei_error_capture(&error, result);
    fprintf(stderr, "%s: %s\n", cei_program_name(program), error.message);
    return result == CE_ERROR_USAGE ? 2 : 1;
}

int ce_main(int argc, char **argv, const ce_app_desc *app, const ce_game_vtable *hooks,
            void *game) {
    const char *program = argc > 0 && argv ? argv[0] : NULL;
    ce_app_desc desc = app ? *app : (ce_app_desc){0};
    if (!desc.context.title) desc.context.title = cei_program_name(program);
    ce_context *context = NULL;
    ce_runtime *runtime = NULL;

    ce_result result = ce_app_parse(argc, argv, &desc);
    if (result == CE_OK) result = ce_context_create(&desc.context, &context);
    if (result == CE_OK) result = ce_runtime_create(context, &desc.runtime, hooks, game, &runtime);
    if (result == CE_OK) result = ce_runtime_run(runtime);
    const int exit_code = ce_app_report(program, result);

    ce_runtime_destroy(runtime);
    ce_context_destroy(context);
    return exit_code;
}
