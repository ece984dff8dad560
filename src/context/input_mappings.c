/* Loading gamepad mappings. */
#include "base/check.h"
#include "context/context.h"
#include "context/input_outside.h"
#include "input/pad_mappings.h"

enum {
    FILE_LIMIT = 16 << 20
};

static ce_result add_mappings(void *lines, ce_context *context) {
    const ce_input_source *input = &context->adapters.input;
    if (!input->vtable || !input->vtable->add_pad_mappings) return CE_OK;
    return input->vtable->add_pad_mappings(input->self, lines);
}

ce_result ce_pad_load_mappings(ce_context *context, const char *path) {
    CEI_REQUIRE(context);
    CEI_REQUIRE(path);
    ce_bytes file;
    CE_TRY(ce_asset_read_file(context, path, FILE_LIMIT, &file));
    cei_string text = {.allocator = &context->desc.allocator};
    cei_string lines = text;
    cei_string_add_file(&text, &file);
    ce_bytes_free(&file);
    ce_result result = text.result;
    if (result == CE_OK) result = cei_pad_mappings_clean(cei_string_words(&text), path, &lines);
    if (result == CE_OK)
        result =
            cei_run_on_platform(context, (ce_work){.run = add_mappings, .data = lines.text.items});
    cei_string_free(&lines);
    cei_string_free(&text);
    return result;
}
