#include "text/system.h"

#include <math.h>
#include <string.h>

ce_text_style ce_text_style_default(void) {
    return (ce_text_style){.size = 20, .color = {255, 255, 255, 255}};
}

ce_result cei_text_create(cei_resources *resources, cei_text **text) {
    const ce_allocator *allocator = resources->table.allocator;
    *text = cei_allocate(allocator, sizeof **text);
    if (!*text) return CE_ERROR_MEMORY;
    (*text)->allocator = (*text)->cache.allocator = allocator;
    (*text)->atlas.resources = resources;
    cei_typesetter_init(&(*text)->typesetter, allocator);
    ce_mutex_init(&(*text)->mutex);
    return CE_OK;
}

void cei_text_destroy(cei_text *text) {
    if (!text) return;
    cei_atlas_deinit(&text->atlas);
    cei_rasterizer_destroy(text->rasterizer);
    cei_cache_deinit(&text->cache);
    cei_typesetter_deinit(&text->typesetter);
    cei_font_close(&text->font);
    ce_mutex_deinit(&text->mutex);
    cei_free(text->allocator, text);
}

ce_result cei_text_check(const char *utf8, const ce_text_style *style, uint32_t *length) {
    if (!utf8) return ce_fail(CE_ERROR_ARGUMENT, "the text is NULL");
    if (isnan(style->size) || style->size < 0)
        return ce_fail(CE_ERROR_ARGUMENT, "the style's size is %g and must be zero or more",
                       (double)style->size);
    if (style->size > CEI_TEXT_SIZE_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "the style's size is %.9g, and the limit is %d",
                       (double)style->size, CEI_TEXT_SIZE_LIMIT);
    const size_t bytes = strlen(utf8);
    if (bytes > CEI_TEXT_LENGTH_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "the text is %zu bytes long, and the limit is %d", bytes,
                       CEI_TEXT_LENGTH_LIMIT);
    *length = (uint32_t)bytes;
    return CE_OK;
}

ce_result cei_text_lay_out(cei_text *text, const char *utf8, uint32_t length, cei_layout *layout) {
    const cei_cache_key key = cei_cache_key_of(utf8, length);
    if (cei_cache_find(&text->cache, &key, layout)) return CE_OK;
    if (!text->font.shaper) CE_TRY(cei_font_open_default(&text->font));
    CE_TRY(cei_typeset(&text->typesetter, &text->font, utf8, (int32_t)length, layout));
    text->shaped_texts++;
    return cei_cache_add(&text->cache, &key, layout);
}

static ce_result measure(cei_text *text, const char *utf8, const ce_text_style *style,
                         ce_vec2 *size) {
    if (!size) return ce_fail(CE_ERROR_ARGUMENT, "the place for the size is NULL");
    *size = (ce_vec2){0, 0};
    uint32_t length = 0;
    CE_TRY(cei_text_check(utf8, style, &length));
    cei_layout layout;
    ce_mutex_lock(&text->mutex);
    const ce_result result = cei_text_lay_out(text, utf8, length, &layout);
    ce_mutex_unlock(&text->mutex);
    if (result == CE_OK) *size = ce_vec2_scale(layout.size, style->size);
    return result;
}

ce_result cei_text_measure(cei_text *text, const char *utf8, const ce_text_style *style,
                           ce_vec2 *size) {
    const ce_text_style fallback = ce_text_style_default();
    const ce_result result = measure(text, utf8, style ? style : &fallback, size);
    return result == CE_OK ? CE_OK : ce_fail(result, "measuring text: %s", ce_error_message());
}
