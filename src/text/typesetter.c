#include "text/typesetter.h"

#include <math.h>
#include <string.h>

ce_result cei_typesetter_create(cei_fonts *fonts, cei_typesetter **typesetter) {
    cei_face *built_in = NULL;
    CE_TRY(cei_fonts_get_built_in(fonts, &built_in));
    cei_typesetter *created = ce_allocate(fonts->allocator, sizeof *created);
    if (!created) return CE_ERROR_MEMORY;
    created->allocator = created->paragraph.allocator = created->shaper.allocator =
        fonts->allocator;
    created->fonts = fonts;
    created->built_in = built_in;
    *typesetter = created;
    return CE_OK;
}

void cei_typesetter_destroy(cei_typesetter *typesetter) {
    cei_paragraph_deinit(&typesetter->paragraph);
    cei_boundaries_deinit(&typesetter->boundaries);
    cei_shaper_deinit(&typesetter->shaper);
    void *const blocks[] = {typesetter->pins.items,           typesetter->items.items,
                            typesetter->advances.items,       typesetter->segments.items,
                            typesetter->segment_levels.items, typesetter->segment_order.items,
                            typesetter->lines.items,          typesetter->looks.items,
                            typesetter->glyphs.items,         typesetter->cells.items,
                            typesetter->stops.items};
    for (size_t i = 0; i < CE_COUNT_OF(blocks); i++) ce_free(typesetter->allocator, blocks[i]);
    ce_free(typesetter->allocator, typesetter);
}

ce_result cei_typesetter_begin(cei_typesetter *typesetter, const cei_request *request) {
    typesetter->request = request;
    CE_TRY(CE_RESERVE(typesetter->allocator, &typesetter->pins, request->span_count + 1));
    for (size_t i = 0; i <= request->span_count; i++) {
        const ce_font font = i == 0 ? request->rules.font : request->spans[i - 1].font;
        cei_version version = {0};
        if (font.id)
            CE_TRY(cei_version_find(typesetter->fonts->table, &cei_font_type, font.id, &version));
        typesetter->pins.items[typesetter->pins.count++] = version.entry;
    }
    return CE_OK;
}

void cei_typesetter_end(cei_typesetter *typesetter) {
    for (size_t i = 0; i < typesetter->pins.count; i++)
        if (typesetter->pins.items[i])
            cei_table_unpin(typesetter->fonts->table, typesetter->pins.items[i]);
    typesetter->pins.count = 0;
    typesetter->request = NULL;
}

cei_format cei_format_at(const cei_typesetter *typesetter, uint32_t offset) {
    const cei_request *request = typesetter->request;
    const ce_text_span *span = cei_request_span_at(request, offset);
    const cei_resource *font =
        typesetter->pins.items[span && span->font.id ? span - request->spans + 1 : 0];
    return (cei_format){.fallback = {font ? font->payload : NULL, typesetter->built_in,
                                     request->rules.no_system_fonts ? NULL : typesetter->fonts,
                                     request->language},
                        .scale = span && span->scale != 0 ? span->scale : 1};
}

static uint8_t stop_of(unsigned mark) {
    return (uint8_t)((mark & CEI_GRAPHEME ? CEI_STOP_GRAPHEME : 0) |
                     (mark & CEI_BREAK ? CEI_STOP_BREAK : 0) |
                     (mark & CEI_WORD_START ? CEI_STOP_WORD_START : 0) |
                     (mark & CEI_WORD_END ? CEI_STOP_WORD_END : 0));
}

/* A byte order mark counts as part of the first grapheme. */
static void add_stops(cei_typesetter *typesetter) {
    const cei_paragraph *paragraph = &typesetter->paragraph;
    uint8_t *stops = typesetter->stops.items;
    stops[paragraph->start] |= stop_of(paragraph->marks.items[0]);
    for (int32_t unit = 1; unit <= paragraph->length; unit++)
        stops[paragraph->offsets.items[unit]] |= stop_of(paragraph->marks.items[unit]);
    stops[paragraph->end] |= CEI_STOP_GRAPHEME | CEI_STOP_BREAK;
}

