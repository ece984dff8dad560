/* A mistake that a game makes in every update or frame is logged once, with its source. */
#include "testing/log.h"

#include <ce/audio.h>
#include <ce/physics.h>
#include <ce/scene.h>
#include <ce/testing.h>
#include <ce/ui.h>

#include <math.h>

static struct {
    ce_audio *audio;
    ce_scene *scene;
    ce_node node;
    ce_physics *world;
    ce_body body;
    ce_ui *ui;
    float bad; /* Another value in each update, which is sometimes not finite. */
} game;

static ce_result create_modules(void *self, ce_context *context) {
    CE_TRY(ce_audio_create(context, NULL, &game.audio));
    CE_TRY(ce_scene_create(context, NULL, &game.scene));
    CE_TRY(ce_node_create(game.scene, &(ce_node_desc){.name = "hero"}, &game.node));
    CE_TRY(ce_physics_create(context, NULL, &game.world));
    CE_TRY(ce_body_create(game.world, &(ce_body_desc){CE_BODY_DYNAMIC}, &game.body));
    return ce_ui_create(context, &game.ui);
}

static ce_result describe(void *self, ce_ui *ui) {
    ce_ui_begin_panel(ui, "shop", NULL);
    ce_ui_set_next(ui, &(ce_ui_box){.width = game.bad});
    ce_ui_label(ui, "Wares");
    ce_ui_end(ui);
    return CE_OK;
}

static ce_result fail_to_read(void *data, ce_context *context) {
    return ce_fail(CE_ERROR_IO, "the disk is gone");
}

static ce_result update(void *self, ce_tick *tick) {
    ce_context *context = tick->context;
    game.bad = tick->index % 3 ? -2.5f - (float)tick->index : NAN;
    ce_game_clock_set_scale(context, game.bad);
    ce_pad_rumble(context, 1, game.bad, 0, 1);
    ce_text_input_start(context, &(ce_text_input_desc){.caret.x = NAN});
    ce_show_message(context, &(ce_message_desc){.title = "Oops", .text = "Again"}, NULL);
    ce_job_submit(context, (ce_group){0}, &(ce_work){fail_to_read}, NULL);
    ce_bus_set_volume(game.audio, CE_BUS_MUSIC, game.bad, 0);
    ce_bus_set_pitch(game.audio, 99, 1);
    ce_voice_set_pan(game.audio, (ce_voice){0}, game.bad);
    ce_node_set_position(game.scene, game.node, (ce_vec2){NAN, game.bad});
    ce_node_set_speed(game.scene, game.node, game.bad);
    ce_body_set_velocity(game.world, game.body, (ce_vec2){NAN, game.bad});
    ce_body_set_spin(game.world, game.body, INFINITY);
    return ce_ui_update(game.ui, tick, describe, NULL);
}

static ce_result draw(void *self, ce_frame_writer *frame) {
    const char *const labels[] = {"world", "hud"};
    for (size_t i = 0; i < CE_COUNT_OF(labels); i++) {
        ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.label = labels[i]});
        ce_draw_circle(pass, (ce_vec2){NAN, game.bad}, 1, NULL);
        ce_draw_text(pass, "Unseen", (ce_vec2){0, 0}, &(ce_text_style){.size = 30});
    }
    ce_frame_begin_pass(frame, &(ce_pass_desc){.label = "sky", .clear_color = {1, 2, 3, 255}});
    return CE_OK;
}

static void each_mistake_in_a_loop_is_one_line_that_names_its_source(void **state) {
    static const char *const sources[] = {"ce_game_clock_set_scale: ",
                                          "ce_pad_rumble: ",
                                          "ce_text_input_start: ",
                                          "the message box 'Oops'",
                                          "a job of the group 'default': the disk",
                                          "ce_bus_set_volume: ",
                                          "ce_bus_set_pitch: the bus",
                                          "ce_voice_set_pan: ",
                                          "the node 'hero'",
                                          "ce_node_set_speed: ",
                                          "ce_body_set_velocity: ",
                                          "ce_body_set_spin: ",
                                          "the panel 'shop'",
                                          "the pass 'world', drawing a circle",
                                          "the pass 'hud', drawing a circle",
                                          "the pass 'world', a text style",
                                          "the pass 'hud', a text style",
                                          "the pass 'sky'"};
    ce_app_desc app = logged_app(CE_BACKEND_NULL, CE_RUN_SEQUENTIAL);
    app.context.no_threads = true;
    const ce_game_vtable hooks = {
        .init_simulation = create_modules, .update = update, .prepare_render_frame = draw};
    ce_test test = {.allow_problems = true};
    ce_test_begin(&test, 0, NULL, &app, &hooks, NULL);
    ce_test_step(&test, 30);
    if (ce_test_end(&test) != 0 || logged.lines != CE_COUNT_OF(sources))
        fail_msg("%s", logged.text);
    for (size_t i = 0; i < CE_COUNT_OF(sources); i++) assert_contains(logged.text, sources[i]);
}

static ce_result misuse_opengl(void *self, const ce_graphics_access *access) {
    ((void (*)(unsigned))access->get_function(access->surface, "glEnable"))(0xBAD);
    return CE_OK;
}

static void an_opengl_error_in_every_frame_is_logged_once(void **state) {
    ce_app_desc app = logged_app(CE_BACKEND_HEADLESS, CE_RUN_SEQUENTIAL);
    app.context.debug_graphics = true;
    ce_test test = {0};
    assert_ok(ce_test_begin(&test, 0, NULL, &app, &(ce_game_vtable){0}, NULL));
    assert_ok(
        ce_service_attach(test.context, &(ce_service_desc){.draw_over = misuse_opengl}, NULL));
    ce_test_step(&test, 1);
    assert_contains(logged.text, "the game left the OpenGL error 0x0500");
    const int lines = logged.lines; /* The driver may have said so too. */
    ce_test_step(&test, 10);
    assert_int_equal(ce_test_end(&test), 0);
    assert_int_equal(logged.lines, lines);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_in_a_loop_is_one_line_that_names_its_source),
        cmocka_unit_test(an_opengl_error_in_every_frame_is_logged_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
