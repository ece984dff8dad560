#include "text/layout.h"

#include <hb.h>

#include <math.h>

enum {
    SPACES_IN_A_TAB = 8
};

void cei_typesetter_init(cei_typesetter *typesetter, const ce_allocator *allocator) {
    typesetter->allocator = typesetter->paragraph.allocator = allocator;
}

void cei_typesetter_deinit(cei_typesetter *typesetter) {
    cei_paragraph_deinit(&typesetter->paragraph);
    if (typesetter->buffer) hb_buffer_destroy(typesetter->buffer);
    cei_free(typesetter->allocator, typesetter->lines.items);
    cei_free(typesetter->allocator, typesetter->glyphs.items);
}

/* Leaves the run's glyphs in the buffer, from left to right. The whole paragraph goes in as
 * context, so that letters join across runs. No language is set, because HarfBuzz's guess would
 * come from the process's locale. */
static ce_result shape(cei_typesetter *typesetter, const cei_font *font, const cei_run *run) {
    static const char *const shapers[] = {"ot", NULL};
    const cei_paragraph *paragraph = &typesetter->paragraph;
    if (!typesetter->buffer) typesetter->buffer = hb_buffer_create();
    hb_buffer_t *buffer = typesetter->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_set_direction(buffer, run->level & 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, (hb_script_t)run->script);
    hb_buffer_add_utf16(buffer, paragraph->units.items, (int)paragraph->units.count,
                        (unsigned)run->start, run->end - run->start);
    if (hb_buffer_allocation_successful(buffer) &&
        hb_shape_full(font->shaper, buffer, NULL, 0, shapers) &&
        hb_buffer_allocation_successful(buffer))
        return CE_OK;
    hb_buffer_destroy(buffer);
    typesetter->buffer = NULL;
    return ce_fail(CE_ERROR_MEMORY, "out of memory for shaping text");
}

/* Adds the buffer's glyphs to a line that is `*width` long so far, in the line's direction. */
static ce_result place_glyphs(cei_typesetter *typesetter, const cei_font *font, double *width) {
    const cei_paragraph *paragraph = &typesetter->paragraph;
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(typesetter->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(typesetter->buffer, NULL);
    CE_TRY(
        CEI_RESERVE(typesetter->allocator, &typesetter->glyphs, typesetter->glyphs.count + count));
    for (unsigned step = 0; step < count; step++) {
        const unsigned i = paragraph->right_to_left ? count - 1 - step : step;
        const double advance = places[i].x_advance * font->unit;
        const double left = paragraph->right_to_left ? -(*width + advance) : *width;
        typesetter->glyphs.items[typesetter->glyphs.count++] =
            (cei_glyph){.id = glyphs[i].codepoint,
                        .cluster = paragraph->offsets.items[glyphs[i].cluster],
                        .offset = {(float)(left + places[i].x_offset * font->unit),
                                   (float)(-places[i].y_offset * font->unit)}};
        *width += advance;
    }
    return CE_OK;
}

/* A stop closer than half a space would not show as a gap, so it is passed over. */
static double next_tab_stop(const cei_font *font, double width) {
    const double interval = SPACES_IN_A_TAB * font->space_width;
    return (floor((width + font->space_width / 2) / interval) + 1) * interval;
}

static void reverse(cei_glyph *glyphs, size_t first, size_t end) {
    for (; first + 1 < end; first++, end--) {
        const cei_glyph swapped = glyphs[first];
        glyphs[first] = glyphs[end - 1];
        glyphs[end - 1] = swapped;
    }
}

/* Sets the paragraph as one line. It is filled from the side where reading begins, since tab stops
 * count from there. */
static ce_result add_line(cei_typesetter *typesetter, const cei_font *font, double *width) {
    cei_paragraph *paragraph = &typesetter->paragraph;
    const size_t first_glyph = typesetter->glyphs.count;
    const size_t run_count = paragraph->runs.count;
    const int32_t *order = NULL;
    CE_TRY(cei_paragraph_order(paragraph, 0, run_count, &order));
    for (size_t step = 0; step < run_count; step++) {
        const size_t place = paragraph->right_to_left ? run_count - 1 - step : step;
        const cei_run *run = &paragraph->runs.items[order[place]];
        if (paragraph->units.items[run->start] == '\t') {
            *width = next_tab_stop(font, *width);
        } else {
            CE_TRY(shape(typesetter, font, run));
            CE_TRY(place_glyphs(typesetter, font, width));
        }
    }
    if (paragraph->right_to_left)
        reverse(typesetter->glyphs.items, first_glyph, typesetter->glyphs.count);

    const size_t index = typesetter->lines.count;
    CE_TRY(CEI_RESERVE(typesetter->allocator, &typesetter->lines, index + 1));
    typesetter->lines.items[typesetter->lines.count++] =
        (cei_line){.start.y = (float)(font->ascent + (double)index * font->line_height),
                   .glyph_count = (uint32_t)(typesetter->glyphs.count - first_glyph),
                   .right_to_left = paragraph->right_to_left};
    return CE_OK;
}

ce_result cei_typeset(cei_typesetter *typesetter, const cei_font *font, const char *utf8,
                      int32_t length, cei_layout *layout) {
    typesetter->lines.count = typesetter->glyphs.count = 0;
    double widest = 0;
    int32_t offset = 0;
    do {
        double width = 0;
        CE_TRY(cei_paragraph_read(&typesetter->paragraph, utf8, length, &offset));
        CE_TRY(add_line(typesetter, font, &width));
        widest = fmax(widest, width);
    } while (typesetter->paragraph.has_line_end);

    cei_line *lines = typesetter->lines.items;
    const size_t line_count = typesetter->lines.count;
    for (size_t i = 0; i < line_count; i++)
        if (lines[i].right_to_left) lines[i].start.x = (float)widest;
    *layout = (cei_layout){.size = {(float)widest, (float)((double)line_count * font->line_height)},
                           .lines = lines,
                           .glyphs = typesetter->glyphs.items,
                           .line_count = (uint32_t)line_count,
                           .glyph_count = (uint32_t)typesetter->glyphs.count};
    return CE_OK;
}
