/* The calls of ce/markup.h: they give the reader its memory and the prompts. */
#include <ce/markup.h>
#include <ce/prompt.h>

#include "base/check.h"
#include "context/context.h"
#include "render/pass.h"
#include "text/markup.h"

#include <string.h>

typedef struct reading {
    ce_context *context;
    ce_markup_desc desc;
    const char *pattern;
    cei_markup_output output;
} reading;

static ce_result find_prompt(const void *self, const char *named, ce_text_picture *picture) {
    static const char *const directions[] = {"",       ":negative", ":positive", ":left",
                                             ":right", ":up",       ":down"};
    const reading *read = self;
    const size_t length = strcspn(named, ":");
    size_t direction = 0;
    while (direction < CE_COUNT_OF(directions) &&
           !cei_markup_names_match(named + length, directions[direction]))
        direction++;
    char name[CE_ACTION_NAME_SIZE] = "";
    if (length < sizeof name) memcpy(name, named, length);
    ce_action action;
    if (direction == CE_COUNT_OF(directions) ||
        ce_action_find(read->context, name, &action) != CE_OK)
        return ce_report_problem(
            read->context, ce_fail(CE_ERROR_NOT_FOUND,
                                   "markup names the action '%.80s', which does not exist", named));
    ce_prompt prompt;
    CE_TRY(ce_prompt_get(read->context, action,
                         &(ce_prompt_desc){read->desc.player, (ce_direction)direction}, &prompt));
    *picture = prompt.picture;
    return CE_OK;
}

static ce_result run(reading *read) {
    const cei_markup_source source = {read->desc, find_prompt, read};
    return cei_markup_read(read->pattern, &source, &read->output);
}

/* Gives the size of the one block that holds the result. */
static ce_result count(reading *read, size_t *size) {
    CEI_REQUIRE_AS(read->pattern, "the template");
    if (read->desc.tag_count > 0) CEI_REQUIRE_AS(read->desc.tags, "the list of tags");
    CE_TRY(run(read));
    const cei_markup_output *counted = &read->output;
    *size = counted->span_count * sizeof(ce_text_span) + counted->link_count * sizeof(char *) +
            counted->link_names.length + counted->text.length + 1;
    return CE_OK;
}

static ce_result write_into(reading *read, void *block, ce_markup *markup) {
    const cei_markup_output counted = read->output;
    const char **links = (const char **)((ce_text_span *)block + counted.span_count);
    char *names = (char *)(links + counted.link_count), *text = names + counted.link_names.length;
    read->output =
        (cei_markup_output){.text = {.text = text, .size = counted.text.length},
                            .link_names = {.text = names, .size = counted.link_names.length},
                            .spans = block,
                            .links = links};
    CE_TRY(run(read));
    text[counted.text.length] = 0;
    *markup = (ce_markup){text,  counted.text.length, block,         counted.span_count,
                          links, counted.link_count,  markup->memory};
    return CE_OK;
}

ce_result ce_markup_read(ce_context *context, const char *pattern, const ce_markup_desc *desc,
                         ce_markup *markup) {
    CEI_REQUIRE(markup);
    *markup = (ce_markup){.text = "", .memory = markup->memory};
    CEI_REQUIRE(context);
    reading read = {context, desc ? *desc : (ce_markup_desc){0}, .pattern = pattern};
    size_t size = 0;
    CE_TRY(count(&read, &size));
    ce_bytes *memory = &markup->memory;
    if (size > memory->size) {
        ce_bytes_free(memory);
        uint8_t *larger = ce_resize(&context->desc.allocator, NULL, size + size / 2);
        if (!larger) return CE_ERROR_MEMORY;
        *memory = (ce_bytes){larger, size + size / 2, context->desc.allocator};
    }
    return write_into(&read, memory->data, markup);
}

ce_text_style ce_markup_style(const ce_markup *markup, const ce_text_style *style) {
    ce_text_style styled = style ? *style : ce_text_style_default();
    styled.spans = markup ? markup->spans : NULL;
    styled.span_count = markup ? markup->span_count : 0;
    return styled;
}

void ce_markup_free(ce_markup *markup) {
    if (!markup) return;
    ce_bytes_free(&markup->memory);
    *markup = (ce_markup){0};
}

static ce_result read_for_frame(ce_pass *pass, const char *pattern, const ce_markup_desc *desc,
                                ce_markup *markup) {
    reading read = {pass->writing->context, desc ? *desc : (ce_markup_desc){0}, .pattern = pattern};
    size_t size = 0;
    CE_TRY(count(&read, &size));
    void *block = cei_recorder_take(pass->recorder, size);
    return block ? cei_blame_value(write_into(&read, block, markup)) : CE_ERROR_MEMORY;
}

ce_result ce_draw_markup(ce_pass *pass, const char *pattern, ce_vec2 position,
                         const ce_text_style *style, const ce_markup_desc *desc) {
    CE_TRY(cei_pass_check(pass, __func__));
    ce_markup markup = {0};
    const ce_result result = read_for_frame(pass, pattern, desc, &markup);
    if (result != CE_OK) return cei_pass_latch(pass, "drawing markup", result);
    const ce_text_style styled = ce_markup_style(&markup, style);
    return ce_draw_text(pass, markup.text, position, &styled);
}
