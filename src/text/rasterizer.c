#include "text/rasterizer.h"

#include "base/memory.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MODULE_H
#include FT_OUTLINE_H

enum {
    SUBPIXEL = 64 / CEI_SUBPIXELS, /* In FreeType's 26.6 fixed point. */

    /* Between these sizes in pixels, horizontal edges are fitted to the grid. Smaller glyphs would
     * lose their shape, and larger ones are sharp without it. Widths are never changed. */
    SMALLEST_HINTED = 7,
    LARGEST_HINTED = 48
};

struct cei_rasterizer {
    const ce_allocator *allocator;
    const unsigned char *bytes;
    size_t byte_count;
    struct FT_MemoryRec_ memory;
    bool refused; /* The allocator failed, which FreeType does not always report. */
    FT_Library library;
    FT_Face face;
    uint16_t size; /* That the face is set to. */
};

static void *resize(FT_Memory memory, long old_size, long size, void *block) {
    (void)old_size;
    cei_rasterizer *rasterizer = memory->user;
    void *resized = cei_resize(rasterizer->allocator, block, (size_t)size);
    if (!resized) rasterizer->refused = true;
    return resized;
}

static void *allocate(FT_Memory memory, long size) {
    return resize(memory, 0, size, NULL);
}

static void release(FT_Memory memory, void *block) {
    cei_free(((const cei_rasterizer *)memory->user)->allocator, block);
}

ce_result cei_rasterizer_create(const ce_allocator *allocator, const cei_font *font,
                                cei_rasterizer **rasterizer) {
    *rasterizer = cei_allocate(allocator, sizeof **rasterizer);
    if (!*rasterizer) return CE_ERROR_MEMORY;
    **rasterizer = (cei_rasterizer){
        .allocator = allocator,
        .bytes = font->bytes,
        .byte_count = font->size,
        .memory = {.user = *rasterizer, .alloc = allocate, .free = release, .realloc = resize}};
    return CE_OK;
}

static void stop(cei_rasterizer *rasterizer) {
    if (rasterizer->library) FT_Done_Library(rasterizer->library);
    rasterizer->library = NULL;
    rasterizer->face = NULL;
    rasterizer->size = 0;
    rasterizer->refused = false;
}

void cei_rasterizer_destroy(cei_rasterizer *rasterizer) {
    if (!rasterizer) return;
    stop(rasterizer);
    cei_free(rasterizer->allocator, rasterizer);
}

/* Unlike FT_Init_FreeType(), this reads no settings from the environment. */
static FT_Error start(cei_rasterizer *rasterizer) {
    const FT_Error error = FT_New_Library(&rasterizer->memory, &rasterizer->library);
    if (error) return error;
    FT_Add_Default_Modules(rasterizer->library);
    if (rasterizer->refused) return FT_Err_Out_Of_Memory;
    return FT_New_Memory_Face(rasterizer->library, rasterizer->bytes,
                              (FT_Long)rasterizer->byte_count, 0, &rasterizer->face);
}

static FT_Error render(cei_rasterizer *rasterizer, cei_glyph_key key) {
    FT_Face face = rasterizer->face;
    if (key.size != rasterizer->size) {
        const FT_Error error = FT_Set_Char_Size(face, 0, (FT_F26Dot6)key.size * SUBPIXEL, 72, 72);
        if (error) return error;
        rasterizer->size = key.size;
    }
    const bool hinted =
        key.size >= SMALLEST_HINTED * CEI_SUBPIXELS && key.size <= LARGEST_HINTED * CEI_SUBPIXELS;
    const FT_Int32 hinting =
        hinted ? FT_LOAD_FORCE_AUTOHINT | FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
    const FT_Error error = FT_Load_Glyph(face, key.id, FT_LOAD_NO_BITMAP | hinting);
    if (error) return error;
    FT_Outline_Translate(&face->glyph->outline, (FT_Pos)key.shift * SUBPIXEL, 0);
    return FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL);
}

ce_result cei_rasterize(cei_rasterizer *rasterizer, cei_glyph_key key, cei_bitmap *bitmap) {
    FT_Error error = rasterizer->face ? 0 : start(rasterizer);
    if (!error && !rasterizer->refused) error = render(rasterizer, key);
    if (error || rasterizer->refused) {
        /* What FreeType built without that memory could draw differently, so it all goes. */
        const bool refused = rasterizer->refused;
        stop(rasterizer);
        if (refused) return ce_fail(CE_ERROR_MEMORY, "out of memory for rasterising a glyph");
        return ce_fail(CE_ERROR_FORMAT, "FreeType could not draw glyph %u: error 0x%02x",
                       (unsigned)key.id, (unsigned)error);
    }
    const FT_GlyphSlotRec *slot = rasterizer->face->glyph;
    *bitmap = (cei_bitmap){0};
    if (slot->outline.n_points > 0 && slot->bitmap.width > 0 && slot->bitmap.rows > 0)
        *bitmap = (cei_bitmap){.pixels = slot->bitmap.buffer,
                               .pitch = (size_t)slot->bitmap.pitch,
                               .width = (int)slot->bitmap.width,
                               .height = (int)slot->bitmap.rows,
                               .left = slot->bitmap_left,
                               .top = -slot->bitmap_top};
    return CE_OK;
}
