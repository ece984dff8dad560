/* Debug drawing on real OpenGL. The picture is 64 by 48. */
#include "modules/scene/theatre.h"

#include <ce/physics.h>

static ce_physics *world;
static size_t records;

static void draw_world(ce_pass *pass) {
    assert_ok(ce_draw_physics(pass, world));
}

static ce_body add_ball(ce_body_type type, ce_vec2 position, bool sensor) {
    const ce_body_desc desc = {type, position,
                               .collider = {ce_physics_circle(6), .sensor = sensor}};
    ce_body body;
    assert_ok(ce_body_create(world, &desc, &body));
    return body;
}

static ce_color color_at(int x, int y) {
    return ((const ce_color *)rig.picture.pixels)[y * 64 + x];
}

static void count_records(void *game, const ce_frame_view *frame) {
    (void)game;
    records = 0;
    for (size_t i = 0; i < frame->pass_count; i++)
        for (size_t j = 0; j < frame->passes[i].batch_count; j++)
            records += frame->passes[i].batches[j].count;
}

static size_t records_of_a_frame(void) {
    rig_step(1);
    return records;
}

static void it_draws_what_the_camera_sees_by_kind_and_nothing_else(void **state) {
    (void)state;
    assert_ok(ce_physics_create(NULL, NULL, &world));
    theatre_begin(&(test_theatre){.rig = {.opengl = true, .on_draw = count_records},
                                  .camera = ce_camera_at((ce_vec2){5000, 0}),
                                  .draw_after = draw_world});
    rig.keeps_pictures = true;
    add_ball(CE_BODY_STATIC, (ce_vec2){4980, 0}, false);
    add_ball(CE_BODY_KINEMATIC, (ce_vec2){5000, 0}, false);
    add_ball(CE_BODY_STATIC, (ce_vec2){5034, 0}, true);
    /* Both its ends are far out of sight. */
    const ce_joint_desc rod = {CE_JOINT_ROD, add_ball(CE_BODY_DYNAMIC, (ce_vec2){0, 15.5f}, false),
                               .anchor = {0, 15.5f}, .other_anchor = {9000, 15.5f}};
    assert_ok(ce_joint_create(world, &rod, NULL));
    const size_t few = records_of_a_frame();

    const ce_color sky = color_at(32, 4), wall = color_at(12, 21), lift = color_at(32, 21);
    const ce_color sensor = color_at(63, 22);
    assert_true(wall.g > sky.g + 20 && wall.g > wall.r && wall.g > wall.b);
    assert_true(lift.b > sky.b + 20 && lift.b > lift.g);
    assert_true(sensor.r > sky.r + 20 && sensor.r > sensor.b);
    assert_true(color_at(32, 39).r > 150);

    for (int i = 0; i < 500; i++) add_ball(CE_BODY_STATIC, (ce_vec2){(float)i, 0}, false);
    assert_int_equal(records_of_a_frame(), few);
    theatre.camera = ce_camera_at((ce_vec2){250, 0});
    assert_true(records_of_a_frame() > 10 * few);
    assert_fails(ce_draw_physics(NULL, world), CE_ERROR_ARGUMENT, "pass");
    rig_end();
    assert_ok(ce_physics_destroy(world));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_draws_what_the_camera_sees_by_kind_and_nothing_else)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
