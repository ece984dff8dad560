#include "support/rig.h"

static const ce_color red = {255, 0, 0, 255};

static void stale_double_and_foreign_releases_are_errors(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    const ce_texture old = rig_texture(2, 2, red);
    assert_ok(ce_texture_release(rig.context, old));
    assert_fails(ce_texture_release(rig.context, old), CE_ERROR_STALE_HANDLE, "already released");
    rig_step(3);
    const ce_texture reusing = rig_texture(4, 4, red);
    assert_fails(ce_texture_release(rig.context, old), CE_ERROR_STALE_HANDLE, "already released");
    assert_fails(ce_sheet_release(rig.context, (ce_sheet){reusing.id}), CE_ERROR_FOREIGN_HANDLE,
                 "of a texture, not a sheet");

    ce_context *other = NULL;
    assert_ok(ce_context_create(&(ce_context_desc){CE_BACKEND_NULL}, &other));
    assert_fails(ce_texture_release(other, reusing), CE_ERROR_FOREIGN_HANDLE,
                 "not from this context");
    assert_ok(ce_context_destroy(other));

    ce_vec2 size;
    assert_ok(ce_texture_get_size(rig.context, reusing, &size));
    assert_near(size.x, 4, 0);
    assert_ok(ce_texture_release(rig.context, (ce_texture){0}));
    rig_end();
}

static void a_texture_is_deleted_only_when_the_gpu_is_past_it(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    const ce_texture texture = rig_texture(2, 2, red);
    rig.gpu_lag = 3;
    rig_step(5);
    assert_ok(ce_texture_release(rig.context, texture));
    rig_step(3);
    assert_int_equal(rig.textures, 1);
    rig_step(1);
    assert_int_equal(rig.textures, 0);
    rig_end();
}

static void a_sheet_keeps_its_texture_and_counts_whole_cells(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    const ce_texture texture = rig_texture(35, 24, red);
    ce_sheet sheet;
    assert_fails(ce_sheet_create(rig.context, texture, &(ce_sheet_desc){.cell_width = 36}, &sheet),
                 CE_ERROR_ARGUMENT, "no cell of 36x24");
    assert_ok(ce_sheet_create(rig.context, texture,
                              &(ce_sheet_desc){NULL, 8, 8, .margin = 2, .spacing = 3}, &sheet));
    assert_ok(ce_texture_release(rig.context, texture));
    rig_step(4);
    ce_sheet_info info;
    assert_ok(ce_sheet_get_info(rig.context, sheet, &info));
    assert_true(info.columns == 3 && info.rows == 2 && rig.textures == 1);
    assert_ok(ce_sheet_release(rig.context, sheet));
    rig_step(4);
    assert_int_equal(rig.textures, 0);
    rig_end();
}

static void after_the_run_creating_fails_and_releasing_is_harmless(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    ce_texture texture = rig_texture(2, 2, red);
    rig_step(1);
    assert_ok(ce_runtime_end(rig.runtime));
    assert_int_equal(rig.textures, 0);
    assert_ok(ce_texture_release(rig.context, texture));
    assert_fails(ce_texture_create(rig.context, &(ce_image){1, 1, (uint8_t[4]){0}}, NULL, &texture),
                 CE_ERROR_STATE, "the run has ended");
    rig_destroy();
}

static void waiting_uploads_are_bounded(void **state) {
    (void)state;
    assert_ok(rig_create(&(rig_desc){.context.upload_limit = 1000}));
    rig_texture(20, 20, red);
    ce_texture texture;
    assert_fails(ce_texture_create(rig.context, &(ce_image){1, 1, (uint8_t[4]){0}}, NULL, &texture),
                 CE_ERROR_LIMIT, "upload_limit");
    assert_ok(ce_runtime_begin(rig.runtime));
    for (int i = 0; i < 3; i++) rig_texture(20, 20, red);
    assert_int_equal(rig.textures, 3);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stale_double_and_foreign_releases_are_errors),
        cmocka_unit_test(a_texture_is_deleted_only_when_the_gpu_is_past_it),
        cmocka_unit_test(a_sheet_keeps_its_texture_and_counts_whole_cells),
        cmocka_unit_test(after_the_run_creating_fails_and_releasing_is_harmless),
        cmocka_unit_test(waiting_uploads_are_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
