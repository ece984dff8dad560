#include "text/retained.h"

#include "text/system.h"

static void drop_retained(cei_table *table, void *payload) {
    (void)table;
    const cei_retained *retained = payload;
    for (size_t i = 0; i < retained->layout.look_count; i++)
        cei_fonts_let_go(retained->fonts, retained->layout.looks[i].face);
}

const cei_resource_type cei_retained_type = {"text layout", drop_retained};

static ce_result add_retained(cei_text *text, const cei_layout *layout, cei_retained header,
                              ce_text_layout *handle) {
    cei_retained *retained =
        ce_resize(text->allocator, NULL, sizeof *retained + cei_layout_packed_size(layout));
    if (!retained) return CE_ERROR_MEMORY;
    cei_layout_pack(layout, retained + 1);
    *retained = header;
    retained->layout = cei_layout_unpack(retained + 1);
    for (size_t i = 0; i < layout->look_count; i++)
        cei_fonts_hold(&text->fonts, layout->looks[i].face);

    cei_table *table = text->fonts.table;
    cei_resource *entry = NULL;
    const ce_result result = cei_table_add(table, &cei_retained_type, retained, &entry);
    if (result != CE_OK) {
        drop_retained(table, retained);
        ce_free(text->allocator, retained);
        return result;
    }
    handle->id = cei_table_handle(table, entry);
    cei_table_unpin(table, entry);
    return CE_OK;
}

static ce_text_style paint_of(const ce_text_style *style) {
    return (ce_text_style){.size = style->size,
                           .color = style->color,
                           .origin = style->origin,
                           .outline = style->outline,
                           .outline_color = style->outline_color,
                           .shadow_offset = style->shadow_offset,
                           .shadow_color = style->shadow_color};
}

static ce_result create(cei_text *text, const char *utf8, size_t length, const ce_text_style *style,
                        ce_text_layout *handle) {
    cei_request request;
    CE_TRY(cei_request_make(text->fonts.table, utf8, length, style, &request));
    CE_TRY(cei_paint_check(style));
    request.with_carets = true;
    cei_typesetter *typesetter = NULL;
    cei_layout layout;
    ce_mutex_lock(&text->mutex);
    const cei_retained header = {&text->fonts, ++text->retained_count, .style = paint_of(style)};
    ce_result result = cei_text_borrow(text, &request, &typesetter);
    if (result == CE_OK) result = cei_text_typeset(text, typesetter, &layout);
    ce_mutex_unlock(&text->mutex);
    if (result == CE_OK) result = add_retained(text, &layout, header, handle);
    ce_mutex_lock(&text->mutex);
    cei_text_give_back(text, typesetter);
    ce_mutex_unlock(&text->mutex);
    return result;
}

ce_result cei_retained_create(cei_text *text, const char *utf8, size_t length,
                              const ce_text_style *style, ce_text_layout *handle) {
    const ce_text_style fallback = ce_text_style_default();
    const ce_result result = create(text, utf8, length, style ? style : &fallback, handle);
    return result == CE_OK ? CE_OK : ce_fail(result, "laying out text: %s", ce_error_message());
}

ce_text_layout_info cei_retained_get_info(const cei_retained *retained) {
    const cei_layout *layout = &retained->layout;
    return (ce_text_layout_info){ce_vec2_scale(layout->size, retained->style.size),
                                 layout->line_count, layout->truncated};
}

static ce_result check_line(const cei_layout *layout, size_t index) {
    if (index < layout->line_count) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the text layout has no line %zu: its last is %zu", index,
                   layout->line_count - 1);
}

ce_result cei_retained_get_line(const cei_retained *retained, size_t index, ce_text_line *line) {
    CE_TRY(check_line(&retained->layout, index));
    const cei_line *found = &retained->layout.lines[index];
    const float size = retained->style.size;
    *line = (ce_text_line){.start = found->start,
                           .end = found->end,
                           .box = {found->left * size, (float)(found->top * size),
                                   found->width * size, found->height * size},
                           .baseline = (float)((found->top + found->ascent) * size),
                           .right_to_left = found->right_to_left,
                           .glyph_count = found->glyph_count};
    return CE_OK;
}

ce_result cei_retained_get_glyph(const cei_retained *retained, size_t line, size_t index,
                                 ce_text_glyph *glyph) {
    CE_TRY(check_line(&retained->layout, line));
    const cei_line *row = &retained->layout.lines[line];
    if (index >= row->glyph_count)
        return ce_fail(CE_ERROR_ARGUMENT, "line %zu has no glyph %zu: it has %u", line, index,
                       (unsigned)row->glyph_count);
    const cei_glyph *found = &retained->layout.glyphs[row->first_glyph + index];
    *glyph = (ce_text_glyph){found->cluster, (row->left + found->x) * retained->style.size,
                             found->id == 0};
    return CE_OK;
}
