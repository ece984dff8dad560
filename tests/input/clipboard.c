#include "input/player.h"
#include "support/journal.h"

static ce_result append_to_clipboard(void *self, ce_tick *tick) {
    (void)self;
    ce_bytes text;
    CE_TRY(ce_clipboard_get(tick->context, &text));
    char longer[64];
    snprintf(longer, sizeof longer, "%s\u00E9", (const char *)text.data);
    journal_add("%zu", text.size);
    ce_bytes_free(&text);
    return ce_clipboard_set(tick->context, longer);
}

static void updates_use_the_clipboard_of_a_context_with_no_window(void **state) {
    journal_clear();
    player_begin(test_mode(state), append_to_clipboard, NULL);
    rig_step(3);
    assert_string_equal(journal_text(), "0 2 4");
    ce_bytes text;
    assert_ok(ce_clipboard_get(rig.context, &text));
    assert_string_equal((char *)text.data, "\u00E9\u00E9\u00E9");
    ce_bytes_free(&text);
    rig_end();
}

static void bad_text_leaves_the_clipboard_as_it_was(void **state) {
    assert_ok(ce_clipboard_set(rig.context, "kept"));
    assert_fails(ce_clipboard_set(rig.context, "caf\xE9"), CE_ERROR_ARGUMENT, "UTF-8");
    char *huge = memset(calloc(CE_CLIPBOARD_LIMIT + 2, 1), 'a', CE_CLIPBOARD_LIMIT + 1);
    const ce_result result = ce_clipboard_set(rig.context, huge);
    free(huge);
    assert_fails(result, CE_ERROR_LIMIT, "16777217 bytes");
    rig.heap.refuse_request = rig.heap.requests + 1;
    assert_int_equal(ce_clipboard_set(rig.context, "lost"), CE_ERROR_MEMORY);
    ce_bytes text;
    assert_ok(ce_clipboard_get(rig.context, &text));
    assert_string_equal((char *)text.data, "kept");
    ce_bytes_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(updates_use_the_clipboard_of_a_context_with_no_window),
        with_player(bad_text_leaves_the_clipboard_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
