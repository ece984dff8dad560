#include "support/rig.h"

static void a_held_handle_outlasts_its_release(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    const ce_texture texture = rig_texture(3, 2, ce_color_hex(0xffffff));
    ce_vec2 size;
    assert_ok(ce_resource_hold(rig.context, texture.id));
    assert_ok(ce_resource_hold(rig.context, texture.id));
    assert_ok(ce_texture_release(rig.context, texture));
    assert_fails(ce_texture_release(rig.context, texture), CE_ERROR_STALE_HANDLE, "released");
    ce_resource_let_go(rig.context, texture.id);
    rig_step(5);
    assert_ok(ce_texture_get_size(rig.context, texture, &size));
    assert_int_equal(rig.textures, 1);

    ce_resource_let_go(rig.context, texture.id);
    assert_fails(ce_resource_hold(rig.context, texture.id), CE_ERROR_STALE_HANDLE, "released");
    assert_fails(ce_resource_hold(rig.context, 0), CE_ERROR_NULL_HANDLE, "null");
    assert_fails(ce_resource_hold(rig.context, 12345), CE_ERROR_FOREIGN_HANDLE, "not from");
    rig_step(5);
    assert_int_equal(rig.textures, 0);
    assert_ok(ce_texture_release(rig.context, rig_texture(1, 1, ce_color_hex(0))));
    rig_end();
}

static void revisions_count_the_changes_behind_a_proxy_and_its_sheet(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    const ce_texture texture = rig_texture(4, 4, ce_color_hex(0xffffff));
    ce_proxy proxy;
    ce_sheet sheet;
    assert_ok(ce_proxy_create(rig.context, NULL, &proxy));
    assert_ok(ce_sheet_create(rig.context, (ce_texture){proxy.id}, NULL, &sheet));
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(ce_resource_get_revision(rig.context, proxy.id), i);
        assert_int_equal(ce_resource_get_revision(rig.context, sheet.id), i);
        assert_int_equal(ce_resource_get_revision(rig.context, texture.id), 0);
        assert_int_equal(ce_context_count_revisions(rig.context), i);
        assert_ok(ce_proxy_set(rig.context, proxy, CE_PROXY_READY, texture.id));
    }
    rig_end();
}

static char cleaned[8];

static void clean(void *letter) {
    cleaned[strlen(cleaned)] = *(const char *)letter;
}

static void the_context_runs_the_cleanups_that_are_left_newest_first(void **state) {
    (void)state;
    ce_cleanup cleanups[4] = {0};
    rig_begin(&(rig_desc){0});
    for (int i = 0; i < 3; i++) ce_cleanup_add(rig.context, &cleanups[i], clean, &"abc"[i]);
    ce_cleanup_remove(&cleanups[1]);
    ce_cleanup_remove(&cleanups[1]);
    ce_cleanup_remove(&cleanups[3]);
    rig_end();
    assert_string_equal(cleaned, "ca");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_handle_outlasts_its_release),
        cmocka_unit_test(revisions_count_the_changes_behind_a_proxy_and_its_sheet),
        cmocka_unit_test(the_context_runs_the_cleanups_that_are_left_newest_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
