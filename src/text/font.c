#include "text/font.h"

#include <hb.h>

extern const unsigned char cei_default_font[];
extern const size_t cei_default_font_size;

static hb_font_t *create_shaper(const unsigned char *bytes, size_t size) {
    hb_blob_t *blob =
        hb_blob_create((const char *)bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    hb_font_t *shaper = hb_font_create(face);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return shaper;
}

ce_result cei_font_open_default(cei_font *font) {
    hb_font_t *shaper = create_shaper(cei_default_font, cei_default_font_size);
    hb_font_extents_t extents;
    hb_codepoint_t space = 0;
    /* HarfBuzz answers a failure of any kind with an empty object. */
    if (!hb_font_get_h_extents(shaper, &extents) ||
        !hb_font_get_nominal_glyph(shaper, ' ', &space)) {
        hb_font_destroy(shaper);
        return ce_fail(CE_ERROR_MEMORY, "out of memory for the built-in font, or it is damaged");
    }
    const double unit = 1.0 / hb_face_get_upem(hb_font_get_face(shaper));
    *font = (cei_font){
        .bytes = cei_default_font,
        .size = cei_default_font_size,
        .shaper = shaper,
        .unit = unit,
        .ascent = (extents.ascender + extents.line_gap / 2.0) * unit,
        .line_height = (extents.ascender - extents.descender + extents.line_gap) * unit,
        .space_width = hb_font_get_glyph_h_advance(shaper, space) * unit,
    };
    return CE_OK;
}

void cei_font_close(cei_font *font) {
    if (font->shaper) hb_font_destroy(font->shaper);
    *font = (cei_font){0};
}
