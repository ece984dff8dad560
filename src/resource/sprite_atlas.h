/* Copies of small textures, gathered on shared pages so that one batch can draw from any number of
 * them. A texture gets its place when a pass runs short of texture slots, and keeps it until it is
 * deleted. The texture itself stays, for wrapping, mipmaps and a game's shaders. */
#ifndef CEI_RESOURCE_SPRITE_ATLAS_H
#define CEI_RESOURCE_SPRITE_ATLAS_H

#include <ce/adapter/provider.h>
#include <ce/thread.h>

#include <stdatomic.h>

enum {
    CEI_SPRITE_PAGE_SIDE = 1024,
    CEI_SPRITE_PAGE_CELLS = 64, /* Along a side. */
    CEI_SPRITE_PAGE_LIMIT = 16,
    CEI_LARGEST_ATLAS_SPRITE = 256
};

typedef struct cei_sprite_page {
    ce_texture_view view;                  /* Platform's. It has an owner while it has a copy. */
    uint64_t taken[CEI_SPRITE_PAGE_CELLS]; /* A bit for each cell. */
    size_t users;
} cei_sprite_page;

/* What a texture knows of its copy. */
typedef struct cei_atlas_copy {
    atomic_bool possible;
    _Atomic(cei_sprite_page *) page; /* NULL until it has a place. */
    ce_region region;                /* Set before that. */
    bool made;                       /* Platform's. */
} cei_atlas_copy;

typedef struct cei_sprite_atlas {
    ce_mutex mutex; /* Guards the cells and the users. */
    cei_sprite_page pages[CEI_SPRITE_PAGE_LIMIT];
} cei_sprite_atlas;

/* `atlas` is zeroed. */
void cei_sprite_atlas_init(cei_sprite_atlas *atlas);
void cei_sprite_atlas_deinit(cei_sprite_atlas *atlas);

/* Finds room for the size in `region`, and sets its corner. NULL if there is none. Any thread. */
cei_sprite_page *cei_sprite_atlas_take(cei_sprite_atlas *atlas, ce_region *region);

/* Returns whether the page is now empty. Any thread. */
bool cei_sprite_atlas_give_back(cei_sprite_atlas *atlas, cei_sprite_page *page, ce_region region);

#endif
