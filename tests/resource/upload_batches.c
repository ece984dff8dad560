#include "backend/easel.h"

enum {
    SIDE = 1024, /* 16 slices. */
    STEP_NS = 300000
};

static int64_t clock_ns;
static int steps;

static int64_t now(void *self) {
    return clock_ns;
}

static ce_result take_time(void *game, const char *name) {
    if (!strstr(name, "create_") && strcmp(name, "write_texture") != 0) return CE_OK;
    clock_ns += STEP_NS;
    steps++;
    return CE_OK;
}

static ce_color color_of_row(int y) {
    return (ce_color){(uint8_t)y, (uint8_t)(y / 4), 7, 255};
}

static ce_texture striped_texture(int height) {
    ce_color *pixels = malloc(sizeof *pixels * SIDE * (size_t)height);
    for (int i = 0; i < SIDE * height; i++) pixels[i] = color_of_row(i / SIDE);
    const ce_texture texture = easel_texture(SIDE, height, pixels, CE_FILTER_NEAREST);
    free(pixels);
    return texture;
}

static void a_large_texture_arrives_whole_in_slices_that_fit_the_budget(void **state) {
    easel_begin(
        &(rig_desc){.context = {.height = SIDE - 3, .clock.now = now}, .on_call = take_time});
    ce_upload_batch *batch = NULL;
    assert_ok(ce_upload_batch_open(rig.context, &batch));
    const ce_texture texture = striped_texture(SIDE - 3);
    ce_upload_batch_close(batch);
    assert_int_equal(ce_upload_batch_get_size(batch), 4 * SIDE * (SIDE - 3));
    rig_step(1);
    assert_int_equal(rig.textures, 0);

    int rounds = 0;
    for (bool done = false; !done; rounds++) {
        const ce_image dot = {1, 1, (uint8_t *)&RED};
        assert_fails(ce_texture_update(rig.context, texture, 0, 0, &dot), CE_ERROR_STATE, "batch");
        assert_fails(ce_readback_create(rig.context, texture, (ce_region){0}, &(ce_readback){0}),
                     CE_ERROR_STATE, "batch");
        const int64_t start = clock_ns;
        assert_ok(ce_upload_batch_advance(batch, &(ce_upload_budget){CE_MILLISECOND}, &done));
        assert_in_range(clock_ns - start, STEP_NS, CE_MILLISECOND);
    }
    assert_int_equal(rounds, 6);
    assert_int_equal(ce_upload_batch_get_size(batch), 0);
    ce_upload_batch_destroy(batch);

    ce_sprite sprite = ce_sprite_at(texture, (ce_vec2){0, 0});
    sprite.origin = (ce_vec2){0, 0};
    clock_ns += CE_SECOND;
    easel_show(easel_paint_sprite, &sprite);
    for (int y = 0; y < SIDE - 3; y++) assert_pixel(y % 64, y, color_of_row(y), 0);
    rig_end();
}

static void the_latest_open_batch_collects(void **state) {
    easel_begin(NULL);
    ce_upload_batch *batches[3] = {0};
    for (int i = 0; i < 3; i++) assert_ok(ce_upload_batch_open(rig.context, &batches[i]));
    ce_upload_batch_destroy(batches[1]);
    rig_texture(1, 1, RED);
    ce_upload_batch_close(batches[2]);
    rig_texture(2, 1, RED);
    assert_int_equal(ce_upload_batch_get_size(batches[2]), 4);
    assert_int_equal(ce_upload_batch_get_size(batches[0]), 8);
    ce_upload_batch_destroy(batches[0]);
    ce_upload_batch_destroy(batches[2]);
    rig_texture(1, 1, RED);
    rig_step(1);
    assert_int_equal(rig.textures, 1);
    rig_end();
}

static void a_wrong_shader_fails_its_batch_and_not_the_run(void **state) {
    easel_begin(NULL);
    ce_upload_batch *batch = NULL;
    ce_pipeline pipeline;
    assert_ok(ce_upload_batch_open(rig.context, &batch));
    rig_texture(1, 1, RED);
    assert_ok(ce_pipeline_create(
        rig.context, &(ce_pipeline_desc){.fragment = {"bad.frag", "\nvec4 shade() { oops }"}},
        &pipeline));
    bool done = false;
    assert_fails(ce_upload_batch_advance(batch, NULL, &done), CE_ERROR_STATE, "still open");
    ce_upload_batch_close(batch);

    /* The compiling waits for a budget of its own. */
    assert_ok(ce_upload_batch_advance(batch, &(ce_upload_budget){CE_SECOND}, &done));
    assert_false(done);
    for (int i = 0; i < 2; i++)
        assert_fails(ce_upload_batch_advance(batch, &(ce_upload_budget){1}, &done), CE_ERROR_FORMAT,
                     "bad.frag:2");
    ce_upload_batch_destroy(batch);
    assert_ok(ce_pipeline_release(rig.context, pipeline));
    rig_step(3);
    rig_end();
}

static void a_batch_takes_no_room_in_the_queue_and_may_be_dropped_half_way(void **state) {
    rig_begin(&(rig_desc){.context = {.upload_limit = 16, .clock.now = now}, .on_call = take_time});
    ce_upload_batch *batch = NULL;
    assert_ok(ce_upload_batch_open(rig.context, &batch));
    const ce_texture textures[] = {striped_texture(SIDE), striped_texture(SIDE)};
    ce_upload_batch_close(batch);
    steps = 0;
    rig_texture(2, 2, RED);
    assert_ok(ce_upload_batch_advance(batch, &(ce_upload_budget){0}, &(bool){false}));
    assert_int_equal(steps, 1);
    ce_upload_batch_destroy(batch);
    for (int i = 0; i < 2; i++) assert_ok(ce_texture_release(rig.context, textures[i]));
    rig_step(4);
    assert_int_equal(rig.textures, 1);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_texture_arrives_whole_in_slices_that_fit_the_budget),
        cmocka_unit_test(the_latest_open_batch_collects),
        cmocka_unit_test(a_wrong_shader_fails_its_batch_and_not_the_run),
        cmocka_unit_test(a_batch_takes_no_room_in_the_queue_and_may_be_dropped_half_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
