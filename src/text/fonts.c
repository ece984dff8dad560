#include "text/fonts.h"

#include "base/memory.h"
#include "resource/proxy.h"
#include "text/system_fonts.h"

void cei_fonts_init(cei_fonts *fonts, cei_table *table) {
    fonts->table = table;
    fonts->allocator = table->allocator;
    ce_mutex_init(&fonts->mutex);
    ce_mutex_init(&fonts->opening);
}

void cei_fonts_deinit(cei_fonts *fonts) {
    cei_system_fonts_destroy(fonts);
    while (fonts->faces) {
        cei_face *face = fonts->faces;
        fonts->faces = face->next;
        cei_face_close(fonts->allocator, face);
    }
    ce_mutex_deinit(&fonts->opening);
    ce_mutex_deinit(&fonts->mutex);
}

void cei_fonts_adopt(cei_fonts *fonts, cei_face *face) {
    ce_mutex_lock(&fonts->mutex);
    face->id = ++fonts->last_id;
    face->holders = 1;
    face->next = fonts->faces;
    face->link = &fonts->faces;
    if (face->next) face->next->link = &face->next;
    fonts->faces = face;
    ce_mutex_unlock(&fonts->mutex);
}

void cei_fonts_hold(cei_fonts *fonts, cei_face *face) {
    ce_mutex_lock(&fonts->mutex);
    face->holders++;
    ce_mutex_unlock(&fonts->mutex);
}

void cei_fonts_let_go(cei_fonts *fonts, cei_face *face) {
    /* The end of a run drops even what another thread has pinned, so then the deinit closes it. */
    if (fonts->table->closed) return;
    ce_mutex_lock(&fonts->mutex);
    const bool last = --face->holders == 0;
    if (last) {
        *face->link = face->next;
        if (face->next) face->next->link = face->link;
    }
    ce_mutex_unlock(&fonts->mutex);
    if (last) cei_face_close(fonts->allocator, face);
}

ce_result cei_fonts_get_built_in(cei_fonts *fonts, cei_face **face) {
    ce_result result = CE_OK;
    ce_mutex_lock(&fonts->opening);
    if (!fonts->built_in) {
        result = cei_face_open_default(fonts->allocator, &fonts->built_in);
        if (result == CE_OK) cei_fonts_adopt(fonts, fonts->built_in);
    }
    *face = fonts->built_in;
    ce_mutex_unlock(&fonts->opening);
    return result;
}

static void drop_font(cei_table *table, void *payload) {
    (void)table;
    const cei_font *font = payload;
    for (size_t i = 0; i < font->face_count; i++) cei_fonts_let_go(font->fonts, font->faces[i]);
}

const cei_resource_type cei_font_type = {"font", drop_font};

static ce_result add_fallback(cei_font *font, ce_font handle) {
    cei_resource *entry = NULL;
    CE_TRY(cei_table_pin_ready(font->fonts->table, &cei_font_type, handle.id, &entry));
    const cei_font *fallback = entry->payload;
    const bool fits = font->face_count + fallback->face_count <= CE_COUNT_OF(font->faces);
    for (size_t i = 0; fits && i < fallback->face_count; i++) {
        cei_fonts_hold(font->fonts, fallback->faces[i]);
        font->faces[font->face_count++] = fallback->faces[i];
    }
    cei_table_unpin(font->fonts->table, entry);
    if (fits) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT, "a font has at most %d fallbacks", CE_FONT_FALLBACK_LIMIT);
}

static ce_result add_fallbacks(cei_font *font, const ce_font_desc *desc) {
    for (size_t i = 0; i < desc->fallback_count; i++) {
        const ce_result result = desc->fallbacks ? add_fallback(font, desc->fallbacks[i])
                                                 : ce_fail(CE_ERROR_ARGUMENT, "the list is NULL");
        if (result != CE_OK)
            return ce_fail(result, "fallback %zu of the font '%s': %s", i, desc->label,
                           ce_error_message());
    }
    return CE_OK;
}

/* Takes the caller's hold on `face` over, also when it fails. */
static ce_result add_font(cei_fonts *fonts, cei_face *face, const ce_font_desc *desc,
                          ce_font *handle) {
    cei_font *font = ce_allocate(fonts->allocator, sizeof *font);
    if (!font) {
        cei_fonts_let_go(fonts, face);
        return CE_ERROR_MEMORY;
    }
    *font = (cei_font){fonts, 1, {face}};
    cei_resource *entry = NULL;
    ce_result result = add_fallbacks(font, desc);
    if (result == CE_OK) result = cei_table_add(fonts->table, &cei_font_type, font, &entry);
    if (result != CE_OK) {
        drop_font(fonts->table, font);
        ce_free(fonts->allocator, font);
        return result;
    }
    handle->id = cei_table_handle(fonts->table, entry);
    cei_table_unpin(fonts->table, entry);
    return CE_OK;
}

ce_result cei_font_create(cei_fonts *fonts, ce_bytes content, const ce_font_desc *desc,
                          ce_font *font) {
    cei_face *face = NULL;
    CE_TRY(cei_face_open(fonts->allocator, content, desc, &face));
    cei_fonts_adopt(fonts, face);
    return add_font(fonts, face, desc, font);
}

ce_result cei_font_find(cei_fonts *fonts, const char *family, const ce_font_desc *desc,
                        ce_font *font) {
    if (desc->weight < 0 || desc->weight > 1000)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the font '%s' has the weight %d, and the range is 1 to 1000", desc->label,
                       desc->weight);
    cei_face *face = NULL;
    CE_TRY(cei_system_fonts_match(fonts, family, desc->weight ? desc->weight : 400, desc->italic,
                                  &face));
    cei_fonts_hold(fonts, face);
    return add_font(fonts, face, desc, font);
}
