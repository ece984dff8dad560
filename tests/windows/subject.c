/* A game of the GUI subsystem, with no manifest, for the tests that need a process of its own. */
#include <windows.h>

#include <ce/ce.h>

#include <stdio.h>

static const char *say, *fail, *save, *running;
static bool close_console;

/* Wine cannot close a console. Windows calls this on a new thread, and then ends the process. */
static DWORD WINAPI act_as_closing_console(void *unused) {
    const LPTHREAD_START_ROUTINE routine = (LPTHREAD_START_ROUTINE)(void (*)(void))GetProcAddress(
        GetModuleHandleW(L"kernelbase.dll"), "CtrlRoutine");
    routine((void *)CTRL_CLOSE_EVENT);
    return TerminateProcess(GetCurrentProcess(), 0);
}

static ce_result update(void *game, ce_tick *tick) {
    if (tick->index != 1) return CE_OK;
    if (say) puts(say);
    if (close_console) CreateThread(NULL, 0, act_as_closing_console, NULL, 0, NULL);
    if (running) CE_TRY(ce_file_write(running, NULL, 0));
    return fail ? ce_fail(CE_ERROR_FAILED, "%s", fail) : CE_OK;
}

/* It takes long enough that a process which is not waited for loses it. */
static ce_result deinit_simulation(void *game, ce_context *context) {
    if (!save) return CE_OK;
    ce_time_sleep(CE_SECOND / 4);
    return ce_file_write(save, "saved", 5);
}

int main(int argc, char **argv) {
    const ce_flag flags[] = {{"--say", .text = &say},
                             {"--fail", .text = &fail},
                             {"--save", .text = &save},
                             {"--running", .text = &running},
                             {"--close-console", .toggle = &close_console}};
    const ce_app_desc app = {
        .context = {.width = 64, .height = 64}, .flags = flags, .flag_count = CE_COUNT_OF(flags)};
    const ce_game_vtable hooks = {.update = update, .deinit_simulation = deinit_simulation};
    return ce_main(argc, argv, &app, &hooks, NULL);
}
