#include "input/player.h"

ce_context *windowed;
char heard[4096];
ce_view shown_view;

static ce_runtime *runtime;
static ce_result (*game_update)(void *, ce_tick *);

static ce_result update(void *self, ce_tick *tick) {
    seen = tick->input;
    shown_view = tick->view;
    const char *events = events_text(seen, GAME);
    if (*events) snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%s ", events);
    return game_update ? game_update(self, tick) : CE_OK;
}

void window_create(ce_context_desc desc, ce_game_vtable hooks) {
    if (!desc.width) desc.width = 200, desc.height = 100;
    heard[0] = '\0';
    game_update = hooks.update;
    hooks.update = update;
    assert_ok(ce_context_create(&desc, &windowed));
    assert_ok(ce_runtime_create(windowed, NULL, &hooks, NULL, &runtime));
}

void window_begin(void) {
    assert_ok(ce_runtime_begin(runtime));
}

void window_step(void) {
    const uint64_t updates = ce_runtime_get_status(runtime).updates;
    while (ce_runtime_is_running(runtime) && ce_runtime_get_status(runtime).updates == updates)
        assert_ok(ce_runtime_step(runtime));
}

void window_end(void) {
    assert_ok(ce_runtime_end(runtime));
    assert_ok(ce_runtime_destroy(runtime));
    assert_ok(ce_context_destroy(windowed));
}
