#include "app/flags.h"

#include "base/error.h"
#include "base/log.h"
#include "os/console.h"

static int report(const char *name, const cei_error *error, bool has_player) {
    if (error->result == CE_OK || error->result == CE_HELP_SHOWN) return 0;
    cei_console_attach();
    cei_print_error("%s: %s\n", name, error->message);
    if (has_player) cei_console_alert(name, error->message);
    return error->result == CE_ERROR_USAGE ? 2 : 1;
}

int ce_app_report(const char *program, ce_result result) {
    cei_error error;
    cei_error_capture(&error, result);
    return report(cei_name_program(program).text, &error, true);
}

int ce_main(int argc, char **argv, const ce_app_desc *app, const ce_game_vtable *hooks,
            void *game) {
    if (argv) cei_arguments_to_utf8(argc, argv);
    const cei_program_name name = cei_name_program(argc > 0 && argv ? argv[0] : NULL);
    ce_app_desc desc = app ? *app : (ce_app_desc){0};
    if (!desc.context.title) desc.context.title = name.text;
    ce_context *context = NULL;
    ce_runtime *runtime = NULL;

    ce_result result = ce_app_parse(argc, argv, &desc);
    if (result == CE_OK) result = ce_context_create(&desc.context, &context);
    if (result == CE_OK) result = ce_runtime_create(context, &desc.runtime, hooks, game, &runtime);
    if (result == CE_OK) result = ce_runtime_run(runtime);
    cei_error error;
    cei_error_capture(&error, result);

    /* A message box must not be left behind a fullscreen window that no longer answers. */
    ce_runtime_destroy(runtime);
    ce_context_destroy(context);
    return report(name.text, &error, desc.context.backend == CE_BACKEND_WINDOW);
}
