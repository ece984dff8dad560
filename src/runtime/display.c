#include "runtime/runtime.h"

#include "os/signals.h"
#include "platform/view.h"

#include <math.h>

static float game_scale(const cei_platform *platform) {
    return platform->content_scale > 0 ? platform->content_scale : platform->display_scale;
}

static void take_state(ce_runtime *runtime, const ce_display_state *state) {
    cei_platform *platform = &runtime->platform;
    platform->display_scale = cei_display_scale(state);
    const float scale = game_scale(platform);
    cei_backlog_scale_pointer(&runtime->context->backlog, platform->display_scale / scale);

    const ce_view view = cei_view_from_display(state, scale, &runtime->shared.view);
    platform->outdated |= !cei_view_equal(&view, &runtime->shared.view);
    ce_mutex_lock(&runtime->mutex);
    runtime->shared.view = view;
    runtime->shared.period_ns = cei_display_period(state);
    ce_mutex_unlock(&runtime->mutex);
}

static ce_result poll_input(ce_runtime *runtime) {
    const ce_input_source *input = &runtime->context->adapters.input;
    return input->vtable && input->vtable->poll ? input->vtable->poll(input->self) : CE_OK;
}

/* A turn of the loop, but for what would call the display. */
static bool refresh(void *self, const ce_display_state *state) {
    ce_runtime *runtime = self;
    cei_platform *platform = &runtime->platform;
    if (!ce_is_owner(runtime->context, CE_OWNER_PLATFORM)) return !runtime->stopping;
    platform->outdated = true;
    cei_display_notice_signals(runtime);
    if (!platform->may_refresh || runtime->stopping || !state) return !runtime->stopping;
    platform->may_refresh = false;
    if (!cei_backlog_is_full(&runtime->context->backlog))
        cei_runtime_check(runtime, CE_PHASE_POLL, poll_input(runtime));
    take_state(runtime, state);
    cei_hub_serve(runtime->context->hub, CE_OWNER_PLATFORM);
    if (!runtime->stopping) cei_services_maintain(runtime);
    if (!runtime->stopping) cei_platform_keep_up(runtime);
    platform->may_refresh = true;
    return !runtime->stopping;
}

static ce_result poll_adapters(ce_runtime *runtime) {
    const ce_adapters *adapters = &runtime->context->adapters;
    ce_display_state state = {0};
    CE_TRY(adapters->display.vtable->poll(adapters->display.self,
                                          (ce_refresh_sink){refresh, runtime}, &state));
    CE_TRY(poll_input(runtime));
    take_state(runtime, &state);
    if (state.close_requested) ce_runtime_request_close(runtime);
    return CE_OK;
}

static int to_side(float pixels) {
    return (int)fminf(fmaxf(roundf(pixels), 1), CE_IMAGE_MAX_SIDE);
}

/* A replay's window takes its size and scale from the recording, and leaves the viewer's screen and
 * pointer alone. Returns what has changed then. */
static unsigned follow_recording(ce_runtime *runtime, ce_window_settings *asked, unsigned changed) {
    ce_mutex_lock(&runtime->mutex);
    const ce_view view = runtime->shared.replayed_view;
    ce_mutex_unlock(&runtime->mutex);
    const bool resized = !cei_view_equal(&view, &runtime->platform.followed_view);
    runtime->platform.followed_view = view;
    asked->content_scale = fminf(fmaxf(view.scale, 0.25f), 16);
    if (asked->cursor >= CE_CURSOR_HIDDEN) asked->cursor = CE_CURSOR_ARROW;
    return (changed & ~(unsigned)(CEI_CHANGED_SIZE | CEI_CHANGED_FULLSCREEN)) |
           (resized ? CEI_CHANGED_SIZE : 0);
}

static ce_result resize(ce_runtime *runtime, const ce_window_settings *asked) {
    const cei_platform *platform = &runtime->platform;
    const ce_display *display = &runtime->context->adapters.display;
    const ce_view *followed = &platform->followed_view;
    if (runtime->context->replay.plays)
        return display->vtable->set_size(display->self, to_side((float)followed->pixel_width),
                                         to_side((float)followed->pixel_height));
    return display->vtable->set_size(display->self,
                                     to_side((float)asked->width * game_scale(platform)),
                                     to_side((float)asked->height * game_scale(platform)));
}

/* The game can do without a setting. If the display is lost, the next poll says so. */
static ce_result bear(ce_runtime *runtime, ce_result result) {
    return ce_report_problem(runtime->context, result);
}

static ce_result apply_settings(ce_runtime *runtime) {
    cei_platform *platform = &runtime->platform;
    const ce_display_vtable *display = runtime->context->adapters.display.vtable;
    void *self = runtime->context->adapters.display.self;
    const ce_surface *surface = &runtime->context->adapters.surface;
    ce_window_settings asked;
    unsigned changed = cei_settings_take(&runtime->context->settings, &asked);
    if (runtime->context->replay.plays) {
        if (!changed) asked = cei_settings_get(&runtime->context->settings);
        changed = follow_recording(runtime, &asked, changed);
    }
    if (!changed) return CE_OK;

    platform->content_scale = asked.content_scale;
    platform->pacer.capped = asked.vsync;
    if ((changed & CEI_CHANGED_TITLE) && display->set_title)
        CE_TRY(bear(runtime, display->set_title(self, asked.title)));
    if ((changed & CEI_CHANGED_FULLSCREEN) && display->set_fullscreen)
        CE_TRY(bear(runtime, display->set_fullscreen(self, asked.fullscreen)));
    if ((changed & CEI_CHANGED_SIZE) && display->set_size)
        CE_TRY(bear(runtime, resize(runtime, &asked)));
    if ((changed & CEI_CHANGED_CURSOR) && display->set_cursor)
        CE_TRY(bear(runtime, display->set_cursor(self, asked.cursor)));
    if ((changed & CEI_CHANGED_VSYNC) && surface->vtable->set_vsync)
        CE_TRY(bear(runtime, surface->vtable->set_vsync(surface->self, asked.vsync)));
    return CE_OK;
}

void cei_display_notice_signals(ce_runtime *runtime) {
    if (runtime->desc.stop_on_signal && !runtime->stopping && cei_signals_received())
        ce_runtime_stop(runtime);
}

/* A display that failed once is not called again. */
static void call(ce_runtime *runtime, ce_phase phase, ce_result (*step)(ce_runtime *)) {
    if (runtime->platform.polling_failed) return;
    cei_error_clear();
    runtime->platform.polling_failed = !cei_runtime_check(runtime, phase, step(runtime));
}

void cei_display_poll(ce_runtime *runtime) {
    cei_display_notice_signals(runtime);
    if (!runtime->platform.renderer_started) return;
    /* A size can't be applied until the display has told its scale. */
    const bool first = runtime->shared.period_ns == 0;
    if (first) call(runtime, CE_PHASE_POLL, poll_adapters);
    call(runtime, CE_PHASE_WINDOW, apply_settings);
    if (first || !cei_backlog_is_full(&runtime->context->backlog))
        call(runtime, CE_PHASE_POLL, poll_adapters);
}
