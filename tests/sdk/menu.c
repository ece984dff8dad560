/* The least that a game with a module is. It fails unless its menu opens. */
#include <ce/ce.h>
#include <ce/ui.h>

static ce_ui *menus;

static ce_result describe(void *self, ce_ui *ui) {
    (void)self;
    ce_ui_begin_panel(ui, "only", NULL);
    ce_ui_button(ui, "Play");
    return CE_OK;
}

static ce_result start(void *self, ce_context *context) {
    (void)self;
    return ce_ui_create(context, &menus);
}

static ce_result update(void *self, ce_tick *tick) {
    CE_TRY(ce_ui_update(menus, tick, describe, self));
    return ce_ui_is_open(menus) ? CE_OK : ce_fail(CE_ERROR_FAILED, "the menu is not open");
}

static ce_result finish(void *self, ce_context *context) {
    (void)self;
    (void)context;
    ce_ui_destroy(menus);
    return CE_OK;
}

int main(int argc, char **argv) {
    const ce_game_vtable hooks = {
        .init_simulation = start, .update = update, .deinit_simulation = finish};
    return ce_main(argc, argv, NULL, &hooks, NULL);
}
