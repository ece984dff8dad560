#include "text/system.h"

#include <string.h>

enum {
    /* A typesetter that grew for a longer text is not kept, so that its memory goes back. */
    LONGEST_TEXT_KEPT_FOR = 64 << 10
};

/* A span as part of a key, with no padding. */
typedef struct key_span {
    ce_font font;
    uint32_t start, end;
    float scale;
    ce_color color;
    uint64_t has_color;
} key_span;

ce_result cei_text_create(cei_resources *resources, cei_text **text) {
    const ce_allocator *allocator = resources->table.allocator;
    cei_text *created = *text = ce_allocate(allocator, sizeof **text);
    if (!created) return CE_ERROR_MEMORY;
    created->allocator = created->layouts.allocator = created->pictures.allocator = allocator;
    created->painter = (cei_painter){.allocator = allocator, .atlas = &created->atlas};
    cei_fonts_init(&created->fonts, &resources->table);
    cei_atlas_init(&created->atlas, resources);
    ce_mutex_init(&created->mutex);
    return CE_OK;
}

void cei_text_destroy(cei_text *text) {
    if (!text) return;
    while (text->idle) {
        cei_typesetter *typesetter = text->idle;
        text->idle = typesetter->next;
        cei_typesetter_destroy(typesetter);
    }
    cei_atlas_deinit(&text->atlas);
    cei_painter_deinit(&text->painter);
    cei_cache_deinit(&text->pictures);
    cei_cache_deinit(&text->layouts);
    cei_fonts_deinit(&text->fonts);
    ce_mutex_deinit(&text->mutex);
    ce_free(text->allocator, text->key_head.items);
    ce_free(text->allocator, text);
}

cei_fonts *cei_text_get_fonts(cei_text *text) {
    return &text->fonts;
}

ce_result cei_text_borrow(cei_text *text, const cei_request *request, cei_typesetter **typesetter) {
    *typesetter = text->idle;
    if (*typesetter) {
        text->idle = text->idle->next;
    } else {
        CE_TRY(cei_typesetter_create(&text->fonts, typesetter));
        text->painter.built_in = (*typesetter)->built_in;
    }
    return cei_typesetter_begin(*typesetter, request);
}

void cei_text_give_back(cei_text *text, cei_typesetter *typesetter) {
    if (!typesetter) return;
    cei_typesetter_end(typesetter);
    if (typesetter->paragraph.units.capacity > LONGEST_TEXT_KEPT_FOR) {
        cei_typesetter_destroy(typesetter);
    } else {
        typesetter->next = text->idle;
        text->idle = typesetter;
    }
}

static char *append(char *end, const void *bytes, size_t size) {
    return (char *)memcpy(end, bytes, size) + size;
}

ce_result cei_text_make_key(cei_text *text, const void *prefix, size_t prefix_size,
                            const cei_request *request, cei_cache_key *key) {
    const size_t language_size = request->language[0] ? strlen(request->language) + 1 : 1;
    const size_t size = prefix_size + sizeof request->rules + language_size +
                        request->span_count * sizeof(key_span);
    CE_TRY(CE_RESERVE(text->allocator, &text->key_head, size));
    char *end = append(text->key_head.items, prefix, prefix_size);
    end = append(end, &request->rules, sizeof request->rules);
    end = append(end, request->language, language_size);
    for (size_t i = 0; i < request->span_count; i++) {
        const ce_text_span *span = &request->spans[i];
        const key_span packed = {span->font,  (uint32_t)span->start, (uint32_t)span->end,
                                 span->scale, span->color,           span->has_color};
        end = append(end, &packed, sizeof packed);
    }
    *key = cei_cache_key_of(text->key_head.items, size, request->utf8, request->length);
    return CE_OK;
}

ce_result cei_text_typeset(cei_text *text, cei_typesetter *typesetter, cei_layout *layout) {
    typesetter->shaper.shaped_units = typesetter->scanned_units = 0;
    ce_mutex_unlock(&text->mutex);
    const ce_result result = cei_typeset(typesetter, layout);
    ce_mutex_lock(&text->mutex);
    text->work.texts++;
    text->work.shaped_units += typesetter->shaper.shaped_units;
    text->work.scanned_units += typesetter->scanned_units;
    return result;
}

/* A cached layout's faces are alive, since its key holds the handles that the typesetter pins. */
ce_result cei_text_lay_out(cei_text *text, cei_typesetter *typesetter, bool keep,
                           cei_layout *layout) {
    cei_cache_key key;
    CE_TRY(cei_text_make_key(text, "", 0, typesetter->request, &key));
    const void *cached = cei_cache_find(&text->layouts, &key);
    if (cached) {
        *layout = cei_layout_unpack(cached);
        return CE_OK;
    }
    CE_TRY(cei_text_typeset(text, typesetter, layout));
    if (!keep && typesetter->shaper.shaped_units == 0 &&
        typesetter->request->length <= CEI_PIECES_LONGEST_TEXT)
        return CE_OK;
    CE_TRY(cei_text_make_key(text, "", 0, typesetter->request, &key));
    void *packed = NULL;
    CE_TRY(cei_cache_add(&text->layouts, &key, cei_layout_packed_size(layout), &packed));
    if (packed) cei_layout_pack(layout, packed);
    return CE_OK;
}

static ce_result measure(cei_text *text, const char *utf8, const ce_text_style *style,
                         ce_vec2 *size) {
    if (!size) return ce_fail(CE_ERROR_ARGUMENT, "the place for the size is NULL");
    *size = (ce_vec2){0, 0};
    cei_request request;
    CE_TRY(cei_request_make(text->fonts.table, utf8, CE_TEXT_TERMINATED, style, &request));
    cei_typesetter *typesetter = NULL;
    cei_layout layout;
    ce_mutex_lock(&text->mutex);
    ce_result result = cei_text_borrow(text, &request, &typesetter);
    if (result == CE_OK) result = cei_text_lay_out(text, typesetter, true, &layout);
    cei_text_give_back(text, typesetter);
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

ce_result cei_text_set_atlas(cei_text *text, const ce_text_atlas_desc *desc) {
    ce_mutex_lock(&text->mutex);
    const ce_result result =
        cei_atlas_configure(&text->atlas, desc ? desc : &(ce_text_atlas_desc){0});
    ce_mutex_unlock(&text->mutex);
    return result;
}
