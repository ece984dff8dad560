/* The life of the menus, and the course of an update. */
#include <ce/context.h>

#include "base/check.h"
#include "modules/ui/events.h"
#include "modules/ui/field.h"
#include "modules/ui/focus.h"
#include "modules/ui/layout.h"
#include "modules/ui/pad_keys.h"
#include "modules/ui/pointer.h"
#include "modules/ui/theme.h"
#include "modules/ui/trail.h"
#include "modules/ui/tree.h"

#include <string.h>

typedef struct describer {
    ce_ui_function function;
    void *self;
} describer;

static ce_result init(ce_ui *ui) {
    const ce_ui_theme theme = ce_ui_theme_default();
    cei_ui_field_init(ui);
    CE_TRY(ce_ui_set_theme(ui, &theme));
    return cei_ui_tree_init(ui);
}

static void destroy_left_over(void *ui) {
    ce_ui_destroy(ui);
}

ce_result ce_ui_create(ce_context *context, ce_ui **ui) {
    CEI_REQUIRE(ui);
    *ui = NULL;
    CEI_REQUIRE(context);
    const ce_allocator *allocator = ce_context_get_allocator(context);
    ce_ui *made = ce_allocate(allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    made->context = context;
    made->allocator = allocator;
    const ce_result result = init(made);
    if (result == CE_OK) {
        ce_cleanup_add(context, &made->cleanup, destroy_left_over, made);
        *ui = made;
    } else {
        ce_ui_destroy(made);
    }
    return result;
}

void ce_ui_destroy(ce_ui *ui) {
    if (!ui) return;
    ui->doomed = true;
    if (ui->updating) return;
    ce_cleanup_remove(&ui->cleanup);
    ce_focus_pop(ui->context, ui->input_focus);
    cei_ui_field_deinit(ui);
    cei_ui_tree_deinit(ui);
    cei_ui_theme_deinit(ui);
    ce_free(ui->allocator, ui);
}

static ce_result build(ce_ui *ui, describer game) {
    cei_ui_drop_focus(ui);
    cei_ui_clear(ui);
    cei_ui_begin_describing(ui);
    const ce_result result = ui->doomed ? CE_OK : game.function(game.self, ui);
    ui->game_failed = ui->tree.failure.result == CE_OK && result != CE_OK;
    cei_ui_check(ui, result);
    return cei_ui_end_describing(ui);
}

/* Builds a tree with no signal, and carries the focus and the scrolling over to it. */
static ce_result settle(ce_ui *ui, describer game) {
    CE_TRY(build(ui, game));
    const bool arrived = cei_ui_follow_panel(ui);
    const bool fresh = arrived && ui->tree.top && !cei_ui_memory_of(ui, ui->tree.top)->kind;
    if (arrived) {
        cei_ui_interrupt(ui);
        cei_ui_stop_repeating(ui);
        cei_ui_release_bar(ui);
    }
    cei_ui_follow_focus(ui);
    if (cei_ui_has_pad_keys(ui)) {
        cei_ui_begin_describing(ui);
        cei_ui_keys_describe(ui);
        CE_TRY(cei_ui_end_describing(ui));
        cei_ui_follow_focus(ui);
    }
    CE_TRY(cei_ui_lay_out(ui));
    if (!fresh) return CE_OK;
    /* Otherwise a panel opens at its top, where its text begins. */
    if (cei_ui_at(ui, ui->tree.top)->sheet.start) cei_ui_reveal(ui, ui->focus.node);
    return ui->focus.field && ui->events.device != CE_DEVICE_PAD ? cei_ui_field_begin(ui, true)
                                                                 : CE_OK;
}

/* Brings all up to date after the player has done one thing. `page` is that of the pad's keyboard
 * before it. */
static ce_result answer(ce_ui *ui, describer game, int page) {
    const bool signalled = ui->tree.signal.node != 0;
    const bool reshaped =
        cei_ui_has_pad_keys(ui) != (ui->tree.echo != 0) || ui->pad_keys.page != page;
    if (signalled) CE_TRY(build(ui, game));
    if (signalled || reshaped) CE_TRY(settle(ui, game));
    return cei_ui_field_follow(ui);
}

static ce_result claim_input(ce_ui *ui) {
    if (ui->tree.top) {
        if (!ui->input_focus.id) CE_TRY(ce_focus_push(ui->context, NULL, &ui->input_focus));
        return ce_focus_set_exclusive(ui->context, ui->input_focus,
                                      ui->focus.activity == CEI_UI_LISTENING || ui->focus.field);
    }
    /* The releases of what is held will go to the next owner. */
    const ce_focus old = ui->input_focus;
    ui->input_focus.id = 0;
    cei_ui_release_bar(ui);
    cei_ui_spend(ui, CE_KEY_NONE);
    return ce_focus_pop(ui->context, old);
}

static ce_result run(ce_ui *ui, const ce_tick *tick, describer game) {
    CE_TRY(ui->tree.failure.result);
    CE_TRY(settle(ui, game));
    CE_TRY(cei_ui_field_follow(ui));
    size_t count = 0;
    const ce_event *events =
        ui->input_focus.id ? ce_focus_events(tick->input, ui->input_focus, &count) : NULL;
    for (size_t i = 0; i < count && ui->tree.top; i++) {
        const int page = ui->pad_keys.page;
        CE_TRY(cei_ui_handle(ui, &events[i]));
        CE_TRY(answer(ui, game, page));
    }
    CE_TRY(cei_ui_repeat(ui));
    CE_TRY(cei_ui_drag_on(ui));
    CE_TRY(answer(ui, game, ui->pad_keys.page));
    return claim_input(ui);
}

static ce_result update(ce_ui *ui, const ce_tick *tick, ce_ui_function describe, void *self) {
    ui->now = tick->real_time_ns;
    ui->view = tick->view;
    cei_ui_forget_cues(ui);
    cei_ui_set_device(ui, ce_input_last_device(tick->input));
    ui->window_focused = ce_input_window_focused(tick->input);
    ui->updating = true;
    cei_ui_check(ui, run(ui, tick, (describer){describe, self}));
    ui->updating = false;
    cei_ui_place_pointer(ui, ce_pointer_position(tick->input));

    if (ui->tree.failure.result == CE_OK) return CE_OK;
    /* Close, so that a game which carries on has its input, and a clean start next time. */
    cei_ui_stop_repeating(ui);
    cei_ui_field_forget(ui);
    cei_ui_interrupt(ui);
    cei_ui_drop_focus(ui);
    cei_ui_forget_panels(ui);
    cei_ui_clear(ui);
    claim_input(ui);
    const ce_result result = cei_ui_take_failure(ui);
    const bool too_large = result == CE_ERROR_LIMIT && !ui->game_failed;
    return too_large ? ce_report_problem(ui->context, result) : result;
}

ce_result ce_ui_update(ce_ui *ui, const ce_tick *tick, ce_ui_function describe, void *self) {
    CEI_REQUIRE(ui);
    CEI_REQUIRE(tick);
    CEI_REQUIRE(describe);
    if (ui->updating) return ce_fail(CE_ERROR_STATE, "ce_ui_update was called within itself");
    const ce_result result = update(ui, tick, describe, self);
    if (ui->doomed) ce_ui_destroy(ui);
    return result;
}

bool ce_ui_is_open(const ce_ui *ui) {
    return ui && ui->trail.length > 0;
}

unsigned ce_ui_get_cues(const ce_ui *ui) {
    return ui ? ui->tree.cues : 0;
}

const char *ce_ui_get_focused_label(const ce_ui *ui) {
    return ui ? cei_ui_string(ui, cei_ui_at(ui, ui->focus.node)->label) : "";
}

bool ce_ui_find(const ce_ui *ui, const char *label, ce_rect *area) {
    if (!ui || !label || !area || ui->updating) return false;
    for (int index = ui->tree.top; index < (int)ui->tree.nodes.count; index++) {
        const cei_ui_node *node = cei_ui_at(ui, index);
        if (node->panel != ui->tree.top || !cei_ui_is_control(node) ||
            strcmp(cei_ui_string(ui, node->label), label) != 0)
            continue;
        const ce_rect box = cei_ui_clip(ui, node,
                                        node->kind == CEI_UI_SLIDER   ? cei_ui_track_box(ui, node)
                                        : node->kind >= CEI_UI_CHOICE ? cei_ui_value_box(ui, node)
                                                                      : node->box);
        const ce_vec2 corner =
            ce_camera_world_to_screen(&ui->layout.camera, &ui->view, (ce_vec2){box.x, box.y});
        const float scale = 1 / (ui->layout.pixel * ui->view.scale);
        *area = (ce_rect){corner.x, corner.y, box.width * scale, box.height * scale};
        return box.height > 0;
    }
    return false;
}
