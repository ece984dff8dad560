#include "resource/sprite_atlas.h"

enum {
    CELL = CEI_SPRITE_PAGE_SIDE / CEI_SPRITE_PAGE_CELLS
};

void cei_sprite_atlas_init(cei_sprite_atlas *atlas) {
    ce_mutex_init(&atlas->mutex);
    for (size_t i = 0; i < CEI_SPRITE_PAGE_LIMIT; i++)
        atlas->pages[i].view = (ce_texture_view){"sprite atlas", CEI_SPRITE_PAGE_SIDE,
                                                 CEI_SPRITE_PAGE_SIDE, .filled_later = true};
}

void cei_sprite_atlas_deinit(cei_sprite_atlas *atlas) {
    ce_mutex_deinit(&atlas->mutex);
}

static int cells_for(int pixels) {
    return (pixels + CELL - 1) / CELL;
}

static uint64_t columns_of(ce_region region) {
    return ((UINT64_C(1) << cells_for(region.width)) - 1) << region.x / CELL;
}

static void toggle(cei_sprite_page *page, ce_region region) {
    for (int row = 0; row < cells_for(region.height); row++)
        page->taken[region.y / CELL + row] ^= columns_of(region);
}

static bool find_room(const cei_sprite_page *page, ce_region *region) {
    for (region->y = 0; region->y + region->height <= CEI_SPRITE_PAGE_SIDE; region->y += CELL) {
        uint64_t taken = 0;
        for (int row = 0; row < cells_for(region->height); row++)
            taken |= page->taken[region->y / CELL + row];
        for (region->x = 0; ~taken && region->x + region->width <= CEI_SPRITE_PAGE_SIDE;
             region->x += CELL) {
            if (!(taken & columns_of(*region))) return true;
        }
    }
    return false;
}

cei_sprite_page *cei_sprite_atlas_take(cei_sprite_atlas *atlas, ce_region *region) {
    cei_sprite_page *found = NULL;
    ce_mutex_lock(&atlas->mutex);
    for (size_t i = 0; i < CEI_SPRITE_PAGE_LIMIT && !found; i++) {
        if (!find_room(&atlas->pages[i], region)) continue;
        found = &atlas->pages[i];
        found->users++;
        toggle(found, *region);
    }
    ce_mutex_unlock(&atlas->mutex);
    return found;
}

bool cei_sprite_atlas_give_back(cei_sprite_atlas *atlas, cei_sprite_page *page, ce_region region) {
    ce_mutex_lock(&atlas->mutex);
    toggle(page, region);
    const bool empty = --page->users == 0;
    ce_mutex_unlock(&atlas->mutex);
    return empty;
}
