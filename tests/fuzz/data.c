/* An input is a file of game data. Every member is found by its name, and every read of every value
 * gives something of its kind. */
#include "base/utf8.h"
#include "fuzz/fuzz.h"
#include "fuzz/one_file.h"

#include <ce/assets/data.h>

#include <math.h>

static void read_as_each_kind(const ce_data *data, const char *path) {
    const char *text = ce_data_get_text(data, path, "");
    FUZZ_REQUIRE(cei_utf8_is_valid(text, strlen(text)));
    FUZZ_REQUIRE(isfinite(ce_data_get_double(data, path, 0)));
    FUZZ_REQUIRE(isfinite(ce_data_get_vec2(data, path, (ce_vec2){0}).y));
    FUZZ_REQUIRE(isfinite(ce_data_get_rect(data, path, (ce_rect){0}).height));
    FUZZ_REQUIRE(ce_data_get_int_within(data, path, 0, -5, 5) <= 5);
    FUZZ_REQUIRE(ce_data_get_ease(data, path, CE_EASE_IN) < CE_EASE_COUNT);
    const ce_data_range range = ce_data_get_range(data, path, (ce_data_range){0});
    FUZZ_REQUIRE(range.min <= range.max);
    (void)ce_data_get_color(data, path, (ce_color){0});
    (void)ce_data_get_bool(data, path, false);
    ce_path file;
    (void)ce_data_get_file(data, path, &file);
}

/* Texts of the input serve as paths too. Reports are slow, so only some values get every read. */
static void walk(const ce_data *root, const ce_data *value, int *reads_left) {
    const ce_data_type type = ce_data_get_type(value, NULL);
    if (--*reads_left >= 0) read_as_each_kind(value, NULL);
    if (type == CE_DATA_TEXT) (void)ce_data_require(root, ce_data_get_text(value, NULL, ""));
    if (type != CE_DATA_ARRAY && type != CE_DATA_OBJECT) return;
    size_t count = 0;
    for (const ce_data *item = ce_data_first(value, NULL); item; item = ce_data_next(item)) {
        FUZZ_REQUIRE(ce_data_at(value, NULL, count++) == item);
        const char *name = ce_data_get_name(item);
        if (name[0]) FUZZ_REQUIRE(ce_data_find(value, name) == ce_data_find(item, NULL));
        walk(root, item, reads_left);
    }
    FUZZ_REQUIRE(ce_data_count(value, NULL) == count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const ce_data_desc desc = {{fuzz_read_input, &(ce_bytes){(uint8_t *)data, size}}};
    const ce_data *root = NULL;
    if (ce_data_load(fuzz_context(), "input", &desc, &root) != CE_OK) {
        FUZZ_REQUIRE(strstr(ce_error_message(), "input"));
        return 0;
    }
    ce_data_report_unread(root);
    walk(root, root, &(int){6});
    ce_data_destroy(root);
    return 0;
}