static ce_result add_paragraph(cei_typesetter *typesetter, uint32_t start) {
    const cei_request *request = typesetter->request;
    cei_paragraph *paragraph = &typesetter->paragraph;
    cei_boundaries *boundaries = &typesetter->boundaries;
    CE_TRY(cei_paragraph_read(paragraph, request->utf8, request->length, start,
                              (ce_text_direction)request->rules.direction));
    CE_TRY(cei_mark_graphemes(boundaries, paragraph));
    if (request->rules.width > 0) CE_TRY(cei_mark_breaks(boundaries, paragraph, request->language));
    if (request->with_carets) {
        CE_TRY(cei_mark_words(boundaries, paragraph));
        add_stops(typesetter);
    }
    if (typesetter->truncated) return CE_OK;
    cei_paragraph_show_controls(paragraph);
    CE_TRY(cei_shape_paragraph(typesetter));
    return cei_wrap_paragraph(typesetter);
}

static float box_width(const cei_typesetter *typesetter) {
    const cei_rules *rules = &typesetter->request->rules;
    float width = rules->shrink ? 0 : rules->width;
    for (size_t i = 0; i < typesetter->lines.count; i++) {
        const cei_line *line = &typesetter->lines.items[i];
        const float taken = rules->width > 0 ? line->width : line->width + line->hang;
        if (taken > width) width = taken;
    }
    return width;
}

/* Trailing spaces take room in the box only if nothing wraps. */
static void align_lines(cei_typesetter *typesetter, float width) {
    const cei_rules *rules = &typesetter->request->rules;
    const float before = rules->align == CE_TEXT_ALIGN_CENTER ? 0.5f
                         : rules->align == CE_TEXT_ALIGN_END  ? 1.0f
                                                              : 0.0f;
    for (size_t i = 0; i < typesetter->lines.count; i++) {
        cei_line *line = &typesetter->lines.items[i];
        const float hang = rules->width > 0 ? 0 : line->hang;
        const float spare = width - line->width - hang;
        line->left = line->right_to_left ? hang + spare * (1 - before) : spare * before;
    }
}

static cei_layout finish(cei_typesetter *typesetter) {
    const float width = box_width(typesetter);
    align_lines(typesetter, width);
    float largest_scale = 0;
    for (size_t i = 0; i < typesetter->looks.count; i++)
        largest_scale = fmaxf(largest_scale, typesetter->looks.items[i].scale);
    cei_line *last = &typesetter->lines.items[typesetter->lines.count - 1];
    last->end = typesetter->request->length; /* It holds what the line limit hides. */
    return (cei_layout){.size = {width, (float)(last->top + last->height)},
                        .largest_scale = largest_scale,
                        .truncated = typesetter->truncated,
                        .line_count = typesetter->lines.count,
                        .look_count = typesetter->looks.count,
                        .glyph_count = typesetter->glyphs.count,
                        .cell_count = typesetter->cells.count,
                        .stop_count = typesetter->stops.count,
                        .lines = typesetter->lines.items,
                        .looks = typesetter->looks.items,
                        .glyphs = typesetter->glyphs.items,
                        .cells = typesetter->cells.items,
                        .stops = typesetter->stops.items};
}

ce_result cei_typeset(cei_typesetter *typesetter, cei_layout *layout) {
    const cei_request *request = typesetter->request;
    typesetter->lines.count = typesetter->looks.count = typesetter->glyphs.count = 0;
    typesetter->cells.count = typesetter->stops.count = 0;
    typesetter->truncated = false;
    cei_shaper_set_language(&typesetter->shaper, request->language);
    if (request->with_carets) {
        CE_TRY(CE_RESERVE(typesetter->allocator, &typesetter->stops, (size_t)request->length + 1));
        typesetter->stops.count = (size_t)request->length + 1;
        memset(typesetter->stops.items, 0, typesetter->stops.count);
    }
    /* Carets move through hidden text too, so its boundaries are still needed. */
    const cei_paragraph *paragraph = &typesetter->paragraph;
    CE_TRY(add_paragraph(typesetter, 0));
    while (paragraph->has_end && (!typesetter->truncated || request->with_carets))
        CE_TRY(add_paragraph(typesetter, paragraph->end));
    *layout = finish(typesetter);
    return CE_OK;
}
