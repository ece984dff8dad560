#include "text/atlas.h"

#include "resource/texture.h"

enum {
    BORDER = 1, /* Transparent texels around a glyph, for filtering to fade into. */
    PAGE_AREA = CEI_PAGE_SIDE * CEI_PAGE_SIDE,

    /* Pages allowed for each page's worth of texels that a frame draws. Shelves waste less than two
     * thirds of a page, so a steady frame of any weight fits in its allowance. */
    SLACK = 3,
    FADING_FRAMES = 256
};

static void release_page(cei_atlas *atlas, cei_page *page) {
    cei_table_release(&atlas->resources->table, &cei_texture_type, page->texture.id);
    *page = (cei_page){0};
    atlas->page_count--;
}

void cei_atlas_deinit(cei_atlas *atlas) {
    for (size_t i = 0; i < CEI_PAGE_LIMIT; i++)
        if (atlas->pages[i].texture.id) release_page(atlas, &atlas->pages[i]);
    cei_glyph_table_deinit(&atlas->table, atlas->resources->table.allocator);
}

/* The page unused for longest, and of those the one least drawn from: a few glyphs must not hold a
 * page for ever. The newest page and those of this frame are spared. May be NULL. */
static cei_page *least_useful_page(cei_atlas *atlas) {
    cei_page *worst = NULL;
    for (size_t i = 0; i < CEI_PAGE_LIMIT; i++) {
        cei_page *page = &atlas->pages[i];
        if (!page->texture.id || i == atlas->newest || page->frame == atlas->frame) continue;
        if (!worst || atlas->frame - page->frame > atlas->frame - worst->frame ||
            (page->frame == worst->frame && page->area < worst->area))
            worst = page;
    }
    return worst;
}

/* Releases a quarter more than it must, so that glyphs which come back do not set it off again. */
static void trim(cei_atlas *atlas, size_t allowance) {
    while (atlas->page_count > allowance - allowance / 4) {
        cei_page *page = least_useful_page(atlas);
        if (!page) break;
        release_page(atlas, page);
    }
    for (size_t i = 0; i < CE_COUNT_OF(atlas->shelves); i++)
        if (!atlas->pages[atlas->shelves[i].page].texture.id) atlas->shelves[i].room = 0;

    cei_atlas_glyph *glyphs = atlas->table.glyphs.items;
    size_t kept = 0;
    for (size_t i = 0; i < atlas->table.glyphs.count; i++)
        if (glyphs[i].width == 0 || atlas->pages[glyphs[i].page].texture.id)
            glyphs[kept++] = glyphs[i];
    atlas->table.glyphs.count = kept;
    cei_glyph_table_index(&atlas->table);
}

void cei_atlas_begin_frame(cei_atlas *atlas) {
    atlas->recent_area -= atlas->recent_area / FADING_FRAMES;
    if (atlas->area > atlas->recent_area) atlas->recent_area = atlas->area;
    atlas->area = 0;
    atlas->frame++;
    const size_t allowance = CEI_SPARE_PAGES + SLACK * atlas->recent_area / PAGE_AREA;
    if (atlas->page_count > allowance) trim(atlas, allowance);
}

static ce_result add_page(cei_atlas *atlas) {
    if (atlas->page_count == CEI_PAGE_LIMIT) trim(atlas, CEI_PAGE_LIMIT);
    if (atlas->page_count == CEI_PAGE_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "the glyphs of one frame fill more than %d MiB",
                       CEI_PAGE_LIMIT * (PAGE_AREA >> 20));
    uint16_t index = 0;
    while (atlas->pages[index].texture.id) index++;
    const ce_texture_view shape = {.label = "glyph atlas",
                                   .width = CEI_PAGE_SIDE,
                                   .height = CEI_PAGE_SIDE,
                                   .format = CE_PIXEL_COVERAGE,
                                   .filter = CE_FILTER_LINEAR};
    CE_TRY(cei_texture_create(atlas->resources, &shape, NULL, &atlas->pages[index].texture));
    atlas->page_count++;
    atlas->newest = index;
    atlas->room = CEI_PAGE_SIDE;
    return CE_OK;
}

/* Taller glyphs share coarser heights, so that few shelves stand open. */
static uint16_t shelf_height(int height) {
    int step = CEI_SHELF_STEP;
    while (height > 8 * step) step *= 2;
    return (uint16_t)((height + step - 1) / step * step);
}

/* Finds the glyph a page and a corner. */
static ce_result place(cei_atlas *atlas, cei_atlas_glyph *glyph) {
    const uint16_t height = shelf_height(glyph->height);
    cei_shelf *shelf = &atlas->shelves[height / CEI_SHELF_STEP];
    if (shelf->room < glyph->width) {
        if (atlas->room < height) CE_TRY(add_page(atlas));
        *shelf = (cei_shelf){atlas->newest, (uint16_t)(CEI_PAGE_SIDE - atlas->room), CEI_PAGE_SIDE};
        atlas->room = (uint16_t)(atlas->room - height);
    }
    glyph->page = shelf->page;
    glyph->x = (uint16_t)(CEI_PAGE_SIDE - shelf->room);
    glyph->y = shelf->y;
    shelf->room = (uint16_t)(shelf->room - glyph->width);
    return CE_OK;
}

static ce_result upload(cei_atlas *atlas, const cei_bitmap *bitmap, cei_atlas_glyph *glyph) {
    if (bitmap->width > CEI_PAGE_SIDE - 2 * BORDER || bitmap->height > CEI_PAGE_SIDE - 2 * BORDER)
        return ce_fail(CE_ERROR_LIMIT, "a glyph of %dx%d pixels does not fit in the atlas",
                       bitmap->width, bitmap->height);
    glyph->width = (uint16_t)(bitmap->width + 2 * BORDER);
    glyph->height = (uint16_t)(bitmap->height + 2 * BORDER);
    glyph->left = (int16_t)(bitmap->left - BORDER);
    glyph->top = (int16_t)(bitmap->top - BORDER);
    CE_TRY(place(atlas, glyph));
    const ce_region ink = {glyph->x + BORDER, glyph->y + BORDER, bitmap->width, bitmap->height};
    return cei_texture_write(atlas->resources, atlas->pages[glyph->page].texture, ink,
                             bitmap->pixels, bitmap->pitch);
}

static void count_use(cei_atlas *atlas, cei_atlas_glyph *glyph) {
    glyph->frame = atlas->frame;
    if (glyph->width == 0) return;
    const uint32_t area = (uint32_t)glyph->width * shelf_height(glyph->height);
    cei_page *page = &atlas->pages[glyph->page];
    page->area = page->frame == atlas->frame ? page->area + area : area;
    page->frame = atlas->frame;
    atlas->area += area;
}

const cei_atlas_glyph *cei_atlas_find(cei_atlas *atlas, cei_glyph_key key) {
    cei_atlas_glyph *glyph = cei_glyph_table_find(&atlas->table, key);
    if (glyph && glyph->frame != atlas->frame) count_use(atlas, glyph);
    return glyph;
}

ce_result cei_atlas_add(cei_atlas *atlas, cei_glyph_key key, const cei_bitmap *bitmap,
                        const cei_atlas_glyph **glyph) {
    cei_atlas_glyph placed = {.key = key};
    if (bitmap->width > 0) CE_TRY(upload(atlas, bitmap, &placed));
    cei_atlas_glyph *added =
        cei_glyph_table_add(&atlas->table, atlas->resources->table.allocator, &placed);
    if (!added) return CE_ERROR_MEMORY;
    count_use(atlas, added);
    *glyph = added;
    return CE_OK;
}
