#include "render/camera.h"
#include "support/test.h"

#include <math.h>

static ce_view view_of(int width, int height, float scale) {
    return (ce_view){{(float)width / scale, (float)height / scale}, width, height, scale, false};
}

static void assert_viewport(const ce_camera *camera, ce_view view, ce_rect expected) {
    const ce_rect got = ce_camera_viewport(camera, &view);
    assert_memory_equal(&got, &expected, sizeof got);
}

static void a_resolution_is_boxed_scaled_whole_or_expanded(void **state) {
    (void)state;
    ce_camera camera = ce_camera_at((ce_vec2){0, 0});
    camera.resolution = (ce_vec2){320, 180};
    assert_viewport(&camera, view_of(800, 600, 1), (ce_rect){0, 75, 800, 450});
    assert_viewport(&camera, view_of(800, 600, 2), (ce_rect){0, 37.5f, 400, 225});
    camera.whole_scale = true;
    assert_viewport(&camera, view_of(800, 600, 1), (ce_rect){80, 120, 640, 360});
    assert_viewport(&camera, view_of(160, 100, 1), (ce_rect){0, 5, 160, 90});
    camera.fit = CE_FIT_EXPAND;
    const ce_view view = view_of(800, 600, 1);
    const ce_rect bounds = ce_camera_bounds(&camera, &view);
    assert_memory_equal(&bounds, (&(ce_rect){-200, -150, 400, 300}), sizeof bounds);
}

static void a_camera_pans_zooms_and_turns(void **state) {
    (void)state;
    ce_camera camera = ce_camera_at((ce_vec2){100, 50});
    camera.zoom = 2;
    camera.rotation = CE_PI / 2;
    const ce_view view = view_of(200, 100, 1);
    const ce_vec2 shown = ce_camera_world_to_screen(&camera, &view, (ce_vec2){110, 50});
    assert_near(shown.x, 100, 1e-4);
    assert_near(shown.y, 30, 1e-4);
}

static ce_vec2 transform(const float m[16], ce_vec2 p) {
    return (ce_vec2){m[0] * p.x + m[4] * p.y + m[12], m[1] * p.x + m[5] * p.y + m[13]};
}

static float between(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)test_random(seed, 10001) / 10000;
}

static void the_pointer_and_the_matrices_agree(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < 2000; i++) {
        ce_camera camera =
            ce_camera_at((ce_vec2){between(&seed, -99, 99), between(&seed, -99, 99)});
        camera.zoom = between(&seed, 0.3f, 5);
        camera.rotation = between(&seed, -7, 7);
        camera.anchor.x = between(&seed, 0, 1);
        if (i % 3)
            camera.resolution = (ce_vec2){between(&seed, 100, 900), between(&seed, 100, 900)};
        camera.fit = test_random(&seed, 2);
        camera.whole_scale = test_random(&seed, 2);
        const ce_view view = view_of((int)between(&seed, 50, 2000), (int)between(&seed, 50, 2000),
                                     between(&seed, 1, 2));
        const ce_vec2 point = {between(&seed, 0, view.size.x), between(&seed, 0, view.size.y)};
        const ce_vec2 world = ce_camera_screen_to_world(&camera, &view, point);
        const ce_vec2 back = ce_camera_world_to_screen(&camera, &view, world);
        assert_near(ce_vec2_length(ce_vec2_subtract(back, point)), 0, 0.01);

        ce_pass_view pass = {0};
        cei_camera_resolve(&camera, &view, 1, &pass);
        const ce_vec2 clip = transform(pass.projection.m, transform(pass.view.m, world));
        assert_near(pass.viewport.x + (1 + clip.x) / 2 * pass.viewport.width, point.x * view.scale,
                    0.02);
        assert_near(pass.viewport.y + (1 - clip.y) / 2 * pass.viewport.height, point.y * view.scale,
                    0.02);
    }
}

static void bounds_hold_every_pose_on_the_way(void **state) {
    (void)state;
    uint64_t seed = 8;
    const ce_view view = view_of(300, 100, 1);
    for (int i = 0; i < 3000; i++) {
        ce_camera camera = ce_camera_at((ce_vec2){0, 0});
        camera.rotation = between(&seed, -3, 3);
        ce_camera_remember(&camera);
        const float change = between(&seed, 0, i % 2 ? 3 : 0.3f);
        const float turn = i % 3 ? between(&seed, -change, change) : 0;
        camera.rotation += turn;
        camera.zoom *= i % 5 ? expf(between(&seed, -change, change)) : 1;
        camera.position.x = between(&seed, -300, 300);
        const ce_rect all = ce_camera_bounds(&camera, &view);
        const float part = between(&seed, 0, 1);
        ce_camera midway = ce_camera_at(ce_vec2_scale(camera.position, part));
        midway.rotation = camera.previous.rotation + part * turn;
        midway.zoom = 1 + part * (camera.zoom - 1);
        const ce_rect seen = ce_camera_bounds(&midway, &view);
        assert_true(seen.x > all.x - 0.01 && seen.x + seen.width < all.x + all.width + 0.01);
        assert_true(seen.y > all.y - 0.01 && seen.y + seen.height < all.y + all.height + 0.01);
    }
}

static void poses_blend_and_turn_the_short_way(void **state) {
    (void)state;
    ce_camera camera = ce_camera_at((ce_vec2){0, 0});
    camera.rotation = CE_PI - 0.5f;
    ce_camera_remember(&camera);
    camera.rotation = -CE_PI + 0.5f;
    camera.position.x = 10;
    camera.zoom = 3;
    const ce_view view = view_of(100, 100, 1);
    ce_pass_view pass = {0};
    cei_camera_resolve(&camera, &view, 0.5f, &pass);
    const ce_vec2 seen = transform(pass.view.m, (ce_vec2){6, 0});
    assert_near(seen.x, -2, 1e-4);
    assert_near(seen.y, 0, 1e-4);
}

static void zooming_at_a_point_leaves_it_in_place(void **state) {
    (void)state;
    ce_camera camera = ce_camera_at((ce_vec2){100, 50});
    camera.rotation = 1;
    camera.resolution = (ce_vec2){320, 180};
    const ce_view view = view_of(800, 600, 2);
    const ce_vec2 point = {30, 70}, world = ce_camera_screen_to_world(&camera, &view, point);
    ce_camera_zoom_at(&camera, &view, point, 3);
    assert_near(camera.zoom, 3, 0);
    assert_near(ce_vec2_distance(ce_camera_world_to_screen(&camera, &view, world), point), 0, 1e-3);

    const ce_vec2 position = camera.position;
    ce_camera_zoom_at(&camera, &view, point, 0);
    ce_camera_zoom_at(&camera, &view, point, 3);
    assert_memory_equal(&camera.position, &position, sizeof position);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resolution_is_boxed_scaled_whole_or_expanded),
        cmocka_unit_test(a_camera_pans_zooms_and_turns),
        cmocka_unit_test(the_pointer_and_the_matrices_agree),
        cmocka_unit_test(bounds_hold_every_pose_on_the_way),
        cmocka_unit_test(poses_blend_and_turn_the_short_way),
        cmocka_unit_test(zooming_at_a_point_leaves_it_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
